"""Splitting a title's words at conjunctions and prepositions, minding what is denied."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from planproof.match.terms import Term, lexicon_name, term
from planproof.match.tokens import DETAIL, FREE_OF, JOINS, Token
from planproof.match.words import forms, listed, replaced

Core: TypeAlias = list[tuple[Term, Token]]


@dataclass
class Part:
    joined_by: str = ""
    core: Core = field(default_factory=list)
    asides: list[tuple[str, Term]] = field(default_factory=list)
    preposition: str = ""


def split(words: list[Token]) -> tuple[list[Part], dict[str, list[str]]]:
    """The parts, and the identifiers by the stem of what they number."""
    words, denied = _without_denials(_without_receiver(_without_subject(words)))
    timing = replaced("timing")
    parts = [Part()]
    codes: dict[str, list[str]] = {}
    label = prefix = ""
    for at, word in enumerate(words):
        text, part = word.text, parts[-1]
        following = words[at + 1].text if at + 1 < len(words) else ""
        if text in JOINS:
            starts_anew = text in ("then", DETAIL) or (following and term(following).is_verb)
            if starts_anew or not part.preposition:
                parts.append(Part(text))
            elif part.preposition in timing:
                # "Before lunch and tennis" may or may not include the tennis.
                part.preposition = "and"
        elif following and _is_prefix(text, following, is_first=not part.core):
            prefix = timing.get(text) or replaced("timing prefixes")[text]
        elif text in listed("prepositions") or text in timing:
            if part.core or part.joined_by == DETAIL:
                part.preposition = text
        elif not _is_light(text, following):
            one = term(text, at in denied)
            when, prefix = prefix or timing.get(part.preposition, ""), ""
            if when:
                # An identifier, so that "after lunch" matches itself but never lunch.
                moment = term(f"{when}:{'-'.join(one.stems)}")
                codes.setdefault(f":{one.stems[-1]}", []).append(moment.text)
                part.asides.append((when, moment))
                continue
            if one.is_code:
                codes.setdefault(label, []).append(one.text)
            else:
                label = one.stems[-1]
            if part.preposition:
                part.asides.append((part.preposition, one))
            else:
                part.core.append((one, word))
    return [part for part in parts if part.core or part.asides], codes


def _is_prefix(text: str, following: str, *, is_first: bool) -> bool:
    """As in "after-lunch walk" and "pre-flight check", but not "post letters"."""
    if text in replaced("timing prefixes"):
        return text != "post" or term(following).is_doing
    return is_first and text in replaced("timing")


def _without_denials(words: list[Token]) -> tuple[list[Token], set[int]]:
    """The words less "no", "-free" and the like, and the positions of those that they deny."""
    kept: list[Token] = []
    denied: set[int] = set()
    texts = [word.text for word in words]
    for at, word in enumerate(words):
        rest = texts[at + 1 :]
        if word.text in ("free", FREE_OF) and rest[:1] in (["of"], ["from"]):
            denied.update(len(kept) + 1 + step for step in _listing(rest[1:]))
        elif word.text == FREE_OF and kept:
            before = [other.text for other in reversed(kept)]
            denied.update(len(kept) - 1 - step for step in _listing(before))
        elif rest and (word.text in listed("denials") or _is_skipping(word.text, rest[0])):
            lead = int(rest[0] == "to")
            denied.update(len(kept) + lead + step for step in _listing(rest[lead:]))
        else:
            kept.append(word)
    return kept, denied


def _listing(texts: list[str]) -> list[int]:
    """How far one denial reaches: its own word, and a list such as "nuts, added sugar or eggs"."""
    reached = [0]
    for at, text in enumerate(texts[1:], 1):
        is_content = term(text).is_a("@content")
        is_listed = texts[at - 1] in ("and", "or", "/") or term(texts[at - 1]).kind in (
            None,
            "quality",
        )
        if is_content and is_listed:
            reached.append(at)
        elif text not in ("and", "or", "/"):
            break
    return reached


def _is_skipping(text: str, following: str) -> bool:
    return text in ("skip", "skipping") and term(following).is_a("@distinct")


def _without_subject(words: list[Token]) -> list[Token]:
    """ "Ada bakes the bread" is "bake the bread by Ada"."""
    if len(words) < 2 or not words[0].capital or term(words[0].text).kind not in (None, "person"):
        return words
    verb = words[1].text.partition(" ")[0]
    is_verb = term(words[1].text).is_verb or not listed("light").isdisjoint(forms(verb))
    goes_on = " " in words[1].text or (len(words) > 2 and words[2].text not in JOINS)
    if is_verb and verb.endswith("s") and goes_on and not term(words[0].text).is_verb:
        return [*words[1:], Token("by"), words[0]]
    return words


def _without_receiver(words: list[Token]) -> list[Token]:
    """ "Give Ada her pills" is "give her pills for Ada"."""
    if len(words) > 2 and words[2].is_object and words[0].text in listed("giving"):
        return [words[0], *words[2:], Token("for"), words[1]]
    return words


def _is_light(text: str, following: str) -> bool:
    if listed("light").isdisjoint(forms(text)) or text in listed("not light"):
        return False
    if lexicon_name(text):
        # "Eat lunch" is lunch, but "eat" alone says something.
        return following not in ("", *JOINS) and following not in listed("prepositions")
    # "Job 3" needs its "job".
    return not (following and text in listed("numbered") and term(following).is_code)
