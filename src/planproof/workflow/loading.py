"""Plans that people bring, read with the chosen model's help where planproof needs it."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TypeAlias

from planproof.models import Model
from planproof.plan import Plan
from planproof.read import DateOrder, read_plan
from planproof.read.entries import NoStepsError

PlanSource: TypeAlias = Plan | PathLike[str] | str
"""A plan, or the path of its file ("-" is standard input)."""


def load(source: PlanSource, date_order: DateOrder | None, model: Model | None = None) -> Plan:
    try:
        plan = (
            source if isinstance(source, Plan) else read_plan(Path(source), date_order=date_order)
        )
    except NoStepsError as error:
        if model is None:
            raise
        # It loads Pydantic.
        from planproof.read.by_model import parse_with_model

        return parse_with_model(error.text, error.file or "plan", model, date_order=date_order)
    if model is None or not plan.unread:
        return plan
    from planproof.read.by_model import with_model

    return with_model(plan, model)
