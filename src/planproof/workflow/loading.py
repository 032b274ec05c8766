"""Plans that people bring, read with the chosen model's help where planproof needs it."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from planproof.models import Model
from planproof.plan import Plan
from planproof.read import DateOrder, read_plan
from planproof.read.entries import NoStepsError

PlanSource: TypeAlias = Plan | PathLike[str] | str
"""A plan, or the path of its file ("-" is standard input)."""

_NOT_ASKED = "Unread lines did not go to a model. Add --model local to have it try them."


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
    if not model.chosen:
        # The embedded model takes many seconds to start, and the plan can be checked without it.
        return replace(plan, guesses=tuple(dict.fromkeys((*plan.guesses, _NOT_ASKED))))
    from planproof.read.by_model import with_model

    return with_model(plan, model)
