"""From a pair to what the network learns: which keyword or piece comes at each turn."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

from planproof.plan import written
from planproof.plan.days import write_clock
from planproof.rules import core, parse_sentence
from planproof.rules.limits import write_value
from planproof.rules.sentence import Scope
from planproof.rules.slots import keywords
from planproof.rules.tokens import Word, keyword, words_of
from planproof.translate.setting import Setting
from planproof.translate.trained.network import END
from planproof.translate.trained.wording import HINTS, Wording, is_content, plain
from training.pairs import NO_SENTENCE, Pair

# A keyword, or the positions of the pieces that would do.
Turn = str | tuple[int, ...]
_UNITS = ("minute", "hour", "day", "week", "month", "year")
# Figures that words stand for: "alone", "half", "the morning".
_IMPLIED = {"0", "1", "2", "10", "20", "25", "50"}
_IMPLIED |= {"00:00", "05:00", "12:00", "17:00", "18:00", "24:00"}
_RUNS = 150


@dataclass(frozen=True)
class Example:
    wording: Wording
    turns: list[Turn]
    chatter: list[bool]
    # For each word, the hint that a plan might give: "in a title", "person" and so on, or "".
    roles: list[str]

    @cached_property
    def marks(self) -> list[tuple[bool, bool]]:
        """For each word, whether it is chatter, and whether the sentence uses it."""
        pieces = [self.wording.pieces[at] for t in self.turns if isinstance(t, tuple) for at in t]
        used = {at for piece in pieces for at in range(piece.first, piece.last + 1)}
        return [(idle, at in used) for at, idle in enumerate(self.chatter)]

    def hints(self, chance: random.Random) -> list[list[bool]]:
        """The pairs have no plans, so this makes up what one would tell, about as unreliably."""
        planned, plainly = chance.random() < 0.8, chance.random() < 0.45
        rows = []
        for at, (word, role) in enumerate(zip(self.wording.words, self.roles, strict=True)):
            capital = at > 0 and word[0].isupper()
            odds = {"in a title": 0.12, "person": 0.2 * (capital and not role), "place": 0.04}
            odds |= {"resource": 0.01, "column": 0.01}
            if role:
                odds[role] = (0.95 if plainly else 0.3) if role == "in a title" else 0.75
            known = planned and is_content(word)
            told = [known and chance.random() < odds[name] for name in HINTS[2:]]
            rows.append([capital, planned, *told])
        return rows


def example(pair: Pair) -> Example | None:
    """None if the sentence has something that cannot be pointed at."""
    wording, marked = Wording.of(pair.text, Setting(())), plain(pair.marked)
    inside, letters = False, []
    for letter in marked.replace(" ", ""):
        inside = letter == "{" or (inside and letter != "}")
        letters += [inside] * (letter not in "{}")
    chatter = [letters[len(wording.text[:at].replace(" ", ""))] for at, _ in wording.spans]
    if pair.sentence == NO_SENTENCE:
        return Example(wording, [NO_SENTENCE], chatter, [""] * len(chatter))
    turns = list(_turns(list(words_of(pair.sentence, keywords())), wording, chatter))
    if () in turns:
        return None
    roles = _roles(pair.sentence)
    return Example(wording, turns, chatter, [roles.get(w.lower(), "") for w in wording.words])


@cache
def _roles(sentence: str) -> dict[str, str]:
    lowered = parse_sentence(sentence).lower(Scope())
    named = [*(("in a title", said) for said in core.phrases(lowered)), *core.names(lowered)]
    return {
        word: "person" if kind == "value" else kind
        for kind, said in named
        for word in re.findall(r"[^\W\d_]+", said.lower())
    }


def _turns(words: list[Word], wording: Wording, chatter: Sequence[bool]) -> Iterator[Turn]:
    def pieces(text: str, is_word: bool = False) -> tuple[int, ...]:
        return tuple(
            at
            for at, piece in enumerate(wording.pieces)
            if piece.text.lower() == text.lower() and (piece.kind == "word") == is_word
            if not chatter[piece.first]
        )

    while words:
        word, *words = words
        if word.kind in ("QUOTED", "NAME"):
            for part in re.findall(r"\d+|[^\W\d_]+", plain(str(word.value))):
                yield pieces(part, is_word=True)
        elif word.kind in ("NUMBER", "MONEY", "CLOCK", "DAY"):
            for size in 3, 1:
                units = [one.kind in _UNITS for one in words[:size:2]]
                said = " ".join(one.text for one in (word, *words[:size]))
                length = written.parse_length(said) if units and all(units) else None
                if length and (found := pieces(write_value(length))):
                    words = words[size:]
                    break
            else:
                text = write_clock(word.value) if word.kind == "CLOCK" else write_value(word.value)
                found = pieces(text) or (text if text in _IMPLIED else ())
            yield found
        else:
            yield keyword(word.text) if word.text.isalpha() else word.text


def with_runs_joined(examples: Sequence[Example]) -> tuple[list[Example], list[str]]:
    """Common runs of keywords become one, so that a sentence takes fewer turns."""
    every = [one.turns for one in examples]
    for _ in range(_RUNS):
        neighbours = (pair for turns in every for pair in pairwise(turns))
        counts = Counter(p for p in neighbours if isinstance(p[0], str) and isinstance(p[1], str))
        [(run, count)] = counts.most_common(1)
        if count < len(every) / 400:
            break
        every = [_joined(turns, run) if run[0] in turns else turns for turns in every]
    known = sorted({turn for turns in every for turn in turns if isinstance(turn, str)})
    joined = [replace(one, turns=[*turns, END]) for one, turns in zip(examples, every, strict=True)]
    return joined, [END, *known]


def _joined(turns: list[Turn], run: tuple[Turn, Turn]) -> list[Turn]:
    found: list[Turn] = []
    for turn in turns:
        found.append(turn)
        if tuple(found[-2:]) == run:
            found[-2:] = [f"{run[0]} {run[1]}"]
    return found
