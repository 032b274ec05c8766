"""Sequences of moves: who goes from where to where, one move after another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from planproof.plan import Plan, Request, Span, Step
from planproof.rules.matches import Match, Matches, names_in
from planproof.rules.scene import Scene
from planproof.solve.board import Board, Choice, Slot, choose, chosen, fixed, unplaced
from planproof.solve.linear import NO, Linear, count, is_true
from planproof.solve.model import Model
from planproof.solve.search import Solution

MOST_MOVES = 30
"""The longest sequence that is searched for. "Impossible" is within this bound."""

# Short searches are quick, and most answers are short.
MOVE_BOUNDS = (8, 16, MOST_MOVES)
TEMPLATE = "move"


def move_ids(taken: Iterable[str], how_many: int) -> list[str]:
    used = set(taken)
    ids = (f"m{number}" for number in range(1, how_many + len(used) + 1))
    return [one for one in ids if one not in used][:how_many]


def as_every_move(matches: Matches) -> Matches:
    """Whatever the step called "move" means, each move does."""
    ids = move_ids((), MOST_MOVES)
    rows: dict[str, Mapping[str, Match]] = {
        phrase: {**row, **dict.fromkeys(ids, matches.step(phrase, TEMPLATE))}
        for phrase, row in matches.steps.items()
    }
    return replace(matches, steps=rows)


def people_of(plan: Plan) -> tuple[str, ...]:
    return tuple(name for name in names_in(plan, "person") if not plan.facts.groups.get(name))


def place_moves(request: Request, matches: Matches, most: int) -> Board:
    """Up to `most` moves, the unused ones last."""
    model, people = Model(), people_of(request.as_plan())
    steps = tuple(Step(id=one, title="", who=people) for one in move_ids((), most))
    facts = replace(request.facts, people=people)
    scene = Scene(Plan(name="request", steps=steps, span=Span("order"), facts=facts), matches)
    places = request.moves_between
    slots = [open_move(model, scene, step, n, places) for n, step in enumerate(steps)]
    for one, other in pairwise(slots):
        model.require(one.present, ~other.present)
    board = Board(model, scene, slots)
    keep_moves_possible(board, facts.starting_places)
    return board


def open_move(model: Model, scene: Scene, step: Step, position: int, places: Sequence[str]) -> Slot:
    """A move that may be made, by any of the step's people, along any link."""
    present, links = model.boolean(), scene.plan.facts.links
    who = {person: model.boolean() for person in step.who}
    if who:
        model.require(~present, *who.values())
    for goes in who.values():
        model.require(present, ~goes)
    origin, destination = choose(model, places, 1), choose(model, places, 1)
    for place, leaves in origin.items():
        onward = [p for p in destination if p != place and (links is None or (place, p) in links)]
        model.require(~present, ~leaves, *(destination[p] for p in onward))
    return replace(
        unplaced(scene, step),
        present=present,
        position=Linear(position),
        who=who,
        origin=origin,
        destination=destination,
        spare=True,
    )


def keep_moves_possible(board: Board, starting_places: Mapping[str, str]) -> None:
    """Each move leaves from where its people are. The slots are in order."""
    model = board.model
    places = [place for place, _ in board.names("places", hope=False)]
    for person, _ in board.names("people", hope=False):
        here: Choice = fixed(starting_places.get(person)) or choose(model, places, 1)
        for slot in board.slots:
            goes = model.both(slot.present, board.people(slot).get(person, NO))
            arrives = slot.destination or slot.where
            if goes == NO or not arrives:
                continue
            for place, leaves in slot.origin.items():
                model.require(~goes, ~leaves, here.get(place, NO))
            here = {
                place: model.either(
                    model.both(goes, arrives.get(place, NO)), model.both(~goes, here.get(place, NO))
                )
                for place in places
            }


def effort_of_moves(board: Board) -> tuple[Linear, Linear]:
    """How many moves are added, and how many times somebody goes in them."""
    added = [slot for slot in board.slots if slot.spare]
    going = count(goes for slot in added for goes in slot.who.values())
    return count(slot.present for slot in added), going


def made_moves(board: Board, solution: Solution) -> tuple[Step, ...]:
    made = [slot for slot in board.slots if is_true(slot.present, solution)]
    return tuple(made_move(slot, solution, position) for position, slot in enumerate(made))


def made_move(slot: Slot, solution: Solution, position: int) -> Step:
    who = chosen(slot.who, solution)
    (origin,), (destination,) = chosen(slot.origin, solution), chosen(slot.destination, solution)
    if len(who) > 1:
        going = f"{', '.join(who[:-1])} and {who[-1]} go"
    else:
        going = f"{who[0]} goes" if who else "Go"
    return replace(
        slot.step,
        title=f"{going} from {origin} to {destination}",
        position=position,
        who=who,
        origin=origin,
        destination=destination,
    )
