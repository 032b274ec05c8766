"""Mending a plan with the smallest change."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from planproof import solve
from planproof.explain import state_of
from planproof.models import Progress
from planproof.plan import Plan
from planproof.read import DateOrder
from planproof.rules import Matches, Rule
from planproof.workflow.busy import Calendars, calendars_of, with_busy
from planproof.workflow.completing import completed
from planproof.workflow.conflicts import Conflicts
from planproof.workflow.defining import Rules, sources
from planproof.workflow.engines import Engines
from planproof.workflow.judging import finished
from planproof.workflow.loading import PlanSource, load
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.ranking import standing
from planproof.workflow.results import Change, CheckedPlan, Report
from planproof.workflow.rule_reader import PLAIN, RuleReader
from planproof.workflow.searching import solver_notes, solving
from planproof.workflow.settings import Settings
from planproof.workflow.verifying import Verifier


def repair(
    plan: PlanSource,
    *,
    rules: Rules,
    prefer: Rules = (),
    count: int = 3,
    seconds: float = 10.0,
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
    """Up to `count` ways to make every hard rule hold, the smallest change first."""
    settings = Settings(count=count, seconds=seconds, judge=judge, stars=stars)
    with Engines(model, progress) as engines:
        checks, calendars = engines.verifier(strict, prism), calendars_of(busy)
        read = load(plan, date_order, engines.model)
        written = sources(rules), sources(prefer)
        defined = reader.for_plans([read], written, engines, required=not calendars)
        prepared, filled = defined.prepared(read)
        before, clear, said = with_busy(prepared, calendars, start=start, zone=zone)
        binding = [*defined.rules, *clear]
        repairer = Repairer(before, defined.matches(before, binding), checks, seconds, progress)
        report = repairer.repair(binding, count)
        report = replace(report, notes=(*said, *filled, *report.notes, *checks.notes), ranked=True)
        return finished(defined.shown(report), "", engines, settings)


@dataclass(frozen=True)
class Repairer:
    before: Plan
    matches: Matches
    checks: Verifier
    seconds: float
    watcher: Watcher

    def repair(self, rules: Sequence[Rule], count: int) -> Report:
        before, matches, checks = self.before, self.matches, self.checks
        if checks.evaluate(before, rules, matches).verdict != "broken":
            unchanged = ("No hard rule is broken, so nothing was changed.",)
            return Report(plans=(checks.verify(before, rules, matches),), notes=unchanged)
        settled = checks.settler.settled(before, rules, matches)
        return replace(self, matches=settled)._mended(rules, count)

    def _mended(self, rules: Sequence[Rule], count: int) -> Report:
        before, matches, checks = self.before, self.matches, self.checks
        watch = solving(self.watcher, "Repairing")
        outcome = solve.repair(
            before, rules, matches, count=count, seconds=self.seconds, progress=watch
        )
        notes = tuple(solver_notes(outcome, self.seconds))
        if outcome.status == "impossible":
            self.watcher(Progress("Looking for ways out of the conflict"))
            setting = f"the steps and days of {before.name}, with the changes that repair may make"
            conflicts = Conflicts(self._attempt, self._verify, checks, setting, self.seconds)
            return Report(plans=(), conflict=conflicts.explain(rules, outcome), notes=notes)
        deadline = time.monotonic() + self.seconds / 4
        ranked = sorted(
            (completed(one, rules, checks, deadline) for one in outcome.candidates),
            key=lambda c: standing(checks.evaluate(c.plan, rules, c.matches))[:2],
        )
        plans = tuple(self._verify(c, rules, f"Repair {n}") for n, c in enumerate(ranked, 1))
        return Report(plans=plans or (checks.verify(before, rules, matches),), notes=notes)

    def _attempt(self, rules: Sequence[Rule], *, seconds: float, quick: bool) -> solve.Outcome:
        return solve.repair(
            self.before, rules, self.matches, count=1, seconds=seconds, any_plan=quick
        )

    def _verify(self, found: solve.Candidate, rules: Sequence[Rule], name: str) -> CheckedPlan:
        checked = self.checks.verify(replace(found.plan, name=name), rules, found.matches)
        return replace(checked, changes=_changes(self.before, found))


def _changes(before: Plan, found: solve.Candidate) -> tuple[Change, ...]:
    by_step: dict[str, Change] = {}
    for change in found.changes:
        step = change.after or change.before
        if step is not None:
            kinds = by_step[step.id].kinds if step.id in by_step else ()
            by_step[step.id] = Change(
                step=step,
                kinds=(*kinds, change.kind),
                before=state_of(change.before, before) if change.before else "",
                after=state_of(change.after, found.plan) if change.after else "",
            )
    return tuple(by_step.values())
