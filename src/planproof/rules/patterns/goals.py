"""Preferences that are measured rather than kept or broken."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from planproof.rules import core
from planproof.rules.core import Objective
from planproof.rules.patterns.steps import AnyStep
from planproof.rules.patterns.totals import currency_of
from planproof.rules.sentence import Gloss, Goal, Quantity, Scope, Steps


@dataclass(frozen=True)
class Whole(Goal):
    """The end of the last step, or the start of the first."""

    form = "{edge:finish|start} as {when:early|late} as possible"
    example = "finish as early as possible"
    edge: str
    when: str

    def lower(self, scope: Scope) -> Objective:
        each, finish = scope.steps(AnyStep()), self.edge == "finish"
        time = core.Time(core.EdgeOf(each.var, "end" if finish else "start"))
        extreme = core.Total("most" if finish else "least", each, time)
        return Objective(extreme, "low" if self.when == "early" else "high")

    def gloss(self) -> Gloss:
        edge = "end of the last" if self.edge == "finish" else "start of the first"
        return Gloss(f"Measured at the {edge} step.")


@dataclass(frozen=True)
class Timing(Goal):
    """The sum of their starts."""

    form = "{steps:steps} starts as {when:early|late} as possible"
    example = '"paperwork" starts as early as possible'
    steps: Steps
    when: str

    def lower(self, scope: Scope) -> Objective:
        each = scope.steps(self.steps)
        starts = core.Total("sum", each, core.Time(core.EdgeOf(each.var, "start")))
        return Objective(starts, "low" if self.when == "early" else "high")

    def gloss(self) -> Gloss:
        return Gloss(f"Measured over the starts of every {self.steps}.")


@dataclass(frozen=True)
class AsMany(Goal):
    """A count of steps."""

    form = "as {how:many|few} {steps:steps} as possible"
    example = 'as many "interview" as possible'
    how: str
    steps: Steps

    def lower(self, scope: Scope) -> Objective:
        return Objective(
            core.Count(scope.steps(self.steps)), "high" if self.how == "many" else "low"
        )

    def gloss(self) -> Gloss:
        return Gloss("Measured by the count.")


@dataclass(frozen=True)
class Extreme(Goal):
    """Any figure."""

    form = "{quantity:amount} is as {want:low|high} as possible"
    example = "the total cost is as low as possible"
    quantity: Quantity
    want: str

    def lower(self, scope: Scope) -> Objective:
        term = self.quantity.lower(scope, currency_of(self.quantity))
        return Objective(term, "low" if self.want == "low" else "high")

    def gloss(self) -> Gloss:
        return Gloss(f"Measured by {self.quantity}.")


@dataclass(frozen=True)
class Share(Goal):
    """The gap between the one who has most and the one who has least. Unless it says otherwise,
    it counts steps among people."""

    form = (
        "share [the {measure:cost|duration} of] {steps:steps} evenly"
        " [among {among:people|days|weeks|months}]"
    )
    example = 'share "night shift" evenly'
    steps: Steps
    measure: str | None = None
    among: str | None = None

    def lower(self, scope: Scope) -> Objective:
        most, least = (core.Total(kind, *self._share(scope)) for kind in ("most", "least"))
        return Objective(core.Plus(most, core.Scaled(least, Fraction(-1))), "low")

    def _share(self, scope: Scope) -> tuple[core.Each, core.Term]:
        if self.among in _PERIODS:
            among = core.Each(scope.fresh("period"), _PERIODS[self.among], core.TRUE)
            scope = replace(scope, period=among.var)
        else:
            among = scope.called("person")
            scope = replace(scope, roles=(("who", among.var),))
        each = scope.steps(self.steps)
        if self.measure is None:
            return among, core.Count(each)
        term = core.Cost(each.var, None) if self.measure == "cost" else core.Duration(each.var)
        return among, core.Total("sum", each, term)

    def gloss(self) -> Gloss:
        return Gloss("Measured by the gap between the largest share and the smallest.")


_PERIODS = {
    "days": core.Periods("day"),
    "weeks": core.Periods("week"),
    "months": core.Periods("month"),
}
