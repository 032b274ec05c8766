"""python -m benchmarks.english FOLDER [--model NAME]

Checks each case's plans against its English rules, by default with no model, and compares the
verdicts with the labels. It prints only totals, so that held-out cases stay unread.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from pathlib import Path

from planproof import workflow


def score(folder: Path, model: str = "none") -> tuple[Counter[tuple[str, str]], Counter[bool]]:
    """How often each label met each verdict, and whether each plan's steps were counted right."""
    pairs: Counter[tuple[str, str]] = Counter()
    counted: Counter[bool] = Counter()
    for file in sorted(folder.glob("*/expected.json")):
        expected = json.loads(file.read_text("utf-8"))
        rules = file.parent / "rules.txt"
        for name, steps in expected["steps"].items():
            labels = [rule["verdicts"][name] for rule in expected["rules"]]
            try:
                (plan,) = workflow.check(file.parent / name, rules=rules, model=model).plans
            except workflow.InputError:
                pairs.update((label, "refused") for label in labels)
                counted[False] += 1
            else:
                pairs.update(zip(labels, (rule.verdict for rule in plan.rules), strict=True))
                counted[len(plan.plan.steps) == steps] += 1
    return pairs, counted


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="none", help='"" is the default of the command line')
    given = parser.parse_args()
    pairs, counted = score(given.folder, given.model)

    def wrongly(verdict: str) -> int:
        return sum(n for (label, found), n in pairs.items() if found == verdict != label)

    right = sum(n for (label, found), n in pairs.items() if label == found)
    breaks = sum(n for (label, _), n in pairs.items() if label == "broken")
    print(f"verdicts: {pairs.total()}, right: {right / pairs.total():.1%}")
    print(f"breaks caught: {pairs['broken', 'broken'] / breaks:.1%}")
    print(f"false holds: {wrongly('holds')}, false broken: {wrongly('broken')}")
    print(f"needlessly unknown: {wrongly('unknown')}, refused: {wrongly('refused')}")
    print(f"step counts right: {counted[True]} of {counted.total()}")


if __name__ == "__main__":
    main()
