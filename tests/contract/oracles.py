"""What each rule sentence means on a plan with every value given, worked out minute by minute.

These were written from the sentences and their glosses, apart from the lowering that they judge.
They share no code with it, and suit dated plans with no clock change.
"""

import operator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import permutations

from planproof.plan import DAY, Date, DayNumber, DayRange, Length, Money, Plan, Weekday
from planproof.rules import ltl
from planproof.rules import patterns as p
from planproof.rules.limits import Limit

COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
    "by": operator.le,
    "before": operator.lt,
    "after": operator.gt,
    "at or after": operator.ge,
    "on or after": operator.ge,
}


class UnsettledError(Exception):
    """The wording does not say what the sentence means on this plan."""


class FirstPeriodError(Exception):
    """There is no previous value, so the period is passed over."""


@dataclass(frozen=True)
class View:
    """The part of a plan that a statement is about: some of its steps, and some of its days."""

    plan: Plan
    involved: tuple
    days: frozenset | None = None
    days_before: frozenset | None = None

    @property
    def steps(self):
        return [s for s in self.involved if self.has(start(s))]

    def has(self, minute):
        return self.days is None or minute // DAY in self.days

    def date(self, day):
        return self.plan.span.first_date + timedelta(days=day)

    def span_days(self):
        return [day for day in range(self.plan.span.days) if self.has(day * DAY)]


def start(step):
    return step.start.low


def end(step):
    return step.end.low


def minutes(step):
    """A milestone is looked at in the minute that it opens."""
    return range(start(step), max(end(step), start(step) + 1))


def edge(step, verb):
    return start(step) if verb == "starts" else end(step)


def edge_day(step, verb):
    """A step that runs up to midnight ends on the day that the midnight closes."""
    return (start(step) if verb == "starts" else minutes(step)[-1]) // DAY


