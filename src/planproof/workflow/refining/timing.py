"""Wishes about when steps are, and how long they take."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from planproof.explain import listed
from planproof.feedback import When, Wish
from planproof.plan import DAY, HOUR, Hours, Length, Step, written
from planproof.plan.days import write_clock
from planproof.rules import Statement
from planproof.rules import patterns as p
from planproof.rules.limits import Limit
from planproof.workflow.differences import length_of
from planproof.workflow.plan_edits import with_steps
from planproof.workflow.refining.demands import (
    Demand,
    about,
    clear_of_others,
    has_clock,
    ids_of,
    marked,
    minutes_of,
    numbered,
    shifted,
    starting_at,
)
from planproof.workflow.refining.pointing import MisreadError, Pointer, UnmetError
from planproof.workflow.step_fields import with_field

_EARLIEST = 6 * HOUR


def move(wish: Wish, pointer: Pointer) -> Demand:
    when = wish.when or When()
    steps = pointer.steps(wish.what)
    # Several steps may each go to an hour of their own day, but hardly all to one place.
    one_place = when.names_a_day or when.end or len({pointer.day_of(s) for s in steps}) < len(steps)
    if wish.what and steps[1:] and one_place and wish.kind != "avoid":
        said = wish.what.words.lower()
        if when.clock or not (
            wish.what.article == "all" or said.endswith(("s", "thing")) or " and " in said
        ):
            raise pointer.which(wish.what, steps)
    return moved(steps, when, pointer, wish.kind)


def moved(steps: Sequence[Step], when: When, pointer: Pointer, kind: str = "move") -> Demand:
    plan, sentences = pointer.plan, list[Statement]()
    for step in steps:
        own = None if kind == "avoid" else _given_a_place(step, when, replace(pointer, plan=plan))
        if own is not None:
            plan = with_steps(plan, own)
            step = next(other for other in own if other.id == step.id)
            sentences += clear_of_others(step, plan)
        there = list(
            placing(step, when, replace(pointer, plan=plan), "ends" if kind == "end" else "starts")
        )
        sentences += (
            [p.Not(p.And(tuple(there)) if there[1:] else there[0])] if kind == "avoid" else there
        )
    verb = {"avoid": "not ", "end": "to end "}.get(kind, "")
    reading = f"{pointer.mention(*steps)} {verb}{write_when(when, steps[0], pointer)}"
    resizable = ids_of(steps if when.hours or kind == "end" else ())
    return Demand(
        plan=plan,
        reading=reading,
        sentences=tuple(sentences),
        subjects=tuple(steps),
        resizable=resizable,
    )


def _given_a_place(step: Step, when: When, pointer: Pointer) -> list[Step] | None:
    """The solver moves a step only on the scale that it has: minutes, days or places in a list."""
    plan = pointer.plan
    if step.start is None and step.position is not None and (when.anchor or when.end):
        others = [other for other in _in_order(plan.steps) if other.id != step.id]
        index = 0 if when.end == "first" else len(others)
        if when.anchor:
            index = others.index(anchor_of(step, when, pointer)) + (when.side == "after")
        return _renumbered(plan.steps, [*others[:index], step, *others[index:]])
    if has_clock(step) or (step.start and not (when.clock or when.hours or when.part)):
        return None
    if step.start is None or step.all_day or not when.clock:
        lacks = "no times" if step.start is None else "only the day"
        raise UnmetError(f"The plan gives {lacks} for {step.title}.")
    time = f"{write_clock(clock_of(when.clock, when, step, pointer))}"
    timed = with_field(step, plan, "start", time)
    return [timed if other.id == step.id else other for other in plan.steps]


def placing(step: Step, when: When, pointer: Pointer, verb: str = "starts") -> Iterator[Statement]:
    own = pointer.day_of(step)
    days = pointer.days(when) if when.names_a_day else [] if own is None else [own + when.days_on]
    if when.elsewhere:
        days = [day for day in range(pointer.plan.span.days) if day != own]
        if not days:
            raise UnmetError("The plan has only one day.")
    elif when.anchor and not when.names_a_day:
        beside = pointer.day_of(anchor_of(step, when, pointer))
        days = [beside] if beside is not None and has_clock(step) else []
    if days:
        yield about(step, p.OnDays(verb if when.names_a_day else "starts", numbered(days)))
    if when.clock:
        clock = clock_of(when.clock, when, step, pointer)
        relation = {"after": "at or after", "before": "by"}.get(when.bound)
        edge = "ends" if when.bound == "before" and step.end else verb
        yield about(step, p.ByClock(edge, relation, clock) if relation else p.AtClock(verb, clock))
    elif when.part:
        yield about(step, p.InWindow(verb, Hours(when.part.start, when.part.end - HOUR // 2)))
    if when.hours:
        yield about(step, p.AtClock("starts", when.hours.start))
        yield about(step, p.AtClock("ends", when.hours.end))
    if when.anchor:
        other = anchor_of(step, when, pointer)
        gap = Limit("<=", Length(15)) if when.close and has_clock(step) and other.end else None
        yield _beside(step, when.side, other, gap)
    for other in pointer.plan.steps if when.end else ():
        if (
            other.id != step.id
            and not other.all_day
            and (not days or pointer.day_of(other) in days)
        ):
            yield _beside(step, "before" if when.end == "first" else "after", other)


def _beside(step: Step, side: str, other: Step, gap: Limit[Length] | None = None) -> Statement:
    first = step if side == "before" else other
    edges = ["ends" if first.end or not has_clock(first) else "starts", "starts"]
    own, others = edges if side == "before" else reversed(edges)
    return about(step, p.Relative(own, side, marked(other), others, gap, "any"))


def anchor_of(step: Step, when: When, pointer: Pointer) -> Step:
    """Of several lunches, "after lunch" means the one on the step's own day."""
    found = [other for other in pointer.fitting(when.anchor) if other.id != step.id]
    days = pointer.days(when) if when.names_a_day else [pointer.day_of(step)]
    found = [other for other in found if pointer.day_of(other) in days] or found
    if not found:
        raise MisreadError(f"{step.title} cannot come {when.side} itself.")
    if found[1:] and when.anchor:
        raise pointer.which(when.anchor, found)
    return found[0]


