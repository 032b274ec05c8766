"""Where everyone is, stop by stop, as `rules.whereabouts` defines it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from planproof.rules.scene import UNNAMED
from planproof.solve.board import Board, Choice, Slot
from planproof.solve.linear import NO, YES, Linear, Literal, literal_of

_ARRIVING, _LEAVING = 0, 1


@dataclass(frozen=True, eq=False)
class Stop:
    """The moment just after a change; with no `rank`, the one before them all."""

    rank: Linear | None


@dataclass(frozen=True, eq=False)
class _Change:
    """A step puts its people in a place, or on their way. Changes of one rank make one stop."""

    slot: Slot
    rank: Linear
    happens: Literal
    places: Choice | None


class Whereabouts:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.model = board.model
        self._latest: dict[tuple[str, Stop], list[tuple[_Change | None, Literal]]] = {}
        self._before_all, self._unsettled = Stop(None), Stop(None)

    @cached_property
    def _timed(self) -> bool:
        return all(slot.exact for slot in self.board.slots)

    @cached_property
    def _turns(self) -> dict[Slot, Linear] | None:
        """What puts the steps in order, if anything does."""
        slots = self.board.slots
        if self.board.doubtful:
            return None
        if not self._timed and all(slot.position is not None for slot in slots):
            return {slot: slot.position or Linear() for slot in slots}
        if any(slot.start.low.unbounded for slot in slots):
            return None
        return {slot: slot.start.low for slot in slots}

    @cached_property
    def _settled(self) -> Literal:
        model, slots = self.model, self.board.slots
        if self._turns is None:
            return NO
        if self._timed or all(slot.position is not None for slot in slots):
            return YES
        return model.all_of(
            model.either(
                ~one.present,
                ~other.present,
                *(
                    model.at_most(first.end.high, second.start.low)
                    for first, second in ((one, other), (other, one))
                    if not first.end.high.unbounded
                ),
            )
            for number, one in enumerate(slots)
            for other in slots[:number]
        )

    @cached_property
    def _changes(self) -> list[_Change]:
        changes = []
        for slot, turn in (self._turns or {}).items():
            arrival = slot.end.low if self._timed and slot.destination else turn
            places = slot.destination or slot.where
            changes.append(_Change(slot, arrival * 2 + _ARRIVING, slot.present, places))
            if self._timed and slot.destination:
                takes_time = self.model.both(slot.present, self.model.at_most(turn + 1, arrival))
                changes.append(_Change(slot, turn * 2 + _LEAVING, takes_time, None))
        return changes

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

    def stops(self, hope: bool, *, last: bool) -> list[tuple[Stop, Literal]]:
        """Where the order is not settled, one stop that may exist stands for them all."""
        found = [(self._last, YES)] if last else self._stops
        found = [(stop, self.model.both(self._settled, exists)) for stop, exists in found]
        return [*found, (self._unsettled, ~self._settled if hope else NO)]

    def is_at(self, person: str, place: str, stop: Stop, hope: bool) -> Literal:
        model = self.model
        if stop is self._unsettled:
            return literal_of(hope)
        return model.any_of(
            model.both(is_latest, self._puts(person, place, change, hope))
            for change, is_latest in self._latest_changes(person, stop)
        )

    def _puts(self, person: str, place: str, change: _Change | None, hope: bool) -> Literal:
        if change is None:
            return self._starts_at(person, place, hope)
        if not self.board.people(change.slot) or change.places == {}:
            return literal_of(hope)
        return (change.places or {}).get(place, NO)

    def _takes_part(self, person: str, slot: Slot) -> Literal:
        return self.board.involves(slot, "who", person, True)

    def _latest_changes(self, person: str, stop: Stop) -> list[tuple[_Change | None, Literal]]:
        """Each change with whether it is the person's latest by that stop; None is for none yet."""
        if (person, stop) in self._latest:
            return self._latest[person, stop]
        model, past = self.model, []
        for change in self._changes if stop.rank is not None else ():
            done = model.at_most(change.rank, stop.rank or Linear())
            if done != NO:
                theirs = self._takes_part(person, change.slot)
                past.append((change, model.both(done, change.happens, theirs)))
        past = [entry for entry in past if entry[1] != NO]
        found = self._first_of(past, [-self._tie_broken(change) for change, _ in past])
        self._latest[person, stop] = found
        return found

    def _tie_broken(self, change: _Change) -> Linear:
        """Of two changes at one stop, that of the step that starts later, or is listed later, wins."""
        slots = self.board.slots
        turn = self._turns[change.slot] if self._turns else Linear()
        spread = (
            2 * max(abs(b) for t in (self._turns or {}).values() for b in self.model.bounds(t)) + 1
        )
        return (change.rank * spread + turn) * len(slots) + slots.index(change.slot)

    def _first_of(
        self, changes: list[tuple[_Change, Literal]], keys: list[Linear]
    ) -> list[tuple[_Change | None, Literal]]:
        """Each change with whether it has the least key of those that apply; None is for none."""
        model = self.model
        found: list[tuple[_Change | None, Literal]] = []
        if not any(key.terms for key in keys):
            none_yet = YES
            for number in sorted(range(len(keys)), key=lambda n: keys[n].constant):
                change, applies = changes[number]
                found.append((change, model.both(none_yet, applies)))
                none_yet = model.both(none_yet, ~applies)
            return [*found, (None, none_yet)]
        for (change, applies), key in zip(changes, keys, strict=True):
            unbeaten = model.all_of(
                model.either(~rival, model.at_most(key, other))
                for (_, rival), other in zip(changes, keys, strict=True)
            )
            found.append((change, model.both(applies, unbeaten)))
        return [*found, (None, model.all_of(~applies for _, applies in changes))]

    def _starts_at(self, person: str, place: str, hope: bool) -> Literal:
        model, given = self.model, self.board.scene.plan.facts.starting_places.get(person)
        if given is not None:
            return literal_of(given == place)
        if person == UNNAMED or not self._turns:
            return literal_of(hope)
        theirs = [
            (change, model.both(change.happens, self._takes_part(person, change.slot)))
            for change in self._changes
            if change.places is not None
        ]
        theirs = [entry for entry in theirs if entry[1] != NO]
        slots = self.board.slots
        keys = [self._turns[c.slot] * len(slots) + slots.index(c.slot) for c, _ in theirs]
        return model.any_of(
            model.both(is_first, self._finds(first and first.slot, place, hope))
            for first, is_first in self._first_of(theirs, keys)
        )

    def _finds(self, first: Slot | None, place: str, hope: bool) -> Literal:
        """Whether someone's first step finds them at a place."""
        if first is None or not self.board.people(first):
            return literal_of(hope)
        if first.destination:
            return first.origin.get(place, NO) if first.origin else literal_of(hope)
        return NO if first.where else literal_of(hope)
