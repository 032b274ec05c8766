"""The names that users give to things. Capitals and spacing do not tell two apart."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container
from itertools import chain, count

from planproof.plan import InputError

_LONGEST = 100


def one_line(text: str) -> str:
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join("".join(kept).split())


def fold(name: str) -> str:
    return unicodedata.normalize("NFKC", one_line(name)).casefold()


def checked(name: str, what: str, example: str = "spring-trip") -> str:
    """As it is kept."""
    name = one_line(name)
    if not 0 < len(name) <= _LONGEST or name.startswith("-"):
        advice = f"Use 1 to {_LONGEST} characters and no dash first, such as {example}."
        raise InputError(f'"{name:.120}" cannot be the name of a {what}.', advice)
    return name


def unused(wanted: str, taken: Container[str]) -> str:
    """Cut to a length that a name may have, and numbered if it is among these folded names."""
    name = one_line(wanted).lstrip("- ")[: _LONGEST - 10].strip() or "Untitled"
    numbered = (f"{name} {number}" for number in count(2))
    return next(one for one in chain([name], numbered) if fold(one) not in taken)


def as_id(text: str) -> str:
    """What can be no id becomes one that nothing has, since PostgreSQL would refuse a NUL."""
    return text if re.fullmatch(r"[\w-]{1,100}", text, re.ASCII) else ""
