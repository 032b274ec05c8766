"""Which of the plan's people, places, resources, columns and values a name in a rule means."""

from __future__ import annotations

import re
from collections.abc import Callable

from planproof.match.terms import Relation, Term, relation, term
from planproof.match.titles import read_title, tokens
from planproof.match.words import listed, one_apart, plain, replaced, singular, stem
from planproof.plan import Plan
from planproof.rules.core import NameKind
from planproof.rules.matches import Match, names_in

_BRACKETS = re.compile(r"\(([^()]*)\)|,(.*)|\s[-–—]\s(.*)")
_Answers = dict[str, bool | None]


def match_names(plan: Plan, kind: NameKind, said: str) -> dict[str, Match]:
    own = names_in(plan, kind)
    if kind == "person":
        answers = _people(plan, said, own)
    else:
        compare = _COMPARE[kind]
        answers = {name: _is_same(said, name) or compare(said, name) for name in own}
    # Next to "Hall" itself, "Hall annexe" is somewhere else.
    if kind != "value" and any(_is_same(said, name) for name in own):
        for name, answer in answers.items():
            if answer is not False and not _is_same(said, name) and _is_longer(kind, said, name):
                answers[name] = None if kind == "place" or answer else False
    return {name: Match(answer) for name, answer in answers.items()}


def _words(text: str) -> list[str]:
    return [token.text for token in tokens(text) if token.text != ":"]


def _is_same(said: str, name: str) -> bool:
    one, other = "".join(_words(said)), "".join(_words(name))
    return one == other if one and other else said.strip().casefold() == name.strip().casefold()


def _is_longer(kind: NameKind, said: str, name: str) -> bool:
    if kind == "person":
        return False
    return set(_words(said)) < set(_words(_BRACKETS.sub(" ", name)))


# People


def _people(plan: Plan, said: str, own: list[str]) -> _Answers:
    groups = plan.facts.groups
    answers = {name: _is_same(said, name) or _person(said, name) for name in own}
    if _is_role(said):
        meant = [group for group in groups if answers.get(group)]
        members = {member for group in meant for member in groups[group]}
        grouped = {name for group, names in groups.items() for name in (group, *names)}
        for name in own:
            if name in members:
                answers[name] = True
            elif meant and name in grouped and answers[name] is None:
                answers[name] = False
        return answers
    found = [name for name in own if answers[name]]
    if set(_words(said)) <= listed("oneself"):
        return {name: bool(answers[name]) if found else answers[name] for name in own}
    # "Sam" cannot be both Sam Lee and Sam Roy.
    if any(_person(one, other) is False for one in found for other in found):
        answers |= {name: _is_same(said, name) or None for name in found}
    exact = any(_is_same(said, name) for name in own)
    for name in own:
        is_crowd = set(_words(name)) <= listed("everyone")
        if answers[name] is None and found and not is_crowd:
            # Someone else answers to the name, so a role or "me" is not them.
            is_other = _is_role(name) and not _is_plural(name)
            if name in groups or is_other or set(_words(name)) <= listed("oneself"):
                answers[name] = False
            elif exact and len(_name_words(name)) == len(_name_words(said)) == 1:
                answers[name] = None if one_apart(name.casefold(), said.casefold()) else False
    return answers


def _name_words(name: str) -> list[str]:
    words = _words(_BRACKETS.sub(" ", name) if "(" in name else name)
    words = [word for word in words if word != "and"]
    return [word for word in words if word not in listed("honorifics")] or words


def _is_role(name: str) -> bool:
    terms = read_title(_BRACKETS.sub(" ", name)).terms
    return bool(terms) and (terms[-1].is_a("@role") or set(_words(name)) <= listed("everyone"))


def _is_plural(name: str) -> bool:
    terms = read_title(name).terms
    return any(one.is_a("@group") or singular(one.text) != one.text for one in terms)


def _person(said: str, name: str) -> bool | None:
    one, other = _name_words(said), _name_words(name)
    if not one or not other:
        return None
    selves = [set(words) <= listed("oneself") for words in (one, other)]
    crowds = [set(words) <= listed("everyone") for words in (one, other)]
    if all(selves) or all(crowds):
        return True
    if any(crowds):
        return None
    if any(selves):
        return None
    if _is_role(said):
        return _role(said, name)
    if _is_role(name):
        inside = [part for parts in _BRACKETS.findall(name) for part in parts if part]
        return True if any(_name_words(part) == one for part in inside) else None
    titles = [{w for w in _words(text) if w in listed("gendered")} for text in (said, name)]
    if all(titles) and ("mr" in titles[0]) != ("mr" in titles[1]):
        return False
    short, long = sorted((one, other), key=len)
    if set(short) <= set(long):
        return True
    if all(any(_might_be(word, full) for full in long) for word in short):
        return None
    return None if set(one) <= set(_words(name)) or _initials(long) == "".join(short) else False


def _role(said: str, name: str) -> bool | None:
    wanted = read_title(said).terms
    inside = [part for parts in _BRACKETS.findall(name) for part in parts if part]
    titles = [word for word in _words(name)[:1] if word in listed("honorifics")]
    stated = [*inside, *([name] if _is_role(name) else [])]
    own = [one for text in stated for one in read_title(text).terms]
    roles = [*own, *(term(word) for word in titles if word != "dr")]
    if _codes_clash(wanted, tuple(own)):
        return False
    found = [max((relation(one, t) for t in roles), default=Relation.NONE) for one in wanted]
    if min(found) >= Relation.MEMBER or set(_words(said)) <= set(_words(name)):
        return True
    if Relation.OPPOSITE in found:
        return False
    is_stated = any(one.is_a("@role") for one in own)
    return False if is_stated and found[-1] == Relation.NONE and not _is_wide(wanted, own) else None


