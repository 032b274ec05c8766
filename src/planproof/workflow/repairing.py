"""Mending a plan with the smallest change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from planproof import solve
from planproof.explain import state_of
from planproof.models import Progress
from planproof.plan import Plan
from planproof.read import DateOrder
from planproof.rules import Rule
from planproof.workflow.building import faults
from planproof.workflow.checking import PlanSource, load, required
from planproof.workflow.conflicts import Conflicts
from planproof.workflow.defining import Rules, define_all, match_rules, sources, with_facts
from planproof.workflow.results import Change, CheckedPlan, Report
from planproof.workflow.searching import Watcher, check_search, solver_notes, solving, unwatched
from planproof.workflow.verifying import verifier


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
    check_search(count, seconds)
    with verifier(strict, prism) as checks:
        read = load(plan, date_order)
        defined = define_all(required(sources(rules)), sources(prefer), [read])
        before = with_facts(read, defined)
        matches = match_rules(before, defined)
        if checks.evaluate(before, defined, matches).verdict != "broken":
            notes = ("No hard rule is broken, so nothing was changed.", *checks.notes)
            return Report(
                plans=(checks.verify(before, defined, matches),), notes=notes, ranked=True
            )

        def attempt(rules: Sequence[Rule], *, seconds: float, quick: bool) -> solve.Outcome:
            return solve.repair(before, rules, matches, count=1, seconds=seconds, any_plan=quick)

        def verify(found: solve.Candidate, rules: Sequence[Rule], name: str) -> CheckedPlan:
            mended = replace(found.plan, name=name)
            checked = checks.verify(mended, rules, found.matches)
            return replace(checked, changes=_changes(before, found))

        watch = solving(progress, "Repairing")
        outcome = solve.repair(
            before, defined, matches, count=count, seconds=seconds, progress=watch
        )
        notes = (*solver_notes(outcome, seconds), *checks.notes)
        if outcome.status == "impossible":
            progress(Progress("Looking for ways out of the conflict"))
            setting = f"the steps and days of {before.name}, however they are changed"
            conflict = Conflicts(attempt, verify, checks, setting, seconds).explain(
                defined, outcome
            )
            return Report(plans=(), conflict=conflict, notes=notes, ranked=True)
        if not outcome.candidates:
            return Report(
                plans=(checks.verify(before, defined, matches),), notes=notes, ranked=True
            )
        ranked = sorted(
            outcome.candidates,
            key=lambda c: faults(checks.evaluate(c.plan, defined, c.matches))[:2],
        )
        plans = tuple(verify(found, defined, f"Repair {n}") for n, found in enumerate(ranked, 1))
        return Report(plans=plans, notes=notes, ranked=True)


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
