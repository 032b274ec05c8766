"""Where everyone is, stop by stop, as `rules.whereabouts` defines it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from planproof.rules.scene import UNNAMED
from planproof.solve.board import Board, Choice, Slot
from planproof.solve.linear import NO, YES, ZERO, Linear, Literal, literal_of


@dataclass(frozen=True, eq=False)
class Stop:
    """The moment just after the changes of one rank; with no `rank`, the one before them all."""

    rank: Linear | None


@dataclass(frozen=True, eq=False)
class _Change:
    """A step puts its people in a place or, with no `places`, on their way."""

    slot: Slot
    rank: Linear
    happens: Literal
    places: Choice | None
    # Of two changes of one rank, the one that is later by this wins.
    turn: Sequence[Linear]


class Whereabouts:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.model = board.model
        self._before_all, self._unsettled = Stop(None), Stop(None)
        self._timed = all(slot.exact for slot in board.slots)
        self._listed = not self._timed and all(slot.position is not None for slot in board.slots)
        self._histories: dict[tuple[str, str, bool], list[Literal]] = {}
        self._latest: dict[tuple[str, Stop], list[tuple[_Change, Literal]]] = {}

    def stops(self, *, last: bool) -> list[tuple[Stop, Literal]]:
        """Where the order is not settled, one stop of which nothing is known stands for all."""
        found = [(self._last, YES)] if last else self._stops
        found = [(stop, self.model.both(self._settled, exists)) for stop, exists in found]
        return [*found, (self._unsettled, ~self._settled)]

    def is_at(self, person: str, place: str, stop: Stop, hope: bool) -> Literal:
        if stop is self._unsettled:
            return literal_of(hope)
        if stop.rank is None:
            return self._history(person, place, hope)[0]
        if self._in_fixed_order:
            done = sum(change.rank.constant <= stop.rank.constant for change in self._changes)
            return self._history(person, place, hope)[done]
        model = self.model
        if (person, stop) not in self._latest:
            past = [(c, model.at_most(c.rank, stop.rank)) for c in self._changes]
            self._latest[person, stop] = self._outermost(person, past, latest=True)
        latest = self._latest[person, stop]
        return model.either(
            *(model.both(wins, self._puts(change, place, hope)) for change, wins in latest),
            model.both(self._history(person, place, hope)[0], *(~wins for _, wins in latest)),
        )

    @cached_property
    def _settled(self) -> Literal:
        """Whether the plan gives the order of its steps."""
        model, slots = self.model, self.board.slots
        if self.board.doubtful:
            return NO
        if self._timed or self._listed:
            return YES
        return model.all_of(
            model.either(
                ~one.present,
                ~other.present,
                *(
                    model.at_most(first.end.high, second.start.low)
                    for first, second in ((one, other), (other, one))
                    if not first.end.high.unbounded and not second.start.low.unbounded
                ),
            )
            for one, other in combinations(slots, 2)
        )

    @cached_property
    def _changes(self) -> list[_Change]:
        """Ranks are even for arrivals and odd for departures, which come after them."""
        model, changes = self.model, []
        for number, slot in enumerate(self.board.slots if self._settled != NO else ()):
            start = (slot.position or ZERO) if self._listed else slot.start.low.finite
            end = slot.end.low if self._timed else start
            turn = (start, end, Linear(number))
            arrival = end if slot.destination else start
            places = slot.destination or slot.where
            changes.append(_Change(slot, arrival * 2, slot.present, places, turn))
            if self._timed and slot.destination:
                takes_time = model.both(slot.present, model.at_most(start + 1, end))
                changes.append(_Change(slot, start * 2 + 1, takes_time, None, turn))
        return sorted(changes, key=lambda c: [part.constant for part in (c.rank, *c.turn)])

    @cached_property
    def _in_fixed_order(self) -> bool:
        return not any(part.terms for change in self._changes for part in change.turn)

    @cached_property
    def _stops(self) -> list[tuple[Stop, Literal]]:
        model, stops = self.model, [(self._before_all, YES)]
        for number, change in enumerate(self._changes):
            repeats = model.any_of(
                model.both(other.happens, model.equal(other.rank, change.rank))
                for other in self._changes[:number]
            )
            stops.append((Stop(change.rank), model.both(change.happens, ~repeats)))
        return stops

    @cached_property
    def _last(self) -> Stop:
        ranks = [self.model.bounds(change.rank)[1] for change in self._changes]
        return Stop(Linear(max(ranks))) if ranks else self._before_all

    def _history(self, person: str, place: str, hope: bool) -> list[Literal]:
        """Whether someone is at a place at first and, if the order is fixed, after each change."""
        if (person, place, hope) not in self._histories:
            model, history = self.model, [self._starts_at(person, place, hope)]
            for change in self._changes if self._in_fixed_order else ():
                moves, was = self._applies(person, change), history[-1]
                now = self._puts(change, place, hope)
                if not self.board.people(change.slot):
                    # They may have taken part, or may have stayed.
                    now = (
                        model.either(was, self._at(change, place, hope))
                        if hope
                        else (model.both(was, self._at(change, place, hope)))
                    )
                history.append(model.either(model.both(moves, now), model.both(~moves, was)))
            self._histories[person, place, hope] = history
        return self._histories[person, place, hope]

    def _applies(self, person: str, change: _Change) -> Literal:
        takes_part = self.board.involves(change.slot, "who", person, True)
        return self.model.both(change.happens, takes_part)

    def _puts(self, change: _Change, place: str, hope: bool) -> Literal:
        return self._at(change, place, hope) if self.board.people(change.slot) else literal_of(hope)

    def _at(self, change: _Change, place: str, hope: bool) -> Literal:
        return literal_of(hope) if change.places == {} else (change.places or {}).get(place, NO)

    def _outermost(
        self, person: str, changes: list[tuple[_Change, Literal]], *, latest: bool
    ) -> list[tuple[_Change, Literal]]:
        """Each of the changes with whether it is the person's latest, or of their first step."""
        model = self.model
        theirs = [(c, model.both(counts, self._applies(person, c))) for c, counts in changes]
        theirs = [entry for entry in theirs if entry[1] != NO]

        def beats(one: _Change, other: _Change) -> Literal:
            if latest:
                return model.sorts_before((other.rank, *other.turn), (one.rank, *one.turn))
            return model.sorts_before(one.turn, other.turn)

        return [
            (
                change,
                model.both(
                    applies,
                    model.all_of(
                        model.either(~rival, beats(change, other))
                        for other, rival in theirs
                        if other is not change
                    ),
                ),
            )
            for change, applies in theirs
        ]

    def _starts_at(self, person: str, place: str, hope: bool) -> Literal:
        model, given = self.model, self.board.scene.plan.facts.starting_places.get(person)
        if given is not None:
            return literal_of(given == place)
        if person == UNNAMED:
            return literal_of(hope)
        arrivals = [(change, YES) for change in self._changes if change.places is not None]
        first = self._outermost(person, arrivals, latest=False)
        return model.either(
            *(model.both(wins, self._finds(change.slot, place, hope)) for change, wins in first),
            model.both(literal_of(hope), *(~wins for _, wins in first)),
        )

    def _finds(self, first: Slot, place: str, hope: bool) -> Literal:
        """Whether someone's first step finds them at a place."""
        if not self.board.people(first):
            return literal_of(hope)
        if first.destination:
            return first.origin.get(place, NO) if first.origin else literal_of(hope)
        return NO if first.where else literal_of(hope)
