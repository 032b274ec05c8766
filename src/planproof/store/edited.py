"""Writing a plan that differs from the last one written only in a few steps."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from typing import NamedTuple

from planproof.formats.json_shapes import Json
from planproof.formats.plan_json import dump_plan
from planproof.plan import Plan, Step

_OTHER_PARTS = [field.name for field in fields(Plan) if field.name not in ("name", "span", "steps")]


class Written(NamedTuple):
    """A plan, and its JSON, which has been read back."""

    plan: Plan
    json: Json


def write_plan(plan: Plan, last: Written | None, read_back: Callable[[Json], object]) -> Written:
    """Just what `dump_plan` gives. All of it that is new goes through `read_back`."""
    if last is None or not _has_same_frame(plan, last.plan):
        read_back(written := dump_plan(plan))
        return Written(plan, written)
    steps = dict(zip(map(id, last.plan.steps), last.json["steps"], strict=True))
    new = [step for step in plan.steps if id(step) not in steps]
    linked = {one for step in new for one in (*step.after, step.parent) if one is not None}
    stand_ins = [Step(id=one, title="") for one in linked - {step.id for step in new}]
    read_back(part := dump_plan(Plan(name=plan.name, span=plan.span, steps=(*new, *stand_ins))))
    steps |= zip(map(id, new), part["steps"][: len(new)], strict=True)
    all_steps = [steps[id(step)] for step in plan.steps]
    return Written(plan, last.json | {"name": part["name"], "steps": all_steps})


def _has_same_frame(plan: Plan, other: Plan) -> bool:
    def links(one: Plan) -> dict[str, object]:
        return {step.id: (step.parent, step.after) for step in one.steps}

    same_parts = all(getattr(plan, name) is getattr(other, name) for name in _OTHER_PARTS)
    return same_parts and plan.span == other.span and links(plan) == links(other)
