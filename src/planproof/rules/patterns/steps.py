"""Ways to name a set of steps."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

from planproof.plan import Days
from planproof.rules import core, ltl
from planproof.rules.core import Formula, Var
from planproof.rules.sentence import Predicate, Scope, Steps
from planproof.rules.spelling import write_tag


@dataclass(frozen=True)
class Phrase(Steps):
    """The steps that the words mean."""

    form, fills = "{text:text}", "head"
    text: str

    def lower(self, step: Var, scope: Scope) -> Formula:
        return core.Means(step, self.text)

    def as_ltl(self) -> ltl.Ltl:
        return ltl.Atom(self.text)


@dataclass(frozen=True)
class Tag(Steps):
    """The steps with exactly this tag."""

    form, fills = "{name:tag}", "head"
    name: str

    def __str__(self) -> str:
        return write_tag(self.name)

    def lower(self, step: Var, scope: Scope) -> Formula:
        return core.HasTag(step, self.name)

    def as_ltl(self) -> ltl.Ltl:
        return ltl.Atom(self.name, is_tag=True)


@dataclass(frozen=True)
class AnyStep(Steps):
    """All the steps."""

    form, fills = "step", "head"

    def lower(self, step: Var, scope: Scope) -> Formula:
        return core.TRUE


@dataclass(frozen=True)
class Either(Steps):
    """The steps of any of these sets."""

    form, fills = "( {options:options} )", "head"
    options: tuple[Steps, ...]

    def lower(self, step: Var, scope: Scope) -> Formula:
        return core.Or(tuple(option.lower(step, scope) for option in self.options))

    def as_ltl(self) -> ltl.Ltl | None:
        forms = [form for option in self.options if (form := option.as_ltl())]
        if len(forms) < len(self.options):
            return None
        return reduce(lambda left, right: ltl.Binary("|", left, right), forms)


@dataclass(frozen=True)
class Narrowed(Steps):
    """Some of the steps of another set."""

    steps: Steps

    def lower(self, step: Var, scope: Scope) -> Formula:
        return core.all_of(self.steps.lower(step, scope), self.keeps(step, scope))

    def keeps(self, step: Var, scope: Scope) -> Formula:
        raise NotImplementedError


@dataclass(frozen=True)
class Except(Narrowed):
    """Leaves some out."""

    form = "{steps:steps} except {other:atom}"
    other: Steps

    def keeps(self, step: Var, scope: Scope) -> Formula:
        return core.Not(self.other.lower(step, scope))


@dataclass(frozen=True)
class On(Narrowed):
    """Those that start on these days. After "there is no", any minute on them counts."""

    form = "{steps:steps} on {days:days}"
    days: Days

    def keeps(self, step: Var, scope: Scope) -> Formula:
        return core.At(core.EdgeOf(step, "start"), core.Times(self.days))


@dataclass(frozen=True)
class With(Narrowed):
    """Those that this person, or someone of this group, takes part in."""

    form = "{steps:steps} with {name:name}"
    name: str

    def keeps(self, step: Var, scope: Scope) -> Formula:
        return scope.involves(step, "who", self.name)


@dataclass(frozen=True)
class Without(Narrowed):
    """Those that this person takes no part in."""

    form = "{steps:steps} without {name:name}"
    name: str

    def keeps(self, step: Var, scope: Scope) -> Formula:
        return core.Not(scope.involves(step, "who", self.name))


@dataclass(frozen=True)
class AtPlace(Narrowed):
    """Those at a place, moves to or from it included."""

    form = "{steps:steps} at {place:text}"
    place: str

    def keeps(self, step: Var, scope: Scope) -> Formula:
        return scope.involves(step, "where", self.place)


@dataclass(frozen=True)
class Going(Narrowed):
    """The moves that leave or reach a place."""

    form = "{steps:steps} going {way:from|to} {place:text}"
    way: str
    place: str

    def keeps(self, step: Var, scope: Scope) -> Formula:
        return scope.involves(step, "origin" if self.way == "from" else "destination", self.place)


@dataclass(frozen=True)
class That(Narrowed):
    """Those of which something is true."""

    form = "{steps:steps} ( that {predicate:predicate} )"
    predicate: Predicate

    def keeps(self, step: Var, scope: Scope) -> Formula:
        return self.predicate.lower(step, self.steps, scope)
