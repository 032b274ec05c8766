"""python -m benchmarks.editing

Times an edit of a step on the board, from the HTTP request to the parsed verdicts, on plans of 40
and 200 steps with 50 English rules. The server is a process of its own. Its processor time, which
leaves out Storm's, is read from /proc, so this needs Linux. On a busy machine, trust that figure.
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2

EDITS = 40
PEOPLE = ("Ida", "Omar", "Wen", "Tariq")
DAY = [
    ("08:00", "08:30", "Breakfast"),
    ("08:45", "09:00", "Medication"),
    ("09:15", "10:45", "Pottery class"),
    ("11:00", "11:45", "Team meeting"),
    ("12:00", "13:00", "Lunch"),
    ("13:30", "15:00", "Bike ride"),
    ("15:15", "16:00", "Piano practice"),
    ("16:15", "17:00", "Laundry"),
    ("17:15", "18:00", "Swim"),
    ("18:30", "20:00", "Dinner"),
]
GENERAL = [
    "Nothing before 8am",
    "Everything has to be over by 9pm",
    "Spend no more than $400 a day",
    "The total cost must stay under $9,000",
    "Every breakfast must be followed by medication within 45 minutes",
    "Dinner starts at 6:30pm",
    "Every swim comes before dinner on the same day",
    "At least 15 minutes between the team meeting and lunch",
    "No laundry on Sunday",
    "Nobody can be in two places at once",
]
EACH = [
    "{0} every day",
    "No {0} longer than 2 hours",
    "At most one {0} a day",
    "{0} must not overlap with {1}",
]


def materials(days: int) -> dict[str, Any]:
    rows = [
        f"2027-04-{day + 1:02},{start},{end},{title},{PEOPLE[(day + n) % 4]},${10 + n}\n"
        for day in range(days)
        for n, (start, end, title) in enumerate(DAY)
    ]
    names = [title.lower() for _, _, title in DAY]
    rules = GENERAL + [f.format(one, names[n - 1]) for f in EACH for n, one in enumerate(names)]
    plan = "Date,Start,End,Activity,Who,Cost\n" + "".join(rows)
    return {"plan": {"name": "plan.csv", "text": plan}, "rules": {"text": "\n".join(rules)}}


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(http: httpx2.Client, pid: int, days: int) -> None:
    now = http.post("/api/workspaces", json=materials(days)).raise_for_status().json()
    path, steps = f"/api/workspaces/{now['workspace']['id']}", now["plan"]["steps"]
    verdicts = [result["verdict"] for result in now["plan"]["results"]]
    print(f"{len(steps)} steps, {len(verdicts)} rules, {verdicts.count('unknown')} of them unknown")

    def plan() -> str:
        return f"{path}/plans/{now['plan']['version']['id']}"

    def preview(step: dict[str, Any]) -> None:
        moved = {"start": step["start"] + 25}
        http.post(f"{plan()}/steps/{step['id']}/preview", json=moved).raise_for_status().json()

    def edit(step: dict[str, Any]) -> None:
        sent = http.patch(
            f"{plan()}/steps/{step['id']}",
            params={"revision": now["workspace"]["revision"]},
            json={"start": step["start"] + 20},
        )
        now.update(sent.raise_for_status().json())

    def confirm(step: dict[str, Any]) -> None:
        edit(step)
        http.get(plan(), params={"confirm": True}).raise_for_status().json()

    def timed(name: str, act: Callable[[Any], None], count: int) -> None:
        # The first is left out: it loads libraries.
        act(steps[0])
        before, waits = processor_seconds(pid), []
        for n in range(1, count + 1):
            started = time.perf_counter()
            act(steps[n * 37 % len(steps)])
            waits.append(1000 * (time.perf_counter() - started))
        used = 1000 * (processor_seconds(pid) - before) / count
        print(
            f"{name:26} median {statistics.median(waits):4.0f} ms, longest {max(waits):4.0f} ms; "
            f"server's processor {used:4.0f} ms each"
        )

    timed("preview while dragging", preview, EDITS)
    timed("edit, saved", edit, EDITS)
    timed("edit, and Storm's verdicts", confirm, 3)


def main() -> None:
    command = [sys.executable, "-m", "planproof", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PLANPROOF_HOME": home, "PLANPROOF_MODEL": "none"}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                address = server.stdout.readline().split()[-1]
                with httpx2.Client(base_url=address, timeout=120, trust_env=False) as http:
                    for days in (4, 20):
                        measure(http, server.pid, days)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
