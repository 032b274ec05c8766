"""python -m benchmarks.matching [--fit]

Measures the matching models on the pairs that the words leave unsure: those of matching.jsonl by
cross-validation over its cases, and those of tests/match, which are never fitted on. With --fit it
also saves the weights. Do that after any change to the word matcher or the signals.
"""

from __future__ import annotations

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from planproof.match.by_model import WEIGHTS, answers
from planproof.match.rows import Row, unsure_rows
from planproof.match.signals import Signals, signals
from planproof.models.scoring import Scorer
from planproof.plan import Plan, Step
from planproof.rules import Rule, parse_sentence
from tests.match import labelled

LABELS = Path(__file__).with_suffix(".jsonl")
FOLDS = 5
# The penalty on the squares of the weights.
SHRINK = 3


class Example(NamedTuple):
    fold: int
    row: Row
    # For each unsure group; None where either answer would do.
    labels: list[bool | None]


def from_cases() -> Iterator[Example]:
    for case in map(json.loads, LABELS.read_text("utf-8").splitlines()):
        rules, fold = list(map(_rule, case["rules"])), zlib.crc32(case["case"].encode()) % FOLDS
        for steps in case["plans"]:
            plan = Plan(name="plan", steps=tuple(map(_step, range(len(steps)), steps)))
            for row in unsure_rows(plan, rules, case["phrases"]):
                given = case["phrases"][row.phrase]
                titles = (plan.steps[int(group.ids[0])].title.lower() for group in row.unsure)
                labels = [None if t in given["either"] else t in given["yes"] for t in titles]
                yield Example(fold, row, labels)


def from_tests() -> Iterator[Example]:
    for phrase, meant, plan in (one for file in labelled.FILES for one in labelled.plans(file)):
        for row in unsure_rows(plan, [_rule(f'every "{phrase}" ends by 17:00')], [phrase]):
            yield Example(0, row, [group.ids[0] in meant for group in row.unsure])


def _rule(text: str) -> Rule:
    return Rule(text=text, sentence=parse_sentence(text))


def _step(number: int, fields: dict) -> Step:
    lists = {name: tuple(fields.get(name, ())) for name in ("notes", "tags")}
    return Step(id=str(number), title=fields["title"], where=fields.get("where"), **lists)


def fit(scored: list[tuple[Example, list[Signals]]]) -> dict[str, float]:
    """Logistic regression, by Newton's method."""
    pairs = [
        (one, label)
        for example, found in scored
        for one, label in zip(found, example.labels, strict=True)
        if label is not None
    ]
    names = list(dict.fromkeys(name for one, _ in pairs for name in one))
    x = np.array([[one.get(name, 0) for name in names] for one, _ in pairs], float)
    y, weights = np.array([label for _, label in pairs]), np.zeros(len(names))
    for _ in range(20):
        chance = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * chance * (1 - chance)) @ x + SHRINK * np.eye(len(names))
        weights -= np.linalg.solve(curvature, x.T @ (chance - y) + SHRINK * weights)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def report(name: str, scored: list[tuple[Example, list[Signals]]], weights: list[dict]) -> None:
    counts = Counter(
        pair
        for example, found in scored
        for pair in zip(
            example.labels, answers(example.row, found, weights[example.fold]), strict=True
        )
        if pair[0] is not None
    )
    print(f"{name}: {counts.total()} unsure pairs")
    for answer, word in (True, "yes"), (False, "no"):
        given = counts[True, answer] + counts[False, answer]
        print(f"  answered {word}: {given}, of which right: {counts[answer, answer]}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--fit", action="store_true")
    saves, scorer = parser.parse_args().fit, Scorer()
    cases, tests = (
        list(zip(examples, signals([one.row for one in examples], scorer), strict=True))
        for examples in (list(from_cases()), list(from_tests()))
    )
    without = [fit([one for one in cases if one[0].fold != fold]) for fold in range(FOLDS)]
    report("Cases, cross-validated", cases, without)
    report("tests/match", tests, [weights := fit(cases)])
    if saves:
        WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