def days_of(step):
    return {minute // DAY for minute in minutes(step)}


def places_of(step):
    return {step.where, step.origin, step.destination} - {None}


def overlap(one, other):
    return set(minutes(one)) & set(minutes(other))


def day_number(named, view):
    match named:
        case DayNumber(number):
            return number - 1
        case Date(month, day, year):
            first = view.date(0)
            return (date(year or first.year, month, day) - first).days
        case Weekday(number):
            found = [d for d in range(view.plan.span.days) if view.date(d).weekday() == number]
            if len(found) != 1:
                raise UnsettledError
            return found[0]


def is_among(day, days, view):
    def is_it(named):
        first, last = (named.first, named.last) if isinstance(named, DayRange) else (named, named)
        if isinstance(first, Weekday):
            names = [n % 7 for n in range(first.number, first.number + 7)]
            return view.date(day).weekday() in names[: names.index(last.number) + 1]
        return day_number(first, view) <= day <= day_number(last, view)

    return days is None or any(map(is_it, days))


def windows(hours, days, view, among=None):
    """The first minute of each window, and the one after its last."""
    length = hours.end - hours.start + (DAY if hours.end <= hours.start else 0)
    every = range(-1, view.plan.span.days + 2) if among is None else among
    opens = [day * DAY + hours.start for day in every if is_among(day, days, view)]
    return [(minute, minute + length) for minute in opens]


def inside(minute, stretches):
    return any(low <= minute < high for low, high in stretches)


def within(value, limit, read=lambda value: value):
    return all(COMPARE[how](value, read(bound)) for how, bound in limit.bounds)


def gap_within(earlier, later, limit):
    """Each end is a step and "starts" or "ends"."""

    def gap(unit):
        if unit == "days":
            return edge_day(*later) - edge_day(*earlier)
        return edge(*later) - edge(*earlier)

    return all(COMPARE[how](gap(length.unit), length.count) for how, length in limit.bounds)


def follows(step, other, most):
    """The other starts once the step has ended, and no later than this."""
    if start(other) < end(step):
        return False
    return most is None or gap_within((step, "ends"), (other, "starts"), Limit("<=", most))


def is_in(step, steps, view):
    match steps:
        case p.Phrase(text):
            return step.title == text
        case p.Tag(name):
            return name in step.tags
        case p.AnyStep():
            return True
        case p.Either(options):
            return any(is_in(step, option, view) for option in options)
    if not is_in(step, steps.steps, view):
        return False
    match steps:
        case p.Except(other=other):
            return not is_in(step, other, view)
        case p.On(days=days):
            return is_among(start(step) // DAY, days, view)
        case p.With(name=name):
            return name in step.who
        case p.Without(name=name):
            return name not in step.who
        case p.AtPlace(place=place):
            return place in places_of(step)
        case p.Going(way=way, place=place):
            return place == (step.origin if way == "from" else step.destination)
        case p.That(predicate=predicate):
            return is_true(predicate, step, steps.steps, view)
    raise NotImplementedError(steps)


def chosen(steps, view):
    return [step for step in view.steps if steps is None or is_in(step, steps, view)]


def under_way(steps, view):
    """Those of the set, whichever day they started on."""
    return [step for step in view.involved if steps is None or is_in(step, steps, view)]


def is_true(predicate, step, subject, view):
    match predicate:
        case p.AtClock(verb, clock, days):
            day = (edge(step, verb) - clock) // DAY
            return edge(step, verb) % DAY == clock % DAY and is_among(day, days, view)
        case p.InWindow(verb, hours, days) if hours.start == hours.end:
            return is_true(p.AtClock(verb, hours.start, days), step, subject, view)
        case p.InWindow(verb, hours, days):
            return any(a <= edge(step, verb) <= b for a, b in windows(hours, days, view))
        case p.ByClock("ends", _, 0):
            raise UnsettledError("either midnight may be meant")
        case p.ByClock(verb, relation, clock):
            return COMPARE[relation](edge(step, verb), start(step) // DAY * DAY + clock)
        case p.ByMoment(verb, relation, clock, day):
            return COMPARE[relation](edge(step, verb), day_number(day, view) * DAY + clock)
        case p.ByDay(verb, relation, day):
            return COMPARE[relation](edge_day(step, verb), day_number(day, view))
        case p.OnDays("is", days):
            return all(is_among(day, days, view) for day in days_of(step))
        case p.OnDays(verb, days):
            return is_among(edge_day(step, verb), days, view)
        case p.Between(hours, days):
            allowed = windows(hours, days, view)
            if start(step) == end(step):
                return any(low <= start(step) <= high for low, high in allowed)
            return all(inside(minute, allowed) for minute in minutes(step))
        case p.Lasts(limit):
            # Up to midnight counts as a day, so that a range of dates includes its last.
            lasts = {
                "minutes": end(step) - start(step),
                "days": end(step) // DAY - start(step) // DAY,
            }
            return all(COMPARE[how](lasts[to.unit], to.count) for how, to in limit.bounds)
        case p.Costs(limit):
            return within(step.cost.amount, limit, lambda money: money.amount)
        case p.HasNumber(limit, column):
            return within(step.numbers[column], limit)
        case p.HasPeople(limit):
            return within(len(step.who), limit)
        case p.HasText(values, column):
            return step.texts.get(column) in values
        case p.Includes(names, only):
            return bool({*names} & {*step.who}) and not (only and {*step.who} - {*names})
        case p.IncludesAll(names):
            return {*names} <= {*step.who}
        case p.Place("is at", places):
            return bool(places_of(step) & {*places})
        case p.Place(way, places):
            return (step.origin if way == "goes from" else step.destination) in places
        case p.Uses(thing):
            return use_of(thing, step) > 0
        case p.IsA(other):
            return is_in(step, other, view)
    return is_related(predicate, step, subject, view)


def use_of(thing, step):
    return step.uses.get(thing, int(step.title == thing))


def is_related(predicate, step, subject, view):
    others = [other for other in chosen(predicate.other, view) if other is not step]
    # One step may be both, as a "supervised swim" is during some "supervision".
    around = under_way(predicate.other, view)
    match predicate:
        case p.Relative(which=which):
            kept = [is_placed(predicate, step, other) for other in others]
            return any(kept) if which == "some" else all(kept) and (which == "any" or bool(kept))
        case p.FollowedBy(within=most):
            later = [s for s in chosen(subject, view) if s is not step and follows(step, s, None)]
            return any(
                follows(step, other, most)
                and all(start(other) < start(s) for s in later if s is not other)
                for other in others
            )
        case p.PrecededBy(within=most):
            return any(follows(other, step, most) for other in others)
        case p.Directly(within=most, side=side):
            pairs = [(step, other) if side == "followed" else (other, step) for other in others]
            return any(follows(a, b, most) and nothing_between(a, b, view) for a, b in pairs)
        case p.Leaves(length):
            rest = Limit(">=", length)
            later = [other for other in others if start(other) >= start(step)]
            return all(gap_within((step, "ends"), (other, "starts"), rest) for other in later)
        case p.During():
            return any(start(o) <= start(step) and end(step) <= end(o) for o in around)
        case p.CoveredBy():
            stretches = [(start(other), end(other)) for other in around]
            return all(inside(minute, stretches) for minute in minutes(step))
        case p.Overlaps():
            return any(overlap(step, other) for other in around if other is not step)
        case p.SameDay():
            return any(start(other) // DAY == start(step) // DAY for other in others)
    raise NotImplementedError(predicate)


def is_placed(relative, step, other):
    ends = [(step, relative.verb), (other, relative.other_verb)]
    earlier, later = ends if relative.side == "before" else reversed(ends)
    gap = edge(*later) - edge(*earlier)
    if relative.limit is not None:
        return gap >= 0 and gap_within(earlier, later, relative.limit)
    back_to_back = (earlier[1], later[1]) == ("ends", "starts")
    return gap >= 0 if back_to_back else gap > 0


def nothing_between(first, second, view):
    rest = [step for step in view.steps if step is not first and step is not second]
    return not any(end(first) <= start(step) < start(second) for step in rest)


def figure(quantity, view):
    match quantity:
        case Money(amount):
            return Fraction(amount)
        case Length(count, unit):
            return count * (DAY if unit == "days" else 1)
        case Fraction():
            return quantity
        case p.TotalOf(kind, of, steps):
            values = [
                Fraction(s.cost.amount) if of == "cost" else end(s) - start(s)
                for s in chosen(steps, view)
            ]
            return folded(kind, values)
        case p.TotalNumber(kind, column, steps):
            return folded(kind, [step.numbers[column] for step in chosen(steps, view)])
        case p.NumberOf(steps):
            return len(chosen(steps, view))
        case p.Distinct(of, steps):
            found = chosen(steps, view)
            busy = {start(step) // DAY for step in found}
            return {
                "days with": len(busy),
                "days without": len({*view.span_days()} - busy),
                "people in": len({name for step in found for name in step.who}),
                "places of": len({place for step in found for place in places_of(step)}),
            }[of]
        case p.TimeSpanned(steps):
            found = chosen(steps, view)
            return max(map(end, found)) - min(map(start, found)) if found else 0
        case p.Previous(inner):
            if view.days_before is None:
                raise FirstPeriodError
            return figure(inner, replace(view, days=view.days_before, days_before=None))
        case p.Percent(percent, inner):
            return figure(inner, view) * percent / 100
        case p.Sum(left, sign, right):
            return figure(left, view) + figure(right, view) * (1 if sign == "plus" else -1)
    raise NotImplementedError(quantity)


def folded(kind, values):
    return {"total": sum, "highest": max, "lowest": min}[kind](values or [0])


def peak(steps, load, view):
    """The highest load, which is always reached as some step or some day starts."""
    times = {*map(start, steps), *(day * DAY for day in view.days or ())}
    crowds = ([s for s in steps if t in minutes(s)] for t in times if view.has(t))
    return max(map(load, crowds), default=0)


def none_in(steps, is_barred, view):
    """After "there is no", "on Friday" is about each minute."""
    if isinstance(steps, p.Either):
        return all(none_in(option, is_barred, view) for option in steps.options)
    days = []
    while isinstance(steps, p.On):
        steps, days = steps.steps, [*days, steps.days]
    return not any(
        view.has(minute) and is_barred(minute)
        for step in under_way(steps, view)
        for minute in minutes(step)
        if all(is_among(minute // DAY, named, view) for named in days)
    )


def holds(statement, plan):
    return is_kept(statement, View(plan, plan.steps))


def is_kept(statement, view):
    match statement:
        case p.Every(steps, predicate) | p.The(steps, predicate) | p.Some(steps, predicate):
            kept = [is_true(predicate, step, steps, view) for step in chosen(steps, view)]
            if isinstance(statement, p.Some):
                return any(kept)
            return all(kept) and (bool(kept) or isinstance(statement, p.Every))
        case p.And(parts):
            return all(is_kept(part, view) for part in parts)
        case p.Or(parts):
            return any(is_kept(part, view) for part in parts)
        case p.IfThen(condition, then):
            return is_kept(condition, view) <= is_kept(then, view)
        case p.RawLtl(formula):
            return satisfies(formula, moments(view.plan))
        case p.Not(inner):
            return not is_kept(inner, view)
        case p.ThereIs(steps):
            return bool(chosen(steps, view))
        case p.ThereAre(limit, steps):
            return within(len(chosen(steps, view)), limit)
        case p.ThereIsNo(steps):
            return none_in(steps, lambda minute: True, view)
        case p.NoneBeyond(steps, side, clock):
            return none_in(steps, lambda m: (m % DAY < clock) == (side == "before"), view)
        case p.NoneBetween(steps, hours):
            barred = windows(hours, None, view)
            return none_in(steps, lambda minute: inside(minute, barred), view)
        case p.Is(quantity, limit):
            return within(figure(quantity, view), limit, lambda bound: figure(bound, view))
        case p.Comes(steps, which, among):
            ours = chosen(steps, view)
            rest = [step for step in chosen(among, view) if step not in ours]
            ahead = operator.lt if which == "first" else operator.gt
            return any(
                all(ahead(start(step), start(other)) for other in rest)
                and (which == "first" or all(end(step) >= end(other) for other in rest))
                for step in ours
                if step in chosen(among, view)
            )
        case p.Predecessors():
            ends = {step.id: end(step) for step in view.plan.steps}
            return all(ends[other] <= start(step) for step in view.steps for other in step.after)
        case p.HasItsOwn(steps=steps, other=other):
            needy = chosen(steps, view)
            return any(
                all(serves(statement, *pair) for pair in zip(needy, servers, strict=True))
                for servers in permutations(chosen(other, view), len(needy))
            )
        case p.NeverOverlaps(steps, other):
            return not any(
                a is not b and any(map(view.has, overlap(a, b)))
                for a in under_way(steps, view)
                for b in under_way(other, view)
            )
        case p.NeverSharesADay(steps, other):
            return not any(
                a is not b and view.has(day * DAY)
                for a in under_way(steps, view)
                for b in under_way(other, view)
                for day in days_of(a) & days_of(b)
            )
        case p.EachDay() | p.EachPeriod() | p.ForEach() | p.ForEachOf():
            return all(is_kept_in(statement, part) for part in parts_of(statement, view))
        case p.NeverTogether() | p.NeverAlone() | p.EndsAt() | p.Holds():
            return is_met(statement, list(whereabouts(view.plan)))
    return is_borne(statement, view)


def is_kept_in(group, part):
    try:
        return is_kept(group.statement, part)
    except FirstPeriodError:
        return True


def whereabouts(plan):
    """Everyone's place at first and after each step, in a plan of moves one after another."""
    if not plan.facts.starting_places:
        raise UnsettledError
    places = dict(plan.facts.starting_places)
    yield dict(places)
    for step in plan.steps:
        places |= dict.fromkeys(step.who, step.destination)
        yield dict(places)


def is_met(statement, stops):
    crowds = [
        (place, {name for name in stop if stop[name] == place})
        for stop in stops
        for place in stop.values()
    ]
    match statement:
        case p.NeverTogether(names, guards):
            return all({*(guards or ())} & crowd for _, crowd in crowds if {*names} <= crowd)
        case p.NeverAlone(names):
            return all(crowd != {*names} for _, crowd in crowds)
        case p.EndsAt(names, place):
            return all(stops[-1][name] == place for name in names or stops[-1])
        case p.Holds(most, place):
            return all(len(crowd) <= most for at, crowd in crowds if at == place)


def moments(plan):
    """The steps under way in each moment. A milestone's comes just before its minute's own."""
    if plan.span.kind == "order":
        return [[step] for step in plan.steps]
    edges = sorted({edge for step in plan.steps for edge in (start(step), end(step))})
    found = []
    for minute in edges:
        lasting = [step for step in plan.steps if start(step) <= minute < end(step)]
        if marks := [step for step in plan.steps if start(step) == minute == end(step)]:
            found.append(lasting + marks)
        if minute != edges[-1]:
            found.append(lasting)
    return found


def satisfies(formula, trace):
    """Finite-trace LTL as the textbook has it, at the first moment of the trace."""
    tails = [trace[n:] for n in range(len(trace))]
    match formula:
        case ltl.Atom(text, is_tag):
            return any(text in step.tags if is_tag else text == step.title for step in trace[0])
        case ltl.Unary(symbol, body):
            now, *later = (satisfies(body, tail) for tail in tails)
            return {
                "!": not now,
                "X": any(later[:1]),
                "WX": all(later[:1]),
                "F": now or any(later),
                "G": now and all(later),
            }[symbol]
    a, b = ([satisfies(side, tail) for tail in tails] for side in (formula.left, formula.right))
    until = any(b[n] and all(a[:n]) for n in range(len(trace)))
    return {
        "&": a[0] and b[0],
        "|": a[0] or b[0],
        "->": b[0] or not a[0],
        "<->": a[0] == b[0],
        "U": until,
        "W": until or all(a),
        "R": all(b[n] or any(a[:n]) for n in range(len(trace))),
    }[formula.operator]


def serves(rule, step, other):
    pair = (other, step) if rule.side == "earlier" else (step, other)
    same_day = start(step) // DAY == start(other) // DAY
    return other is not step and follows(*pair, rule.within) and (same_day or not rule.same_day)


def head_count(steps):
    return len({name for step in steps for name in step.who})


def is_borne(statement, view):
    match statement:
        case p.InUse(most, thing):
            return peak(view.involved, lambda on: sum(use_of(thing, s) for s in on), view) <= most
        case p.UnderWay(most, steps):
            return peak(under_way(steps, view), len, view) <= most
        case p.PeopleOn(most, steps):
            return peak(under_way(steps, view), head_count, view) <= most
        case p.ColumnAtOnce(most, column, steps):
            found = under_way(steps, view)
            return peak(found, lambda on: sum(s.numbers[column] for s in on), view) <= most
        case p.Cover(least, steps, hours, days):
            found = under_way(steps, view)
            return all(
                head_count(s for s in found if minute in minutes(s)) >= least
                for low, high in windows(hours, days, view, view.span_days())
                for minute in range(low, high)
            )
        case p.Streak(steps, most):
            on = {start(step) // DAY for step in chosen(steps, view)}
            return not any(all(day + n in on for n in range(most + 1)) for day in on)
        case p.CanTravel():
            return all(can_travel(name, view.plan) for name in next(whereabouts(view.plan)))
    raise NotImplementedError(statement)


def can_travel(name, plan):
    """In a plan of moves one after another."""
    moves = [step for step in plan.steps if name in step.who]
    been = [plan.facts.starting_places[name], *(step.destination for step in moves)]
    return all(step.origin == place for step, place in zip(moves, been, strict=False))


def parts_of(group, view):
    match group:
        case p.EachDay(_, only, but):
            days = [day for day in view.span_days() if is_among(day, only, view)]
            return [
                replace(
                    view,
                    days=frozenset([day]),
                    days_before=frozenset([day - 1]) if day else None,
                )
                for day in days
                if not (but and is_among(day, but, view))
            ]
        case p.EachPeriod(_, unit):
            periods = {}
            for day in range(-400, 400):
                periods.setdefault(period_of(view.date(day), unit), set()).add(day)
            ours = [frozenset(days) for days in periods.values() if days & {*view.span_days()}]
            return [
                replace(view, days=days & (view.days or days), days_before=before)
                for before, days in zip([None, *ours], ours, strict=False)
            ]
        case p.ForEachOf(_, names):
            if not {*names} <= {name for step in view.plan.steps for name in step.who}:
                raise UnsettledError
            return [only_with(name, "person", view) for name in names]
        case p.ForEach(_, of, but):
            names = {name for step in view.plan.steps for name in INVOLVED[of](step)}
            return [only_with(name, of, view) for name in names - {*(but or ())}]


INVOLVED = {"person": lambda step: step.who, "place": places_of, "resource": lambda s: s.uses}


def only_with(name, kind, view):
    return replace(view, involved=tuple(s for s in view.involved if name in INVOLVED[kind](s)))


def period_of(day, unit):
    return {
        "week": day.isocalendar()[:2],
        "month": (day.year, day.month),
        "quarter": (day.year, (day.month - 1) // 3),
        "year": day.year,
    }[unit]
