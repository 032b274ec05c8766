"""Which of the plan's people a name, a role or a group word means."""

from __future__ import annotations

import re
from collections.abc import Container

from planproof.match.terms import Relation, Term, best, term
from planproof.match.titles import read_title
from planproof.match.tokens import is_same, words_of
from planproof.match.words import listed, one_apart, replaced, singular
from planproof.plan import Plan

_BRACKETS = re.compile(r"\(([^()]*)\)")


def match_people(plan: Plan, said: str, own: list[str]) -> dict[str, bool | None]:
    answers = {name: is_same(said, name) or same_person(said, name) for name in own}
    found = [name for name in own if answers[name]]
    groups = plan.facts.groups
    meant = [name for name in found if groups.get(name)]
    if meant:
        members = {member for group in meant for member in groups[group]}
        grouped = {name for group, names in groups.items() for name in (group, *names)}
        for name in own:
            if name in members or (name in grouped and answers[name] is None):
                answers[name] = name in members
        return answers
    if _is_role(said) and (_is_several(said) or not any(_is_only(said, name) for name in found)):
        return answers
    # "Sam" cannot be both Sam Lee and Sam Roy.
    if any(same_person(one, other) is False for one in found[:9] for other in found):
        answers |= {name: is_same(said, name) or None for name in found}
    for name in own if found else ():
        if answers[name] is None and name not in found and not _may_be_too(said, name, groups):
            answers[name] = False
    return answers


def _may_be_too(said: str, name: str, groups: Container[str]) -> bool:
    """Once someone answers to the name, only a crowd or a slip of the pen may be them as well."""
    if name in groups:
        return False
    if _is_several(name) or _is_one_of(name, "undecided"):
        return True
    one, other = "".join(_name_words(said)), "".join(_name_words(name))
    is_slip = one_apart(one, other) and (len(one) > 5 or sorted(one) == sorted(other))
    return is_slip or (len(_name_words(name)) > 1 and not _is_role(name) and not _is_role(said))


def same_person(said: str, name: str) -> bool | None:
    one, other = _name_words(said), _name_words(name)
    if not one or not other or _is_one_of(name, "undecided"):
        return None
    for kind in ("oneself", "everyone"):
        if _is_one_of(said, kind) or _is_one_of(name, kind):
            return (_is_one_of(said, kind) and _is_one_of(name, kind)) or None
    if _is_role(said):
        return _has_role(said, name)
    if _is_role(name):
        return any(_name_words(part) == one for part in _BRACKETS.findall(name)) or None
    titles = [listed("gendered").intersection(words_of(text)) for text in (said, name)]
    if all(titles) and ("mr" in titles[0]) != ("mr" in titles[1]):
        return False
    short, long = sorted((one, other), key=len)
    if set(short) <= set(long):
        return True
    if all(any(_might_be(word, full) for full in long) for word in short):
        return None
    return None if set(one) <= set(words_of(name)) or initials(long) == "".join(short) else False


def initials(words: list[str]) -> str:
    return "".join(word[0] for word in words) if len(words) > 1 else ""


def _name_words(name: str) -> list[str]:
    words = [word for word in words_of(_BRACKETS.sub(" ", name)) if word != "and"]
    return [word for word in words if word not in listed("honorifics")] or words


def _is_one_of(name: str, words: str) -> bool:
    return bool(words_of(name)) and listed(words).issuperset(words_of(name))


def _terms(name: str) -> list[Term]:
    return [one for one in read_title(_BRACKETS.sub(" ", name)).terms if not one.is_code]


def _is_role(name: str) -> bool:
    """As "night nurse" and "the kids" are, and "Sam Driver" is not."""
    terms = _terms(name)
    if not terms or not terms[-1].is_a("@role"):
        return _is_one_of(name, "everyone")
    return not name.istitle() or _is_several(name) or all(one.concept for one in terms)


def _is_several(name: str) -> bool:
    return _is_one_of(name, "everyone") or any(
        one.concept in listed("crowds") or (one.is_a("@role") and singular(one.text) != one.text)
        for one in _terms(name)[-1:]
    )


def _is_only(said: str, name: str) -> bool:
    """Whether the plan uses the role as somebody's whole name, as it may "Mum"."""
    return [one.concept for one in _terms(said)] == [one.concept for one in _terms(name)]


def _has_role(said: str, name: str) -> bool | None:
    wanted = read_title(said).terms
    stated = [*_BRACKETS.findall(name), *([name] if _is_role(name) else [])]
    own = [one for text in stated for one in read_title(text).terms]
    codes = [{one.text for one in side if one.is_code} for side in (wanted, own)]
    if all(codes) and codes[0].isdisjoint(codes[1]):
        return False
    titles = [term(word) for word in words_of(name)[:1] if word in listed("honorifics")]
    found = [best(one, (*own, *titles)) for one in wanted]
    if min(found) >= Relation.MEMBER or set(words_of(said)) <= set(words_of(name)):
        return True
    if Relation.OPPOSITE in found:
        return False
    # Anyone at all may be a guest, or one of the team.
    is_open = any(one.concept in listed("open groups") for one in (*wanted, *own))
    is_other = any(one.is_a("@role") for one in own) and found[-1] == Relation.NONE
    return False if is_other and not is_open else None


def _might_be(word: str, full: str) -> bool:
    if any(character.isdigit() for character in word + full):
        return word == full
    short, long = sorted((word, full), key=len)
    nicknames = replaced("nicknames")
    if nicknames.get(word, word) == nicknames.get(full, full) or long.startswith(short):
        return True
    return len(long) >= 4 and one_apart(word, full)
