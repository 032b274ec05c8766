"""What a repaired plan leaves open and a planner may decide: who does a step, and its end."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from planproof import solve
from planproof.explain import Gap
from planproof.plan import Plan, Step, exactly
from planproof.read.request import usual_minutes
from planproof.rules import Rule
from planproof.rules.timeline import Timeline, is_open_ended
from planproof.workflow.results import CheckedPlan
from planproof.workflow.verifying import Verifier

# A plan that leaves more open than this is its owner's to finish.
_MOST_BLANKS = 12


def completed(
    found: solve.Candidate, rules: Sequence[Rule], checks: Verifier, deadline: float
) -> solve.Candidate:
    """Blanks are filled only where that proves a hard rule, and costs no other rule its verdict."""
    hard = [rule for rule in rules if rule.hard]
    checked = checks.evaluate(found.plan, hard, found.matches)
    for number in range(len(checked.rules)):
        for filled in _ways(found, checked.rules[number].gaps):
            if time.monotonic() > deadline:
                return found
            steps = tuple(filled.get(step.id, step) for step in found.plan.steps)
            trial = checks.evaluate(replace(found.plan, steps=steps), hard, found.matches)
            if trial.rules[number].verdict == "holds" and _no_worse(trial, checked):
                found, checked = _with_steps(found, trial.plan, filled), trial
                break
    return found


def _ways(found: solve.Candidate, gaps: Sequence[Gap]) -> Iterator[dict[str, Step]]:
    """Each fills every blank that a rule waits for. The least busy person is tried first."""
    plan = found.plan
    blanks = {
        kind: [s for s in plan.steps if any(g.kind == kind and g.title == s.title for g in gaps)]
        for kind in ("duration", "who")
    }
    unended = [s for s in blanks["duration"] if is_open_ended(s) and s.start and s.start.exact]
    unnamed = [step for step in blanks["who"] if not step.who]
    wanted = (*unended, *unnamed)
    if not 0 < len(wanted) <= _MOST_BLANKS or any(step.pinned for step in wanted):
        return
    timeline = Timeline(plan, assume_ends=True)
    ended = {step.id: _ended(step, timeline) for step in unended}
    changed = [change.after for change in found.changes if change.after]
    for step in ended.values():
        # To cut a step short against one that the repair put there would only be to game the rule.
        short = (
            step.start and step.end and step.end.low - step.start.low < usual_minutes(step.title)
        )
        if short and any(other.id == step.id or other.start == step.end for other in changed):
            return
    if not unnamed:
        yield ended
        return
    workload = Counter(name for step in plan.steps for name in step.who)
    for name in sorted(workload, key=workload.__getitem__):
        theirs = {s.id: replace(ended.get(s.id, s), who=(name,)) for s in unnamed}
        others = [ended.get(s.id, s) for s in plan.steps if name in s.who]
        if not any(_clashes(s, [*others, *theirs.values()], plan) for s in theirs.values()):
            yield ended | theirs


def _ended(step: Step, timeline: Timeline) -> Step:
    """After the usual time for its kind, or at the next start if that is sooner."""
    minutes = exactly(min(usual_minutes(step.title), int(timeline.extent(step).duration.high)))
    return replace(step, end=step.start and step.start.plus(minutes))


def _clashes(step: Step, others: Sequence[Step], plan: Plan) -> bool:
    """With another of the person's steps, or a time when they are busy."""
    if not (step.start and step.start.exact) or step.all_day:
        return False
    start = step.start.low
    end = step.end.high if step.end else start + 1
    taken = [
        (other.start.low, other.end.high if other.end else other.start.low + 1)
        for other in others
        if other.id != step.id and other.start and other.start.exact and not other.all_day
    ]
    taken += [(b.start, b.end) for b in plan.facts.busy if b.who in (None, *step.who)]
    return any(opens < end and start < closes for opens, closes in taken)


def _no_worse(trial: CheckedPlan, checked: CheckedPlan) -> bool:
    pairs = zip(trial.rules, checked.rules, strict=True)
    return all(new.verdict in ("holds", old.verdict) for new, old in pairs)


def _with_steps(found: solve.Candidate, plan: Plan, filled: dict[str, Step]) -> solve.Candidate:
    """Every change of a step shows it as it was at first, and as it is at last."""
    first = {step.id: step for step in found.plan.steps}
    changes = []
    for change in found.changes:
        if change.after and change.after.id in filled:
            changes.append(replace(change, after=filled[change.after.id]))
        else:
            changes.append(change)
    for one, step in filled.items():
        own = [change for change in changes if change.after is step]
        if not any(change.kind in ("added", "completed") for change in own):
            changes.append(solve.Change("completed", own[0].before if own else first[one], step))
    return solve.Candidate(plan, found.matches, tuple(changes))
