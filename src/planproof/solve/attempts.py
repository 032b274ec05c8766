"""The boards on which a repair is tried, from the one that allows least to the one that allows
everything."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise, product

from planproof.plan import DAY, HOUR, Day, DayRange, Plan, Range, Step
from planproof.rules import core
from planproof.rules.core import NameKind
from planproof.rules.matches import names_in
from planproof.rules.scene import Scene
from planproof.rules.timeline import Stretch, complement, intersect, merge
from planproof.rules.whereabouts import stops_of
from planproof.solve import manners, moves
from planproof.solve.board import Board, Slot, unplaced
from planproof.solve.diagnosis import Diagnosis
from planproof.solve.edits import Edit, Levers, edit_steps, goes_by_days
from planproof.solve.habits import Habits
from planproof.solve.levels import Rulebook
from planproof.solve.linear import Linear, Literal, count
from planproof.solve.model import Model
from planproof.solve.names import as_told, newcomers, with_names
from planproof.solve.signs import signed
from planproof.solve.spares import Kind, as_plain_moves, spare_steps
from planproof.solve.tasks import SWAPPABLE

ROUND = 5
_SMALL_PLAN = 60
_LONG_SPAN_DAYS = 14
_MARGIN_DAYS = 31
_USUAL_GAIN = 4 * HOUR


@dataclass(frozen=True, slots=True, kw_only=True)
class Leeway:
    """Limits on a repair, besides the pins."""

    # The ids of the steps that may not be dropped, and of those that keep their length.
    kept: frozenset[str] = frozenset()
    same_length: frozenset[str] = frozenset()
    adding: bool = True
    # With a minute, no step is put before it, or earlier than it was.
    not_before: int | None = None


ANY_CHANGE = Leeway()


@dataclass(frozen=True)
class Table:
    """A board laid out for repair."""

    board: Board
    edits: list[Edit]
    habits: Habits
    # Given whether none is allowed, the lapses in manners.
    lapses: Callable[[bool], list[Literal]]
    # The ids of the spare steps that copy no step of the plan.
    invented: frozenset[str] = frozenset()
    of_moves: bool = False


@dataclass(frozen=True)
class Attempt:
    lay_out: Callable[[], Table]
    # Every rule must surely hold, and there may be no lapse.
    strict: bool
    # Every step may change, so a failure rules out all repairs of this kind.
    whole: bool


def is_large(plan: Plan) -> bool:
    """Whether a repair near the faults will do, with no search for a smaller one elsewhere."""
    return len(plan.steps) > _SMALL_PLAN


def _is_list_of_moves(plan: Plan) -> bool:
    going = [step for step in plan.steps if step.origin and step.destination]
    listed = all(step.position is not None and step.start is None for step in plan.steps)
    return listed and 2 * len(going) > len(plan.steps)


class Attempts:
    def __init__(
        self, scene: Scene, book: Rulebook, diagnosis: Diagnosis, leeway: Leeway = ANY_CHANGE
    ) -> None:
        self.scene = scene
        self.leeway = leeway
        self.plan = scene.plan
        self.book = book
        self.hard = book.hard
        self.diagnosis = diagnosis
        self._parts = list(core.walk(tuple(book.hard.values())))
        self._habits = Habits(scene)

    def __iter__(self) -> Iterator[Attempt]:
        if _is_list_of_moves(self.plan):
            yield Attempt(partial(self._moves, 2, 6), strict=True, whole=False)
            yield Attempt(partial(self._moves, 2, moves.MOST_MOVES), strict=False, whole=True)
            return
        everything = frozenset(self.scene.by_id)
        every_lever, moving = (
            self._all_levers(),
            Levers(starts=self._starts(margin=False), grid=ROUND),
        )
        altering = replace(every_lever, starts=moving.starts, optional=False, grid=ROUND)
        rings = self._near_faults()

        def attempts(
            kinds: Sequence[Levers], sets: Sequence[frozenset[str]], adding: bool = False
        ) -> Iterator[Attempt]:
            for levers, free in product(kinds, sets):
                spare = replace(levers, optional=True) if adding or levers.optional else None
                lay_out = partial(self._steps, dict.fromkeys(free, levers), spare)
                yield Attempt(lay_out, strict=not levers.optional, whole=free is everything)

        # The slighter kinds of change are preferred, and make for smaller models.
        if is_large(self.plan):
            for levers in (moving, altering):
                yield Attempt(
                    partial(self._steps, self._close_by(levers)), strict=True, whole=False
                )
            yield from attempts([moving, every_lever], rings)
            yield from attempts([moving, every_lever], [everything])
        else:
            yield from attempts([moving], [everything])
            swapping = replace(moving, people=altering.people, places=altering.places)
            yield from attempts([swapping] if swapping != moving else [], [everything])
            yield from attempts([altering], rings[:1], adding=True)
            mixed = dict.fromkeys(everything, swapping) | dict.fromkeys(
                self.diagnosis.suspects, altering
            )
            lay_out = partial(self._steps, mixed, replace(swapping, optional=True), at_fault=True)
            yield Attempt(lay_out, strict=True, whole=False)
            yield from attempts([altering], [everything], adding=True)
            yield from attempts([every_lever], [*rings, everything])

    def _close_by(self, levers: Levers) -> dict[str, Levers]:
        """The suspects, each kept to within a day of where it is, or to where it is wanted."""
        span, found = self.plan.span, {}
        for one, wanted in self.diagnosis.suspects.items():
            start = self.scene.by_id[one].start if one in self.scene.by_id else None
            own = span.day_of(int(start.low)) if start and start.bounded else 0
            days = merge(
                (span.at(day), span.at(day + 1)) for day in {own - 1, own, own + 1, *wanted}
            )
            found[one] = replace(levers, starts=intersect(days, levers.starts or ()))
        return found

    def _near_faults(self) -> list[frozenset[str]]:
        """Ever larger sets of steps, none of them nearly the whole plan."""
        steps, suspects = self.plan.steps, frozenset(self.diagnosis.suspects)
        day_of = self.plan.span.day_of
        days = {s.id: day_of(int(s.start.low)) for s in steps if s.start and s.start.bounded}
        troubled = {days[one] for one in suspects if one in days}
        involved = suspects | self.diagnosis.involved
        rings = [
            suspects,
            involved,
            involved | {one for one, day in days.items() if day in troubled},
        ]
        return [ring for ring in dict.fromkeys(rings) if len(ring) <= 0.7 * len(steps)]

    def _all_levers(self) -> Levers:
        about_lengths = [
            part
            for part in self._parts
            if isinstance(part, core.Compare)
            and any(isinstance(term, core.Duration) for term in core.walk(part))
        ]
        wants_more = any(
            isinstance(part, core.Duration) and helps
            for part, helps in signed(tuple(self.hard.values()))
        )
        limits = [t.value for t in core.walk(tuple(about_lengths)) if isinstance(t, core.Constant)]
        gains = max([_USUAL_GAIN, *(int(limit) + 1 for limit in limits if wants_more)])
        return Levers(
            starts=self._starts(margin=True),
            people=self._offered["person"],
            places=self._offered["place"],
            # Only a rule about lengths is a reason to cut a step by more than half.
            keeps=Fraction(0) if about_lengths else Fraction(1, 2),
            gains=min(gains, self.plan.span.end + DAY),
            optional=True,
        )

    def _starts(self, *, margin: bool) -> list[Stretch]:
        """The span. As a last resort also the days that a broken rule names and, in a plan that
        goes by dates, the weeks around it."""
        span, days = self.plan.span, [(0, self.plan.span.days)]
        broken = tuple(self.hard[index] for index in self.diagnosis.broken)
        for part in core.walk(broken) if margin else ():
            named = [part.day] if isinstance(part, core.Instant) else []
            if isinstance(part, core.Times):
                named = [d for one in part.days for d in _ends(one)]
            found = (span.find(day) for day in named)
            days += [(day[-1], day[-1] + 1) for day in found if day and abs(day[-1]) < 2000]
        by_dates = span.days > _LONG_SPAN_DAYS or all(map(goes_by_days, self.plan.steps))
        if margin and by_dates and span.kind == "dated":
            waits = [_in_days(part) for part in self._parts if isinstance(part, core.Gap)]
            extra = _MARGIN_DAYS + min(max(waits, default=0), 2000)
            days = [
                (min(first for first, _ in days) - extra, max(stop for _, stop in days) + extra)
            ]
        return merge((span.at(first), span.at(stop)) for first, stop in days)

    @cached_property
    def _offered(self) -> dict[NameKind, tuple[str, ...]]:
        """The plan's people and places, and those that only a rule names, if they can matter."""
        scene, offered = self.scene, dict[NameKind, tuple[str, ...]]()
        domains = {part.domain for part in self._parts if isinstance(part, core.Each)}
        counted = "people" in self._parts or any(isinstance(p, core.Headcount) for p in self._parts)
        paid = bool(self.plan.facts.pay) and any(isinstance(p, core.Cost) for p in self._parts)
        matters: dict[NameKind, bool] = {
            "person": ("people" in domains or counted or paid) and not scene.names_nobody,
            "place": "places" in domains,
        }
        broken = tuple(self.hard[index] for index in self.diagnosis.broken)
        for kind, does in matters.items():
            own = names_in(self.plan, kind)
            strangers = [
                name
                for said_kind, said in core.names(broken)
                if said_kind == kind
                for name in newcomers(scene, kind, said, self.book.meant)
            ]
            single = [name for name in own if not self.plan.facts.groups.get(name)]
            offered[kind] = (*single, *strangers) if does else ()
        return offered

    @cached_property
    def _before(self) -> Board:
        return Board(Model(), self.scene, [unplaced(self.scene, step) for step in self.plan.steps])

    def _steps(
        self, free: Mapping[str, Levers], freest: Levers | None = None, at_fault: bool = False
    ) -> Table:
        """With `freest`, there are spare steps that may be added and changed in those ways; if
        `at_fault`, only those that a broken rule needs."""
        kinds, matches = list[Kind](), self.scene.matches
        if freest and self.leeway.adding:
            kinds, matches = spare_steps(self.scene, self.book, self.diagnosis.broken, at_fault)
        matches = as_told(matches, self.book.meant)
        matches = with_names(matches, self.plan, tuple(self.hard.values()), self._offered)
        spares = [step for kind in kinds for step in kind.steps]
        steps = [(s, self._if_pinned(s, free.get(s.id, Levers()))) for s in self.plan.steps]
        steps += [(step, freest or Levers()) for step in spares]
        if not any(levers.optional for levers in free.values()):
            steps = [(step, self._without_lapses(step, levers)) for step, levers in steps]
        steps = [(step, self._within_leeway(step, levers)) for step, levers in steps]
        # Only the scene sees this step. It makes the calendar reach as far as any step can.
        starts = self._starts(margin=freest is not None)
        reach = Range(starts[0][0], starts[-1][1] - 1)
        longest = 2 * max(map(_elapsed, self.plan.steps), default=0) + self._all_levers().gains
        horizon = Step(id="", title="", start=reach, end=reach.plus(Range(0, longest)))
        scene = Scene(replace(self.plan, steps=(*self.plan.steps, *spares, horizon)), matches)
        model = Model()
        edits = edit_steps(model, scene, steps, frozenset(step.id for step in spares))
        board = Board(model, scene, [edit.slot for edit in edits])
        manners.keep_facts(board, edits, self._before)
        slots = {slot.step.id: slot for slot in board.slots}
        for kind in kinds:
            for one, other in pairwise(slots[step.id] for step in kind.steps):
                model.require(one.present, ~other.present)
                model.require_at_most(one.start.low.finite, other.start.low.finite, other.present)
        invented = frozenset(step.id for kind in kinds if not kind.copies for step in kind.steps)
        lapses = partial(manners.lapses, board, edits, self._habits)
        return Table(board, edits, self._habits, lapses, invented)

    def _if_pinned(self, step: Step, levers: Levers) -> Levers:
        if not step.pinned:
            return levers
        # After a delay, what is pinned may already have begun.
        swappable = SWAPPABLE in step.tags and self.leeway.not_before is None
        return Levers(people=levers.people if swappable else ())

    def _within_leeway(self, step: Step, levers: Levers) -> Levers:
        leeway = self.leeway
        if step.id in leeway.kept:
            levers = replace(levers, optional=False)
        if step.id in leeway.same_length:
            levers = replace(levers, keeps=Fraction(1), gains=0)
        if leeway.not_before is not None and levers.starts and step.start and step.start.bounded:
            own = int(step.start.low) if step.id in self.scene.by_id else leeway.not_before
            onward = [(max(own, leeway.not_before), levers.starts[-1][1])]
            levers = replace(levers, starts=intersect(levers.starts, onward))
        return levers

    def _without_lapses(self, step: Step, levers: Levers) -> Levers:
        """Leaving out at once what a strict attempt would refuse makes for a far smaller model."""
        if levers.starts is None:
            return levers
        outsiders = self._habits.outsiders(step) if levers.people else set()
        return replace(
            levers,
            starts=intersect(levers.starts, complement(self._habits.out_of_routine(step))),
            people=tuple(name for name in levers.people if name not in outsiders),
        )

    def _moves(self, between: int, at_end: int) -> Table:
        """Each move may be kept or dropped, and new ones may come before it and at the end."""
        plan, model = self.plan, Model()
        listed = sorted(plan.steps, key=lambda step: step.position or 0)
        ids = moves.move_ids(self.scene.by_id, between * len(listed) + at_end)
        people = () if self.scene.names_nobody else moves.people_of(plan)
        spares = [Step(id=one, title="", who=people) for one in ids]
        required = {
            part.phrase
            for part, helps in signed(tuple(self.hard.values()))
            if helps and isinstance(part, core.Means)
        }
        matches = as_plain_moves(plan, self.scene.matches, ids, required)
        scene = Scene(replace(plan, steps=(*plan.steps, *spares)), matches)
        places, slots = names_in(plan, "place"), list[Slot]()
        for number, step in enumerate([*listed, None]):
            first = number * between
            run: Sequence[Step] = spares[first : first + (between if step else at_end)]
            opened = [
                moves.open_move(model, scene, s, len(slots) + n, places) for n, s in enumerate(run)
            ]
            for one, other in pairwise(opened):
                model.require(one.present, ~other.present)
            for slot in () if self.leeway.adding else opened:
                model.require(~slot.present)
            slots += opened
            if step:
                present = (
                    model.both() if step.pinned or step.id in self.leeway.kept else model.boolean()
                )
                slot = replace(unplaced(self.scene, step), present=present)
                slots.append(replace(slot, position=Linear(len(slots))))
        board = Board(model, scene, slots)
        stops = stops_of(self.scene)
        moves.keep_moves_possible(board, _real_places(stops[0].places if stops else {}, places))
        edits = [Edit(slot=s, new_people=count(s.who.values() if s.spare else ())) for s in slots]
        return Table(board, edits, self._habits, lambda _: [], of_moves=True)


def _elapsed(step: Step) -> int:
    known = step.end.minus(step.start) if step.start and step.end else step.duration
    return int(known.high) if known and known.bounded else 0


def _real_places(first: Mapping[str, str | None], places: Sequence[str]) -> dict[str, str]:
    return {person: place for person, place in first.items() if place in places and place}


def _ends(days: Day | DayRange) -> list[Day]:
    return [days.first, days.last] if isinstance(days, DayRange) else [days]


def _in_days(gap: core.Gap) -> int:
    count, unit = gap.length.count, gap.length.unit
    return count // DAY if unit == "minutes" else count * (31 if unit == "months" else 1)
