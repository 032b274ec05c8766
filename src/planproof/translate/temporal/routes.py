"""The English of routes: "go to the bank, then the chemist, and avoid the bridge until then"."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Literal

from planproof.rules import patterns as p
from planproof.rules.core import Comparison
from planproof.rules.limits import Limit
from planproof.rules.sentence import Predicate
from planproof.translate.temporal.chart import Build, Grammar, always, same
from planproof.translate.temporal.itinerary import (
    AT_LEAST_ONCE,
    Clause,
    EachStop,
    Go,
    Places,
    Said,
    UntilThen,
    can_follow,
    only_after,
    statement_for,
    visits,
)

Times = Limit[int]
Clauses = tuple[Clause, ...]

_MOVES = "go head move walk travel navigate proceed get come make_your_way"
_MOVING = "going heading moving walking travelling traveling navigating getting"
_MOVED = "gone been went moved got"


def _to(verbs: str) -> str:
    return " ".join(f"{verb}_to" for verb in verbs.split())


GRAMMAR = Grammar(
    GO=f"visit reach enter stop_at stop_by pass_through go_through pass_by {_to(_MOVES)}",
    GOING=f"visiting reaching entering passing_through going_through {_to(_MOVING)}",
    GONE=f"visited reached entered passed_through {_to(_MOVED)}",
    VISITED="visited reached entered",
    WE="you we i",
    SURE="make_sure ensure be_sure make_certain",
    MUST="must should have_to has_to need_to needs_to will shall are_required_to",
    MAY="can may are_allowed_to are_permitted_to",
    MUST_NOT="do_not never must_not must_never should_not should_never can_not can_never may_not"
    " may_never will_not will_never are_not_allowed_to are_never_allowed_to do_not_ever",
    AVOID="avoid stay_away_from keep_away_from stay_out_of keep_out_of steer_clear_of"
    " keep_avoiding",
    EVER="ever forever at_all at_any_time at_any_point at_all_times at_all_costs",
    SOMETIME="eventually sometime at_some_point at_some_time at_some_point_in_time in_the_future",
    LATER="later later_on afterward afterwards after_that subsequently thereafter",
    AT_ONCE="immediately right directly straight",
    IF="if once whenever when every_time each_time",
    TIMES="times time separate_times distinct_times different_times occasions separate_occasions"
    " separate_instances distinct_occasions",
    VISITS="visit visits separate_visit separate_visits distinct_visit distinct_visits",
    STOP="one place stop location of_them one_of_them of_these",
)
_add = GRAMMAR.add
_OPPOSITE: dict[Comparison, Comparison] = {">": "<=", ">=": "<", "<": ">="}


def _before(place: str, rest: Places) -> Places:
    return (place, *rest)


def _go(
    places: Places,
    in_order: bool | None,
    times: Times | None,
    avoiding: tuple[Places, bool] | None,
) -> Go | None:
    # "A and B at most twice" may count them together.
    if places[1:] and times not in (None, AT_LEAST_ONCE, Limit("==", 1)):
        return None
    if in_order is not None and not places[1:]:
        return None
    return Go(places, bool(in_order), times, *(avoiding or ((), False)))


def _then(after: Literal["then", "only then"], leg: Go) -> Go | None:
    return None if leg.after else replace(leg, after=after)


def _count(place: str, times: Times) -> Said:
    return Said((visits(place, times),))


def _permitted(place: str, times: Times) -> Said | None:
    return _count(place, times) if times.comparison in ("<=", "<") else None


def _forbidden(place: str, times: Times) -> Said | None:
    opposite = _OPPOSITE.get(times.comparison)
    if opposite is None or times == AT_LEAST_ONCE:
        return None
    return _count(place, Limit(opposite, times.value))


def _never(places: Places) -> Said:
    return Said(tuple(p.ThereIsNo(p.Phrase(place)) for place in places), "ban")


def _not_before(places: Places, earlier: str) -> Said | None:
    statements = tuple(only_after(place, earlier) for place in places)
    return None if earlier in places else Said(statements, "ban for a time")


def _not_after(places: Places, first: str) -> Said | None:
    sooner = p.Relative("ends", "before", p.Phrase(first), "starts", which="any")
    statements = tuple(p.Every(p.Phrase(place), sooner) for place in places)
    return None if first in places else Said(statements, "ban for a time")


def _only_after(place: str, earlier: str) -> Said:
    return Said((p.The(p.Phrase(place), p.PrecededBy(p.Phrase(earlier))),))


def _after(place: str) -> Predicate:
    return p.Relative("ends", "before", p.Phrase(place), "starts", which="some")


def _each_time(place: str, then: Predicate) -> Said:
    return Said((p.Every(p.Phrase(place), then),), "condition")


def _not_again(first: str, places: Places) -> Said | None:
    said = _not_after(places, first)
    return said and replace(said, kind="condition")


def _runs_on(clause: Clause) -> bool:
    """Whether it needs no comma or "and" before it."""
    return isinstance(clause, EachStop) or (isinstance(clause, Go) and bool(clause.after))


def _joined(first: Clause, rest: Clauses) -> Clauses | None:
    return (first, *rest) if can_follow(first, rest[0]) else None


_add("one", lambda name: (name,), "<name>")
for _part, _word in (("all", "and"), ("any", "or")):
    _add(_part, _before, f"<name> ,? {_word} <one>", f"<name> ,|{_word} <{_part}>")
_add("listed", _before, "<name> , <one>", "<name> , <listed>")
_add("every", same, "<one>", "both|all_of|each_of? <all>", "<listed>")
_add("none", same, "<one>", "any_of|either? <any>")
_add("avoided", same, "GOING? <every>", "GOING? <none>")

_add("n", same, "<number> TIMES")
_add("n", always(1), "once")
_add("n", always(2), "twice")
_add("n", always(3), "thrice")
_BOUNDS: dict[Comparison, str] = {
    ">=": "at_least|no_less_than|no_fewer_than|a_minimum_of",
    "<=": "at_most|no_more_than|not_more_than|up_to|a_maximum_of",
    "==": "exactly|precisely",
    ">": "more_than|any_more_than",
    "<": "less_than|fewer_than",
}
for _how, _words in _BOUNDS.items():
    _add("times", partial(Limit, _how), f"for|on? {_words} <n>", f"for {_words} <number> VISITS")
    _add("so_many", partial(Limit, _how), f"{_words} <number>")
_OR_SO: dict[Comparison, str] = {">=": "or_more", "<=": "or_less|or_fewer"}
for _how, _words in _OR_SO.items():
    _add("times", partial(Limit, _how), f"for|on? <number> {_words} TIMES", f"<n> {_words}")
    _add("so_many", partial(Limit, _how), f"<number> {_words}")
_add("times", partial(Limit, ">="), "<n> at least")
_add("times", partial(Limit, "<="), "<n> at most")
# A bare "twice" may be a least or an exact number, so it is not read.
_add("due", same, "<times>")
_add("due", partial(Limit, "=="), "only|just <n>", "<n> only", "once_and_only <n>")

_add(
    "order",
    always(True),
    "in this|that? exact|strict? order",
    "consecutively",
    "one after another|the_other",
    "in sequence",
)
_add("order", always(False), "in any|no_particular|no_specific|whatever order")
_add("avoiding", lambda places: (places, False), ",? while|by? avoiding <avoided>")
_add("avoiding", lambda places: (places, False), "without GOING <none>", "but not through <none>")
_add("avoiding", lambda places: (places, True), ",? while? avoiding <avoided> on|along the way")
_add("arrival", same, "GOING? <name>", "WE GO <name>", "WE have GONE <name>", "having GONE <name>")
_add("arrival", same, "<name> is|has_been VISITED")

# What stands before a verb and adds nothing to it but that it is required or forbidden.
_add("sure", always(True), "please", "SURE that|to?")
_add("must", lambda _: True, "<sure>? WE? also? MUST? also?")
_add("not", lambda _: True, "<sure>? WE? MUST_NOT")
_add("not", always(True), "SURE not_to|to_not|never_to|to_never")


def _required(part: str, build: Build, *forms: str, lead: str = "must") -> None:
    _add(part, lambda _, *values: build(*values), *(f"<{lead}> {form}" for form in forms))


_banned = partial(_required, lead="not")

_add("leg", _go, "<every> ,? <order> <due>? <avoiding>?")
_add("leg", lambda places, *more: _go(places, None, *more), "<every> <due>? <avoiding>?")
_required("go", same, "SOMETIME? ,? GO <leg> SOMETIME?")
_add("then", always("then"), "then|next|finally|lastly|LATER ,?", "then finally", "SOMETIME LATER")
_add("then", always("only then"), "only then|after_that")
_add("next", _then, "<then> <go>", "<then> to? <leg>")
_add("next", partial(_then, "then"), "followed by <leg>", "<go> SOMETIME? LATER")

_add("clause", same, "<go>", "<next>")
_add("clause", lambda leg: replace(leg, opens=True), "first ,? <go>", "<go> first")
_required("clause", lambda place, n: _count(place, Limit("==", n)), "only GO <name> <n>")
_required("clause", lambda places: Go(places), "<every> is|are all|both|each? VISITED")
_add(
    "clause", lambda places, times: _go(places, None, times, None), "<every> MUST be VISITED <due>?"
)
_required(
    "clause",
    lambda times, place: _count(place, times),
    "make|have|complete|need <so_many> VISITS to <name>",
)
_banned("clause", lambda times, place: _forbidden(place, times), "make <so_many> VISITS to <name>")
_add("clause", _permitted, "WE MAY only? GO <name> <times>", "<name> MAY be VISITED <times>")
_add(
    "clause",
    lambda place, count: _count(place, Limit("<=", count)),
    "WE MAY only GO <name> <n>",
    "WE MAY GO <name> only <n>",
)
_banned("clause", _forbidden, "GO <name> <times>")
_banned("clause", lambda place: _count(place, Limit("<=", 1)), "revisit <name>")
_required("clause", EachStop, "GO each|every STOP? <due>")
_add("clause", EachStop, "while? GOING each|every STOP? <due>", "each STOP? <due>")
_banned("clause", always(EachStop(Limit("<=", 1))), "revisit any STOP?")

_banned("ban", same, "GO <none>")
_required("ban", same, "always? AVOID <avoided>")
_add(
    "ban",
    same,
    "<every> MUST be avoided",
    "<every> MUST_NOT be VISITED",
    "<none> MUST_NOT be VISITED",
)
_add("clause", _never, "<ban> EVER?")
_add("clause", UntilThen, "<ban> until|till|before then")
_add("clause", _not_before, "<ban> until|till|before <arrival>", "<ban> without first <arrival>")
_add("clause", _not_after, "<ban> after|once <arrival>")
_add("clause", _not_before, "WE MAY GO <one> only after|once <arrival>")
_add("clause", _not_before, "WE MAY only GO <one> after|once <arrival>")
_required("clause", _only_after, "GO <name> only after|once <arrival>")

_required("reply", _after, "SOMETIME GO <name> LATER?", "GO <name> SOMETIME? LATER")
_required(
    "reply",
    lambda place: p.Directly("followed", p.Phrase(place)),
    "GO <name> next|in_the_next_step|at_the_next_step|at_the_next_time_step",
    "GO <name> AT_ONCE after|after_that|afterward|afterwards",
    "immediately GO <name> next?",
)
_required(
    "reply",
    lambda place: p.Directly("preceded", p.Phrase(place)),
    "GO|have_visited <name> AT_ONCE before|before_that|beforehand",
)
_required(
    "reply",
    lambda place: p.PrecededBy(p.Phrase(place)),
    "GO|have_visited <name> first|before|before_that|beforehand|earlier",
)
_add("if", same, "IF WE GO <name> ,? then?", "IF WE have GONE <name> ,? then?")
_add("if", same, "IF <name> is VISITED ,? then?")
_add("clause", _each_time, "<if> <reply>")
_required(
    "clause",
    lambda place, first: _each_time(first, p.Directly("followed", p.Phrase(place))),
    "always GO <name> AT_ONCE after <arrival>",
    "GO <name> AT_ONCE after WE GO <name>",
)
_add("clause", _not_again, "<if> <ban> LATER|from_then_on", "after <arrival> , <ban>")

_add("sentence", lambda clause: (clause,), "<clause>")
_add("sentence", _joined, "<clause> ,|and|but|,_and|,_but <sentence>")
_add(
    "sentence",
    lambda first, rest: _joined(first, rest) if _runs_on(rest[0]) else None,
    "<clause> <sentence>",
)
_add("sentences", same, "<sentence>")
_add("sentences", lambda first, rest: first + rest, "<sentence> .|; <sentences>")
_add("text", statement_for, "<sentences>")
