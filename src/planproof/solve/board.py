"""A plan whose open choices are variables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from planproof.plan import Facts, Step
from planproof.rules.core import Edge, Periods, Role
from planproof.rules.scene import UNNAMED, Scene
from planproof.rules.timeline import Period
from planproof.solve.linear import (
    NO,
    YES,
    Bounds,
    Linear,
    Literal,
    bounds_of,
    count,
    is_true,
    literal_of,
)
from planproof.solve.model import Model

Choice: TypeAlias = Mapping[str, Literal]
"""Names, each with whether it is chosen. Empty where the step does not say."""


def fixed(*names: str | None) -> Choice:
    return {name: YES for name in names if name}


def choose(model: Model, names: Iterable[str], need: int, or_more: bool = False) -> Choice:
    """`need` of the names, or all if there are no more."""
    names = list(dict.fromkeys(names)) if need > 0 else []
    if len(names) <= need:
        return fixed(*names)
    choice = {name: model.boolean() for name in names}
    if or_more:
        model.require_at_most(Linear(need), count(choice.values()))
    else:
        model.require_equal(count(choice.values()), need)
    return choice


def chosen(choice: Choice, solution: list[int]) -> tuple[str, ...]:
    return tuple(name for name, literal in choice.items() if is_true(literal, solution))


@dataclass(frozen=True, eq=False, kw_only=True)
class Slot:
    """A step that may be in the plan. `step` holds whatever is not chosen here."""

    step: Step
    present: Literal = YES
    start: Bounds
    end: Bounds
    # The last minute under way; a milestone's is the one that it opens.
    last: Bounds
    duration: Bounds
    position: Linear | None = None
    # As the step would name them, groups too.
    who: Choice = field(default_factory=dict)
    where: Choice = field(default_factory=dict)
    origin: Choice = field(default_factory=dict)
    destination: Choice = field(default_factory=dict)
    # It is not in the plan that is being repaired, and is there to be added.
    spare: bool = False

    @property
    def exact(self) -> bool:
        return self.start.exact and self.end.exact

    def edge(self, edge: Edge) -> Bounds:
        return self.start if edge == "start" else self.end if edge == "end" else self.last


class Board:
    """`scene` is of a plan that has every slot's step, with everyone who might take part."""

    def __init__(self, model: Model, scene: Scene, slots: Sequence[Slot]) -> None:
        self.model = model
        self.scene = scene
        self.slots = tuple(slots)
        self.span = scene.plan.span
        self._people = {slot: self._spell_out(slot) for slot in slots}

    @cached_property
    def doubtful(self) -> tuple[Slot, ...]:
        """The unread lines, which may be steps of any kind."""
        return tuple(unplaced(self.scene, step) for step in self.scene.doubtful)

    def people(self, slot: Slot) -> Choice:
        """With groups spelled out. Empty if that is not known."""
        return self._people[slot] if slot in self._people else self._spell_out(slot)

    def _spell_out(self, slot: Slot) -> Choice:
        if not slot.who:
            return fixed(*self.scene.who(slot.step) or ())
        ways: dict[str, list[Literal]] = {}
        for name, chosen in slot.who.items():
            for person in self.scene.plan.facts.groups.get(name) or (name,):
                ways.setdefault(person, []).append(chosen)
        return {person: self.model.any_of(literals) for person, literals in ways.items()}

    def involves(self, slot: Slot, role: Role, name: str, hope: bool) -> Literal:
        """`hope` is the answer where the plan does not tell."""
        if role == "who":
            people = self.people(slot)
            return people.get(name, NO) if people else literal_of(hope)
        if role == "uses":
            truth = self.scene.involves(slot.step, role, name)
            return literal_of(hope if truth is None else truth)
        if role == "where":
            places = slot.where or slot.destination
            if not places:
                return literal_of(hope)
            return self.model.either(places.get(name, NO), slot.origin.get(name, NO))
        if slot.where and not slot.origin and not slot.destination:
            return NO
        places = slot.origin if role == "origin" else slot.destination
        return places.get(name, NO) if places else literal_of(hope)

    def periods(self, periods: Periods, hope: bool) -> list[tuple[Period, Literal]]:
        """Each with whether the finished plan has it: one beyond the span needs a step to start
        in it, or further out."""
        model, span = self.model, self.span
        every = self.scene.timeline.periods(Periods(periods.unit))
        if not every[0].known:
            return [(every[0], literal_of(hope or not periods.skip_first))]
        timed = [s for s in self.slots if not (s.start.low.unbounded or s.start.high.unbounded)]

        def reached(period: Period) -> Iterator[Literal]:
            for slot in timed:
                if period.last < 0:
                    there = model.at_most(slot.start.low, span.at(period.last + 1) - 1)
                else:
                    there = ~model.at_most(slot.start.high, span.at(period.first) - 1)
                yield model.both(slot.present, there)

        exists = [
            YES if period.last >= 0 and period.first < span.days else model.any_of(reached(period))
            for period in every
        ]
        if periods.skip_first:
            exists = [NO, *(model.both(*pair) for pair in pairwise(exists))]
        return list(zip(every, exists, strict=True))

    def names(self, domain: str, hope: bool) -> list[tuple[str, Literal]]:
        """The people, places or resources, each with whether the finished plan has them."""
        scene, facts = self.scene, self.scene.plan.facts
        if domain == "people":
            if scene.names_nobody:
                return [(name, literal_of(sure or hope)) for name, sure in scene.people]
            known = [name for name in _people_of(facts) if not facts.groups.get(name)]
            named = [[self.people(slot)] for slot in self.slots]
            blank = [slot.present for slot in self.slots if not self.people(slot)]
        elif domain == "places":
            known = _places_of(facts)
            named = [[slot.where, slot.origin, slot.destination] for slot in self.slots]
            blank = [slot.present for slot in self.slots if not (slot.where or slot.destination)]
        else:
            known = []
            named = [[fixed(*slot.step.uses)] for slot in self.slots]
            blank = [self.model.all_of(~slot.present for slot in self.slots if slot.step.uses)]
        ways: dict[str, list[tuple[Literal, Literal]]] = {name: [(YES, YES)] for name in known}
        for slot, choices in zip(self.slots, named, strict=True):
            for name, chosen in (pair for choice in choices for pair in choice.items()):
                ways.setdefault(name, []).append((slot.present, chosen))
        found = [
            (name, YES if (YES, YES) in pairs else self._any_pair(pairs))
            for name, pairs in ways.items()
        ]
        if hope:
            found.append((UNNAMED, YES if self.doubtful else self.model.any_of(blank)))
        return found

    def _any_pair(self, pairs: list[tuple[Literal, Literal]]) -> Literal:
        return self.model.any_of(self.model.both(*pair) for pair in pairs)


def unplaced(scene: Scene, step: Step) -> Slot:
    """A step just as it is, with nothing to choose."""
    start, end, duration = scene.timeline.extent(step)
    return Slot(
        step=step,
        start=bounds_of(start),
        end=bounds_of(end),
        last=bounds_of(scene.timeline.edge(step, "last")),
        duration=bounds_of(duration),
        position=None if step.position is None else Linear(step.position),
        who=fixed(*step.who),
        where=fixed(step.where),
        origin=fixed(step.origin),
        destination=fixed(step.destination),
    )


def _people_of(facts: Facts) -> list[str]:
    members = [name for group in facts.groups.values() for name in group]
    return [*facts.people, *facts.default_who, *facts.starting_places, *members]


def _places_of(facts: Facts) -> list[str]:
    pairs = (*facts.travel, *sorted(facts.links or ()))
    return [
        *facts.places,
        *facts.starting_places.values(),
        *(place for pair in pairs for place in pair),
    ]
