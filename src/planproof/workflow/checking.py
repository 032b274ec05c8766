"""Checking and showing plans that people bring."""

from __future__ import annotations

from datetime import date
from pathlib import Path

from planproof.plan import InputError, Plan
from planproof.read import DateOrder
from planproof.workflow.busy import Calendars, calendars_of, with_busy
from planproof.workflow.defining import Rules, sources
from planproof.workflow.engines import Engines
from planproof.workflow.judging import finished
from planproof.workflow.loading import PlanSource, load, load_each_way
from planproof.workflow.open_dates import either_way
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.results import CheckedPlan, Report
from planproof.workflow.rule_reader import PLAIN, ReadRules, RuleReader
from planproof.workflow.settings import Settings


def check(
    *plans: PlanSource,
    rules: Rules,
    prefer: Rules = (),
    strict: bool = False,
    date_order: DateOrder | None = None,
    prism: Path | str | None = None,
    busy: Calendars = (),
    start: date | None = None,
    zone: str | None = None,
    model: str | None = "none",
    judge: bool = True,
    stars: bool = True,
    progress: Watcher = unwatched,
    reader: RuleReader = PLAIN,
) -> Report:
    """Each plan against each rule. With `strict`, what rests on an assumption is unknown.

    `prism` is a folder for the PRISM model and properties of each plan. `busy` are calendars to
    keep clear of, for which `start` and `zone` place a plan with no dates or no time zone. `model`
    reads the lines and rules that planproof cannot, and judges matters of taste.
    """
    if not plans:
        raise InputError("There is no plan to check.", "Give at least one.")
    with Engines(model, progress) as engines:
        checks = engines.verifier(strict, prism).asking(engines.model)
        calendars = calendars_of(busy)
        read = [load_each_way(plan, date_order, engines.model) for plan in plans]
        # Standard input can be read only once.
        written, notes = (sources(rules), sources(prefer)), list[str]()

        def verdicts(plan: Plan, defined: ReadRules) -> CheckedPlan:
            prepared, filled = defined.prepared(plan)
            told, clear, said = with_busy(prepared, calendars, start=start, zone=zone)
            notes.extend([*said, *filled])
            binding = [*defined.rules, *clear]
            return checks.verify(told, binding, defined.matches(told, binding))

        as_read = [one.plan for one in read]
        defined = reader.for_plans(as_read, written, engines, required=not calendars)
        checked = [verdicts(plan, defined) for plan in as_read]
        if any(one.open_date for one in read):
            # A rule's own days are read against the plan's.
            month_first = [one.month_first for one in read]
            again = reader.for_plans(month_first, written, engines, required=False)
            for n, one in enumerate(read):
                if one.open_date:
                    other = verdicts(one.month_first, again)
                    checked[n] = either_way(checked[n], other, one.open_date)
        report = Report(plans=tuple(checked), notes=(*dict.fromkeys(notes), *checks.notes))
        return finished(defined.shown(report), "", engines, Settings(judge=judge, stars=stars))


def show(
    plan: PlanSource,
    *,
    date_order: DateOrder | None = None,
    model: str | None = "none",
    progress: Watcher = unwatched,
) -> Report:
    """The plan as it was read, with what was guessed and what was not read."""
    with Engines(model, progress) as engines:
        report = Report(plans=(CheckedPlan(plan=load(plan, date_order, engines.model)),))
        return finished(report, "", engines, Settings(judge=False))
