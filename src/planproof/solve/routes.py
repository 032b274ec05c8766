"""Whether a person can get from each of their steps to the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, TypeAlias

from planproof.rules.scene import UNNAMED
from planproof.solve.board import Choice, Slot, fixed
from planproof.solve.linear import NO, YES, Linear, Literal, known, literal_of
from planproof.solve.times import no_later
from planproof.solve.timing import Moment, edge_of, surely_apart

if TYPE_CHECKING:
    from planproof.solve.encoder import Encoder

Visits: TypeAlias = Sequence[tuple[Slot, Literal]]
Hop: TypeAlias = tuple[Slot | None, Slot, Literal]
"""A step, the one before it (None for the first), and whether they are in that turn."""


def route(encoder: Encoder, person: str, wanted: bool) -> Literal:
    model, board, hope = encoder.model, encoder.board, encoder.hope(wanted)
    blank = model.any_of(slot.present for slot in board.slots if not board.people(slot))
    if blank == YES or board.doubtful or person == UNNAMED:
        return literal_of(hope)
    visits = _visits(encoder, person, board.slots)
    unclear = model.either(blank, ~_in_known_order(encoder, visits))
    works = _Journey(encoder, person, hope, trusts_travel=hope).works(visits, wanted)
    return model.either(unclear, works) if hope else model.both(~unclear, works)


def known_travel(encoder: Encoder) -> Iterator[Literal]:
    """For each person, whether the steps that have a place leave the time to get between them.

    Unlike a route, it asks this even where other steps lack their place or their people.
    """
    board, facts = encoder.board, encoder.scene.plan.facts
    placed = [slot for slot in board.slots if slot.where or slot.destination]
    for person, _ in board.names("people", hope=False):
        journey = _Journey(encoder, person, True, encoder.hopeful or not facts.travel)
        yield journey.works(_visits(encoder, person, placed), True)


def _visits(encoder: Encoder, person: str, slots: Sequence[Slot]) -> Visits:
    """The person's steps, but for the parts of one, which are where it is."""
    model, is_part_of = encoder.model, encoder.scene.is_part_of
    theirs = {s: model.both(s.present, encoder.board.people(s).get(person, NO)) for s in slots}
    found = []
    for slot, own in theirs.items():
        wholes = (w for w in theirs if is_part_of(slot.step, w.step)) if slot.step.parent else ()
        found.append((slot, model.both(own, *(~theirs[whole] for whole in wholes))))
    return [(slot, visits) for slot, visits in found if visits != NO]


def _in_known_order(encoder: Encoder, visits: Visits) -> Literal:
    model = encoder.model
    if all(slot.start.exact for slot, _ in visits) or _is_list(visits):
        return YES
    return model.all_of(
        model.either(
            ~first,
            ~second,
            surely_apart(encoder.board, edge_of(one, "start"), edge_of(other, "start")),
            surely_apart(encoder.board, edge_of(other, "start"), edge_of(one, "start")),
        )
        for (one, first), (other, second) in combinations(visits, 2)
    )


def _is_list(visits: Visits) -> bool:
    return all(slot.position is not None for slot, _ in visits)


