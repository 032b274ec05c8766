"""The form of a model's draft: days, their parts, and one short line for each activity.

`Visit the tile museum (90 min, $12)` takes half the tokens of the same facts as a JSON object,
and the embedded model writes about ten tokens a second.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field, model_validator

from planproof.draft.activities import Activity
from planproof.draft.asking import one_line
from planproof.draft.parts import MEALS, PARTS
from planproof.plan import HOUR, Money
from planproof.plan.money import SYMBOLS

Reply = TypeVar("Reply", bound=BaseModel)

_LINE = re.compile(
    r"(?P<title>.*\w.*?) *\((?P<length>\d{1,4}) ?(?P<unit>min|h)[a-z]*(?P<details>,[^()]*)?\)"
)
_PRICE = re.compile(r"(?P<symbol>[^\w\s]?)(?P<amount>\d{1,9}(?:\.\d\d)?)(?: (?P<code>[A-Z]{3}))?")
_TOKENS_A_LINE = 45
# A small model given any number of minutes soon asks for 190.
_MINUTES = "(5|10|15|20|30|40|45|60|75|90|120|150|180|240)"


def _readable(line: str) -> str:
    line = one_line(line)
    if not _LINE.fullmatch(line):
        raise ValueError("write each activity as: Title (45 min)")
    return line


Line = Annotated[str, AfterValidator(_readable)]


class DraftDay(BaseModel):
    day: int
    breakfast: list[Line] = Field(default_factory=list)
    morning: list[Line] = Field(default_factory=list)
    lunch: list[Line] = Field(default_factory=list)
    afternoon: list[Line] = Field(default_factory=list)
    dinner: list[Line] = Field(default_factory=list)
    evening: list[Line] = Field(default_factory=list)


class Draft(BaseModel):
    days: list[DraftDay]

    @model_validator(mode="after")
    def _not_empty(self) -> Draft:
        if not self.activities():
            raise ValueError("propose at least one activity")
        return self

    def activities(self) -> list[Activity]:
        numbers = [day.day for day in self.days]
        # A model that loses count still means one day after another.
        if len(set(numbers)) < len(numbers):
            numbers = list(range(numbers[0], numbers[0] + len(numbers)))
        return [
            read_line(line, number - 1, part)
            for number, day in zip(numbers, self.days, strict=True)
            for part in PARTS
            for line in getattr(day, part)
        ]


@dataclass(frozen=True, slots=True, kw_only=True)
class Form:
    """What one draft should look like."""

    # The days to choose from, counted from 0, and how many of them are to be filled.
    days: Sequence[int]
    filled: int
    # The least and the most activities in each part of the day that is open.
    counts: dict[str, tuple[int, int]]
    # How a price is written, with {} for the amount; None if no prices are wanted.
    price: str | None
    # If there are any, each title but a meal's starts with one of these.
    openings: Sequence[str] = ()
    # For the parts of some days, the opening of each title in turn.
    slots: Mapping[int, Mapping[str, Sequence[str]]] = field(default_factory=dict)

    @property
    def max_tokens(self) -> int:
        free = self.filled * (1 + sum(most for _, most in self.counts.values()))
        fixed = sum(len(openings) for day in self.slots.values() for openings in day.values())
        return _TOKENS_A_LINE * (free + fixed)

    def reply_type(self) -> type[Draft]:
        return with_schema(Draft, self._schema())

    def _schema(self) -> dict[str, Any]:
        if self.slots:
            return object_of({"days": _each_of([self._day([day]) for day in self.days])})
        return object_of({"days": list_of(self._day(self.days), self.filled, self.filled)})

    def _day(self, days: Sequence[int]) -> dict[str, Any]:
        slots = self.slots.get(days[0], {})
        parts = {
            part: _each_of([self.line(part, [opening]) for opening in slots[part]])
            if part in slots
            else list_of(self.line(part, self.openings), *counts)
            for part, counts in self.counts.items()
        }
        return object_of({"day": {"type": "integer", "enum": [day + 1 for day in days]}, **parts})

    def line(self, part: str, openings: Sequence[str] = ()) -> dict[str, Any]:
        letter = r'[^"\\(){}\r\n]'
        title = f"{part.title()}{letter}{{0,48}}" if part in MEALS else f"{letter}{{3,64}}"
        if openings and part not in MEALS:
            title = f"({'|'.join(openings)}){letter}{{0,48}}"
        amount = "(0|[1-9][0-9]{0,4})"
        price = ", " + self.price.replace("$", "[$]").format(amount) if self.price else ""
        pattern = f"^{title} [(]{_MINUTES} min{price}(, {letter}{{3,40}})?[)]$"
        return {"type": "string", "pattern": pattern}

    def write(self, activities: Sequence[Activity]) -> str:
        """Activities as the reply that would have proposed them."""
        days = [
            {"day": day + 1}
            | {
                part: [self._written(a) for a in activities if (a.day, a.part) == (day, part)]
                for part in self.counts
            }
            for day in sorted({activity.day for activity in activities})
        ]
        return json.dumps({"days": days}, ensure_ascii=False)

    def _written(self, activity: Activity) -> str:
        amount = activity.cost.amount if activity.cost else 0
        price = f", {self.price.format(amount)}" if self.price else ""
        return f"{activity.title} ({activity.minutes} min{price})"


def with_schema(reply: type[Reply], schema: dict[str, Any]) -> type[Reply]:
    """A type that asks for this form, and still accepts any reply that can be read.

    Servers turn the schema into a grammar, which keeps a small model on course. Others ignore it,
    and their replies should not fail for one activity too many.
    """
    given = classmethod(lambda *_: {"title": reply.__name__, **schema})
    return type(reply.__name__, (reply,), {"__get_pydantic_json_schema__": given})


def list_of(item: dict[str, Any], least: int, most: int) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def _each_of(items: list[dict[str, Any]]) -> dict[str, Any]:
    shape = {"prefixItems": items} if items else {"items": {"type": "string"}}
    return {"type": "array", **shape, "minItems": len(items), "maxItems": len(items)}


def object_of(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def read_line(line: str, day: int, part: str) -> Activity:
    found = _LINE.fullmatch(line)
    assert found, "lines are checked as they arrive"
    cost = place = kind = None
    for detail in filter(None, map(str.strip, (found["details"] or "").split(","))):
        if price := _PRICE.fullmatch(detail):
            cost = Money(Decimal(price["amount"]), price["code"] or SYMBOLS.get(price["symbol"]))
        elif detail.startswith("at "):
            place = detail.removeprefix("at ")
        elif re.fullmatch(r"[^\W\d]+( [^\W\d]+)?", detail):
            kind = detail.lower()
    minutes = int(found["length"]) * (HOUR if found["unit"] == "h" else 1)
    title = found["title"].strip(" .,:;-")
    return Activity(
        title=title, day=day, part=part, minutes=minutes, cost=cost, place=place, kind=kind
    )
