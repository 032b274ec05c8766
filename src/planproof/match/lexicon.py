"""Everyday synonyms, categories and opposites, read from `data/lexicon/`.

docs/matching.md describes the files. A concept goes by the first of its names.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from planproof.match.words import DATA, logical_lines

_Edges = Mapping[str, list[str]]


class Lexicon:
    def __init__(self, texts: Iterable[str]) -> None:
        self.concepts: dict[str, str] = {}
        # "doing", "thing", "place", "person" or "quality". A word with many senses has no kind.
        self.kinds: dict[str, str] = {}
        # Concepts whose members need not share a word with them.
        self.categories: set[str] = set()
        # Names that do not mean what their words do.
        self.idioms: set[str] = set()
        # For an appliance, the verbs that need it.
        self.uses: dict[str, list[str]] = {}
        self._parents: dict[str, dict[str, list[str]]] = {m: defaultdict(list) for m in "=?~"}
        self._opposites: dict[str, set[str]] = defaultdict(set)
        self._below: dict[str, frozenset[str]] = {}
        lines = []
        for text in texts:
            section = ""
            for line in logical_lines(text):
                if line[0] == "[":
                    section = line.strip("[]")
                else:
                    head, _, members = line.rpartition(": ")
                    lines.append((section, head, members.split(", ")))
        # Synonyms come first, so that any file may use any of a concept's names.
        for _, head, entries in lines:
            for entry in (head, *entries):
                if "|" in entry or "!" in entry:
                    self._name(entry.strip("?~*"))
        for section, head, entries in lines:
            self._add(section, head, entries)

    def _name(self, entry: str) -> None:
        names = entry.replace("!", "").split("|")
        for name in names:
            self.concepts.setdefault(name, names[0])
        if "!" in entry:
            self.idioms.update(name[:-1] for name in entry.split("|") if name[-1] == "!")

    def _concept(self, entry: str) -> str:
        name = entry.partition("|")[0].strip("?~*!")
        return self.concepts.setdefault(name, name)

    def _add(self, section: str, head: str, entries: list[str]) -> None:
        if section == "opposites":
            rivals = {self._concept(entry) for entry in entries}
            for concept in rivals:
                self._opposites[concept] |= rivals - {concept}
            return
        if section == "uses":
            self.uses[self._concept(head)] = [self._concept(entry) for entry in entries]
            return
        parent = self._concept(head) if head else None
        if parent and head[0] == "*":
            self.categories.add(parent)
        if parent and section != "links":
            self.kinds[parent] = section
        for entry in entries:
            concept, mark = self._concept(entry), entry[0] if entry[0] in "?~" else "="
            if parent:
                self._parents[mark][concept].append(parent)
            # A concept's own line says what it is; failing that, its first list does.
            if mark == "=" and section != "links" and (not parent or concept not in self.kinds):
                self.kinds[concept] = section

    def above(self, concept: str) -> frozenset[str]:
        """The concept and all that it surely is."""
        return _closure([concept], self._parents["="])

    def perhaps(self, concept: str) -> frozenset[str]:
        """What it is at a stretch: a walk may count as exercise."""
        return self._one_step(concept, "?") | self._one_step(concept, "~")

    def may_hold(self, concept: str) -> frozenset[str]:
        """The categories of which it may be, or contain, any member: a dinner and nuts."""
        return frozenset(c for own in self.above(concept) for c in self._parents["~"].get(own, ()))

    def below(self, concept: str) -> frozenset[str]:
        if concept not in self._below:
            self._below[concept] = _closure([concept], self._members)
        return self._below[concept]

    def opposites(self, concept: str) -> frozenset[str]:
        return frozenset(self._opposites.get(concept, ()))

    def parents(self, concept: str) -> frozenset[str]:
        return frozenset(c for c in self._parents["="].get(concept, ()) if c[0] != "@")

    def _one_step(self, concept: str, mark: str) -> frozenset[str]:
        edges = self._parents[mark]
        # "Class" alone may be exercise, but a lecture, which is a class, is not.
        specific = [
            own
            for own in self.above(concept)
            if own == concept or mark == "~" or "@format" not in self._parents["="].get(own, ())
        ]
        reached = [parent for own in specific for parent in edges.get(own, ())]
        return _closure(reached, self._parents["="])

    @cached_property
    def _members(self) -> _Edges:
        members = defaultdict(list)
        for concept, parents in self._parents["="].items():
            for parent in parents:
                members[parent].append(concept)
        return members


def _closure(start: list[str], edges: _Edges) -> frozenset[str]:
    found, waiting = set(start), list(start)
    while waiting:
        for other in edges.get(waiting.pop(), ()):
            if other not in found:
                found.add(other)
                waiting.append(other)
    return frozenset(found)


@cache
def lexicon() -> Lexicon:
    files = sorted((DATA / "lexicon").glob("*.txt"))
    return Lexicon(file.read_text(encoding="utf-8") for file in files)
