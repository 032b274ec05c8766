"""Which of the plan's people, places, resources, columns and values a name in a rule means."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from planproof.match.people import initials, match_people, same_person
from planproof.match.terms import Relation, Term, best, relation, term
from planproof.match.titles import read_title
from planproof.match.tokens import is_same, words_of
from planproof.match.words import listed, one_apart, singular, stem
from planproof.plan import Plan
from planproof.rules.core import NameKind
from planproof.rules.matches import Match

_BRACKETS = re.compile(r"\([^()]*\)")


def match_names(plan: Plan, kind: NameKind, said: str, own: list[str]) -> dict[str, Match]:
    if kind == "person":
        return {name: Match(found) for name, found in match_people(plan, said, own).items()}
    exact = {name for name in own if is_same(said, name)}
    answers = {name: name in exact or _compare(kind, said, name) for name in own}
    if kind == "column" and listed("plain head counts").issuperset(map(singular, words_of(said))):
        # A column of patients' names is not a number of people.
        counted = {name for step in plan.steps for name in (*step.numbers, *step.uses)}
        answers |= {name: False for name in own if name not in counted and answers[name] is None}
    if exact and kind != "value":
        for name in answers.keys() - exact:
            answers[name] = _beside_exact(said, name, answers[name])
    return {name: Match(found) for name, found in answers.items()}


def _compare(kind: NameKind, said: str, name: str) -> bool | None:
    if not _terms(said) or not _terms(name) or " ".join(words_of(name)) in listed("undecided"):
        return False if kind == "value" and not name.strip(" -–—") else None
    return _COMPARE[kind](said, name)


def _beside_exact(said: str, name: str, found: bool | None) -> bool | None:
    """The plan uses the very name, so it means something else by its other names."""
    words, own = set(words_of(said)), set(words_of(_BRACKETS.sub(" ", name)))
    if words < own:
        return found and None
    one, other = _terms(said), _terms(name)
    if found and one and not one[-1].is_category and one[-1].kind != "quality":
        # "Lab 12" is not "Room 12" where there are both, though "Foyer" may be "Lobby".
        return min(_relations(one, other)) == Relation.SAME
    if found is not None or own <= words or own <= listed("undecided"):
        return found
    if not one or one_apart(said.casefold(), name.casefold()) or _is_abbreviation(said, name):
        return None
    if one[-1].kind == "region" and not one[-1].is_category:
        return None if any(t.kind for t in other) else False
    is_wide = one[-1].is_category or one[-1].kind == "quality"
    return None if is_wide or _has_room(one[-1], other) else False


def _is_abbreviation(said: str, name: str) -> bool:
    spelt = words_of(said), words_of(name)
    return any("".join(short) == initials(long) for short, long in (spelt, spelt[::-1]))


def _terms(text: str) -> tuple[Term, ...]:
    return read_title(text).terms or tuple(term(word) for word in words_of(text))


def _codes_clash(said: Sequence[Term], own: Sequence[Term]) -> bool:
    one, other = ({t.text for t in terms if t.is_code} for terms in (said, own))
    return not (one <= other or other <= one)


def _relations(said: Sequence[Term], own: Sequence[Term]) -> list[Relation]:
    words = [word for one in own for word in one.words]
    return [best(one, (*own, *words)) for one in said]


def _thing(said: str, name: str) -> bool | None:
    """Yes if the name has all that was said; no if each has something that the other lacks."""
    one, other = _terms(said), _terms(name)
    if _codes_clash(one, other):
        return False
    forth, back = _relations(one, other), _relations(other, one)
    if min(forth) >= Relation.MEMBER:
        return True
    if Relation.OPPOSITE in forth:
        return False
    is_slip = len(said) > 6 and one_apart(said.casefold(), name.casefold())
    if (
        is_slip
        or _is_abbreviation(said, name)
        or min(forth) == Relation.MAYBE
        or min(back) >= Relation.MEMBER
    ):
        return None
    # The lexicon does not know every member of a category.
    is_open = any(t.is_category and r < Relation.MEMBER for t, r in zip(one, forth, strict=True))
    return None if is_open and other[-1].kind is None else False


def _place(said: str, name: str) -> bool | None:
    one, other = _terms(said), _terms(name)
    if all(t.kind == "quality" for t in one):
        # A garden room is a room.
        stated = [t for t in other if t.kind == "quality" and relation(one[-1], t)]
        found = _relations(one, stated or read_title(name).acts)
        return True if min(found) >= Relation.MEMBER else Relation.OPPOSITE not in found and None
    numbers = [[t for t in side if t.concept != "room"] for side in (one, other)]
    if numbers[0] == numbers[1] != []:
        return True
    answer = _thing(said, name)
    if answer:
        # The hotel pool is at the hotel, but Station Road is not at the station.
        is_near = listed("nearby") & (set(words_of(name)) - set(words_of(said)))
        return None if is_near else True
    may_hold = _may_hold(one[-1], other) or _may_hold(other[-1], one)
    return None if may_hold and not _codes_clash(one, other) else answer


def _may_hold(whole: Term, part: Sequence[Term]) -> bool:
    if whole.kind == "region":
        return all(one.kind != "region" for one in part)
    if whole.is_a("@grounds"):
        return not any(one.is_a("@grounds") for one in _heads(part))
    return _has_room(whole, part)


def _has_room(whole: Term, part: Sequence[Term]) -> bool:
    return whole.is_a("@building") and any(one.is_a("@part") for one in _heads(part))


def _heads(terms: Sequence[Term]) -> list[Term]:
    return [one for one in terms if not one.is_code][-1:]


def _resource(said: str, name: str) -> bool | None:
    """A crane operator is not a crane, nor an oven glove an oven."""
    answer = _thing(said, name)
    heads = _heads(_terms(_BRACKETS.sub(" ", name)))
    if answer and heads and max(_relations(_terms(said), heads)) < Relation.MEMBER:
        return None
    return answer


def _column(said: str, name: str) -> bool | None:
    one, other = (
        [singular(w) for w in words_of(text) if w not in listed("column filler")]
        for text in (said, name)
    )
    if not one or not other:
        return None
    # "Approved by" and "Approver".
    if [stem(w.removesuffix("r")) for w in one] == [stem(w.removesuffix("r")) for w in other]:
        return True
    counts = listed("head counts")
    if counts.issuperset((*one, *other)):
        is_general = not listed("plain head counts").isdisjoint((*one, *other))
        return is_general or _thing(said, name) or None
    if one == ["people"]:
        is_open = other[-1] in counts or other[-1] in listed("perhaps head counts")
        return None if is_open and "per" not in other else False
    units = [t for t in _terms(name) if t.is_a("@unit")]
    if len(one) == 1 and best(term(one[0]), units) >= Relation.MEMBER:
        return True
    return _resource(" ".join(one), " ".join(w for w in other if term(w) not in units) or name)


def _value(said: str, text: str) -> bool | None:
    one, other = " ".join(words_of(said)), " ".join(words_of(text))
    truths = [next((t for t in ("yes", "no") if w in listed(t)), None) for w in (one, other)]
    if all(truths):
        return truths[0] == truths[1]
    if "?" in text:
        return None
    answer = _thing(said, text)
    if answer and listed("hedges") & (set(other.split()) - set(one.split())):
        return None
    are_names = not any(t.kind or t.negated for t in (*_terms(said), *_terms(text)))
    if answer is False and are_names:
        return same_person(said, text)
    # "Yes" under a heading may stand for the heading.
    return None if answer is False and truths[1] == "yes" else answer


_COMPARE: dict[NameKind, Callable[[str, str], bool | None]] = {
    "place": _place,
    "resource": _resource,
    "column": _column,
    "value": _value,
}
