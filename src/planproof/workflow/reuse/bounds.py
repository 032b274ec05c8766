"""Proofs that two rules cannot both hold in any plan: they bound one figure from both sides."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from planproof.plan import Length, Money
from planproof.rules import Sentence
from planproof.rules import patterns as p
from planproof.rules.limits import Limit

_CLOCK = {"by": "<=", "before": "<", "after": ">", "at or after": ">="}


@dataclass(frozen=True, slots=True)
class Bound:
    # What is measured, in what unit, and within what days or people.
    figure: tuple[str, ...]
    how: str
    value: Fraction
    # The steps that it is about, if it says nothing where there are none.
    if_any: str = ""


def contradiction(one: Sentence, other: Sentence) -> str | None:
    """None if there is no proof. Else "", or the steps of which a plan could then have none."""
    found = [
        a.if_any and b.if_any
        for a in _bounds(one)
        for b in _bounds(other)
        if a.figure == b.figure and (_is_above(a, b) or _is_above(b, a))
    ]
    return min(found, key=len, default=None)


def _is_above(low: Bound, high: Bound) -> bool:
    if low.how not in (">", ">=", "==") or high.how not in ("<", "<=", "=="):
        return False
    return low.value > high.value or (
        low.value == high.value and {low.how, high.how} & {"<", ">"} != set()
    )


def _bounds(sentence: object) -> Iterator[Bound]:
    match sentence:
        case p.And(parts=parts):
            yield from (bound for part in parts for bound in _bounds(part))
        case p.EachDay() | p.EachPeriod() | p.ForEach() | p.ForEachOf():
            scope = str(sentence).removesuffix(str(sentence.statement))
            yield from (replace(b, figure=(scope, *b.figure)) for b in _bounds(sentence.statement))
        case p.ThereIs(steps=steps):
            yield Bound(("count", str(steps), ""), ">=", Fraction(1))
        case p.ThereIsNo(steps=steps):
            yield Bound(("count", str(steps), ""), "<=", Fraction(0))
        case p.ThereAre(limit=limit, steps=steps):
            yield from _limited(("count", str(steps)), limit)
        case p.Is(quantity=quantity, limit=limit):
            yield from _limited(("figure", str(quantity)), limit)
        case p.NoneBeyond(steps=steps, side="before", clock=clock):
            yield Bound((str(steps), "starts"), ">=", Fraction(clock), str(steps))
        case p.Every(steps=steps, predicate=said):
            yield from (replace(bound, if_any=str(steps)) for bound in _of_each(str(steps), said))
        case p.The(steps=steps, predicate=said):
            yield Bound(("count", str(steps), ""), ">=", Fraction(1))
            yield from _of_each(str(steps), said)


def _of_each(steps: str, said: object) -> Iterator[Bound]:
    match said:
        case p.Lasts(limit=limit) | p.Costs(limit=limit):
            yield from _limited((steps, type(said).__name__), limit)
        case p.AtClock(verb="starts", clock=clock):
            yield Bound((steps, "starts"), "==", Fraction(clock))
        case p.ByClock(verb=verb, relation=relation, clock=clock) if relation in _CLOCK:
            yield Bound((steps, verb), _CLOCK[relation], Fraction(clock))


def _limited(figure: tuple[str, ...], limit: Limit[Any]) -> Iterator[Bound]:
    for how, value in limit.bounds:
        if isinstance(value, Length):
            yield Bound((*figure, value.unit), how, Fraction(value.count))
        elif isinstance(value, Money):
            yield Bound((*figure, str(value.currency)), how, Fraction(value.amount))
        elif isinstance(value, int | Fraction):
            yield Bound((*figure, ""), how, Fraction(value))
