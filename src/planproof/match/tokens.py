"""Splitting text into words and fixed expressions."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from planproof.match.terms import lexicon_name, term
from planproof.match.words import listed, plain, replaced

_FIGURES = re.compile(
    r"\b\d{1,2}(?::\d\d\s*(?:[ap]m\b)?|(?:\.\d\d)?\s*[ap]m\b)|[$€£]\s*[\d,.]+"
    r"|\b\d+(?:\.\d+)?[ -]?(?:min(?:ute)?s?|h(?:ou)?rs?)\b",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"\d+(?:[.:]\d+)+|[^\W_]+(?:'[^\W_]+)*|\s-+\s|->|[,;&+/:()\[\]|–—→@]")
_HYPHEN_FREE = re.compile(r"(?<=\w)-free\b", re.IGNORECASE)
# Stands for the "free" of "screen-free" and "gluten free", which denies the word before it.
FREE_OF = "freeof"
_ORDINAL = re.compile(r"0*(\d+)(?:st|nd|rd|th)?")
_SIGNS = {"&": "and", "+": "and", ",": "and", "/": "/", ";": "then", "->": "to", "→": "to"}
# Stands for a colon, a dash or a bracket.
DETAIL = ":"
JOINS = ("and", "or", "/", "then", DETAIL)
_LONGEST_NAME = 4


class Token(NamedTuple):
    text: str
    capital: bool = False
    # An article or a possessive came before it, so the word before that is a verb.
    is_object: bool = False


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    is_object = False
    pieces = _TOKEN.findall(
        _FIGURES.sub(" ", _HYPHEN_FREE.sub(f" {FREE_OF}", plain(text))).replace("w/", "with ")
    )
    for at, piece in enumerate(pieces):
        word = piece.casefold().removesuffix("'s").replace("'", "")
        if not word[0].isalnum():
            found.append(Token(_SIGNS.get(word, "at" if word == "@" else DETAIL)))
        elif word in ("free", "allergy") and found and term(found[-1].text).is_a("@content"):
            found.append(Token(FREE_OF))
        elif word in listed("articles") and not _is_letter(pieces, at):
            is_object = True
        else:
            number = _ORDINAL.fullmatch(word)
            word = replaced("short").get(word, number[1] if number else word)
            found.append(Token(word, piece != piece.lower(), is_object))
            is_object = False
    return found


def figures(text: str) -> frozenset[str]:
    """The clock times, lengths and prices, which `tokens` leaves out."""
    return frozenset(re.sub(r"[\s-]", "", found).casefold() for found in _FIGURES.findall(text))


def _is_letter(pieces: list[str], at: int) -> bool:
    """Whether "a" is a label, as in "phase A"."""
    if pieces[at] not in "aA":
        return False
    last = at + 1 == len(pieces) or not pieces[at + 1][0].isalnum()
    return last or (at > 0 and pieces[at] == "A" and pieces[at - 1][0].isalnum())


def with_expressions(words: list[Token]) -> list[Token]:
    """With the words of each fixed expression joined, the longest first."""
    found, at = [], 0
    while at < len(words):
        size = 1
        for tried in range(min(_LONGEST_NAME, len(words) - at), 1, -1):
            # "After the party" is no "after party".
            is_split = words[at + 1].is_object and words[at].text in replaced("timing")
            # Nor is "signing in Leeds" a signing in.
            is_split |= tried == 2 and _is_where(words[at + 1 : at + 3])
            name = lexicon_name(" ".join(word.text for word in words[at : at + tried]))
            # Nor is "set the back" a setback.
            if name and not is_split and (" " in name or not words[at + 1].is_object):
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


def _is_where(words: list[Token]) -> bool:
    return words[0].text == "in" and term(words[-1].text).kind == "region"


def with_numbers(words: list[Token]) -> list[Token]:
    """With numbers as digits after what they number: "second coat" is "coat 2"."""
    numbers = replaced("numbers")
    found = [
        word._replace(text=numbers[word.text]) if word.text in numbers else word for word in words
    ]
    for at, (word, following) in enumerate(pairwise(words)):
        if word.text in listed("ordinals") and following.text not in JOINS:
            found[at : at + 2] = (
                following._replace(is_object=word.is_object),
                Token(numbers[word.text]),
            )
    return found


@lru_cache(maxsize=1 << 15)
def words_of(text: str) -> list[str]:
    return [token.text for token in tokens(text) if token.text != DETAIL]


def is_same(one: str, other: str) -> bool:
    """Whether two names differ only in case, spacing, punctuation and articles."""
    spelt = ["".join(words_of(text)) or text.strip().casefold() for text in (one, other)]
    return spelt[0] == spelt[1]
