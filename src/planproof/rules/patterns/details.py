"""A step's own details: its length, price, numbers, people and place."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from planproof.plan import Length, Money
from planproof.rules import core
from planproof.rules.core import Formula, Var
from planproof.rules.limits import Limit, constant
from planproof.rules.sentence import Gloss, Predicate, Scope, Steps
from planproof.rules.spelling import write_quoted


@dataclass(frozen=True)
class Lasts(Predicate):
    """In days, weeks or months it is the difference of the dates."""

    form = "lasts {limit:length_limit}"
    limit: Limit[Length]

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        start, end = core.EdgeOf(step, "start"), core.EdgeOf(step, "end")
        return core.all_of(
            *(
                core.Compare(core.Duration(step), how, constant(length))
                if length.unit == "minutes"
                else core.Gap(start, end, how, length)
                for how, length in self.limit.bounds
            )
        )

    def gloss(self) -> Gloss:
        return self.limit.gloss("lasts {}")


@dataclass(frozen=True)
class Costs(Predicate):
    """Its own price."""

    form = "costs {limit:money_limit}"
    limit: Limit[Money]

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        bounds = self.limit.bounds
        return core.all_of(
            *(core.Compare(core.Cost(step, m.currency), how, constant(m)) for how, m in bounds)
        )

    def gloss(self) -> Gloss:
        return self.limit.gloss("costs {}")


@dataclass(frozen=True)
class HasNumber(Predicate):
    """A figure in one of the plan's own columns."""

    form = "has {limit:number_limit} {column:text}"
    limit: Limit[Fraction]
    column: str

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        return self.limit.on(core.Amount(step, self.column), constant)

    def gloss(self) -> Gloss:
        return self.limit.gloss(f"has {{}} under {write_quoted(self.column)}")


@dataclass(frozen=True)
class HasPeople(Predicate):
    """The people that it names, or its head count if that is more."""

    form = "has {limit:count_limit} person/people"
    limit: Limit[int]

    @property
    def plural(self) -> bool:
        return self.limit.bounds[-1][1] != 1

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        return self.limit.on(core.Headcount(step), constant)

    def gloss(self) -> Gloss:
        own = self.limit.gloss("has {}")
        counted = "It counts the people named, or the head count if the plan gives one."
        return replace(own, meaning=f"{own.meaning} {counted}".strip())


@dataclass(frozen=True)
class HasText(Predicate):
    """Words in one of the plan's own columns. A blank cell does not say them."""

    form = "says {values:texts} under {column:text}"
    values: tuple[str, ...]
    column: str

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        found = core.any_of(*(core.Says(step, self.column, value) for value in self.values))
        return core.Note(found, (step, " does not say" + str(self).removeprefix("says")))

    def gloss(self) -> Gloss:
        meaning = f"It looks at the column {write_quoted(self.column)}."
        return Gloss(meaning, f"has {self.values[0]} there", "has something else or nothing there")


@dataclass(frozen=True)
class Includes(Predicate):
    """One of these people takes part. With "only", nobody else does."""

    form = "includes {only?only} {names:any_names}"
    names: tuple[str, ...]
    only: bool = False

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        names = " or ".join(self.names)
        there = core.Note(scope.involves(step, "who", *self.names), (step, f" lacks {names}"))
        if not self.only:
            return there
        allowed = scope.called("person", *self.names)
        person = allowed.var
        others = replace(allowed, where=core.Not(allowed.where))
        absent = core.Note(
            core.Not(core.Involves(step, "who", person)), (step, " includes ", person)
        )
        return core.And((there, core.Every(others, absent)))

    def gloss(self) -> Gloss:
        name = self.names[0]
        if self.only:
            return Gloss("Nobody else takes part.", f"has {name} alone", f"has {name} and a helper")
        return Gloss("Others may take part too.", f"has {name} and a helper", "has someone else")


@dataclass(frozen=True)
class IncludesAll(Predicate):
    """All of these people take part."""

    form = "includes {names:two_names}"
    names: tuple[str, ...]

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        return core.And(tuple(Includes((n,)).lower(step, subject, scope) for n in self.names))

    def gloss(self) -> Gloss:
        return Gloss("Others may take part too.", "has them all", f"lacks {self.names[-1]}")


@dataclass(frozen=True)
class Place(Predicate):
    """Where it is, or where a move leaves from or leads to."""

    form = "{way:is at|goes from|goes to} {places:texts}"
    way: str
    places: tuple[str, ...]

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        role, denial = _WAYS[self.way]
        places = " or ".join(map(write_quoted, self.places))
        return core.Note(scope.involves(step, role, *self.places), (step, f" {denial} {places}"))

    def gloss(self) -> Gloss:
        meaning = "A step with no place is unknown."
        return Gloss(meaning, f"{self.way} {self.places[0]}", f"{self.way} some other place")


_WAYS: dict[str, tuple[core.Role, str]] = {
    "is at": ("where", "is not at"),
    "goes from": ("origin", "does not go from"),
    "goes to": ("destination", "does not go to"),
}


@dataclass(frozen=True)
class Uses(Predicate):
    """The step lists the thing, or its words mean it."""

    form = "uses {thing:text}"
    thing: str

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        used = core.Compare(core.Used(step, self.thing, single=False), ">", core.Constant(0))
        return core.Note(used, (step, f" does not use {write_quoted(self.thing)}"))

    def gloss(self) -> Gloss:
        return Gloss("By what it lists, or else by its words.", "lists it", "uses something else")


@dataclass(frozen=True)
class IsA(Predicate):
    """The step is in another set too."""

    form = "is a {other:atom}"
    other: Steps

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        return core.Note(self.other.lower(step, scope), (step, f" does not count as {self.other}"))

    def gloss(self) -> Gloss:
        return Gloss("", f"also counts as {self.other}", "does not")
