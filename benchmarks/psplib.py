"""python -m benchmarks.psplib FOLDER SET [--seconds 10]

Gives PSPLIB projects to `workflow.plan` as task tables with English rules. FOLDER has a folder for
each SET (such as j30) and best_known.csv, with the columns set, file and best_known. One unit of
time is a minute. Each schedule is checked here, apart from planproof.
"""

from __future__ import annotations

import argparse
import csv
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from planproof import workflow

RESOURCES = ("drill", "hoist", "lathe", "van")


@dataclass(frozen=True)
class Project:
    minutes: dict[int, int]
    demands: dict[int, list[int]]
    successors: dict[int, list[int]]
    capacities: list[int]


def read(file: Path) -> Project:
    sections: dict[str, list[list[int]]] = {}
    rows: list[list[int]] = []
    for line in file.read_text().splitlines():
        if line.rstrip().endswith(":"):
            rows = sections.setdefault(line.strip(), [])
        elif line.split() and all(word.isdigit() for word in line.split()):
            rows.append([int(word) for word in line.split()])
    # The first and last jobs take no time, and only tie the others together.
    jobs = {row[0]: row[2:] for row in sections["REQUESTS/DURATIONS:"] if row[2]}
    links = {row[0]: row[3:] for row in sections["PRECEDENCE RELATIONS:"]}
    return Project(
        minutes={job: row[0] for job, row in jobs.items()},
        demands={job: row[1:] for job, row in jobs.items()},
        successors={job: [later for later in links[job] if later in jobs] for job in jobs},
        capacities=sections["RESOURCEAVAILABILITIES:"][0],
    )


def schedule(project: Project, seconds: float) -> dict[int, int]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "tasks.csv"
        with table.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["Task", "Duration", "After", "Uses"])
            for job, minutes in project.minutes.items():
                after = [f"Job {one}" for one, later in project.successors.items() if job in later]
                uses = [
                    f"{r}: {n}" for r, n in zip(RESOURCES, project.demands[job], strict=True) if n
                ]
                writer.writerow([f"Job {job}", f"{minutes} min", "; ".join(after), "; ".join(uses)])
        report = workflow.plan(
            "On 2027-03-01; work may run at any hour.",
            tasks=table,
            rules=[f"We have {n} {r}s" for r, n in zip(RESOURCES, project.capacities, strict=True)],
            prefer="finish as early as possible",
            count=1,
            seconds=seconds,
        )
    steps = report.plans[0].plan.steps if report.verdict == "holds" else ()
    return {int(step.title.split()[1]): int(step.start.low) for step in steps if step.start}


def makespan(project: Project, starts: dict[int, int]) -> int | None:
    """None if the schedule is not valid."""
    if starts.keys() != project.minutes.keys() or min(starts.values()) < 0:
        return None
    ends = {job: start + project.minutes[job] for job, start in starts.items()}
    if any(starts[later] < ends[job] for job in starts for later in project.successors[job]):
        return None
    for minute in range(max(ends.values())):
        running = [project.demands[job] for job in starts if starts[job] <= minute < ends[job]]
        for resource, capacity in enumerate(project.capacities):
            if sum(demand[resource] for demand in running) > capacity:
                return None
    return max(ends.values())


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("set")
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    lines = (options.folder / "best_known.csv").read_text().splitlines()
    rows = [row for row in csv.DictReader(lines) if row["set"] == options.set]
    gaps = []
    for row in rows:
        project = read(options.folder / options.set / row["file"])
        found = makespan(project, schedule(project, options.seconds))
        print(f"{row['file']}: {found or 'no valid plan'}, best known {row['best_known']}")
        gaps += [found / int(row["best_known"]) - 1] if found else []
    print(f"{len(gaps)} of {len(rows)} valid, mean gap {statistics.mean(gaps or [0]):.2%}")


if __name__ == "__main__":
    main()
