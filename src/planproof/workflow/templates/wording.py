"""Works out what a template has in braces. What is put in is never looked at again."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, Literal, TypeAlias

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from planproof.plan import DAY, Date, InputError
from planproof.plan.days import counted, write_clock
from planproof.plan.money import write_money
from planproof.rules.spelling import write_quoted
from planproof.workflow.templates.dates import months_after
from planproof.workflow.templates.files import Repeated
from planproof.workflow.templates.lists import Entry

Place: TypeAlias = Literal["shown", "sentence", "read"]
"""The user's words are shown as they are, quoted in a rule sentence, and kept from any reader."""

_FUNCTIONS: Mapping[str, Callable[..., object]] = {
    "minutes": lambda count: timedelta(minutes=count),
    "hours": lambda count: timedelta(hours=count),
    "days": lambda count: timedelta(days=count),
    "months_after": months_after,
    # That day or, at a weekend, the Friday before.
    "weekday_by": lambda day: day - timedelta(max(day.weekday() - 4, 0)),
    "counted": counted,
    "min": min,
    "max": max,
    "len": len,
    "pairs": product,
}


@cache
def _compiled(expression: str) -> Callable[..., Any]:
    sandbox = SandboxedEnvironment(undefined=StrictUndefined)
    return sandbox.compile_expression(expression, undefined_to_none=False)


@dataclass(frozen=True)
class Wording:
    values: Mapping[str, object]
    currency: str | None

    def knowing(self, **more: object) -> Wording:
        return replace(self, values={**self.values, **more})

    def value(self, expression: str) -> Any:
        try:
            return _compiled(expression)({**_FUNCTIONS, **self.values})
        except TemplateError as error:
            problem = f"The template's {{{expression}}} cannot be worked out: {error}."
            raise InputError(problem, "Correct it in the template's file.") from None

    def repeats(self, form: Repeated) -> Iterator[tuple[int, Wording]]:
        """A wording for each time that a task or a rule occurs, with its number."""
        before, _, entries = form.each.partition(" in ")
        names = before.split(", ")
        for number, entry in enumerate(self.value(entries or "[0]"), 1):
            named = dict(zip(names, entry if names[1:] else [entry], strict=True))
            own = self.knowing(**named, number=number) if form.each else self
            if not form.when or own.value(form.when):
                yield number, own

    def write(self, text: str, place: Place) -> str:
        return re.sub(r"\{([^{}]+)\}", lambda part: self.written(self.value(part[1]), place), text)

    def written(self, value: object, place: Place) -> str:
        match value:
            case Entry(name=name) if place != "read":
                return write_quoted(name) if place == "sentence" else name
            case Entry():
                problem = "This template puts your words where they could be misread."
                raise InputError(problem, "It may use them only in titles, people and rules.")
            case tuple() | list():
                return " or ".join(self.written(part, place) for part in value)
            case date():
                return str(Date(value.month, value.day, value.year))
            case timedelta():
                minute = value // timedelta(minutes=1)
                return write_clock(minute if minute == DAY else minute % DAY)
            case Decimal():
                cents = value.quantize(Decimal("0.01"), ROUND_HALF_UP)
                return write_money(Fraction(cents), self.currency)
            case None:
                return ""
        return str(value)
