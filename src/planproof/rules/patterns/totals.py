"""Figures about the whole plan, and limits on them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from planproof.plan import DAY, Hours, Length, Money
from planproof.plan.money import same_currency
from planproof.rules import core
from planproof.rules.core import Formula, Term, Var
from planproof.rules.limits import Limit, constant, write_value
from planproof.rules.patterns.steps import AnyStep
from planproof.rules.sentence import Gloss, Quantity, Scope, SentenceError, Statement, Steps, Unit

Bound: TypeAlias = Fraction | Length | Money | Quantity
_KINDS: dict[str, Literal["sum", "least", "most"]] = {
    "total": "sum",
    "lowest": "least",
    "highest": "most",
}


def lower_bound(bound: Bound, scope: Scope, currency: str | None) -> Term:
    if isinstance(bound, Length) and bound.unit == "months":
        raise SentenceError("Months differ in length.", "Give a total in hours or days.")
    return bound.lower(scope, currency) if isinstance(bound, Quantity) else constant(bound)


def _agree(quantity: Quantity, bound: Bound) -> None:
    unit = {Money: "money", Length: "minutes"}.get(type(bound), getattr(bound, "unit", "number"))
    if unit != quantity.unit and not (quantity.unit == "money" and isinstance(bound, Fraction)):
        problem = f"{write_value(bound)} cannot be compared with {quantity}."
        raise SentenceError(problem, "Use money with money, and time with time.")


def happens_on(step: Var, day: Var, shift: int = 0) -> Formula:
    """The step is under way on the day, other than as the tail of the night before."""
    on = core.Times(period=day, shift=shift)
    start, end = core.EdgeOf(step, "start"), core.EdgeOf(step, "end")
    long = core.Gap(start, end, ">", Length(DAY))
    resumes = core.Not(core.Touches(step, replace(on, hours=Hours(0, 1))))
    goes_on = core.And((core.Touches(step, on), core.Or((long, resumes))))
    return core.Or((core.At(start, on), goes_on))


@dataclass(frozen=True)
class TotalOf(Quantity):
    """Over all steps, or over a set. A step belongs to the day on which it starts."""

    form = "the {kind:total|highest|lowest} {of:cost|duration} [of {steps:steps}]"
    kind: str
    of: str
    steps: Steps | None = None

    @property
    def unit(self) -> Unit:
        return "money" if self.of == "cost" else "minutes"

    def lower(self, scope: Scope, currency: str | None) -> Term:
        each = scope.steps(self.steps or AnyStep())
        term = core.Cost(each.var, currency) if self.of == "cost" else core.Duration(each.var)
        return core.Total(_KINDS[self.kind], each, term)


@dataclass(frozen=True)
class TotalNumber(Quantity):
    """Of one of the plan's own columns."""

    form = "the {kind:total|highest|lowest} {column:text} [of {steps:steps}]"
    kind: str
    column: str
    steps: Steps | None = None

    def lower(self, scope: Scope, currency: str | None) -> Term:
        each = scope.steps(self.steps or AnyStep())
        return core.Total(_KINDS[self.kind], each, core.Amount(each.var, self.column))


@dataclass(frozen=True)
class NumberOf(Quantity):
    """A count of steps."""

    form = "the number of {steps:steps}"
    steps: Steps

    def lower(self, scope: Scope, currency: str | None) -> Term:
        return core.Count(scope.steps(self.steps))


@dataclass(frozen=True)
class Distinct(Quantity):
    """Different days, people or places."""

    form = "the number of {of:days with|days without|people in|places of} {steps:steps}"
    of: str
    steps: Steps

    def lower(self, scope: Scope, currency: str | None) -> Term:
        if self.of.startswith("days"):
            return self._days(scope)
        each = scope.steps(self.steps)
        people = self.of == "people in"
        counted = scope.called("person" if people else "place")
        involved = core.Involves(each.var, "who" if people else "where", counted.var)
        return core.Count(replace(counted, where=core.Some(each, involved)))

    def _days(self, scope: Scope) -> Term:
        day, each = scope.fresh("day"), scope.any_time().steps(self.steps)
        busy: Formula = core.Some(each, happens_on(each.var, day))
        counts = busy if self.of == "days with" else core.Not(busy)
        within = [] if scope.period is None else [core.PeriodOn(day, (), scope.period, scope.shift)]
        return core.Count(core.Each(day, core.Periods("day"), core.all_of(*within, counts)))


