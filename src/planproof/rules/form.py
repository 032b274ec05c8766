"""Wordings. A class states its wording once, and both the grammar and the printer come from it.

In a `form`:

    word                 a keyword; "is/are" prints the second where the node is `plural`
    {field:kind}         a value of a kind in `slots.py`
    {field:one|two}      one of these wordings, kept as a string
    {field?some words}   words that may be left out, kept as a bool
    [words {field:kind}] words and one slot that may be left out (None)
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, Self

_PIECE = re.compile(r"\[[^\]]*\]|\{[^}]*\}|[(),%]|[^\s(),%\[{]+")


@dataclass(frozen=True, slots=True)
class Slot:
    field: str
    kind: str = ""
    choices: tuple[str, ...] = ()
    flag: bool = False


@dataclass(frozen=True, slots=True)
class Optional:
    pieces: tuple[str | Slot, ...]

    @property
    def slot(self) -> Slot:
        return next(piece for piece in self.pieces if isinstance(piece, Slot))


Piece = str | Slot | Optional

FORMS: list[type[Form]] = []
"""Every class with a wording, in the order in which they were defined."""


@dataclass(frozen=True)
class Form:
    form: ClassVar[str]
    # The kind of slot that this class can fill.
    fills: ClassVar[str]
    # Whether a looser limit in one of its parts makes the whole looser.
    loosens_with_parts: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        if "form" in vars(cls):
            FORMS.append(cls)

    @property
    def plural(self) -> bool:
        return False

    def __str__(self) -> str:
        words = " ".join(self._write(pieces_of(self.form)))
        return _tidy(words)

    def _write(self, pieces: tuple[Piece, ...]) -> Iterator[str]:
        from planproof.rules.slots import KINDS  # it needs the classes that fill the slots

        for piece in pieces:
            if isinstance(piece, str):
                yield piece.split("/")[-1 if self.plural else 0]
            elif isinstance(piece, Optional):
                if getattr(self, piece.slot.field) is not None:
                    yield from self._write(piece.pieces)
            elif piece.flag:
                yield from piece.choices if getattr(self, piece.field) else ()
            else:
                value = getattr(self, piece.field)
                yield value if piece.choices else KINDS[piece.kind].write(value)

    def looser(self, by: int) -> list[Self]:
        """One version for each limit that could give way, moved `by` minutes, days, whole units of
        money or counts. The list has the same order for any `by`, and more is never stricter."""
        if not self.loosens_with_parts:
            return []
        versions: list[Self] = []
        for field in fields(self):
            part: Any = getattr(self, field.name)
            if hasattr(part, "looser"):
                versions += [replace(self, **{field.name: one}) for one in part.looser(by)]
        return versions


@cache
def pieces_of(form: str) -> tuple[Piece, ...]:
    return tuple(
        Optional(tuple(map(_piece, _PIECE.findall(text[1:-1])))) if text[0] == "[" else _piece(text)
        for text in _PIECE.findall(form)
    )


def _piece(text: str) -> str | Slot:
    if not text.startswith("{"):
        return text
    field, mark, rest = re.split(r"([:?])", text[1:-1], maxsplit=1)
    if mark == "?":
        return Slot(field, choices=(rest,), flag=True)
    return Slot(field, choices=tuple(rest.split("|"))) if "|" in rest else Slot(field, kind=rest)


def _tidy(words: str) -> str:
    """Close up punctuation and choose "a" or "an", leaving what is in quotes alone."""
    return re.sub(
        r'"(?:[^"\\]|\\.)*"|(?<=\() | (?=[),%])|(\ba(?= "[aeio]))',
        lambda found: "an" if found[1] else found[0].strip(" "),
        words,
    )
