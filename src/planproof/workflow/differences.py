"""How one plan differs from another, in its steps and in its verdicts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from planproof.explain import state_of
from planproof.plan import Number, Plan, Range, Step
from planproof.rules import Verdict
from planproof.workflow.results import Change, CheckedPlan


@dataclass(frozen=True, kw_only=True)
class VerdictChange:
    # None for a rule that planproof added.
    rule_id: str | None
    text: str
    hard: bool
    before: Verdict
    after: Verdict
    # Of the verdict after.
    explanation: str


@dataclass(frozen=True, kw_only=True)
class Difference:
    before: CheckedPlan
    after: CheckedPlan
    changes: tuple[Change, ...]
    verdicts: tuple[VerdictChange, ...]


def difference(before: CheckedPlan, after: CheckedPlan) -> Difference:
    # A rule that only repeats the request is listed only while it is broken.
    old, new = ({rule.id or rule.text: rule for rule in side.rules} for side in (before, after))
    verdicts = []
    for key, rule in (old | new).items():
        if (rule.id or rule.default) and not (key in old and key in new):
            continue
        was, now = (side[key].verdict if key in side else "holds" for side in (old, new))
        if was != now:
            why = rule.explanation if key in new else ""
            verdicts.append(
                VerdictChange(
                    rule_id=rule.id,
                    text=rule.text,
                    hard=rule.hard,
                    before=was,
                    after=now,
                    explanation=why,
                )
            )
    changes = changes_between(before.plan, after.plan)
    return Difference(before=before, after=after, changes=changes, verdicts=tuple(verdicts))


def changes_between(before: Plan, after: Plan) -> tuple[Change, ...]:
    """The steps that changed or were added, in their new order, and then those dropped."""
    origins = counterparts(before, after)
    reordered = _reordered(after, origins)
    changes = []
    for step in after.steps:
        old = origins.get(step.id)
        if old is step and step.id not in reordered and before.span == after.span:
            continue
        kinds = tuple(_kinds(old, step, before, after, step.id in reordered)) if old else ("added",)
        if kinds:
            was = _state(old, before, kinds) if old else ""
            changes.append(
                Change(step=step, kinds=kinds, before=was, after=_state(step, after, kinds))
            )
    kept = {step.id for step in origins.values()}
    changes += [
        Change(step=step, kinds=("dropped",), before=_state(step, before, ("dropped",)), after="")
        for step in before.steps
        if step.id not in kept
    ]
    return tuple(changes)


def counterparts(before: Plan, after: Plan) -> dict[str, Step]:
    """By the id of a step in `after`, the step that it was.

    Unrelated plans use the same ids, so an id counts only with the same title, time or source.
    """

    def titled(old: Step, new: Step) -> bool:
        return old.title.casefold() == new.title.casefold()

    def timed(old: Step, new: Step) -> bool:
        same_axis = old.start == new.start and before.span == after.span
        return same_axis or _when(old.start, before) == _when(new.start, after)

    def renamed(old: Step, new: Step) -> bool:
        same_line = old.source.line is not None and old.source == new.source
        in_place = timed(old, new) and (old.end, old.position) == (new.end, new.position)
        return old.id == new.id and (same_line or in_place)

    tests: list[Callable[[Step, Step], bool]] = [
        lambda old, new: old.id == new.id and titled(old, new) and timed(old, new),
        lambda old, new: titled(old, new) and timed(old, new) and old.who == new.who,
        lambda old, new: old.id == new.id and titled(old, new),
        lambda old, new: titled(old, new) and _day(old, before) == _day(new, after),
        titled,
        renamed,
    ]
    found: dict[str, Step] = {}
    left = list(before.steps)
    for test in tests:
        for new in (step for step in after.steps if step.id not in found):
            index = next((n for n, old in enumerate(left) if test(old, new)), None)
            if index is not None:
                found[new.id] = left.pop(index)
    return found


def length_of(step: Step) -> int | None:
    """In minutes, if the plan says exactly."""
    if step.duration and step.duration.exact:
        return int(step.duration.low)
    if step.start and step.end and step.start.exact and step.end.exact:
        return int(step.end.low - step.start.low)
    return None


def _kinds(old: Step, new: Step, before: Plan, after: Plan, reordered: bool) -> Iterator[str]:
    was, now = length_of(old), length_of(new)
    same_end = old.end is not None and _when(old.end, before) == _when(new.end, after)
    same_start = _when(old.start, before) == _when(new.start, after)
    if old.title != new.title:
        yield "renamed"
    # One that only starts later, or only ends sooner, is shortened and not moved.
    resized = same_end and was != now
    if reordered or not (same_start or resized) or (not old.start and old.end != new.end):
        yield "moved"
    if set(old.who) != set(new.who):
        yield "reassigned"
    if (old.where, old.origin, old.destination) != (new.where, new.origin, new.destination):
        yield "relocated"
    if was != now:
        yield (
            "retimed" if was is None or now is None else "shortened" if now < was else "lengthened"
        )
    if old.cost != new.cost:
        yield "repriced"
    if (old.numbers, old.uses, old.texts) != (new.numbers, new.uses, new.texts):
        yield "edited"
    if old.pinned != new.pinned:
        yield "pinned" if new.pinned else "unpinned"


def _reordered(after: Plan, origins: dict[str, Step]) -> set[str]:
    """In a list with no times, few steps whose moving explains the new order."""
    new = [s for s in after.steps if s.position is not None and s.id in origins]
    new.sort(key=lambda step: step.position or 0)
    old = sorted(new, key=lambda step: origins[step.id].position or 0)
    ids = [step.id for step in new]
    blocks = SequenceMatcher(None, [s.id for s in old], ids, autojunk=False).get_matching_blocks()
    fewest = set(ids) - {one for _, first, size in blocks for one in ids[first : first + size]}
    # Of two that were swapped, neither is the one that moved.
    displaced = {now.id for was, now in zip(old, new, strict=True) if was is not now}
    return displaced if len(displaced) == 2 else fewest


def _when(edge: Range | None, plan: Plan) -> tuple[str | Number, ...] | None:
    """Two plans may count their minutes from different days."""
    if edge is None or not edge.bounded:
        return edge
    return tuple(plan.span.write_time(int(minute)) for minute in edge)


def _day(step: Step, plan: Plan) -> str | None:
    if step.start is None or not step.start.bounded:
        return None
    return plan.span.write_day(plan.span.day_of(int(step.start.low)))


def _state(step: Step, plan: Plan, kinds: tuple[str, ...]) -> str:
    figures = {**step.numbers, **step.uses, **step.texts} if "edited" in kinds else {}
    priced = "repriced" in kinds or (step.cost and kinds[0] in ("added", "dropped"))
    parts = [
        step.title if "renamed" in kinds else "",
        state_of(step, plan),
        str(step.cost or "no price") if priced else "",
        *(f"{name}: {value}" for name, value in figures.items()),
    ]
    return ", ".join(filter(None, parts))
