"""What each command prints for people."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from planproof.cli import parts
from planproof.cli.page import Page
from planproof.cli.parts import MARGIN
from planproof.explain import listed, quoted
from planproof.plan import INFINITY, Line, Plan
from planproof.plan.days import counted
from planproof.workflow import CheckedPlan, CheckedRule, Conflict, Report, Translation
from planproof.workflow.json_form import passed_over
from planproof.workflow.summaries import tally, worst_first


def checked(page: Page, report: Report) -> None:
    for plan in report.plans:
        page.heading(f"{plan.plan.name}: {tally(plan)}")
        rules = worst_first(plan.rules)
        first_soft = next((rule for rule in rules if not rule.hard), None)
        for rule in rules:
            if rule is first_soft:
                # A rule file's own headings can make a rule a preference, even under --rules.
                page.heading("Preferences: a plan that misses these is still valid")
            page.gap()
            parts.verdict(page, rule)
        page.gap()
        parts.remarks(page, plan)
        parts.grounds(page, [plan])
        reading_notes(page, plan.plan)
    _closing(page, report)


def made(page: Page, report: Report) -> None:
    if report.plans:
        _read_back(page, report.plans[0].rules)
    for plan in report.plans:
        page.heading(f"{plan.plan.name}: {tally(plan)}")
        parts.steps(page, plan.plan)
        shortfalls(page, plan, report.plans[0])
    page.gap()
    parts.grounds(page, report.plans)
    _closing(page, report)


def repaired(page: Page, report: Report) -> None:
    if report.plans:
        _read_back(page, report.plans[0].rules)
    for number, plan in enumerate(report.plans):
        size = f"{counted(len(plan.changes), 'step')} changed; " if plan.changes else ""
        page.heading(f"{plan.plan.name}: {size}{tally(plan)}")
        parts.changes(page, plan)
        if plan.changes and number == 0:
            page.gap()
            parts.steps(page, plan.plan)
        shortfalls(page, plan, report.plans[0])
    page.gap()
    parts.grounds(page, report.plans)
    _closing(page, report)


def shown(page: Page, report: Report) -> None:
    plan, span = report.plans[0].plan, report.plans[0].plan.span
    first, last = span.date_of(0), span.date_of(span.days - 1)
    days = "" if first is None else f", {first}" + (f" to {last}" if last != first else "")
    page.heading(f"{plan.name}: {counted(len(plan.steps), 'step')}{days}")
    parts.steps(page, _by_day(plan), in_full=True)
    page.gap()
    if plan.stated_total:
        page.write(f"Stated total: {plan.stated_total}")
    for person, place in plan.facts.starting_places.items():
        page.write(f"{person} starts at {place}.")
    reading_notes(page, plan)
    others = _not_shown(plan)
    if others:
        page.heading("Lines that are not steps")
        page.table([(f"line {o.number}", o.role, o.text.strip()) for o in others], indent=0)
    _closing(page, report)


def _by_day(plan: Plan) -> Plan:
    """A grid is read row by row, which goes through its days again and again."""
    if not plan.table or plan.table.rows or any(step.position for step in plan.steps):
        return plan
    steps = sorted(plan.steps, key=lambda step: step.start.low if step.start else INFINITY)
    return replace(plan, steps=tuple(steps))


def _not_shown(plan: Plan) -> list[Line]:
    """Lines that neither a step nor the list of unread lines displays."""
    opening = plan.lines[0].text if plan.lines else ""
    if opening.startswith("BEGIN:VCALENDAR"):
        return []
    # In JSON, the fields of every step have lines of their own.
    coded = bool(re.match(r'\[?\s*(\{\s*("|$)|$)', opening))
    notes = {step.source.line: step.notes for step in plan.steps}
    found: list[Line] = []
    above: tuple[str, ...] = ()
    for line in plan.lines:
        above = notes.get(line.number, above)
        on_step = line.role == "note" and (coded or _words(line.text) in map(_words, above))
        if line.role in ("heading", "chatter", "note") and _words(line.text) and not on_step:
            found.append(line)
    return found


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def translated(page: Page, translations: Sequence[Translation]) -> None:
    for one in translations:
        page.heading(one.text)
        gloss = one.gloss
        rows = {
            "Read as": one.reading or "It was not understood.",
            "Not read": one.left_over,
            "Left out": " … ".join(passed_over(one)),
            "Advice": one.advice,
            "Meaning": gloss and gloss.meaning,
            "Keeps it": gloss and gloss.passes,
            "Breaks it": gloss and gloss.fails,
            "LTL": one.ltl,
            "PRISM": one.prism,
        }
        for label, text in rows.items():
            if text:
                page.labelled(f"  {label}", text, 13)


def _read_back(page: Page, rules: Sequence[CheckedRule]) -> None:
    own = [rule for rule in rules if rule.default is None]
    if own:
        page.heading("Your rules")
    for rule in own:
        page.labelled("must" if rule.hard else "prefer", rule.text, MARGIN)
        parts.read_as(page, rule)
        if rule.reading is None and not rule.hard:
            fate = "a model judges it" if rule.judged else "it is not judged"
            page.write(f"This is a matter of taste, and {fate}.", MARGIN, dim=True)
    defaults = [rule for rule in rules if rule.default]
    if defaults:
        page.heading("Common sense added (remove with --no-default NAME)")
        for rule in defaults:
            page.labelled(str(rule.default), str(rule.reading), MARGIN + 1)


def shortfalls(page: Page, plan: CheckedPlan, first: CheckedPlan) -> None:
    """An unknown that the first plan has too is not spelled out again."""
    page.gap()
    said = {r.text for r in first.rules if r.verdict == "unknown" and not r.is_goal}
    again = []
    for rule in worst_first(plan.rules):
        if rule.default and not rule.hard:
            if rule.verdict == "broken":
                page.labelled("gave way", f"{rule.text}: {rule.explanation}", MARGIN)
        elif rule.judged:
            parts.verdict(page, rule, reading=False, lines=False)
        elif plan is not first and rule.verdict == "unknown" and rule.text in said:
            again += [rule.id or quoted(rule.text)] * rule.hard
        elif rule.verdict != "holds" and (rule.hard or rule.reading):
            parts.verdict(page, rule, reading=False, lines=False)
    if again:
        page.labelled("UNKNOWN", f"As in {first.plan.name}: {listed(again)}", MARGIN, "yellow")
    parts.remarks(page, plan)


def reading_notes(page: Page, plan: Plan) -> None:
    for guess in plan.guesses:
        page.labelled("Guessed:", guess, MARGIN)
    for line in plan.unread:
        page.labelled("Unread:", f"line {line.number}: {line.text.strip()}", MARGIN, "yellow")


def _closing(page: Page, report: Report) -> None:
    if report.conflict:
        no_plan(page, report.conflict)
    if report.conflict or not report.ranked:
        page.gap()
    parts.notes(page, report.notes)


def no_plan(page: Page, conflict: Conflict) -> None:
    page.heading("No plan keeps every rule")
    page.write(conflict.explanation)
    for text, reading in zip(conflict.rules, conflict.readings, strict=True):
        page.labelled("  -", text, 4)
        if reading != text:
            page.write(f"Read as: {reading}", 4, dim=True)
    for number, way in enumerate(conflict.suggestions, 1):
        page.heading(f"Way out {number}: {way.text}")
        if way.reading and way.reading not in way.text:
            page.write(f"The rule would be: {way.reading}", 2, dim=True)
        else:
            page.write(way.gives_up, 2, dim=True)
        if way.plan.changes:
            parts.changes(page, way.plan)
        else:
            parts.steps(page, way.plan.plan)
        for verdict in ("broken", "unknown"):
            texts = [quoted(r.text) for r in way.plan.rules if r.hard and r.verdict == verdict]
            if texts:
                page.write(f"Still {verdict}: {listed(texts)}", 2)
