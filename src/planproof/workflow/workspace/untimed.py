"""Matches for a plan whose steps keep moving. When a step is has no bearing on what it is."""

from __future__ import annotations

from dataclasses import fields, replace
from itertools import chain
from operator import attrgetter

from planproof.match import match
from planproof.plan import Plan, Step
from planproof.rules import Matches
from planproof.rules.core import NameKind
from planproof.rules.same import Same
from planproof.workflow.workspace.remembering import Memory

_TIMES = ("start", "end", "duration")
_OF_A_STEP = attrgetter(*(field.name for field in fields(Step) if field.name not in _TIMES))
_BY_VALUE = ("name", "span", "facts", "steps")
_OF_A_PLAN = attrgetter(*(field.name for field in fields(Plan) if field.name not in _BY_VALUE))
_MATCHES = Memory[Matches](16)


def match_untimed(plan: Plan, phrases: list[str], names: list[tuple[NameKind, str]]) -> Matches:
    """The matcher is given just what the key holds, so what is remembered cannot be stale."""

    def afresh() -> Matches:
        steps = tuple(replace(step, start=None, end=None, duration=None) for step in plan.steps)
        return match(replace(plan, steps=steps), phrases, names)

    same = Same(*_OF_A_PLAN(plan), *chain.from_iterable(map(_OF_A_STEP, plan.steps)))
    key = same, plan.name, plan.span, repr(plan.facts), tuple(phrases), tuple(names)
    return _MATCHES.recall(key, afresh)