def clock_of(clock: written.Clock, when: When, step: Step, pointer: Pointer) -> int:
    """With no am or pm, the reading in the part of the day named, or nearest to where it is."""
    if when.part:
        near = when.part.start + 3 * HOUR
    elif has_clock(step) and step.start:
        near = pointer.plan.span.wall(int(step.start.low))[1]
    else:
        return clock.likely
    waking = [m for m in clock.readings if _EARLIEST <= m < 23 * HOUR or abs(m - near) <= 3 * HOUR]
    if waking[1:] and not when.part and min(abs(m - near) for m in waking) > 4 * HOUR:
        return clock.likely
    return min(waking or clock.readings, key=lambda minute: abs(minute - near))


def write_when(when: When, step: Step, pointer: Pointer) -> str:
    own, span = pointer.day_of(step), pointer.plan.span
    days = (
        pointer.days(when)
        if when.names_a_day
        else [own + when.days_on]
        if when.days_on and own is not None
        else []
    )
    parts = [
        when.end or "",
        f"on {listed(map(span.write_day, days), 'or')}" if days and span.write_day(0) else "",
        "on another day" if when.elsewhere else "",
        f"{when.bound} {write_clock(clock_of(when.clock, when, step, pointer))}"
        if when.clock
        else "",
        f"from {when.hours}" if when.hours else "",
        f"within {when.part}" if when.part and not when.clock else "",
        f"{when.side} {anchor_of(step, when, pointer).title}" if when.anchor else "",
    ]
    return " ".join(filter(None, parts))


