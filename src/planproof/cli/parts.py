"""The pieces that the screens are made of: a plan's steps, a rule's verdict, a repair's changes."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.cli.page import Page
from planproof.explain import day_and_time, listed, quoted
from planproof.plan import Plan, Step
from planproof.rules.timeline import Timeline
from planproof.workflow import CheckedPlan, CheckedRule
from planproof.workflow.summaries import checkers, details, label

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
            row.append("; ".join(details(step, plan)))
        rows.append(row)
    page.table(rows)


def _marked(value: object, unverified: bool) -> str:
    return f"{value}{'?' * unverified}" if value else ""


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


def remarks(page: Page, checked: CheckedPlan) -> None:
    """What is worth a second look in one plan, and how it came about."""
    for flag in checked.flags:
        if flag.kind != "unverified":
            page.labelled("Look:", flag.text, MARGIN, "yellow")
    notes(page, checked.notes)


def grounds(page: Page, plans: Sequence[CheckedPlan]) -> None:
    """Who checked, and what the verdicts rest on."""
    rules = [rule for plan in plans for rule in plan.rules]
    if said := checkers(plans):
        page.write(said, dim=True)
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
