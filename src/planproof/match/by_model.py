"""Answers from the matching models, for pairs that the words leave unsure."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from planproof.match.matcher import Steps
from planproof.match.signals import Row, Scorer, Signals, signals
from planproof.match.words import DATA
from planproof.plan import Plan
from planproof.rules.matches import Assumption, Match, Matches

# Fitted by benchmarks/matching.py.
WEIGHTS = DATA / "weights.json"
YES_FROM = 0.8
NO_UNDER = 0.3
# A longer list would take minutes, and is unlike those that the weights were fitted on.
MOST_UNSURE = 200


def settle(plan: Plan, matches: Matches, phrases: Iterable[str], scorer: Scorer) -> Matches:
    """It answers only what is unsure, and nothing for a phrase on which the user corrected it."""
    rows, steps = unsure_rows(plan, matches.steps, phrases), dict(matches.steps)
    for row, found in zip(rows, signals(rows, scorer), strict=True):
        decided = answers([chance(one, _weights()) for one in found], row)
        said = {
            step_id: Match(answer, "model", Assumption.MODEL)
            for group, answer in zip(row.unsure, decided, strict=True)
            for step_id in group.ids
            if answer is not None
        }
        given = {step_id: matches.step(row.phrase, step_id) for step_id in said}
        if not any(one.by == "user" and one.answer != said[n].answer for n, one in given.items()):
            new = {n: said[n] for n, one in given.items() if one.answer is None}
            steps[row.phrase] = {**steps.get(row.phrase, {}), **new}
    return replace(matches, steps=steps)


def unsure_rows(plan: Plan, every_phrase: Iterable[str], phrases: Iterable[str]) -> list[Row]:
    """By the words alone, so that confirming one of the model's answers changes no other."""
    steps, rows = Steps(plan, list(every_phrase)), []
    for phrase in dict.fromkeys(phrases):
        pairs = list(zip(steps.groups, steps.answers(phrase), strict=True))
        unsure = [group for group, found in pairs if found.answer is None]
        if 0 < len(unsure) <= MOST_UNSURE:
            rows.append(Row(phrase, unsure, [group for group, found in pairs if found.answer]))
    return rows


def chance(found: Signals, weights: Mapping[str, float]) -> float:
    """That the phrase means the step."""
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in found.items())))


def answers(chances: list[float], row: Row) -> list[bool | None]:
    """No counts only beside a yes: a phrase that means nothing would pass most rules silently."""
    if not row.meant and max(chances) < YES_FROM:
        return [None] * len(chances)
    return [True if one >= YES_FROM else False if one < NO_UNDER else None for one in chances]


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights
