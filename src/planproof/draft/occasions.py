"""Sorts of request. A small model drafts well only from an example of the same sort."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from planproof.draft.activities import Activity
from planproof.draft.reply import Draft


@dataclass(frozen=True, slots=True, kw_only=True)
class Occasion:
    cues: re.Pattern[str]
    # The meals that every full day gets.
    meals: tuple[str, ...]
    # Whether the same activity may come back on another day.
    repeats: bool
    # One for each variant, in turn.
    emphases: tuple[str, ...]
    example_request: str
    example: tuple[Activity, ...]


def read_prompt(name: str) -> str:
    return (files("planproof.draft") / "prompts" / name).read_text(encoding="utf-8").strip()


def occasion_of(request: str) -> Occasion:
    """The occasion with the most cues in the request; on a tie, the one listed first."""
    return max(_occasions(), key=lambda occasion: len(occasion.cues.findall(request)))


@cache
def _occasions() -> list[Occasion]:
    return [
        Occasion(
            cues=re.compile(rf"\b(?:{'|'.join(entry['cues'].split())})\b", re.IGNORECASE),
            meals=tuple(entry["meals"]),
            repeats=entry["repeats"],
            emphases=tuple(entry["emphases"]),
            example_request=entry["request"],
            example=tuple(Draft.model_validate(entry).activities()),
        )
        for entry in tomllib.loads(read_prompt("occasions.toml")).values()
    ]
