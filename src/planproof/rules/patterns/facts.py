"""Sentences that tell facts: starting places, travel, busy times, groups, pay, working hours."""

from __future__ import annotations

from dataclasses import dataclass, replace

from planproof.plan import ALL_DAY, Days, Facts, Hours, Length, Money, Plan, WorkingTime
from planproof.rules import core
from planproof.rules.core import Formula
from planproof.rules.matches import names_in
from planproof.rules.patterns.clock import inside
from planproof.rules.patterns.steps import AnyStep
from planproof.rules.sentence import Fact, Gloss, OwnName, Scope, SentenceError, Statement

_GIVEN = "It is taken as given."


def _people(names: tuple[str, ...], plan: Plan, own: OwnName) -> list[str]:
    said = [own("person", name) for name in names] or names_in(plan, "person")
    return [person for name in said for person in plan.facts.groups.get(name) or (name,)]


def _routes(scope: Scope) -> Formula:
    people = scope.called("person")
    return core.Every(people, core.Route(people.var))


@dataclass(frozen=True)
class CanTravel(Statement):
    """By allowed ways, with the travel times, and each move leaving from where they are."""

    form = example = "everyone can get from each step to the next"

    def lower(self, scope: Scope) -> Formula:
        return _routes(scope)

    def gloss(self) -> Gloss:
        meaning = "A missing place or travel time is unknown, never zero."
        return Gloss(meaning, "The gap is just the travel time.", "The gap is a minute less.")


@dataclass(frozen=True)
class StartsAt(Fact):
    """Broken if someone's first step is a move from elsewhere."""

    form = "{names:crowd} starts/start at {place:text}"
    example = 'everyone starts at "near bank"'
    names: tuple[str, ...]
    place: str

    @property
    def plural(self) -> bool:
        return len(self.names) > 1

    def told(self, plan: Plan, own: OwnName) -> Facts:
        places = dict.fromkeys(_people(self.names, plan, own), own("place", self.place))
        return replace(plan.facts, starting_places={**plan.facts.starting_places, **places})

    def lower(self, scope: Scope) -> Formula:
        people = scope.called("person", *self.names)
        theirs = replace(scope, roles=(("who", people.var),))
        steps = theirs.steps(AnyStep())
        step = steps.var
        earlier = core.Some(theirs.steps(AnyStep(), core.Neighbours(step, "previous")), core.TRUE)
        first_move = core.And((scope.involves(step, "origin"), core.Not(earlier)))
        leaves = scope.involves(step, "origin", self.place)
        noted = core.Note(leaves, (step, f" does not go from {self.place}"))
        return core.Every(people, core.Every(steps, core.If(first_move, noted)))

    def gloss(self) -> Gloss:
        return Gloss(_GIVEN, "A first move that leaves from there.", "One from elsewhere.")


@dataclass(frozen=True)
class Travel(Fact):
    """ "From ... to" is one way. Once one way is "allowed", only the allowed ways exist."""

    form = (
        "travel {way:from|between} {origin:text} {joint:to|and} {destination:text}"
        " {allowed?is allowed} [takes {length:length}]"
    )
    example = 'travel between "depot" and "harbour" takes 20 minutes'
    way: str
    origin: str
    joint: str
    destination: str
    allowed: bool = False
    length: Length | None = None

    def told(self, plan: Plan, own: OwnName) -> Facts:
        facts, pair = plan.facts, (own("place", self.origin), own("place", self.destination))
        pairs = [pair, pair[::-1]] if self.way == "between" else [pair]
        if self.length is None:
            return replace(facts, links=frozenset([*(facts.links or ()), *pairs]))
        return replace(facts, travel={**facts.travel, **dict.fromkeys(pairs, self.length.count)})

    def lower(self, scope: Scope) -> Formula:
        in_minutes = self.length is None or self.length.unit == "minutes"
        if self.allowed == (self.length is not None) or not in_minutes:
            advice = 'End with "is allowed", or with "takes" and minutes or hours.'
            raise SentenceError("This does not say what the travel is like.", advice)
        return _routes(scope)

    def gloss(self) -> Gloss:
        ways = "Both ways." if self.way == "between" else "One way."
        return replace(CanTravel().gloss(), meaning=f"{ways} {CanTravel().gloss().meaning}")


