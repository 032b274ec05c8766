"""python -m benchmarks.natural_plan FOLDER

FOLDER holds meeting_planning.jsonl and trip_planning.jsonl. Each time is one `workflow.plan` call:
reading the table and the sentences, solving, and checking by the evaluator and Storm.
"""

from __future__ import annotations

import argparse
import csv
import json
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.natural_plan import adapter, judge
from planproof import workflow

KINDS = {
    "meeting_planning": (adapter.meeting, judge.meeting_is_right),
    "trip_planning": (adapter.trip, judge.trip_is_right),
}


def solve(problem: adapter.Problem) -> workflow.Report:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "tasks.csv"
        with table.open("w", newline="") as file:
            writer = csv.DictWriter(file, ["Task", "Duration", "Who", "Where", "Tags", "Optional"])
            writer.writeheader()
            writer.writerows(problem.tasks)
        return workflow.plan(
            problem.request,
            tasks=table,
            rules=problem.rules,
            prefer=problem.prefer,
            count=1,
            model="none",
        )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name, (adapt, is_right) in KINDS.items():
        right, seconds = 0, []
        for line in (folder / f"{name}.jsonl").read_text().splitlines():
            row, started = json.loads(line), time.perf_counter()
            report = solve(adapt(row))
            seconds.append(time.perf_counter() - started)
            plans = workflow.as_json(report)["plans"]
            if report.verdict == "holds" and is_right(row, plans[0]["steps"]):
                right += 1
            else:
                print(f"{row['id']}: wrong ({report.verdict})")
        times = f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s"
        print(f"{name} (solver-only): {right} of {len(seconds)} right, {times}")


if __name__ == "__main__":
    main()
