"""LTL formulas as text and as trees. It shares no code with planproof, whose readings it judges."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

UNARY = ("!", "X", "WX", "F", "G")
TEMPORAL = ("X", "WX", "F", "G", "U", "W", "R", "M")
# From the loosest to the tightest.
_BINARY = (("<->",), ("->",), ("|",), ("&",), ("U", "W", "R", "M"))
_TOKEN = re.compile(r'"[^"]*"|<->|->|WX|[a-z_][a-z_\d]*|&+|\|+|\S')


@dataclass(frozen=True)
class Formula:
    """An operator with its parts. With no parts it is a proposition, "true" or "false"."""

    head: str
    parts: tuple[Formula, ...] = ()

    def __str__(self) -> str:
        if len(self.parts) == 1:
            return f"{self.head}{self._part(self.parts[0])}"
        return f" {self.head} ".join(map(self._part, self.parts)) or self.head

    def _part(self, part: Formula) -> str:
        is_chain = part.head == self.head and self.head in "&|"
        return f"({part})" if len(part.parts) == 2 and not is_chain else str(part)

    def walk(self) -> Iterator[Formula]:
        """Parts come before the whole."""
        for part in self.parts:
            yield from part.walk()
        yield self

    @property
    def propositions(self) -> list[str]:
        return sorted({one.head for one in self.walk() if not one.parts} - {"true", "false"})

    def renamed(self, name: Callable[[str], str]) -> Formula:
        """With each operator and proposition replaced."""
        return Formula(name(self.head), tuple(part.renamed(name) for part in self.parts))


def from_prefix(text: str) -> Formula:
    """Lang2LTL's notation."""
    tokens = [{"i": "->", "e": "<->"}.get(token, token) for token in reversed(text.split())]
    stack: list[Formula] = []
    for token in tokens:
        count = 1 if token in UNARY else 2 * any(token in level for level in _BINARY)
        if len(stack) < count:
            raise ValueError(f"{token} lacks a part")
        stack.append(Formula(token, tuple(stack.pop() for _ in range(count))))
    if len(stack) != 1:
        raise ValueError("it is not one formula")
    return stack[0]


def from_infix(text: str) -> Formula:
    """nl2spec's notation, and planproof's. A quoted phrase keeps its quotes."""
    tokens = ["", *(t[0] if t[0] in "&|" else t for t in reversed(_TOKEN.findall(text)))]

    def binary(level: int) -> Formula:
        if level == len(_BINARY):
            return unit()
        left = binary(level + 1)
        if tokens[-1] in _BINARY[level]:
            return Formula(tokens.pop(), (left, binary(level)))
        return left

    def unit() -> Formula:
        token = tokens.pop()
        if token in UNARY:
            return Formula(token, (unit(),))
        if token == "(":
            inner = binary(0)
            if tokens.pop() != ")":
                raise ValueError("a bracket is not closed")
            return inner
        if not re.match('[a-z_"]', token):
            raise ValueError(f"{token or 'the end'} does not fit")
        return Formula(token)

    formula = binary(0)
    if tokens != [""]:
        raise ValueError(f"{tokens[-1]} does not fit")
    return formula
