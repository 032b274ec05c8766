"""A small grammar engine that finds every reading, so that an ambiguous text can be refused."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

Build: TypeAlias = Callable[..., Hashable | None]
# For each place in the text, the values that start there and where each stops.
Spans: TypeAlias = Mapping[int, Sequence[tuple[Any, int]]]

# More readings of one part than this, and the text is given up as ambiguous.
_MOST_READINGS = 200


class TooAmbiguousError(Exception):
    pass


@dataclass(frozen=True)
class _Item:
    part: str
    wordings: tuple[tuple[str, ...], ...]
    optional: bool


class Grammar:
    """A form is a row of items. `<part>` is another part, whose value goes to the form's builder.
    Any other item is words: `a|b` is either, `a_b` is one after the other, and `NAME` is one of
    `classes`. An item that ends in `?` may be left out. A builder refuses by returning None.
    No part may begin with itself."""

    def __init__(self, **classes: str) -> None:
        self._classes = classes
        self.forms: dict[str, list[tuple[list[_Item], Build]]] = {}

    def add(self, part: str, build: Build, *forms: str) -> None:
        for form in forms:
            self.forms.setdefault(part, []).append(([*map(self._item, form.split())], build))

    def _item(self, text: str) -> _Item:
        bare = text.removesuffix("?")
        if bare.startswith("<"):
            return _Item(bare.strip("<>"), (), bare != text)
        options = (w for one in bare.split("|") for w in self._classes.get(one, one).split())
        return _Item("", tuple(tuple(option.split("_")) for option in options), bare != text)

    def readings(self, words: Sequence[str], given: Mapping[str, Spans]) -> set[Any]:
        """The values of "text" that account for every word. `given` are parts already found."""
        found = _Chart(self, tuple(words), given).spans("text", 0)
        return {value for value, stop in found if stop == len(words)}


class _Chart:
    def __init__(
        self, grammar: Grammar, words: tuple[str, ...], given: Mapping[str, Spans]
    ) -> None:
        self._grammar, self._words, self._given = grammar, words, given
        self._known: dict[tuple[str, int], list[tuple[Any, int]]] = {}

    def spans(self, part: str, start: int) -> Sequence[tuple[Any, int]]:
        if part in self._given:
            return self._given[part].get(start, ())
        if (part, start) not in self._known:
            found = {
                (value, stop): None
                for items, build in self._grammar.forms[part]
                for values, stop in self._matches(items, start)
                if (value := build(*values)) is not None
            }
            if len(found) > _MOST_READINGS:
                raise TooAmbiguousError
            self._known[part, start] = list(found)
        return self._known[part, start]

    def _matches(self, items: list[_Item], start: int) -> list[tuple[tuple[Any, ...], int]]:
        ways: list[tuple[tuple[Any, ...], int]] = [((), start)]
        for item in items:
            longer = []
            for values, at in ways:
                if item.optional:
                    longer.append(((*values, None) if item.part else values, at))
                if item.part:
                    longer += [((*values, one), stop) for one, stop in self.spans(item.part, at)]
                for wording in item.wordings:
                    if self._words[at : at + len(wording)] == wording:
                        longer.append((values, at + len(wording)))
            if not (ways := longer):
                break
        return ways


def same(value: Any) -> Any:
    return value


def always(value: Hashable) -> Build:
    return lambda: value