@dataclass(frozen=True)
class IsBusy(Fact):
    """None of their steps is under way then."""

    form = "{names:crowd} is/are busy [on {days:days}] [from {hours:stretch}]"
    example = "Ada is busy on Monday from 09:00 to 11:00"
    names: tuple[str, ...]
    days: Days | None = None
    hours: Hours | None = None

    @property
    def plural(self) -> bool:
        return len(self.names) > 1

    def lower(self, scope: Scope) -> Formula:
        each = scope.steps(AnyStep())
        if self.names:
            each = replace(each, where=scope.involves(each.var, "who", *self.names))
        times = core.Times(self.days or (), self.hours or ALL_DAY)
        return core.Every(each, core.Not(core.Touches(each.var, times)))

    def gloss(self) -> Gloss:
        return Gloss(_GIVEN, "A step that ends as the busy time starts.", "One that runs into it.")


@dataclass(frozen=True)
class Group(Fact):
    """A name for several people."""

    form = "the group {name:name} is {members:all_names}"
    example = 'the group "adults" is Ada and Ben'
    name: str
    members: tuple[str, ...]

    def told(self, plan: Plan, own: OwnName) -> Facts:
        members = tuple(own("person", member) for member in self.members)
        return replace(plan.facts, groups={**plan.facts.groups, self.name: members})

    def lower(self, scope: Scope) -> Formula:
        return core.TRUE

    def gloss(self) -> Gloss:
        return Gloss(_GIVEN)


@dataclass(frozen=True)
class Meaning(Fact):
    """Answers a question about a match, by the exact titles or names in the plan."""

    form = "{phrase:text} {how:means|means only|does not mean} {titles:texts}"
    example = '"sport" means only "Fencing" or "Five-a-side"'
    phrase: str
    how: str
    titles: tuple[str, ...]

    def answer(self, title: str) -> bool | None:
        """Whether the phrase means a step or a name; None if this does not say."""
        if title.casefold() in (listed.casefold() for listed in self.titles):
            return self.how != "does not mean"
        return False if self.how == "means only" else None

    def lower(self, scope: Scope) -> Formula:
        return core.TRUE

    def gloss(self) -> Gloss:
        others = "Nothing else counts." if self.how == "means only" else "The rest goes by words."
        return Gloss(f"{_GIVEN} {others}")


@dataclass(frozen=True)
class MeansNothing(Meaning):
    """Answers that nothing in the plan is meant."""

    form = "{phrase:text} means nothing here"
    example = '"gambling" means nothing here'
    how: str = "means only"
    titles: tuple[str, ...] = ()


@dataclass(frozen=True)
class IsPaid(Fact):
    """It prices their steps that have no price of their own."""

    form = "{names:crowd} is/are paid {rate:money} per hour"
    example = "everyone is paid $18 per hour"
    names: tuple[str, ...]
    rate: Money

    @property
    def plural(self) -> bool:
        return len(self.names) > 1

    def told(self, plan: Plan, own: OwnName) -> Facts:
        pay = dict.fromkeys(_people(self.names, plan, own), self.rate)
        return replace(plan.facts, pay={**plan.facts.pay, **pay})

    def lower(self, scope: Scope) -> Formula:
        return core.TRUE

    def gloss(self) -> Gloss:
        return Gloss(f"{_GIVEN} It prices their steps that have no price of their own.")


@dataclass(frozen=True)
class WorkingHours(Fact):
    """Every step is in them. A task too long for one day pauses outside them."""

    form = "working hours are {hours:stretch} [on {days:days}]"
    example = "working hours are 08:00 to 17:00 on weekdays"
    hours: Hours
    days: Days | None = None

    def told(self, plan: Plan, own: OwnName) -> Facts:
        return replace(plan.facts, working=(WorkingTime(self.hours, self.days or ()),))

    def lower(self, scope: Scope) -> Formula:
        each = scope.steps(AnyStep())
        return core.Every(each, inside(each.var, self.days or (), self.hours))

    def gloss(self) -> Gloss:
        meaning = "A task too long for one day pauses outside them."
        return Gloss(meaning, "A step that ends at closing time.", "One that ends a minute later.")
