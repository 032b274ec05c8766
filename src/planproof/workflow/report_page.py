"""A report as the values that the HTML page shows."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date

from planproof.explain import day_and_time, listed
from planproof.plan import Plan, Step
from planproof.plan.days import counted
from planproof.rules.timeline import Timeline
from planproof.workflow.results import CheckedPlan, CheckedRule, Report
from planproof.workflow.summaries import checkers, details, label, tally, worst_first
from planproof.write.charts import MOST_DRAWN, Chart, chart_of
from planproof.write.report import as_html


@dataclass(frozen=True, slots=True)
class _Rule:
    rule: CheckedRule
    # Anchors are numbers, so that no text of the user's is ever part of an address.
    anchor: str
    number: int
    label: str
    # The ids of the steps that it points at, and its phrases with the titles that they mean.
    steps: tuple[str, ...]
    meanings: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class _Row:
    step: Step
    anchor: str
    day: str
    time: str
    place: str
    details: list[str]
    change: str
    breaks: list[_Rule] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Sheet:
    """One plan's part of the page."""

    checked: CheckedPlan
    anchor: str
    days: str
    tally: str
    # In the order given, and then in the groups shown.
    rules: list[_Rule]
    faults: list[_Rule]
    others: list[_Rule]
    defaults: list[_Rule]
    rows: dict[str, _Row]
    chart: Chart


def report_page(report: Report) -> bytes:
    sheets = [_sheet(plan, f"p{number}") for number, plan in enumerate(report.plans, 1)]
    ways = report.conflict.suggestions if report.conflict else ()
    outs = [(way, _sheet(way.plan, f"w{number}")) for number, way in enumerate(ways, 1)]
    today = date.today()
    return as_html(
        {
            "report": report,
            "headline": _headline(report),
            "has_verdict": bool(report.conflict)
            or any(r.hard for p in report.plans for r in p.rules),
            "sheets": sheets,
            "compared": _compared(sheets),
            "ways_out": outs,
            "checkers": checkers(report.plans),
            "today": f"{today.day} {today:%B %Y}",
            "most_drawn": MOST_DRAWN,
        }
    )


def _headline(report: Report) -> str:
    plans = report.plans
    if report.conflict:
        return "No plan keeps every rule"
    if not plans:
        return "No plan was found"
    if not any(rule.hard for plan in plans for rule in plan.rules):
        return plans[0].plan.name if len(plans) == 1 else counted(len(plans), "plan")
    if len(plans) > 1 and not report.ranked:
        alike = sum(plan.verdict == report.verdict for plan in plans)
        return {
            "holds": "Every plan keeps every rule",
            "broken": f"Rules are broken in {alike} of {len(plans)} plans",
            "unknown": f"Rules could not be settled in {alike} of {len(plans)} plans",
        }[report.verdict]
    subject = "The best plan" if len(plans) > 1 else "This plan"
    count = counted(sum(r.hard and r.verdict == report.verdict for r in plans[0].rules), "rule")
    return {
        "holds": f"{subject} keeps every rule",
        "broken": f"{subject} breaks {count}",
        "unknown": f"{count} could not be settled",
    }[report.verdict]


def _compared(sheets: list[_Sheet]) -> dict[str, dict[str, _Rule]]:
    """Each of the user's rules, with its verdict in each plan."""
    table: dict[tuple[str, bool], dict[str, _Rule]] = {}
    for sheet in sheets:
        for one in sheet.rules:
            if one.rule.default is None:
                table.setdefault((one.rule.text, one.rule.hard), {})[sheet.anchor] = one
    return {text if hard else f"Prefer: {text}": row for (text, hard), row in table.items()}


def _sheet(checked: CheckedPlan, anchor: str) -> _Sheet:
    plan, timeline = checked.plan, Timeline(checked.plan, assume_ends=False)
    changes = {change.step.id: " and ".join(change.kinds) for change in checked.changes}
    rows = {
        step.id: _Row(
            step,
            f"{anchor}-s{number}",
            *day_and_time(step, timeline),
            f"{step.origin or '?'} → {step.destination}" if step.destination else step.where or "",
            list(details(step, plan)),
            changes.get(step.id, ""),
        )
        for number, step in enumerate(plan.steps, 1)
    }
    rules = {id(rule): _rule(rule, n, anchor, rows) for n, rule in enumerate(checked.rules, 1)}
    faults, others, defaults = list[_Rule](), list[_Rule](), list[_Rule]()
    for one in (rules[id(rule)] for rule in worst_first(checked.rules)):
        failing = one.rule.hard and one.rule.verdict != "holds"
        (faults if failing else defaults if one.rule.default else others).append(one)
        for step in one.steps if failing and one.rule.verdict == "broken" else ():
            rows[step].breaks.append(one)
    summary = tally(checked) if checked.rules else ""
    groups = list(rules.values()), faults, others, defaults
    return _Sheet(checked, anchor, _days(plan), summary, *groups, rows, chart_of(plan))


def _rule(rule: CheckedRule, number: int, anchor: str, rows: dict[str, _Row]) -> _Rule:
    named = (*(step.id for step in rule.steps), *(rule.judged.steps if rule.judged else ()))
    meanings = [
        (phrase, titles or "no step")
        for phrase, meant in rule.matches.items()
        if (titles := listed(step.title for step in meant)).casefold() != phrase.casefold()
        and (meant or rule.verdict != "unknown")
    ]
    steps = tuple(step for step in dict.fromkeys(named) if step in rows)
    return _Rule(rule, f"{anchor}-r{number}", number, label(rule).lower(), steps, tuple(meanings))


def _days(plan: Plan) -> str:
    span = plan.span
    ends = [
        f"{span.write_day(day)} {on.year}" if (on := span.date_of(day)) else span.write_day(day)
        for day in sorted({0, span.days - 1})
    ]
    parts = counted(len(plan.steps), "step"), " to ".join(filter(None, ends)), span.zone
    return " · ".join(filter(None, parts))
