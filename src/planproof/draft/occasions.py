"""Sorts of request. A small model drafts well only from an example of the same sort."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from planproof.draft.activities import Activity
from planproof.draft.asking import read_prompt
from planproof.draft.reply import Draft


@dataclass(frozen=True, slots=True, kw_only=True)
class Occasion:
    cues: tuple[str, ...]
    # Words without which the cues do not count. With them, it outdoes the more general sort.
    only_with: str
    # The meals that every full day gets.
    meals: tuple[str, ...]
    # Away from home, the model chooses where to eat, and no sight is seen twice.
    away: bool
    # Whether the same activity may come back on another day.
    repeats: bool
    # With these words, a draft of up to a week has the steps of the example, in its own detail.
    keeps_shape: str
    # Whether the afternoon is work for the evening, and so is best done late.
    leads_up: bool
    # The verbs that open titles, in the order in which the work has to be done.
    stages: tuple[str, ...]
    # Words that titles may open with, of which the matcher can tell what they are not.
    openings: tuple[str, ...]
    # One for each variant, in turn.
    emphases: tuple[str, ...]
    # Emphases that go further, unless the request has a theme of its own, as these words show.
    themes: tuple[str, ...]
    own_theme: str
    example_request: str
    example_emphasis: str
    example: tuple[Activity, ...]

    def emphasis(self, variant: int, texts: Sequence[str]) -> str:
        is_open = self.themes and not says(" ".join(texts), self.own_theme)
        emphases = self.themes if is_open else self.emphases
        return emphases[variant % len(emphases)]


def says(text: str, words: str) -> bool:
    """`words` is a regular expression. An empty one is never said."""
    return bool(words and re.search(rf"(?i)\b(?:{words})\b", text))


def occasion_of(request: str, variant: int = 0) -> Occasion:
    """The occasion with the most cues in the request; on a tie, the one listed first.

    If it has several examples, the variants have them in turn.
    """

    def cues_found(occasion: Occasion) -> int:
        found = sum(says(request, cue) for cue in occasion.cues)
        return found * 3 * says(request, occasion.only_with) if occasion.only_with else found

    return max(_occasions(variant), key=cues_found)


@cache
def _occasions(variant: int) -> list[Occasion]:
    return [
        Occasion(
            cues=tuple(entry["cues"].split()),
            only_with=entry.get("only_with", ""),
            meals=tuple(entry["meals"]),
            away=entry.get("away", False),
            repeats=entry.get("repeats", False),
            keeps_shape=entry.get("keeps_shape", ""),
            leads_up=entry.get("leads_up", False),
            stages=tuple(entry.get("stages", ())),
            emphases=tuple(entry["emphases"]),
            themes=tuple(entry.get("themes", ())),
            own_theme=entry.get("own_theme", ""),
            openings=tuple(entry.get("openings", ())),
            example_emphasis=example["emphasis"],
            example_request=example["request"],
            example=tuple(Draft.model_validate(example).activities()),
        )
        for entry in tomllib.loads(read_prompt("occasions.toml")).values()
        for examples in [[entry, *entry.get("other", ())]]
        for example in [examples[variant % len(examples)]]
    ]
