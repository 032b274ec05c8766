"""Who is where, and with whom."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from planproof.rules import core
from planproof.rules.core import Formula, Var
from planproof.rules.patterns.groups import is_in_plan
from planproof.rules.sentence import Gloss, Scope, SentenceError, Statement

_STAY = "People stay where their last step left them."


@dataclass(frozen=True)
class Whereabouts(Statement):
    needs_brackets = True

    def _always(self, scope: Scope, place: core.Each, stop: Var, body: Formula) -> Formula:
        return self._at(scope, core.Each(stop, "stops", core.TRUE), place, body)

    def _at(self, scope: Scope, stops: core.Each, places: core.Each, body: Formula) -> Formula:
        if scope.period is not None or scope.roles:
            raise SentenceError("Whereabouts are about the whole plan.", 'Leave out "each ...".')
        return core.Every(stops, core.Every(places, body))


def _there(scope: Scope, name: str, place: Var, stop: Var) -> Formula:
    person = scope.called("person", name)
    return core.Some(person, core.IsAt(person.var, place, stop))


@dataclass(frozen=True)
class NeverTogether(Whereabouts):
    """From the starting places on. With "without", one of those people must be there too."""

    form = "{names:two_names} are never in the same place [without {guards:any_names}]"
    example = "Fox and Hen are never in the same place without Farmer"
    names: tuple[str, ...]
    guards: tuple[str, ...] | None = None

    def lower(self, scope: Scope) -> Formula:
        place, stop = scope.called("place"), scope.fresh("stop")
        met = core.And(tuple(_there(scope, name, place.var, stop) for name in self.names))
        guards = self.guards or ()
        watched = core.Or(tuple(_there(scope, name, place.var, stop) for name in guards))
        alone = f" without {' or '.join(guards)}" if guards else ""
        words = (f"{' and '.join(self.names)} are both at ", place.var, f"{alone} ", stop)
        return self._always(scope, place, stop, core.Note(core.If(met, watched), words))

    def gloss(self) -> Gloss:
        return Gloss(_STAY, "They are always in different places.", "One is left with the other.")


@dataclass(frozen=True)
class NeverAlone(Whereabouts):
    """Anyone else in the same place will do."""

    form = "{names:all_names} is/are never left alone"
    example = "Ada and Ben are never left alone"
    names: tuple[str, ...]

    @property
    def plural(self) -> bool:
        return len(self.names) > 1

    def lower(self, scope: Scope) -> Formula:
        place, stop = scope.called("place"), scope.fresh("stop")
        met = core.And(tuple(_there(scope, name, place.var, stop) for name in self.names))
        them = scope.called("person", *self.names)
        others = replace(them, where=core.Not(them.where))
        company = core.Some(others, core.IsAt(others.var, place.var, stop))
        words = (f"Nobody is with {' and '.join(self.names)} at ", place.var, " ", stop)
        return self._always(scope, place, stop, core.Note(core.If(met, company), words))

    def gloss(self) -> Gloss:
        meaning = f"{_STAY} It is about all of them together; anyone else is company."
        return Gloss(meaning, "Someone else is there too.", "Nobody else is there.")


@dataclass(frozen=True)
class EndsAt(Whereabouts):
    """After the last step."""

    form = "{names:crowd} ends/end at {place:text}"
    example = 'everyone ends at "far bank"'
    names: tuple[str, ...]
    place: str

    @property
    def plural(self) -> bool:
        return len(self.names) > 1

    def lower(self, scope: Scope) -> Formula:
        people, place = scope.called("person", *self.names), scope.called("place", self.place)
        stop = core.Each(scope.fresh("stop"), "last stop", core.TRUE)
        there = core.Some(place, core.IsAt(people.var, place.var, stop.var))
        arrived = core.Note(there, (people.var, f" does not end at {self.place}"))
        present = [is_in_plan(name, scope) for name in self.names]
        return core.all_of(*present, self._at(scope, stop, people, arrived))

    def gloss(self) -> Gloss:
        return Gloss(_STAY, "Their last steps lead there.", "One of them goes there and leaves.")


@dataclass(frozen=True)
class Holds(Whereabouts):
    """The named people who are there, whether or not a step is under way."""

    form = "at most {most:count} person/people is/are at {place:text} at a time"
    example = 'at most 3 people are at "lift" at a time'
    most: int
    place: str

    @property
    def plural(self) -> bool:
        return self.most != 1

    def lower(self, scope: Scope) -> Formula:
        place, stop = scope.called("place", self.place), scope.fresh("stop")
        people = scope.called("person")
        there = core.Count(replace(people, where=core.IsAt(people.var, place.var, stop)))
        fits = core.Compare(there, "<=", core.Constant(self.most))
        words = ("the number of people at ", place.var, " ", stop)
        return self._always(scope, place, stop, core.Note(fits, words, names_figure=True))

    def looser(self, by: int) -> list[Any]:
        return [replace(self, most=self.most + by)]

    def gloss(self) -> Gloss:
        meaning = f"{_STAY} It counts the people that the plan names."
        return Gloss(meaning, f"{self.most} are there.", f"{self.most + 1} are there.")
