"""Limits on a value: "at most 3", "between 6 weeks and 8 weeks"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Generic, TypeVar

from planproof.plan import Length, Money
from planproof.plan.money import write_number
from planproof.rules import core
from planproof.rules.core import Comparison, Formula, Term
from planproof.rules.sentence import Gloss, Quantity

T = TypeVar("T", int, Fraction, Length, Money, "Fraction | Length | Money | Quantity")

WORDS: dict[Comparison, str] = {
    "<=": "at most",
    ">=": "at least",
    "==": "exactly",
    "<": "less than",
    ">": "more than",
}


@dataclass(frozen=True)
class Limit(Generic[T]):
    """With `upper`, it is "between `value` and `upper`", and the comparison is ">="."""

    comparison: Comparison
    value: T
    upper: T | None = None

    def __str__(self) -> str:
        if self.upper is not None:
            return f"between {write_value(self.value)} and {write_value(self.upper)}"
        fewer = self.comparison == "<" and isinstance(self.value, int)
        return f"{'fewer than' if fewer else WORDS[self.comparison]} {write_value(self.value)}"

    @property
    def bounds(self) -> list[tuple[Comparison, T]]:
        if self.upper is None:
            return [(self.comparison, self.value)]
        return [(self.comparison, self.value), ("<=", self.upper)]

    def on(self, term: Term, constant: Callable[[T], Term]) -> Formula:
        return core.all_of(*(core.Compare(term, how, constant(v)) for how, v in self.bounds))

    def looser(self, by: int) -> list[Limit[T]]:
        low, high = moved(self.value, -by), moved(self.bounds[-1][1], by)
        if self.upper is not None or self.comparison == "==":
            wider = [(low, self.bounds[-1][1]), (self.value, high)]
            return [Limit(">=", a, b) for a, b in wider if a is not None and b is not None]
        value = high if self.comparison in ("<", "<=") else low
        return [] if value is None else [Limit(self.comparison, value)]

    def gloss(self, says: str) -> Gloss:
        """`says` has a "{}" for the value, as in "lasts {}"."""
        how, value = self.bounds[-1]
        strict, beyond = how in ("<", ">"), 1 if how in ("<=", "==", ">") else -1
        nearby = moved(value, beyond)
        edge, near = (
            says.replace("{}", write_value(v)) if v is not None else "" for v in (value, nearby)
        )
        if strict:
            return Gloss(f"Exactly {write_value(value)} is not allowed.", near, edge)
        meaning = "Both ends are" if self.upper is not None else f"Exactly {write_value(value)} is"
        return Gloss(
            "" if how == "==" else f"{meaning} allowed.", edge, near if nearby != value else ""
        )


def write_value(value: object) -> str:
    return write_number(value) if isinstance(value, int | Fraction) else str(value)


def constant(value: int | Fraction | Length | Money) -> Term:
    if isinstance(value, Money):
        return core.Constant(Fraction(value.amount))
    if isinstance(value, Length):
        return core.Constant(value.count * {"minutes": 1, "days": 1440}[value.unit])
    return core.Constant(value)


def moved(value: T, by: int) -> T | None:
    """The value some whole units higher, never below zero; None if it is not a figure."""
    result: object = None
    if isinstance(value, Length):
        result = replace(value, count=max(0, value.count + by))
    elif isinstance(value, Money):
        result = replace(value, amount=max(Decimal(0), value.amount + by))
    elif isinstance(value, int | Fraction):
        result = max(type(value)(0), value + by)
    elif hasattr(value, "moved"):
        result = value.moved(by)
    return result  # type: ignore[return-value]  # each arm keeps the type that it was given
