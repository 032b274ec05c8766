"""What the turns of phrase about links have in common."""

from __future__ import annotations

from collections.abc import Callable

from planproof.translate.tokens import (
    Found,
    Tokens,
    words,
)

EARLIER = "before|beforehand|BEFORE|PRECEDED"
LATER = "after|afterwards|ONCE|FOLLOWED|follow|follows"
SIDES = f"{EARLIER}|{LATER}"
NOUN = "WORD|@determiners|'s|of"
Turns = tuple[tuple[str, Callable[[Found], Tokens | None]], ...]


def plainly(plain: str) -> Callable[[Found], Tokens]:
    """A word that names an element stands for its tokens."""

    def filled(found: Found) -> Tokens:
        named = {name: found[name] for name in found.keys() - {"before", "all", "after"}}
        return tuple(token for word in plain.split() for token in named.get(word, words(word)))

    return filled