def _is_wide(*sides: list[Term] | tuple[Term, ...]) -> bool:
    """Anyone at all may be a guest, or one of the team."""
    return any(one.concept in listed("open groups") for side in sides for one in side)


def _might_be(word: str, full: str) -> bool:
    if any(character.isdigit() for character in word + full):
        return word == full
    short, long = sorted((word, full), key=len)
    nicknames = replaced("nicknames")
    if nicknames.get(word, word) == nicknames.get(full, full) or long.startswith(short):
        return True
    return len(long) >= 4 and len(short) >= 3 and one_apart(word, full)


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words) if len(words) > 1 else ""


# Places, resources, columns and values


def _terms(text: str) -> tuple[Term, ...]:
    return read_title(text).terms or tuple(term(word) for word in _words(text))


def _codes_clash(said: tuple[Term, ...], own: tuple[Term, ...]) -> bool:
    one, other = ({t.text for t in terms if t.is_code} for terms in (said, own))
    return bool(one and other) and not (one <= other or other <= one)


def _relations(said: tuple[Term, ...], own: tuple[Term, ...]) -> list[Relation]:
    words = [
        *own,
        *(term(w) for t in own if not t.is_idiom and t.stems[1:] for w in t.text.split()),
    ]
    return [max((relation(one, t) for t in words), default=Relation.NONE) for one in said]


def _thing(said: str, name: str) -> bool | None:
    """Yes if the name has all that was said; no if each has something that the other lacks."""
    one, other = _terms(said), _terms(name)
    if not one or not other:
        return None
    if _codes_clash(one, other):
        return False
    forth, back = _relations(one, other), _relations(other, one)
    if min(forth) >= Relation.MEMBER:
        return True
    if Relation.OPPOSITE in forth:
        return False
    if "".join(_words(said)) == _initials(_words(name)) != "":
        return None
    if "".join(_words(name)) == _initials(_words(said)) != "":
        return None
    if min(forth) == Relation.MAYBE or min(back) >= Relation.MEMBER:
        return None
    # The lexicon does not know every member of a category.
    is_open = any(t.is_category and r < Relation.MEMBER for t, r in zip(one, forth, strict=True))
    return None if is_open and other[-1].kind is None else False


def _place(said: str, name: str) -> bool | None:
    one, other = _terms(said), _terms(name)
    if not one or not other:
        return None
    if all(t.kind == "quality" for t in one):
        # "Garden room" is a room.
        stated = [t for t in other if t.kind == "quality" and relation(one[-1], t)]
        heads = [act for clause in read_title(name).clauses for act in clause.acts]
        found = _relations(one, tuple(stated or heads))
        return True if min(found) >= Relation.MEMBER else Relation.OPPOSITE not in found and None
    codes = [t.text for t in one if t.is_code]
    if codes and codes == [t.text for t in other if t.is_code]:
        rest = [[t for t in side if not t.is_code and t.concept != "room"] for side in (one, other)]
        if not rest[0] and not rest[1]:
            return True
    answer = _thing(said, name)
    if answer:
        # "Hotel pool" is at the hotel, but "Station Road" is not at the station.
        is_near = any(word in listed("nearby") for word in _words(name) if word not in _words(said))
        return None if is_near else True
    if answer is False and not _codes_clash(one, other):
        is_area = any(t.is_a("@area") for t in one[-1:])
        if is_area and not any(t.is_a("@area") for t in other):
            return None
    return answer


def _column(said: str, name: str) -> bool | None:
    one, other = (
        [w for w in _words(text) if w not in listed("column filler")] for text in (said, name)
    )
    if one and [stem(word) for word in one] == [stem(word) for word in other]:
        return True
    if one == ["people"]:
        if not other:
            return None
        heads = [singular(word) in listed("head counts") for word in other]
        is_open = any(singular(word) in listed("perhaps head counts") for word in other)
        return all(heads) or (None if heads[-1] or is_open else False)
    if one and other and all(singular(w) in listed("head counts") for w in (*one, *other)):
        is_general = any(singular(w) in listed("plain head counts") for w in (*one, *other))
        return is_general or _thing(" ".join(one), " ".join(other)) or None
    return _resource(" ".join(one) or said, " ".join(other) or name)


def _resource(said: str, name: str) -> bool | None:
    """A "crane operator" is not a crane, nor an "oven glove" an oven."""
    answer = _thing(said, name)
    heads = [one for one in _terms(_BRACKETS.sub(" ", name)) if not one.is_code][-1:]
    if answer and heads and max(_relations(_terms(said), tuple(heads))) < Relation.MEMBER:
        return None
    return answer


def _value(said: str, text: str) -> bool | None:
    one, other = " ".join(_words(said)), " ".join(_words(text))
    for truth in ("yes", "no"):
        if one in listed(truth) and other in listed(truth):
            return True
    if other in listed("undecided") or "?" in text:
        return None
    if (one in listed("yes") and other in listed("no")) or not plain(text).strip(" -–—"):
        return False
    answer = _thing(said, text)
    if answer and any(
        word in listed("hedges") for word in other.split() if word not in one.split()
    ):
        return None
    if answer is False and _name_words(said) and _person(said, text) is not False:
        return _person(said, text) if not _is_role(text) or _is_role(said) else None
    return answer


_COMPARE: dict[NameKind, Callable[[str, str], bool | None]] = {
    "place": _place,
    "resource": _resource,
    "column": _column,
    "value": _value,
}
