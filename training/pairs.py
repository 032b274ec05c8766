"""The pairs in `pairs/`: `English with {chatter} => rule sentence`, or `=> ?` if there is none."""

from __future__ import annotations

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("pairs")
CHATTER = re.compile(r"\{[^{}]*\}")
NO_SENTENCE = "?"


class Pair(NamedTuple):
    marked: str
    sentence: str
    # Its domain and voice.
    group: str
    # The letter of its files.
    writer: str

    @property
    def text(self) -> str:
        return self.marked.replace("{", "").replace("}", "")

    @property
    def is_kept_back(self) -> bool:
        """One group in sixteen is never trained on."""
        return zlib.crc32(self.group.encode()) % 16 == 0


def read(files: Sequence[Path] = ()) -> Iterator[Pair]:
    for file in files or sorted(FOLDER.glob("*.txt")):
        group = ""
        for line in filter(None, map(str.strip, file.read_text("utf-8").splitlines())):
            if line.startswith("#"):
                group = line
            else:
                marked, _, sentence = line.rpartition(" => ")
                yield Pair(marked, sentence, group, file.name[0])


def varied(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Each rule once more: with another's chatter or none, and now and then typed carelessly."""
    for writer, own in groupby(pairs, lambda pair: pair.writer):
        yield from _varied(list(own), random.Random(writer))


def _varied(pairs: Sequence[Pair], chance: random.Random) -> Iterator[Pair]:
    tails = [m[0] for p in pairs if (m := re.search(rf"{CHATTER.pattern}[.!]?$", p.marked))]
    heads = [m[0] for p in pairs if (m := CHATTER.match(p.marked))]
    for pair in pairs:
        text, draw = CHATTER.sub("", pair.marked).strip(" .!"), chance.random()
        if draw < (0.4 if "{" in pair.marked else 0.7):
            text += chance.choice(tails)
        elif draw > 0.85:
            text = chance.choice(heads) + text
        if chance.random() < 0.15:
            text = re.sub(r"[,;'](?!\d)|[.!](?!\w)", "", text).lower()
        if chance.random() < 0.15:
            text = _with_a_slip(text, pair.sentence, chance)
        yield pair._replace(marked=text)


def _with_a_slip(text: str, sentence: str, chance: random.Random) -> str:
    """In a word that the sentence does not copy."""
    words = [m for m in re.finditer(r"\b[a-z]{4,}\b", text) if m[0] not in sentence.lower()]
    if not words:
        return text
    word = chance.choice(words)
    at = chance.randrange(word.start() + 1, word.end() - 1)
    slip = chance.choice([text[at + 1], text[at + 1] + text[at]])
    return text[:at] + slip + text[at + 2 :]