@dataclass(frozen=True)
class _Journey:
    encoder: Encoder
    person: str
    # The answer where a time or a place is missing, and where a travel time is.
    hope: bool
    trusts_travel: bool

    def works(self, visits: Visits, wanted: bool) -> Literal:
        model = self.encoder.model
        hops = model.once(("hops", wanted, *visits), lambda: self._hops(visits, wanted))
        legs = [model.either(~taken, self._leg(before, slot)) for before, slot, taken in hops]
        moves = [model.either(~own, self._move(slot)) for slot, own in visits]
        return model.all_of(legs + moves)

    def _hops(self, visits: Visits, wanted: bool) -> list[Hop]:
        listed = _is_list(visits)
        keys = [
            (slot.position,) if listed and slot.position else (slot.start.low, slot.end.low)
            for slot, _ in visits
        ]
        if any(part.terms for key in keys for part in key):
            return self._circuit(visits, keys, wanted)
        model, hops = self.encoder.model, list[Hop]()
        order = sorted(range(len(visits)), key=lambda n: [part.constant for part in keys[n]])
        latest: list[tuple[Slot | None, Literal]] = [(None, YES)]
        for slot, own in (visits[number] for number in order):
            hops += [(before, slot, model.both(is_latest, own)) for before, is_latest in latest]
            latest = [(before, model.both(is_latest, ~own)) for before, is_latest in latest]
            latest = [*(entry for entry in latest if entry[1] != NO), (slot, own)]
        return hops

    def _circuit(self, visits: Visits, keys: Sequence[Sequence[Linear]], wanted: bool) -> list[Hop]:
        model, hops = self.encoder.model, list[Hop]()
        arcs = [(0, 0, model.all_of(~own for _, own in visits))]
        opens = [model.bounds(key[0]) for key in keys]
        for one, (slot, own) in enumerate(visits):
            self.encoder.search.check()
            hops.append((None, slot, model.boolean()))
            arcs += [(one + 1, one + 1, ~own), (0, one + 1, hops[-1][2])]
            arcs.append((one + 1, 0, model.boolean()))
            # No hop passes over a step that surely lies between.
            sure = (
                n for n, (_, o) in enumerate(visits) if o == YES and opens[n][0] > opens[one][1]
            )
            horizon = min((opens[n][1] for n in sure), default=None)
            for other, (later, _) in enumerate(visits):
                if other == one or (horizon is not None and opens[other][0] > horizon):
                    continue
                # Legs that work put steps in order by themselves, unless neither takes any time.
                lasts = model.bounds(slot.duration.low + later.duration.low)[0] > 0
                if wanted and lasts and slot.exact and later.exact:
                    in_order = model.at_most(keys[one][0], keys[other][0])
                else:
                    in_order = model.sorts_before(
                        [*keys[one], Linear(one)], [*keys[other], Linear(other)]
                    )
                if in_order != NO:
                    hops.append((slot, later, model.boolean()))
                    arcs.append((one + 1, other + 1, hops[-1][2]))
                    model.require(~hops[-1][2], in_order)
        model.circuit(arcs)
        return hops

    def _leg(self, before: Slot | None, slot: Slot) -> Literal:
        encoder, model, facts = self.encoder, self.encoder.model, self.encoder.scene.plan.facts
        free: Moment | None
        if before is not None:
            here, free = before.destination or before.where, edge_of(before, "end")
        else:
            ready = facts.starting_times.get(self.person)
            here = fixed(facts.starting_places.get(self.person))
            free = None if ready is None else Moment(known(Linear(ready)))

        def in_time(minutes: int) -> Literal:
            if free is None:
                return YES
            if self.hope:
                return ~surely_apart(
                    encoder.board, edge_of(slot, "start"), free, Linear(1 - minutes)
                )
            return surely_apart(encoder.board, free, edge_of(slot, "start"), Linear(minutes))

        def trip(way: tuple[str, str]) -> Literal:
            if way[0] == way[1]:
                return in_time(0)
            if facts.links is not None and way not in facts.links:
                return NO
            if way in facts.travel:
                return in_time(facts.travel[way])
            unknown = free is not None and (bool(facts.travel) or facts.links is None)
            return NO if unknown and not self.trusts_travel else in_time(0)

        there = slot.origin if slot.destination else slot.where
        if not here or not there:
            return in_time(0) if self.hope or (before is None and not here) else NO
        if slot.destination:
            stays = (model.either(~chosen, there.get(place, NO)) for place, chosen in here.items())
            return model.both(in_time(0), *stays)
        return model.all_of(
            model.either(~chosen, trip(way)) for way, chosen in self._ways(here, there)
        )

    def _move(self, slot: Slot) -> Literal:
        """Whether a move follows a link and takes long enough."""
        model, facts = self.encoder.model, self.encoder.scene.plan.facts
        lasts, checks = self.encoder.lasting(slot).duration[self.hope], []
        for way, chosen in self._ways(slot.origin, slot.destination):
            if facts.links is not None and way not in facts.links:
                checks.append(~chosen)
            elif way in facts.travel:
                long_enough = no_later(model, Linear(facts.travel[way]), lasts, self.hope)
                checks.append(model.either(~chosen, long_enough))
        return model.all_of(checks)

    def _ways(self, here: Choice, there: Choice) -> Iterator[tuple[tuple[str, str], Literal]]:
        for origin, leaves in here.items():
            for destination, arrives in there.items():
                yield (origin, destination), self.encoder.model.both(leaves, arrives)
