"""Reading a title or a phrase: what is done, to what, and what is only mentioned."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from planproof.match.terms import Term, lexicon_name, term
from planproof.match.words import forms, listed, plain, replaced

_FIGURES = re.compile(
    r"\b\d{1,2}(?::\d\d\s*(?:[ap]m\b)?|(?:\.\d\d)?\s*[ap]m\b)|[$€£]\s*[\d,.]+"
    r"|\b\d+(?:\.\d+)?[ -]?(?:min(?:ute)?s?|h(?:ou)?rs?)\b",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"\d+(?:[.:]\d+)+|[^\W_]+(?:'[^\W_]+)*|\s-+\s|->|[,;&+/:()\[\]|–—→@]")
_ORDINAL = re.compile(r"0*(\d+)(?:st|nd|rd|th)?")
_SIGNS = {"&": "and", "+": "and", ",": "and", "/": "or", ";": "then", "->": "to", "→": "to"}
_DETAIL = ":"
_JOINS = ("and", "or", "then", _DETAIL)
_LONGEST_NAME = 4


class Token(NamedTuple):
    text: str
    capital: bool = False
    # An article or a possessive came before it, so the word before that is a verb.
    is_object: bool = False


@dataclass(frozen=True, slots=True)
class Clause:
    core: tuple[Term, ...]
    # The terms of the core that say what happens: "wash" in "wash the car".
    acts: tuple[Term, ...]
    # What follows a preposition, with that preposition. A detail in brackets has ":".
    asides: tuple[tuple[str, Term], ...]


@dataclass(frozen=True, slots=True)
class Title:
    clauses: tuple[Clause, ...]
    # Every term but those that only tell the time, as "lunch" does in "walk after lunch".
    terms: tuple[Term, ...]
    # Identifiers by the stem of what they number: {"round": ["2"]}.
    codes: dict[str, list[str]]
    # The same for two texts that differ only in case, punctuation and articles.
    spelling: str


@dataclass
class _Draft:
    joined_by: str = ""
    core: list[tuple[Term, Token]] = field(default_factory=list)
    asides: list[tuple[str, Term]] = field(default_factory=list)
    preposition: str = ""


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    is_object = False
    pieces = _TOKEN.findall(_FIGURES.sub(" ", plain(text)).replace("w/", "with "))
    for at, piece in enumerate(pieces):
        word = piece.casefold().removesuffix("'s").replace("'", "")
        if not word[0].isalnum():
            found.append(Token(_SIGNS.get(word, "at" if word == "@" else _DETAIL)))
        elif word in listed("articles") and not _is_letter(pieces, at):
            is_object = True
        else:
            number = _ORDINAL.fullmatch(word)
            word = replaced("short").get(word, number[1] if number else word)
            found.append(Token(word, piece[0].isupper(), is_object))
            is_object = False
    return found


def _is_letter(pieces: list[str], at: int) -> bool:
    """Whether "a" is a label, as in "phase A"."""
    if pieces[at] not in "aA":
        return False
    last = at + 1 == len(pieces) or not pieces[at + 1][0].isalnum()
    return last or (at > 0 and pieces[at] == "A" and pieces[at - 1][0].isalnum())


def _expressions(words: list[Token]) -> list[Token]:
    """With the words of each fixed expression joined, the longest first."""
    found, at = [], 0
    while at < len(words):
        size = 1
        for tried in range(min(_LONGEST_NAME, len(words) - at), 1, -1):
            if lexicon_name(" ".join(word.text for word in words[at : at + tried])):
                size = tried
                break
        text = " ".join(word.text for word in words[at : at + size])
        found.append(words[at] if size == 1 else words[at]._replace(text=text))
        at += size
    # "Pick the kids up" is "pick up the kids".
    if len(found) > 2 and found[-1].text in listed("particles"):
        verb = f"{found[0].text} {found[-1].text}"
        if lexicon_name(verb):
            return [found[0]._replace(text=verb), *found[1:-1]]
    return found


def _numbered(words: list[Token]) -> list[Token]:
    """With numbers as digits after what they number: "second coat" is "coat 2"."""
    numbers = replaced("numbers")
    found = [
        word._replace(text=numbers[word.text]) if word.text in numbers else word for word in words
    ]
    for at, (word, following) in enumerate(pairwise(words)):
        if word.text in listed("ordinals") and following.text not in _JOINS:
            found[at : at + 2] = (
                following._replace(is_object=word.is_object),
                Token(numbers[word.text]),
            )
    return found


@lru_cache(maxsize=1 << 15)
def read_title(text: str, *, expressions: bool = True) -> Title:
    words = tokens(text)
    spelling = " ".join(word.text for word in words if word.text != _DETAIL)
    drafts, codes = _split(_numbered(_expressions(words) if expressions else words))
    clauses = _clauses(drafts)
    terms = [t for clause in clauses for t in (*clause.core, *(t for _, t in clause.asides))]
    return Title(clauses, tuple(dict.fromkeys(terms)), codes, spelling or text.strip())


def _split(words: list[Token]) -> tuple[list[_Draft], dict[str, list[str]]]:
    drafts = [_Draft()]
    codes: dict[str, list[str]] = {}
    negated, label, skip = False, "", False
    for at, word in enumerate(words):
        text, draft = word.text, drafts[-1]
        following = words[at + 1].text if at + 1 < len(words) else ""
        if skip:
            skip = False
        elif text in _JOINS:
            negated = negated and text == "or"
            starts_anew = text in ("then", _DETAIL) or (following and term(following).is_verb)
            if starts_anew or not draft.preposition:
                drafts.append(_Draft(text))
        elif text in listed("negations") or (text == "free" and following in ("of", "from")):
            negated, skip = True, text == "free"
        elif text in ("pre", "post") and following and term(following).is_doing:
            skip = True
        elif text in listed("timing") and not draft.core and len(words) - at > 2:
            # "After-lunch walk".
            skip = True
        elif text in listed("prepositions") or text in listed("timing"):
            if draft.core or text in listed("timing") or draft.joined_by == _DETAIL:
                draft.preposition = text
        elif not _is_light(text, following):
            free_of = following == "free" and not _is_free_time(words, at + 1)
            one = term(text, negated or free_of)
            skip, negated = free_of, negated and following not in ("", "and") and text != "non"
            negated = negated and (following == "or" or one.kind in (None, "quality"))
            if one.is_code:
                codes.setdefault(label, []).append(one.text)
            else:
                label = one.stems[-1]
            if not draft.preposition:
                draft.core.append((one, word))
            elif draft.preposition not in listed("timing"):
                draft.asides.append((draft.preposition, one))
    return [draft for draft in drafts if draft.core or draft.asides], codes


def _is_light(text: str, following: str) -> bool:
    if listed("light").isdisjoint(forms(text)) or text in listed("not light"):
        return False
    # "Job 3" needs its "job".
    return not (following and text in listed("numbered") and term(following).is_code)


def _is_free_time(words: list[Token], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].text in listed("times of day")


def _clauses(drafts: list[_Draft]) -> tuple[Clause, ...]:
    main: list[_Draft] = []
    details: list[tuple[str, Term]] = []
    for draft in drafts:
        settled = any(_says_enough(one) for other in main for one, _ in other.core)
        if not draft.core or (draft.joined_by == _DETAIL and settled) or (details and settled):
            details += [(_DETAIL, one) for one, _ in draft.core] + draft.asides
        else:
            main.append(_promoted(draft))
    for before, after in pairwise(main):
        if after.joined_by == _DETAIL:
            details += [(_DETAIL, one) for one, _ in (*before.core, *after.core)]
        elif after.joined_by != "then":
            _share(before, after)
    if not main and details:
        return (Clause((), (), tuple(details)),)
    return tuple(
        Clause(tuple(one for one, _ in d.core), _acts(d.core), (*d.asides, *details)) for d in main
    )


def _says_enough(one: Term) -> bool:
    return one.kind == "doing" and not one.is_a("@format")


def _promoted(draft: _Draft) -> _Draft:
    """ "Trip to the zoo" is about the zoo, and "glass of wine" about the wine."""
    if not draft.asides:
        return draft
    first = draft.asides[0][0]
    is_frame = all(one.is_a("@format") or one.kind == "quality" for one, _ in draft.core)
    arranges = any(one.is_a("@arranging") for one, _ in draft.core)
    if (is_frame and first in ("to", "of", "at", "in", "on")) or (first == "of" and not arranges):
        inner = [(one, Token(one.text)) for word, one in draft.asides if word == first]
        rest = [(word, one) for word, one in draft.asides if word != first]
        happens = draft.core[-1][0].is_doing
        return _Draft(draft.joined_by, inner + draft.core if happens else draft.core + inner, rest)
    return draft


def _share(before: _Draft, after: _Draft) -> None:
    """ "Wash and dry the car" shares its object; "book flights and hotel" shares its verb."""
    if _has_verb(before.core) and not after.core[0][0].is_verb:
        if before.core[0][0].is_a("@arranging") or not after.core[-1][0].is_doing:
            after.core.insert(0, before.core[0])
    elif len(before.core) == 1 and before.core[0][0].is_verb and _has_verb(after.core):
        before.core += after.core[1:]


def _has_verb(core: list[tuple[Term, Token]]) -> bool:
    if len(core) < 2:
        return False
    return core[0][0].is_verb or (core[1][1].is_object and core[0][0].kind in (None, "doing"))


def _acts(core: list[tuple[Term, Token]]) -> tuple[Term, ...]:
    words = [(one, word) for one, word in core if not one.is_code and not one.negated] or core
    while len(words) > 1 and _is_trailing(*words[-1]):
        words = words[:-1]
    while len(words) > 2 and words[0][0].kind == "quality":
        words = words[1:]
    first, last = words[0][0], words[-1][0]
    if _has_verb(words):
        return (first,) if words[1][1].is_object else _verb_or_noun(first, last)
    acts = [last]
    for one, _ in reversed(words[:-1]):
        if not acts[-1].is_a("@format"):
            break
        acts.append(one)
    return tuple(acts)


def _verb_or_noun(first: Term, last: Term) -> tuple[Term, ...]:
    """ "Cook dinner" is no dinner, but a "design review" is a review."""
    is_gerund = first.text.endswith("ing")
    if first.is_a("@arranging") and not (is_gerund and last.is_a("meeting", "@format")):
        return (first,)
    if last.is_a("@occasion") or (last.is_a("@arranging") and (last.is_doing or is_gerund)):
        return (last,)
    if last.is_doing and (last.is_verb or last.is_a("@format") or first.kind != "doing"):
        return (first, last)
    return (first,)


def _is_trailing(one: Term, word: Token) -> bool:
    """A name or a quality at the end does not change what happens: "dentist Ada", "gym early"."""
    return one.kind in ("quality", "person") or (one.concept is None and word.capital)