@dataclass(frozen=True)
class TimeSpanned(Quantity):
    """From the first start to the last end."""

    form = "the time spanned by {steps:steps}"
    steps: Steps

    @property
    def unit(self) -> Unit:
        return "minutes"

    def lower(self, scope: Scope, currency: str | None) -> Term:
        ending, starting = scope.steps(self.steps), scope.steps(self.steps)
        last = core.Total("most", ending, core.Time(core.EdgeOf(ending.var, "end")))
        first = core.Total("least", starting, core.Time(core.EdgeOf(starting.var, "start")))
        return core.Plus(last, core.Scaled(first, Fraction(-1)))


@dataclass(frozen=True)
class Previous(Quantity):
    """In the day, week or month before. The first period has none, and is passed over."""

    form = "the previous value of {quantity:measure}"
    quantity: Quantity

    @property
    def unit(self) -> Unit:
        return self.quantity.unit

    def lower(self, scope: Scope, currency: str | None) -> Term:
        if scope.period is None or scope.shift:
            advice = 'Start with "on each day," or "in each week," and look back only once.'
            raise SentenceError("There is no previous period here.", advice)
        return self.quantity.lower(replace(scope, shift=-1), currency)


@dataclass(frozen=True)
class Percent(Quantity):
    """A share of another figure."""

    form = "{percent:number} % of {quantity:measure}"
    percent: Fraction
    quantity: Quantity

    @property
    def unit(self) -> Unit:
        return self.quantity.unit

    def lower(self, scope: Scope, currency: str | None) -> Term:
        return core.Scaled(self.quantity.lower(scope, currency), self.percent / 100)

    def moved(self, by: int) -> Percent:
        return replace(self, percent=max(Fraction(0), self.percent + by))


@dataclass(frozen=True)
class Sum(Quantity):
    """Two figures of the same kind."""

    form, fills = "{left:measure} {sign:plus|minus} {right:term}", "sum"
    left: Quantity
    sign: str
    right: Bound

    @property
    def unit(self) -> Unit:
        return self.left.unit

    def lower(self, scope: Scope, currency: str | None) -> Term:
        _agree(self.left, self.right)
        right = lower_bound(self.right, scope, currency)
        signed = right if self.sign == "plus" else core.Scaled(right, Fraction(-1))
        return core.Plus(self.left.lower(scope, currency), signed)


@dataclass(frozen=True)
class Is(Statement):
    """A limit on a figure."""

    form = "{quantity:amount} is {limit:bound_limit}"
    example = 'the total cost of "food" is at most 25% of the total cost'
    quantity: Quantity
    limit: Limit[Bound]

    def lower(self, scope: Scope) -> Formula:
        currency = currency_of(self)
        parts = []
        for how, bound in self.limit.bounds:
            _agree(self.quantity, bound)
            left = self.quantity.lower(scope, currency)
            compared = core.Compare(left, how, lower_bound(bound, scope, currency))
            parts.append(core.Note(compared, (str(self.quantity),), names_figure=True))
        return core.all_of(*parts)

    def gloss(self) -> Gloss:
        own = self.limit.gloss("It comes to {}.")
        if getattr(self.quantity, "kind", "total") == "total":
            return own
        return replace(own, meaning=f"{own.meaning} With no such step it is zero.".strip())


def currency_of(sentence: object) -> str | None:
    """The currency of a sentence's own figures; the prices in its filters have theirs."""
    prices = [part.currency for part in _figures(sentence) if part.currency]
    if not all(same_currency(prices[0], other) for other in prices):
        raise SentenceError("Two currencies are never added.", "Use one of them.")
    return next(iter(prices), None)


def _figures(node: object) -> list[Money]:
    if isinstance(node, Is | Limit | Quantity):
        return [money for part in vars(node).values() for money in _figures(part)]
    return [node] if isinstance(node, Money) else []
