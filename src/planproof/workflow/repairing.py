"""Mending a plan with the smallest change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from planproof import solve
from planproof.explain import state_of
from planproof.models import Progress
from planproof.plan import Plan
from planproof.read import DateOrder
from planproof.rules import Matches, Rule
from planproof.workflow.checking import PlanSource, load, required
from planproof.workflow.conflicts import Conflicts
from planproof.workflow.defining import Rules, define_all, sources
from planproof.workflow.facts import match_rules, with_facts
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.ranking import standing
from planproof.workflow.results import Change, CheckedPlan, Report
from planproof.workflow.searching import solver_notes, solving
from planproof.workflow.settings import Settings
from planproof.workflow.verifying import Verifier, verifier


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
    progress: Watcher = unwatched,
) -> Report:
    """Up to `count` ways to make every hard rule hold, the smallest change first."""
    Settings(count=count, seconds=seconds)
    with verifier(strict, prism) as checks:
        read = load(plan, date_order)
        defined = define_all(required(sources(rules)), sources(prefer), [read])
        before = with_facts(read, defined)
        repairer = _Repairer(before, match_rules(before, defined), checks, seconds, progress)
        report = repairer.repair(defined, count)
        return replace(report, notes=(*report.notes, *checks.notes), ranked=True)


@dataclass(frozen=True)
class _Repairer:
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
        ranked = sorted(
            outcome.candidates,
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
