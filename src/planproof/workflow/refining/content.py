"""Wishes about which steps there are, and whose they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count

from planproof.explain import listed, quoted
from planproof.feedback import When, Wish, read_wish
from planproof.plan import DAY, HOUR, Length, Money, Plan, Range, Source, Step, exactly
from planproof.plan.days import counted
from planproof.plan.money import same_currency
from planproof.rules import Statement
from planproof.rules import patterns as p
from planproof.rules.limits import Limit
from planproof.rules.matches import names_in
from planproof.rules.sentence import Steps
from planproof.workflow.differences import length_of
from planproof.workflow.plan_edits import with_steps, without_step
from planproof.workflow.refining import timing
from planproof.workflow.refining.demands import (
    Demand,
    about,
    clear_of_others,
    has_clock,
    ids_of,
    marked,
    minutes_of,
    numbered,
    overlapping,
    shifted,
    starting_at,
)
from planproof.workflow.refining.pointing import MisreadError, Pointer, UnmetError

_USUAL_MINUTES = 30
_USUAL_SAVING = Decimal("0.1")
_MEALS = {"breakfast": 8 * HOUR, "lunch": 12 * HOUR, "dinner": 19 * HOUR}
_NEEDS = ("meal", "accommodation", "transport", "medication")


def drop(wish: Wish, pointer: Pointer) -> Demand:
    steps, plan = pointer.steps(wish.what), pointer.plan
    spared = pointer.fitting(wish.other) if wish.other else []
    steps = [step for step in steps if step not in spared]
    if not steps:
        raise UnmetError("That leaves nothing to drop.")
    if len(steps) == len(plan.steps):
        raise UnmetError("That would leave no steps at all.")
    for step in steps:
        plan = without_step(plan, step.id)
    return Demand(plan=plan, reading=f"without {pointer.mention(*steps)}", subjects=tuple(steps))


def add(wish: Wish, pointer: Pointer) -> Demand:
    when = wish.when or When()
    if not when.each_day:
        return _add_one(wish, when, pointer)
    demands = []
    for day in pointer.days(when):
        demands.append(_add_one(wish, replace(when, days=numbered([day])), pointer))
        pointer = replace(pointer, plan=demands[-1].plan)
    return replace(
        demands[-1],
        reading=f"{demands[0].reading}, and likewise on {counted(len(demands) - 1, 'more day')}",
        sentences=tuple(sentence for demand in demands for sentence in demand.sentences),
        subjects=tuple(step for demand in demands for step in demand.subjects),
    )


def _add_one(wish: Wish, when: When, pointer: Pointer) -> Demand:
    plan = pointer.plan
    if plan.steps and all(step.destination for step in plan.steps):
        raise UnmetError("This plan is a list of moves. Change its rules to get another.")
    like = next((s for s in plan.steps if s.title.casefold() == wish.words.casefold()), None)
    new = Step(
        id=next(f"s{n}" for n in count(len(plan.steps) + 1) if f"s{n}" not in pointer.used),
        title=wish.words,
        cost=wish.money or (like.cost if like else None),
    )
    anchor = timing.anchor_of(new, when, pointer) if when.anchor else None
    minutes = minutes_of(wish.length) if wish.length else like and length_of(like)
    minutes = minutes or (HOUR if wish.words.casefold() in _MEALS else _USUAL_MINUTES)
    if plan.span.kind != "order" and minutes > plan.span.end:
        raise UnmetError("That is longer than the whole plan.")
    new = _timed(replace(new, who=(anchor or like or new).who), minutes, when, anchor, pointer)
    grown = replace(pointer, plan=with_steps(plan, [*plan.steps, new]))
    if new.start is None:
        placed = timing.moved([new], when, grown) if when != When() else None
        plan, sentences = (placed.plan, placed.sentences) if placed else (grown.plan, ())
    else:
        plan = grown.plan
        wanted = timing.placing(new, replace(when, close=True), grown) if when != When() else ()
        sentences = (*wanted, *clear_of_others(new, plan))
    details = [
        str(Length(minutes)) if new.duration or has_clock(new) else "",
        str(new.cost or "no price"),
    ]
    reading = f"a new step {quoted(new.title)} ({', '.join(filter(None, details))})"
    reading = f"{reading} {timing.write_when(when, new, grown)}".strip()
    return Demand(
        plan=plan,
        reading=reading,
        sentences=sentences,
        subjects=(new,),
        resizable=ids_of([new] if when.hours else ()),
        adding=True,
    )


def _timed(new: Step, minutes: int, when: When, anchor: Step | None, pointer: Pointer) -> Step:
    """Timed in the way that the plan's steps are, in a free place if there is one."""
    plan, span = pointer.plan, pointer.plan.span
    places = [step.position for step in plan.steps if step.position is not None]
    days = pointer.days(when)
    if anchor and (beside := pointer.day_of(anchor)) is not None:
        days = [beside + (0 if has_clock(anchor) else 1 if when.side == "after" else -1)]
    if not any(map(has_clock, plan.steps)):
        new = replace(new, position=max(places) + 1 if places else None)
        if not any(step.start for step in plan.steps):
            return new
        day = min(max(days[0], 0), span.days - 1)
        if any(step.all_day for step in plan.steps):
            start, end = span.at(day), span.at(day - (-minutes // DAY))
            return replace(new, start=exactly(start), end=exactly(end), all_day=True)
        whole = Range(span.at(day), span.at(day + 1) - 1)
        return replace(new, start=whole, end=whole.plus(exactly(1)))
    new = replace(new, start=exactly(0), end=exactly(minutes))
    usual = _MEALS.get(new.title.casefold().split()[0], 10 * HOUR)
    if anchor and anchor.start and has_clock(anchor):
        ends = anchor.end.low if anchor.end and anchor.end.exact else anchor.start.low + HOUR
        return shifted(new, int(ends if when.side == "after" else anchor.start.low - minutes))
    if when.clock:
        usual = timing.clock_of(when.clock, when, replace(new, start=None), pointer)
    elif window := when.hours or when.part:
        usual = max(window.start, 9 * HOUR * (not when.hours))
    days.sort(key=lambda day: sum(pointer.day_of(step) == day for step in plan.steps))
    tries = [
        shifted(new, span.at(d, c)) for d in days for c in range(usual, 21 * HOUR, 15) or [usual]
    ]
    return next((one for one in tries if not overlapping(one, plan.steps)), tries[0])


def rewrite(wish: Wish, pointer: Pointer) -> Demand:
    """Edits that move nothing."""
    steps, sentences = pointer.steps(wish.what), list[Statement]()
    if wish.kind == "relocate":
        places = {name.casefold(): name for name in names_in(pointer.plan, "place")}
        wish = replace(
            wish, words=places.get(wish.words.casefold().removeprefix("the "), wish.words)
        )
    new = [_rewritten(step, wish) for step in steps]
    plan = _with(pointer.plan, new)
    if wish.kind == "keep":
        sentences += [p.ThereIs(marked(step)) for step in steps]
    if wish.kind == "replace" and wish.length:
        sentences += [about(s, p.Lasts(Limit("==", Length(minutes_of(wish.length))))) for s in new]
    if wish.kind == "replace" and wish.when:
        sentences += [one for step in new for one in timing.placing(step, wish.when, pointer)]
    done = {
        "replace": f"replaced by {quoted(wish.words)} ({wish.money or 'no price'})",
        "rename": f"called {quoted(wish.words)}",
        "relocate": f"at the place {quoted(wish.words)}",
        "pin": "pinned",
        "unpin": "unpinned",
        "keep": "kept",
    }[wish.kind]
    return Demand(
        plan=plan,
        reading=f"{pointer.mention(*steps)} {done}",
        sentences=tuple(sentences),
        subjects=tuple(steps),
        resizable=ids_of(new if wish.length else ()),
        adding=wish.kind == "replace",
    )


def _rewritten(step: Step, wish: Wish) -> Step:
    match wish.kind:
        case "replace":
            # Only its time, its people and its links carry over: the rest was true of the old one.
            blank = replace(step, where=None, tags=(), notes=(), uses={}, numbers={}, texts={})
            source = Source(step.source.file, step.source.line)
            return replace(blank, title=wish.words, cost=wish.money, unverified=(), source=source)
        case "rename":
            return replace(step, title=wish.words)
        case "relocate":
            return replace(step, where=wish.words)
    return replace(step, pinned=step.pinned if wish.kind == "keep" else wish.kind == "pin")


def hand_over(wish: Wish, pointer: Pointer) -> Demand:
    # In "Add Golf on Friday", neither "Add Golf" nor "Golf" is a newcomer.
    a_step = any(read_wish(wish.name)) or (
        wish.kind == "join" and not (wish.what and wish.what.words)
    )
    may_be_new = not a_step and bool(names_in(pointer.plan, "person"))
    name = wish.name and pointer.person(wish.name, new=may_be_new)
    old = wish.old and pointer.person(wish.old)
    reference = replace(wish.what, owner=old) if wish.what and old else wish.what
    steps, new = pointer.steps(reference), []
    for step in steps:
        if name and wish.kind == "assign" and not old and step.who[1:] and name not in step.who:
            raise UnmetError(
                f"{pointer.mention(step)} has {listed(step.who)}. Say whom {name} replaces, as in: "
                f"replace {step.who[0]} with {name} on {step.id}."
            )
        leaving = () if wish.kind == "join" else (old,) if old else step.who
        who = (*(one for one in step.who if one not in leaving), name)
        new.append(replace(step, who=tuple(dict.fromkeys(filter(None, who)))))
    done = f"with {name} too" if wish.kind == "join" else f"for {name}"
    done = done if name else f"without {old or listed(steps[0].who)}"
    return staffed(new, f"{pointer.mention(*steps)} {done}", pointer)


def staffed(steps: Sequence[Step], reading: str, pointer: Pointer) -> Demand:
    """The steps keep their times and get these people. For one with nobody, the solver chooses."""
    plan, sentences = _with(pointer.plan, [s for s in steps if s.who]), list[Statement]()
    old = {step.id: step for step in pointer.plan.steps}
    for step in steps:
        gone, come = set(old[step.id].who) - set(step.who), set(step.who) - set(old[step.id].who)
        sentences += [about(step, p.Includes((name,))) for name in step.who]
        sentences += [about(step, p.Includes(step.who, only=True))] if come else []
        sentences += [about(step, p.IsA(p.Without(p.AnyStep(), name))) for name in sorted(gone)]
        if step.start and step.start.bounded:
            sentences.append(starting_at(step, int(step.start.low), plan.span))
        sentences += [
            p.NeverOverlaps(marked(step), p.With(marked(other), name))
            for other in overlapping(step, plan.steps)
            for name in sorted(come & set(other.who))
        ]
    subjects = tuple(old[step.id] for step in steps)
    return Demand(plan=plan, reading=reading, sentences=tuple(sentences), subjects=subjects)


def cheaper(wish: Wish, pointer: Pointer) -> Demand:
    steps = pointer.fitting(wish.what) if wish.what else pointer.plan.steps
    prices = [step.cost for step in steps if step.cost and step.cost.amount]
    if not prices:
        raise UnmetError("The plan gives no prices for that.")
    if len(prices) == 1:
        raise UnmetError("Only one step has a price there, so drop it or say what replaces it.")
    currency = next((price.currency for price in prices if price.currency), None)
    if not all(
        same_currency(price.currency, currency) for price in (*prices, wish.money or prices[0])
    ):
        raise UnmetError("The prices are in more than one currency, which are never added.")
    total = sum((price.amount for price in prices), Decimal(0))
    saving = wish.money.amount if wish.money else (total * _USUAL_SAVING).quantize(1) or total / 10
    if wish.money and wish.sign:
        saving = total - min(wish.money.amount, total)
    if saving > total:
        raise UnmetError(f"It costs only {Money(total, currency)}.")
    most = Money(total - saving, currency)
    among = _among(steps, wish, pointer) if wish.what else None
    return Demand(
        plan=pointer.plan,
        reading=f"at most {most} in place of {Money(total, currency)}",
        sentences=(p.Is(p.TotalOf("total", "cost", among), Limit("<=", most)),),
        droppable=spare_ids(steps, pointer),
    )


def fewer(wish: Wish, pointer: Pointer) -> Demand:
    steps = pointer.fitting(wish.what)
    if len(steps) < 2 or wish.what is None:
        raise MisreadError("There is only one such step, so shorten it or drop it.")
    spare, among = spare_ids(steps, pointer), _among(steps, wish, pointer)
    stay = [
        starting_at(s, int(s.start.low), pointer.plan.span)
        for s in steps
        if s.start and s.id not in spare
    ]
    return Demand(
        plan=pointer.plan,
        reading=f"one step fewer of {quoted(wish.what.said)}",
        sentences=(p.ThereAre(Limit("<=", len(steps) - 1), among), *stay),
        droppable=spare,
    )


def _among(steps: Sequence[Step], wish: Wish, pointer: Pointer) -> Steps:
    """A day's steps may go to another day, and need not be dropped."""
    among: Steps = p.Either(tuple(map(marked, steps)))
    if wish.what and wish.what.when.names_a_day:
        days = pointer.days(wish.what.when)
        whole = [step for step in pointer.plan.steps if pointer.day_of(step) in days]
        return p.On(p.AnyStep() if whole == list(steps) else among, numbered(days))
    return among


def spare_ids(steps: Sequence[Step], pointer: Pointer) -> frozenset[str]:
    """Nobody who asks for less means to go without dinner or a bed."""
    needed = {step.id for kind in _NEEDS for step in pointer.meaning(kind)}
    return ids_of(steps) - needed or ids_of(steps)


def _with(plan: Plan, steps: Sequence[Step]) -> Plan:
    new = {step.id: step for step in steps}
    return with_steps(plan, [new.get(step.id, step) for step in plan.steps])