def shift(wish: Wish, pointer: Pointer) -> Demand:
    steps = pointer.steps(wish.what)
    span, way = pointer.plan.span, "later" if wish.sign > 0 else "earlier"
    if all(step.start is None and step.position is not None for step in steps) and not wish.length:
        listed_ = _in_order(pointer.plan.steps)
        index = listed_.index(steps[0]) + wish.sign
        if steps[1:] or not 0 <= index < len(listed_):
            raise UnmetError(f"Say where {steps[0].title} should go, as in: after step 2.")
        return _swap_places(steps[0], listed_[index], pointer)
    length = wish.length or (Length(HOUR) if has_clock(steps[0]) else Length(1, "days"))
    sentences = []
    for step in steps:
        if step.start is None or not step.start.bounded:
            raise UnmetError(f"The plan gives no times for {step.title}.")
        if not has_clock(step) and minutes_of(length) % DAY:
            raise UnmetError(f"The plan gives only the day for {step.title}, so say how many days.")
        day, clock = span.wall(int(step.start.low))
        more, clock = divmod(clock + wish.sign * minutes_of(length), DAY)
        if day + more < 0:
            raise UnmetError(f"{step.title} would start before the plan does.")
        if wish.length or not has_clock(step) or more:
            sentences.append(starting_at(step, span.at(day + more, clock), span))
        else:
            bound = p.ByClock("starts", "at or after" if wish.sign > 0 else "by", clock)
            sentences += [about(step, p.OnDays("starts", numbered([day]))), about(step, bound)]
    reading = f"{pointer.mention(*steps)} {'' if wish.length else 'at least '}{length} {way}"
    return Demand(
        plan=pointer.plan, reading=reading, sentences=tuple(sentences), subjects=tuple(steps)
    )


def edge_of_day(wish: Wish, pointer: Pointer) -> Demand:
    """A later start or an earlier finish binds every step of the day; the opposite moves one."""
    when, opens, span = wish.when or When(), wish.kind == "open", pointer.plan.span
    if when.anchor or when.hours or (when.clock is None) == (wish.sign == 0):
        raise MisreadError("Say how much later or earlier, or at what time.")
    sentences, readings = list[Statement](), []
    for day in pointer.days(when):
        steps = [s for s in pointer.plan.steps if has_clock(s) and pointer.day_of(s) == day]
        edges = {
            s: int((s.start if opens else s.end or s.start).low) - span.at(day)
            for s in steps
            if s.start
        }
        if not edges:
            continue
        step = (min if opens else max)(edges, key=edges.__getitem__)
        by = minutes_of(wish.length) if wish.length else HOUR
        clock = edges[step] + wish.sign * by
        if when.clock:
            clock = when.clock.likely if opens else max(when.clock.readings)
        if not 0 < clock <= DAY:
            raise UnmetError("That would be on another day.")
        verb = "starts" if opens or not step.end else "ends"
        if (clock > edges[step]) == opens:
            today = p.On(p.AnyStep(), numbered([day]))
            limit = p.ByClock(verb, "at or after" if opens else "by", clock)
            sentences.append(p.Every(today, limit))
            sentences += [about(own, p.OnDays("starts", numbered([day]))) for own in steps]
        elif when.bound == "at":
            sentences.append(about(step, p.AtClock(verb, clock, numbered([day]))))
        name = span.write_day(day) or "the day"
        readings.append(f"{name} {'from' if opens else 'until'} {write_clock(clock)}")
    if not readings:
        raise UnmetError("The plan gives no clock times there.")
    return Demand(plan=pointer.plan, reading=listed(readings), sentences=tuple(sentences))


