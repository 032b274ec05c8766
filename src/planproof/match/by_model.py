"""Answers from the matching models, for pairs that the words leave unsure."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from planproof.match.rows import Row, unsure_rows
from planproof.match.signals import Scorer, Signals, signals
from planproof.match.titles import read_title
from planproof.match.words import DATA
from planproof.plan import Plan
from planproof.rules import Assumption, Match, Matches, Rule

# Fitted by benchmarks/matching.py. The thresholds below were chosen by verdicts on whole cases.
WEIGHTS = DATA / "weights.json"
_YES_FROM = 0.8
_NO_UNDER = 0.2
# The words have found some steps and still doubt these, which takes more to overrule.
_NO_BESIDE_WORDS = 0.05
_NOTHING_UNDER = 0.1


def settle(
    plan: Plan, rules: Sequence[Rule], matches: Matches, phrases: Iterable[str], scorer: Scorer
) -> Matches:
    """It answers only what is unsure, and nothing for a phrase on which the user corrected it."""
    rows, steps = unsure_rows(plan, rules, phrases), dict(matches.steps)
    for row, found in zip(rows, signals(rows, scorer), strict=True):
        said = {
            step_id: Match(answer, "model", Assumption.MODEL)
            for group, answer in zip(row.unsure, answers(row, found, _weights()), strict=True)
            for step_id in group.ids
            if answer is not None
        }
        given = {step_id: matches.step(row.phrase, step_id) for step_id in said}
        if not any(one.by == "user" and one.answer != said[n].answer for n, one in given.items()):
            new = {n: said[n] for n, one in given.items() if one.answer is None}
            steps[row.phrase] = {**steps.get(row.phrase, {}), **new}
    return replace(matches, steps=steps)


def answers(row: Row, found: Sequence[Signals], weights: Mapping[str, float]) -> list[bool | None]:
    """No counts only beside a yes: a phrase that means nothing would pass most rules silently."""
    chances = [_chance(one, weights) for one in found]
    # The two sides of "X before Y" are not one step.
    meant = [
        chance >= _YES_FROM and group.ids[0] not in row.partners
        for chance, group in zip(chances, row.unsure, strict=True)
    ]
    if not row.meant and not any(meant):
        is_absent = _may_be_absent(row) and max(chances) < _NOTHING_UNDER
        return [False if is_absent else None] * len(chances)
    floor = _NO_BESIDE_WORDS if row.meant else _NO_UNDER
    return [
        True if yes else False if chance < floor else None
        for yes, chance in zip(meant, chances, strict=True)
    ]


def _may_be_absent(row: Row) -> bool:
    """A rule asks whether it is there at all, and the lexicon knows it and found none."""
    terms = read_title(row.phrase).terms
    is_known = len(terms) == 1 and terms[0].kind is not None and not terms[0].negated
    return is_known and row.use != "taken for granted"


def _chance(found: Signals, weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in found.items())))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights
