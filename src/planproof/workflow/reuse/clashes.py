"""Where layers, or a layer and the workspace, disagree."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations

from planproof import solve
from planproof.explain import listed, quoted
from planproof.plan import Facts, InputError, Source, written
from planproof.read.request import read_request
from planproof.read.request.reading import find_in
from planproof.rules import Fact, Rule, Sentence
from planproof.rules import patterns as p
from planproof.rules.spelling import QUOTED
from planproof.translate.glossary import read_term
from planproof.workflow.building import Problem
from planproof.workflow.reuse.bounds import contradiction
from planproof.workflow.reuse.offers import Clash, Offer
from planproof.workflow.reuse.profile_file import meaning_of
from planproof.workflow.reuse.saving import as_facts
from planproof.workflow.workspace.context import request_of, rules_of
from planproof.workflow.workspace.requests import whole_text
from planproof.workflow.workspace.value import Answer, File, SavedRule, Workspace

_MOST_SECONDS = 3.0
_FIGURE = rf"{written.LENGTH}|{written.MONEY}|\d+(?:[:.,]\d+)*"


def rule_of(offer: Offer) -> Rule | None:
    return offer.value.rule if isinstance(offer.value, SavedRule) else None


def clashes_among(offers: Sequence[Offer], today: date) -> list[Clash]:
    """Within one layer only definitions can clash: its rules were meant to go together."""
    found: dict[tuple[str, ...], Clash] = {}
    defining: dict[str, list[tuple[Offer, str]]] = {}
    for offer in offers:
        for what, meaning in definitions(offer, today):
            defining.setdefault(what, []).append((offer, meaning))
    for what, own in defining.items():
        for (a, one), (b, other) in combinations(own, 2):
            is_apart = a.source != b.source or a.kind in ("term", "answer")
            if one != other and is_apart and a is not b and b.status != "own":
                said = f"{_both(a, b)} say different things about {what}."
                clash = Clash(kind="defined differently", between=(a.id, b.id), explanation=said)
                found.setdefault(clash.between, clash)
    rules = [(offer, rule) for offer in offers if (rule := rule_of(offer))]
    shapes = {offer.id: _shape(rule) for offer, rule in rules}
    for (a, rule), (b, second) in combinations(rules, 2):
        if a.source != b.source and (a.id, b.id) not in found:
            for clash in _between(a, rule, b, second, shapes[a.id] == shapes[b.id]):
                found.setdefault(clash.between, clash)
    return list(found.values())


def definitions(offer: Offer, today: date) -> Iterator[tuple[str, str]]:
    """What it defines, in words for the user, and as what."""
    value = offer.value
    if isinstance(value, File):
        yield "the table of tasks", repr(value.data)
    elif isinstance(value, Answer):
        yield from _told(meaning_of(value))
    elif isinstance(value, SavedRule):
        yield from _told(value.rule.sentence)
    elif offer.kind == "term":
        term = read_term(value)
        about = {"Length": "the length of ", "Money": "the cost of "}.get(term.key[0], "")
        yield about + quoted(term.key[1]), term.reading.casefold()
    else:
        found = find_in(value, today)
        for name, members in found.cast.groups.items():
            # Each layer may bring more staff.
            yield from _told(p.Group(name, members)) if name != "staff" else ()
        for item in found.items:
            yield f"the task {quoted(item.title.casefold())}", repr(replace(item, source=Source()))


def _told(fact: Sentence | None) -> Iterator[tuple[str, str]]:
    match fact:
        case p.Meaning(phrase=phrase, how=how, titles=titles):
            for title in titles:
                what = f"whether {quoted(phrase)} means {quoted(title)}"
                yield what.casefold(), str(fact.answer(title))
            if how == "means only":
                yield f"all that {quoted(phrase.casefold())} means", _names(titles)
        case p.Group(name=name, members=members):
            yield f"the group {quoted(name.casefold())}", _names(members)
        case p.IsPaid(names=names, rate=rate):
            yield from ((f"the pay of {name}", str(rate)) for name in names or ["everyone"])
        case p.StartsAt(names=names, place=place):
            yield from ((f"the start of {name}", place.casefold()) for name in names or ["all"])
        case p.WorkingHours():
            yield "the working hours", str(fact)
        case p.Travel(length=length) if length:
            ways = [(fact.origin, fact.destination), (fact.destination, fact.origin)]
            for origin, destination in ways[: 1 + (fact.way == "between")]:
                yield f"the way from {origin} to {destination}".casefold(), str(length)


def against_the_request(workspace: Workspace, rules: Sequence[Rule]) -> list[str]:
    """For each rule, what the request says otherwise, or "". The rule would overrule it."""
    has_facts = any(isinstance(rule.sentence, Fact) for rule in rules)
    facts = (
        read_request(whole_text(workspace), today=workspace.today).facts if has_facts else Facts()
    )
    asked = {what: (one, fact) for fact in as_facts(facts, {}) for what, one in _told(fact)}
    differing = (
        [asked[what][1] for what, one in _told(rule.sentence) if asked.get(what, (one,))[0] != one]
        for rule in rules
    )
    return [f"The request says otherwise: {own[0]}." if own else "" for own in differing]


def _names(names: Sequence[str]) -> str:
    return ", ".join(sorted(name.casefold() for name in names))


def _between(a: Offer, one: Rule, b: Offer, other: Rule, is_alike: bool) -> Iterator[Clash]:
    ids, both = (a.id, b.id), _both(a, b)
    if one.hard and other.hard and one.sentence and other.sentence:
        steps = contradiction(one.sentence, other.sentence)
        if steps is not None:
            unless = f", unless the plan has no {steps}" if steps else ""
            said = f"{both} cannot both hold{unless}."
            yield Clash(kind="cannot both hold", between=ids, explanation=said)
    if meaning(one) == meaning(other):
        said = f"{both} are the same rule, as {a.strength} and as {b.strength}."
        yield Clash(kind="strength", between=ids, explanation=said)
    elif is_alike:
        said = f"{both} are the same rule with different figures."
        yield Clash(kind="figure", between=ids, explanation=said)


def meaning(rule: Rule) -> str:
    """The same for two rules that are read alike, or that are unread and worded alike."""
    return (rule.reading if rule.reading and not rule.left_over else rule.text).casefold()


def _shape(rule: Rule) -> str:
    """Without its figures. Two busy times are two things, and a date is no figure."""
    if isinstance(rule.sentence, p.IsBusy | p.NoneBetween):
        return meaning(rule)
    kept = rf"({QUOTED}|{written.DATE}|{written.DAY_NUMBER})"
    shape = re.sub(f"{kept}|{_FIGURE}", lambda found: found[1] or "#", meaning(rule), flags=re.I)
    return re.sub(r"\bare\b", "is", shape).replace("days in", "day in").replace("people", "person")


def _both(*offers: Offer) -> str:
    return listed(f"{quoted(offer.text)} ({offer.source})" for offer in offers)


def with_these_tasks(tried: Workspace, offers: Sequence[Offer]) -> list[Clash]:
    """The hard rules of different layers that the solver proves to leave no plan for `tried`."""
    try:
        request = request_of(tried)
        if not (request.tasks and tried.request.strip()) or request.open_ended:
            return []
        rules = [rule for rule in rules_of(tried) if rule.hard]
        problem = Problem.of(request, rules, tried.settings.no_defaults)
        asked = problem.request, problem.rules, problem.matches
        seconds = min(tried.settings.seconds, _MOST_SECONDS)
        if solve.build(*asked, count=1, seconds=seconds, any_plan=True).status != "impossible":
            return []
        outcome = solve.build(*asked, count=1, seconds=seconds)
    except InputError:
        # Making plans will say what is wrong with the request.
        return []
    blamed = {meaning(problem.rules[number]) for number in outcome.conflict}
    own = [
        one for one in offers if (rule := rule_of(one)) and one.ticked and meaning(rule) in blamed
    ]
    if len({offer.source for offer in own}) < 2:
        return []
    said = f"{_both(*own)} cannot all hold with these tasks and days."
    return [Clash(kind="cannot both hold", between=tuple(o.id for o in own), explanation=said)]