def resize(wish: Wish, pointer: Pointer) -> Demand:
    steps, plan, sentences, lengths = pointer.steps(wish.what), pointer.plan, list[Statement](), []
    for step in steps:
        old = length_of(step)
        if old is None and (wish.sign or not wish.length):
            raise UnmetError(
                f"The plan does not say how long {step.title} takes, so give a length."
            )
        unit = DAY if step.all_day else 15 if (old or 0) > 45 else 5
        by = minutes_of(wish.length) if wish.length else max(round((old or 0) / 3 / unit), 1) * unit
        new = (old or 0) + wish.sign * by if wish.sign else by
        if new <= 0:
            raise UnmetError(f"That would leave nothing of {step.title}. Drop it instead.")
        if step.all_day and new % DAY:
            raise UnmetError(f"{step.title} takes whole days, so say how many days.")
        # Left to itself, the solver is as likely to shorten a step at its start.
        if old is None or (new < old and has_clock(step) and not step.pauses):
            step = with_field(step, plan, "duration", f"{new} min")
            plan = with_steps(plan, [step if own.id == step.id else own for own in plan.steps])
            sentences += clear_of_others(step, plan) if old is None else ()
        sentences.append(about(step, p.Lasts(Limit("==", Length(new)))))
        lengths.append(str(Length(new // DAY, "days") if step.all_day else Length(new)))
    reading = f"{pointer.mention(*steps)} to take {listed(lengths)}"
    return Demand(
        plan=plan,
        reading=reading,
        sentences=tuple(sentences),
        subjects=tuple(steps),
        resizable=ids_of(steps),
    )


def swap(wish: Wish, pointer: Pointer) -> Demand:
    first, second, span = wish.what, wish.other, pointer.plan.span
    if first and second and not (first.words or second.words):
        days = [pointer.days(side.when)[0] for side in (first, second)]
        steps = [step for step in pointer.plan.steps if pointer.day_of(step) in days]
        sentences = [
            starting_at(step, span.at(sum(days) - day, clock), span)
            for step in steps
            if step.start
            for day, clock in [span.wall(int(step.start.low))]
        ]
        reading = f"{listed(map(span.write_day, days))} swapped"
        return Demand(
            plan=pointer.plan, reading=reading, sentences=tuple(sentences), subjects=tuple(steps)
        )
    if first and second and first.when == When() and pointer.fitting(first)[1:]:
        first = replace(first, when=second.when)
    pair = [pointer.fitting(first), pointer.fitting(second)]
    for own, others in (pair, pair[::-1]):
        near = [s for s in own if [pointer.day_of(s)] == [pointer.day_of(o) for o in others]]
        own[:] = near or own
    for reference, found in zip((first, second), pair, strict=True):
        if reference and found[1:]:
            raise pointer.which(reference, found)
    one, other = sorted((pair[0][0], pair[1][0]), key=pointer.plan.steps.index)
    if one == other:
        raise MisreadError(f"Both are {pointer.mention(one)}.")
    if one.position is not None and other.position is not None and not has_clock(one):
        return _swap_places(one, other, pointer)
    if not (one.start and other.start and one.start.bounded and other.start.bounded):
        raise UnmetError(f"The plan does not say when {listed([one.title, other.title])} are.")
    (one, early), (other, late) = sorted(
        [(one, int(one.start.low)), (other, int(other.start.low))], key=lambda x: x[1]
    )
    between = any(s.start and early < s.start.low < late for s in pointer.plan.steps)
    lengths = length_of(one), length_of(other)
    if not between and pointer.day_of(one) == pointer.day_of(other) and lengths[0] and lengths[1]:
        # Neighbours share the same stretch of time as before.
        late += lengths[1] - lengths[0]
    sentences = [starting_at(other, early, span), starting_at(one, late, span)]
    reading = f"{pointer.mention(one, other)} swapped"
    return Demand(
        plan=pointer.plan, reading=reading, sentences=tuple(sentences), subjects=(one, other)
    )


def _swap_places(one: Step, other: Step, pointer: Pointer) -> Demand:
    apart = int(other.start.low - one.start.low) if one.start and other.start else 0
    new = {
        one.id: replace(shifted(one, apart), position=other.position),
        other.id: replace(shifted(other, -apart), position=one.position),
    }
    first, second = _in_order(list(new.values()))
    return Demand(
        plan=with_steps(pointer.plan, [new.get(step.id, step) for step in pointer.plan.steps]),
        reading=f"{pointer.mention(one, other)} swapped",
        sentences=(_beside(first, "before", second),),
        subjects=(one, other),
    )


def _in_order(steps: Sequence[Step]) -> list[Step]:
    return sorted((s for s in steps if s.position is not None), key=lambda s: s.position or 0)


def _renumbered(steps: Sequence[Step], order: Sequence[Step]) -> list[Step]:
    places = {step.id: number for number, step in enumerate(order)}
    return [replace(step, position=places.get(step.id)) for step in steps]
