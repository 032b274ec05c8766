"""The pieces that the screens are made of: a plan's steps, a rule's verdict, a repair's changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from planproof.cli.page import Page
from planproof.explain import day_and_time, listed, quoted
from planproof.plan import Plan, Step
from planproof.plan.money import write_number
from planproof.rules.timeline import Timeline
from planproof.workflow import CheckedPlan, CheckedRule

MARGIN = 9
_COLOURS = {"BROKEN": "red", "UNKNOWN": "yellow", "holds": "green", "missed": "yellow"}
_MOST_LINES = 6
_LONGEST_LINE = 160


def steps(page: Page, plan: Plan, *, in_full: bool = False, ids: bool = False) -> None:
    """By day. `in_full` adds the source line and everything else that was read."""
    timeline = Timeline(plan, assume_ends=False)
    rows: list[Sequence[str] | str] = []
    today = ""
    for number, step in enumerate(plan.steps, 1):
        day, time = day_and_time(step, timeline)
        if day != today:
            rows.append(day or "No day")
        today = day
        place = f"{step.origin or '?'} → {step.destination}" if step.destination else step.where
        # A move's title may say all of this already.
        said = step.destination and all(n in step.title for n in (*step.who, step.destination))
        row = [
            step.id if ids else "" if step.position is None else f"{number}.",
            time,
            "  " * (step.parent is not None) + step.title,
            "" if said and not in_full else ", ".join(step.who),
            "" if said and not in_full else _marked(place, "where" in step.unverified),
            _marked(step.cost, "cost" in step.unverified),
        ]
        if in_full:
            row = [f"line {step.source.line}" if step.source.line else "", *row]
            row.append("; ".join(_details(step, plan)))
        rows.append(row)
    page.table(rows)


def _marked(value: object, unverified: bool) -> str:
    return f"{value}{'?' * unverified}" if value else ""


def _details(step: Step, plan: Plan) -> Iterator[str]:
    yield from (f"uses {name}: {write_number(amount)}" for name, amount in step.uses.items())
    yield from (f"{name}: {write_number(value)}" for name, value in step.numbers.items())
    yield from (f"{name}: {text}" for name, text in step.texts.items())
    yield from (f"tag:{tag}" for tag in step.tags)
    if step.after:
        yield f"after {listed(other.title for other in plan.steps if other.id in step.after)}"
    yield from ["pinned"] * step.pinned
    yield from step.notes


def label(rule: CheckedRule) -> str:
    if rule.hard:
        return rule.verdict if rule.verdict == "holds" else rule.verdict.upper()
    if rule.judged:
        return {"not met": "missed"}.get(rule.judged.level, rule.judged.level)
    return (
        "goal" if rule.is_goal else {"holds": "met", "broken": "missed"}.get(rule.verdict, "open")
    )


def worst_first(rules: Sequence[CheckedRule]) -> list[CheckedRule]:
    order = ["broken", "unknown", "holds"]
    return sorted(rules, key=lambda rule: (not rule.hard, order.index(rule.verdict)))


def verdict(page: Page, rule: CheckedRule, *, reading: bool = True, lines: bool = True) -> None:
    said = label(rule)
    text = f"{rule.id}  {rule.text}" if rule.id else rule.text
    page.labelled(said, text, MARGIN, _COLOURS.get(said))
    if reading:
        read_as(page, rule)
    if rule.judged:
        page.write(f"Judged, not proved: {rule.explanation}", MARGIN)
        if rule.judged.suggestion and rule.judged.level != "met":
            page.write(f"Try: {rule.judged.suggestion}", MARGIN)
    elif rule.explanation:
        page.write(rule.explanation, MARGIN)
    if lines:
        _source_lines(page, rule.steps)
    for question in rule.questions:
        page.labelled(" " * MARGIN + "?", question, MARGIN + 2)
    for phrase, meant in rule.matches.items() if reading else ():
        titles = listed(step.title for step in meant)
        if titles.casefold() != phrase.casefold() and (meant or rule.verdict != "unknown"):
            page.write(f'"{phrase}" is taken to mean: {titles or "no step"}', MARGIN, dim=True)


def read_as(page: Page, rule: CheckedRule) -> None:
    if rule.reading and rule.reading != rule.text:
        page.write(f"Read as: {rule.reading}", MARGIN, dim=True)


def _source_lines(page: Page, at_fault: Sequence[Step]) -> None:
    lines = {step.source.line: step.source.text.strip() for step in at_fault if step.source.line}
    for number in sorted(lines)[:_MOST_LINES]:
        text = lines[number]
        short = text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…"
        where = f"{' ' * MARGIN}line {number}:"
        page.labelled(where, short, len(where) + 1)
    if len(lines) > _MOST_LINES:
        page.write(f"and {len(lines) - _MOST_LINES} more lines", MARGIN)


def tally(checked: CheckedPlan) -> str:
    """ "2 broken, 1 unknown, 9 hold; 1 of 2 preferences met"."""
    own = [rule for rule in checked.rules if rule.default is None or rule.verdict != "holds"]
    hard = Counter(rule.verdict for rule in own if rule.hard)
    soft = [label(r) for r in own if not (r.hard or r.default) and label(r) not in ("goal", "open")]
    if checked.verdict == "holds":
        said = {0: "no hard rules", 1: "the rule holds", 2: "both rules hold"}.get(hard["holds"])
        said = said or f"all {hard['holds']} rules hold"
    else:
        holding = "holds" if hard["holds"] == 1 else "hold"
        counts = {"broken": hard["broken"], "unknown": hard["unknown"], holding: hard["holds"]}
        said = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    said += f"; {soft.count('met')} of {len(soft)} preferences met" if soft else ""
    return said + (f"; {checked.stars} of 5 stars" if checked.stars else "")


def remarks(page: Page, checked: CheckedPlan) -> None:
    """What is worth a second look in one plan, and how it came about."""
    for flag in checked.flags:
        if flag.kind != "unverified":
            page.labelled("Look:", flag.text, MARGIN, "yellow")
    notes(page, checked.notes)


def grounds(page: Page, plans: Sequence[CheckedPlan]) -> None:
    """Who checked, and what the verdicts rest on."""
    rules = [rule for plan in plans for rule in plan.rules]
    decided = [rule for rule in rules if rule.checked_by and rule.verdict != "unknown"]
    alone = [quoted(rule.text) for rule in decided if "storm" not in rule.checked_by]
    if decided and len(alone) == len(decided):
        page.write("Checked by the evaluator only.", dim=True)
    elif decided:
        but = f"; by the evaluator only: {listed(alone)}" if alone else ""
        page.write(f"Checked by the evaluator and Storm{but}.", dim=True)
    resting: dict[str, list[str]] = {}
    for rule in rules:
        for assumption in rule.assumptions if rule.default is None else ():
            resting.setdefault(assumption, []).append(rule.id or quoted(rule.text))
    for assumption, texts in resting.items():
        page.labelled("Assumed:", f"{assumption} For {listed(texts)}.", MARGIN)
    unverified = [flag.text for plan in plans for flag in plan.flags if flag.kind == "unverified"]
    notes(page, list(dict.fromkeys(unverified)))


def changes(page: Page, checked: CheckedPlan) -> None:
    for change in checked.changes:
        page.labelled(" ", f"{change.step.title}: {' and '.join(change.kinds)}", 2)
        for side, state in (("before", change.before), ("after", change.after)):
            if state:
                page.labelled(f"    {side}", state, 12)


def notes(page: Page, said: Sequence[str]) -> None:
    for note in said:
        page.labelled("Note:", note, MARGIN)
