"""Plans that people bring, read with the chosen model's help where planproof needs it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from planproof.formats import file_name
from planproof.formats.text import read_bytes
from planproof.models import Model
from planproof.plan import InputError, Plan
from planproof.read import DateOrder, NoStepsError, OpenDateError, parse_plan_bytes

PlanSource: TypeAlias = Plan | PathLike[str] | str
"""A plan, or the path of its file ("-" is standard input)."""
_Read: TypeAlias = Callable[[DateOrder | None], Plan]

_NOT_ASKED = "Unread lines did not go to a model. Add --model local to have it try them."


class Ways(NamedTuple):
    """The two plans differ only if there is an `open_date`. The first is then read day first."""

    plan: Plan
    month_first: Plan
    open_date: OpenDateError | None = None


def load(source: PlanSource, date_order: DateOrder | None, model: Model | None = None) -> Plan:
    return _loaded(_reader(source), date_order, model)


def load_each_way(source: PlanSource, date_order: DateOrder | None, model: Model | None) -> Ways:
    read = _reader(source)
    try:
        plan = _loaded(read, date_order, model)
    except OpenDateError as error:
        try:
            return Ways(_loaded(read, "dmy", model), _loaded(read, "mdy", model), error)
        except InputError:
            # A fault that may lie in the wrong reading is no use until the order is settled.
            raise error from None
    return Ways(plan, plan)


def _reader(source: PlanSource) -> _Read:
    """Standard input can be read only once, so the bytes are kept."""
    if isinstance(source, Plan):
        return lambda _: source
    data, name = read_bytes(Path(source)), file_name(Path(source))
    return lambda order: parse_plan_bytes(data, name, date_order=order)


def _loaded(read: _Read, date_order: DateOrder | None, model: Model | None) -> Plan:
    try:
        plan = read(date_order)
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
