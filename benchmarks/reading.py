"""python -m benchmarks.reading FOLDER [--totals]

Reads, with no model, each plan in FOLDER that has a NAME.expected.json beside it, such as
{"steps": [{"title": "a word of it", "start": "Tue 09:00", "end": ..., "who": [...], "cost": ...}]}.
A stated value is right, missing (not read, or read only in part or as a range) or wrong.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, TypeAlias

from planproof.plan import InputError, Plan, Step
from planproof.read import read_plan

Outcome: TypeAlias = Literal["right", "missing", "wrong"]
FIELDS = ("start", "end", "who", "cost")
# So that dates with no year are read alike whenever this is run.
TODAY = date(2027, 1, 4)


@dataclass
class Score:
    counted: bool = False
    values: Counter[tuple[str, Outcome]] = field(default_factory=Counter)
    misses: list[str] = field(default_factory=list)


def plans_in(folder: Path) -> list[Path]:
    return [
        path for path in sorted(folder.iterdir()) if path.with_suffix(".expected.json").exists()
    ]


def score(path: Path) -> Score:
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))["steps"]
    result = Score()
    try:
        plan = read_plan(path, today=TODAY)
    except InputError as error:
        plan = Plan(name=path.name, steps=())
        result.misses.append(f"refused: {error.problem}")
    result.counted = len(plan.steps) == len(expected)
    if not result.counted:
        result.misses.append(f"{len(plan.steps)} steps, not {len(expected)}")
    spare = list(plan.steps)
    for wanted in expected:
        step = _likest(wanted, spare, plan)
        if step:
            spare.remove(step)
        else:
            result.misses.append(f'no step "{wanted["title"]}"')
        for name in (name for name in FIELDS if name in wanted):
            outcome, read = _compare(name, wanted[name], step, plan) if step else ("missing", None)
            result.values[name, outcome] += 1
            if step and outcome != "right":
                mark = outcome.upper() if outcome == "wrong" else outcome
                result.misses.append(f'{mark} {name} of "{step.title}": {read}, not {wanted[name]}')
    result.misses += [f'extra step "{step.title}"' for step in spare]
    return result


def _likest(wanted: dict[str, Any], steps: list[Step], plan: Plan) -> Step | None:
    """Of the steps with those words in title, people or place, the first that agrees most."""

    def agreement(step: Step) -> int:
        stated = (name for name in FIELDS if name in wanted)
        return sum(_compare(name, wanted[name], step, plan)[0] == "right" for name in stated)

    words = wanted["title"].casefold()
    titled = [s for s in steps if words in " ".join((s.title, *s.who, s.where or "")).casefold()]
    return max(titled, key=agreement, default=None)


def _compare(name: str, wanted: Any, step: Step, plan: Plan) -> tuple[Outcome, object]:
    if name == "who":
        read, stated = ({person.casefold() for person in who} for who in (step.who, wanted))
        return "right" if read == stated else "missing" if read < stated else "wrong", step.who
    if name == "cost":
        cost, price = step.cost, Decimal(wanted)
        if cost is None or (cost.most is not None and cost.amount <= price <= cost.most):
            return "missing", cost and str(cost)
        return "right" if cost.amount == price else "wrong", str(cost)
    minutes = step.start if name == "start" else step.end
    if minutes is None or not minutes.exact or plan.span.kind == "order":
        return "missing", None
    written = plan.span.write_time(int(minutes.low))
    return "right" if written == wanted else "wrong", written


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--totals", action="store_true", help="do not list the misses")
    arguments = parser.parse_args()
    scores = {path.name: score(path) for path in plans_in(arguments.folder)}
    if not scores:
        parser.error("no plan in this folder has a NAME.expected.json")
    for name, one in scores.items():
        if one.misses and not arguments.totals:
            print(name, *one.misses, sep="\n  ")
    counted = sum(one.counted for one in scores.values())
    print(f"Step counts right: {counted} of {len(scores)} ({counted / len(scores):.0%})")
    values = sum((one.values for one in scores.values()), Counter[tuple[str, Outcome]]())
    for name in FIELDS:
        right, missing, wrong = (values[name, o] for o in ("right", "missing", "wrong"))
        if stated := right + missing + wrong:
            print(
                f"{name:>5}: {stated:3} stated, {right / stated:4.0%} right,"
                f" {missing / stated:3.0%} missing, {wrong / stated:3.0%} wrong"
            )


if __name__ == "__main__":
    main()
