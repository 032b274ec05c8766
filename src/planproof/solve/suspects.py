"""Guessing which few steps a repair needs to touch. A wrong guess only costs time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planproof.plan import Plan
from planproof.rules import core
from planproof.rules.timeline import Period
from planproof.solve.board import Slot
from planproof.solve.encoder import Clause, Encoder
from planproof.solve.signs import sets_of_steps

_FEW = 3


class Fault(NamedTuple):
    """The ids of the steps that one broken part of a rule is about, and its day."""

    named: list[str]
    members: list[str]
    # Anywhere in the plan, those of a kind that it needs, and of a kind that it counts.
    missing: list[str]
    counted: list[str]
    day: int | None


def fault_of(encoder: Encoder, clause: Clause) -> Fault:
    values = clause.bindings.values()
    named = [value.step.id for value in values if isinstance(value, Slot)]
    limited, needed = (sets_of_steps(clause.part, needed=way) for way in (False, True))
    members = [] if named else members_of(encoder, clause, [*needed, *limited])
    counted = limited if isinstance(clause.part, core.Compare) else []
    return Fault(
        named=named,
        members=list(dict.fromkeys(members)),
        missing=list(dict.fromkeys(members_of(encoder, clause, needed, 0))),
        counted=list(members_of(encoder, clause, counted, 0)),
        day=next((value.first for value in values if isinstance(value, Period)), None),
    )


def likeliest(plan: Plan, faults: Sequence[Fault]) -> dict[str, frozenset[int]]:
    """A few steps for each fault, each with the days on which it might do more good."""
    day_of = plan.span.day_of
    days = {s.id: day_of(int(s.start.low)) for s in plan.steps if s.start and s.start.bounded}
    # Of a large set, the likeliest are those that other faults point to as well.
    blame = Counter[str]()
    for ids in (ids for fault in faults for ids in (fault.named, fault.members)):
        blame.update(dict.fromkeys(ids, 1000 // max(1, len(ids))))
    found: list[str] = []
    wanted_on: dict[str, set[int | None]] = {}
    for fault in faults:
        own_days = {days.get(one) for one in fault.named} or {fault.day}
        for one in fault.missing:
            wanted_on.setdefault(one, set()).update(own_days)
        members = sorted(fault.members, key=lambda one: -blame[one])[:_FEW]
        for one in members if fault.counted else ():
            taken = Counter(days.get(other) for other in fault.counted)
            near = sorted(range(plan.span.days), key=lambda day: abs(day - days.get(one, 0)))
            wanted_on.setdefault(one, set()).update(sorted(near, key=taken.__getitem__)[: _FEW + 1])
        # A day that has more of them than others do is the likeliest to spare one.
        has = Counter(days.get(one) for one in fault.missing)
        usual = Counter(has.values()).most_common(1)
        spare = [one for one in fault.missing if has[days.get(one)] > usual[0][0]]
        missing = sorted(spare or fault.missing, key=lambda one: -blame[one])
        found += [*fault.named, *members, *missing[: _FEW * (4 if spare else 1)]]
        found += [one for one in fault.missing if days.get(one) in own_days][:_FEW]
    return {one: frozenset(d for d in wanted_on.get(one, ()) if d is not None) for one in found}


def members_of(
    encoder: Encoder, clause: Clause, sets: Sequence[core.Each], most_stage: int | None = None
) -> Iterator[str]:
    """The ids of the sets' members, by as many of their conditions as the bindings can settle."""
    for each in sets:
        stages = [set(c.outer) <= clause.bindings.keys() for c in encoder.conditions_of(each)]
        stage = sum(stages) - 1 if most_stage is None else most_stage
        for value, _ in encoder.passing(each, clause.bindings, False, stage):
            if isinstance(value, Slot):
                yield value.step.id
