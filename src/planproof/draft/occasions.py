"""Sorts of request. A small model drafts well only from an example of the same sort."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from planproof.draft.activities import Activity
from planproof.draft.asking import read_prompt
from planproof.draft.reply import Draft


@dataclass(frozen=True, slots=True, kw_only=True)
class Occasion:
    cues: tuple[str, ...]
    # The meals that every full day gets.
    meals: tuple[str, ...]
    # Away from home, the model chooses where to eat, and no sight is seen twice.
    away: bool
    # Whether the same activity may come back on another day.
    repeats: bool
    # The verbs that open titles, in the order in which the work has to be done.
    stages: tuple[str, ...]
    # One for each variant, in turn.
    emphases: tuple[str, ...]
    example_request: str
    example: tuple[Activity, ...]


def occasion_of(request: str) -> Occasion:
    """The occasion with the most cues in the request; on a tie, the one listed first."""

    def cues_found(occasion: Occasion) -> int:
        return sum(bool(re.search(rf"(?i)\b{cue}\b", request)) for cue in occasion.cues)

    return max(_occasions(), key=cues_found)


@cache
def _occasions() -> list[Occasion]:
    return [
        Occasion(
            cues=tuple(entry["cues"].split()),
            meals=tuple(entry["meals"]),
            away=entry.get("away", False),
            repeats=entry.get("repeats", False),
            stages=tuple(entry.get("stages", ())),
            emphases=tuple(entry["emphases"]),
            example_request=entry["request"],
            example=tuple(Draft.model_validate(entry).activities()),
        )
        for entry in tomllib.loads(read_prompt("occasions.toml")).values()
    ]
