"""A rule that can be read in more than one way."""

from __future__ import annotations

from dataclasses import dataclass

from planproof.rules.sentence import Sentence


@dataclass(frozen=True, slots=True)
class Choice:
    """One reading, with a few words that tell it from the others: "exactly 30 minutes"."""

    label: str
    sentence: Sentence


@dataclass(frozen=True, slots=True)
class Ambiguity:
    question: str
    choices: tuple[Choice, ...]
