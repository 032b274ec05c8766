"""Whether a person can get from each of their steps to the next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from planproof.solve.board import Choice, Slot, fixed
from planproof.solve.linear import NO, YES, Linear, Literal
from planproof.solve.times import no_later

if TYPE_CHECKING:
    from planproof.solve.encoder import Encoder


def route(encoder: Encoder, person: str, wanted: bool) -> Literal:
    """A circuit through the person's steps in order of time, with every leg possible."""
    model, board, hope = encoder.model, encoder.board, encoder.hope(wanted)
    facts = encoder.scene.plan.facts
    wholes = {slot.step.parent for slot in board.slots}
    stops = [
        (slot, visits)
        for slot in board.slots
        if slot.step.id not in wholes
        and (visits := model.both(slot.present, board.involves(slot, "who", person, not hope)))
        != NO
    ]
    if not stops:
        return YES
    home = fixed(facts.starting_places.get(person))
    ready = facts.starting_times.get(person)
    arcs = [(0, 0, model.all_of(~visits for _, visits in stops))]
    legs = []
    for number, (slot, visits) in enumerate(stops, 1):
        encoder.search.check()
        first = model.boolean()
        arcs += [(number, number, ~visits), (0, number, first), (number, 0, model.boolean())]
        model.require(~visits, ~arcs[0][2])
        if home or ready is not None:
            leaves = None if ready is None else Linear(ready)
            legs.append(
                model.either(~first, _leg(encoder, home or _entry(slot), leaves, slot, hope))
            )
        for other_number, (other, _) in enumerate(stops, 1):
            in_order = (
                NO if other is slot else _in_order(encoder, slot, other, number < other_number)
            )
            if in_order != NO:
                arc = model.boolean()
                arcs.append((number, other_number, arc))
                model.require(~arc, in_order)
                legs.append(
                    model.either(~arc, _leg(encoder, _exit(slot), slot.end[not hope], other, hope))
                )
    model.circuit(arcs)
    return model.all_of(legs)


def _in_order(encoder: Encoder, one: Slot, other: Slot, listed_first: bool) -> Literal:
    if one.position is not None and other.position is not None:
        return encoder.model.at_most(one.position + 1, other.position)
    return encoder.model.at_most(one.start.low.finite, other.start.low.finite)


def _entry(slot: Slot) -> Choice:
    return slot.origin if slot.destination else slot.where


def _exit(slot: Slot) -> Choice:
    return slot.destination or slot.where


def _leg(encoder: Encoder, here: Choice, leaves: Linear | None, slot: Slot, hope: bool) -> Literal:
    """Whether someone who is free from some minute can be at a step when it starts."""
    model, facts, there = encoder.model, encoder.scene.plan.facts, _entry(slot)

    def in_time(minutes: int) -> Literal:
        return YES if leaves is None else no_later(model, leaves + minutes, slot.start[hope], hope)

    def trip(origin: str, destination: str) -> Literal:
        if origin == destination:
            return in_time(0)
        if slot.destination or (
            facts.links is not None and (origin, destination) not in facts.links
        ):
            return NO
        minutes = facts.travel.get((origin, destination))
        if minutes is None and facts.travel:
            return in_time(0) if hope else NO
        return in_time(minutes or 0)

    if not here or not there:
        return in_time(0) if hope else NO
    reached = model.all_of(
        model.either(~at_origin, ~at_destination, trip(origin, destination))
        for origin, at_origin in here.items()
        for destination, at_destination in there.items()
    )
    return reached
