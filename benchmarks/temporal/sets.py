"""The two data sets, and the parts of them that may be looked at."""

from __future__ import annotations

import csv
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from benchmarks.temporal.formulas import Formula, from_infix, from_prefix

OPEN_PART = "lang2ltl-open"
PARTS = (OPEN_PART, "lang2ltl-unread", "nl2spec")
_NAMES = {"a": "bakery", "b": "library", "c": "museum", "d": "harbour", "e": "gym", "h": "market"}
# An "a" before one of these is the article.
_LETTER = re.compile(
    r"\b(?:[b-eh]|a(?! (?:time|row|total|max|min|single|visit to|loop|point|few|particular)))\b"
    r"(?<!['’].)(?!\.[a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Pair:
    part: str
    text: str
    label: Formula

    @property
    def is_route(self) -> bool:
        return self.part != "nl2spec"

    def named(self) -> Pair:
        """With a place for each letter, as the steps of a real plan have words."""
        names = {letter: _NAMES.get(letter, letter) for letter in self.label.propositions}
        the = "the " * self.is_route

        def place(found: re.Match[str]) -> str:
            letter = found[0].lower()
            return the + names[letter] if letter in names else found[0]

        label = self.label.renamed(lambda head: names.get(head, head))
        return Pair(self.part, _LETTER.sub(place, self.text), label)


def part_of(text: str) -> str:
    """By its words alone, so that a sentence given twice is in one part."""
    digest = hashlib.sha256(" ".join(re.findall(r"\w+", text.lower())).encode()).digest()
    return PARTS[int.from_bytes(digest) % 3 > 0]


def read(folder: Path) -> list[Pair]:
    with (folder / "lang2ltl" / "symbolic.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["utterance"], row["ltl_formula"]) for row in csv.DictReader(file)]
    pairs = [Pair(part_of(text), text, from_prefix(label)) for text, label in rows]
    lines = (folder / "nl2spec" / "expert_LTL_dataset.txt").read_text("utf-8-sig").splitlines()
    for text, _, label in (line.rpartition(";") for line in lines if line.strip()):
        pairs.append(Pair("nl2spec", text.strip(), from_infix(label)))
    return pairs
