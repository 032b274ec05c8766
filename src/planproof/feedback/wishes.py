"""The changes that people ask for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from planproof.feedback.forms import readings
from planproof.feedback.parts import plainly
from planproof.feedback.references import Reference, When, read_reference, read_when
from planproof.plan import Length, Money, written

WishKind: TypeAlias = Literal[
    "move", "avoid", "end", "shift", "open", "close", "resize", "swap", "drop", "add", "replace",
    "rename", "relocate", "assign", "join", "leave", "keep", "pin", "unpin", "cheaper", "fewer",
    "free",
]  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Wish:
    kind: WishKind
    what: Reference | None = None
    other: Reference | None = None
    when: When | None = None
    # Later or longer is 1, and earlier or shorter -1. With 0, `length` is the new length.
    # For "cheaper", 1 makes `money` the new total, and not the saving.
    sign: int = 0
    length: Length | None = None
    money: Money | None = None
    # A new title or place; who comes; who goes.
    words: str = ""
    name: str = ""
    old: str = ""


_ASIDE = re.compile(
    rf"\(?(?:\b(?:for|lasting|costing|at|of)\s+)?(?:\babout\s+)?"
    rf"(?:(?P<money>{written.MONEY})|(?<![\w:])(?P<length>{written.LENGTH})(?:[- ]long)?)[,)]*",
    re.IGNORECASE,
)
_MORE = re.compile(r"\b(?:more|extra|another)\b", re.IGNORECASE)
_RUNS_ON = re.compile(r"^[0-9:.]+$|, \w|\b(?:but|then|also)\b|\band(?: \S+){3}", re.IGNORECASE)
_AS_WELL = re.compile(r"\b(?:too|as well)\W*$", re.IGNORECASE)
_VAGUE = re.compile(r"(?:something|anything|somewhere|more|less|some more)\b", re.IGNORECASE)


def read_wish(text: str) -> Iterator[Wish]:
    plain = re.sub(r"'s(?= (?:\w+ ){0,2}too\b)", " is", plainly(text))
    for wish in (Wish(**fields) for fields in readings("wishes", plain)):
        if wish.what and plain.startswith(wish.what.said):
            wish = replace(wish, what=replace(wish.what, bare=True))
        if wish.kind == "shift" and wish.what and wish.when:
            wish = replace(wish, what=replace(wish.what, when=wish.when), when=None)
        if wish.kind == "assign" and not wish.old and _AS_WELL.search(text):
            wish = replace(wish, kind="join")
        if wish.kind == "resize" and not wish.sign and _MORE.search(plain):
            wish = replace(wish, sign=1)
        if wish.kind in ("add", "replace"):
            yield from () if _VAGUE.match(wish.words) else _new_step(wish)
        elif not wish.words or _is_a_name(wish.words):
            yield wish


def _is_a_name(words: str) -> bool:
    """Any words may name a new step or a place, so they must not run on into the next wish."""
    return bool(read_reference(words)) and not (read_when(words) or _RUNS_ON.search(words))


def _new_step(wish: Wish) -> Iterator[Wish]:
    """With the length, the price and the time taken out of the title."""
    for found in _ASIDE.finditer(wish.words):
        if found["money"]:
            wish = replace(wish, money=written.parse_money(found["money"]))
        else:
            wish = replace(wish, length=written.parse_length(found["length"]))
    words = _ASIDE.sub(" ", wish.words).strip(" ,").split()
    while words and words[0].lower() in ("a", "an", "some", "another", "the", "extra", "of", "for"):
        del words[0]
    for cut in range(1, len(words) + 1):
        when = read_when(re.sub(r"(?i)^(?:to|in) ", "", " ".join(words[cut:])))
        title = " ".join(words[:cut])
        if (when or cut == len(words)) and _is_a_name(title.strip(",")):
            title = re.sub(r"(?i) some ?(?:where|time)$", "", title.strip(" ,"))
            yield replace(wish, words=title[:1].upper() + title[1:], when=when or wish.when)
            return
