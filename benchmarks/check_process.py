"""python -m benchmarks.check_process

Times `planproof check` as a whole process, Storm included, on 20 steps and 12 English rules.
Memory is the peak of planproof and of Storm's process added together, so it needs Linux.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

RUNS = 11
DAY = [
    ("08:00", "08:30", "Breakfast", "Ida", 18),
    ("09:00", "11:00", "Pottery class", "Ida", 60),
    ("12:00", "13:00", "Lunch", "Omar", 32),
    ("14:00", "15:30", "Bike ride", "Omar", 25),
    ("18:30", "20:00", "Dinner", "Ida", 70),
]
RULES = """\
Nothing before 8am
Everything has to be over by 9pm
Lunch every day
Dinner starts at 6:30pm
No bike ride longer than 2 hours
At most one pottery class a day
Spend no more than $200 a day
The total cost must stay under $1,000
Every breakfast must be followed by a pottery class within 45 minutes
The bike ride must not overlap with lunch
Omar does every bike ride
No pottery class on Thursday
"""


def write_files(folder: Path) -> list[str]:
    rows = [
        f"2027-04-{day},{start},{end},{title},{who},${cost}\n"
        for day in range(12, 16)
        for start, end, title, who, cost in DAY
    ]
    (folder / "plan.csv").write_text("Date,Start,End,Activity,Who,Cost\n" + "".join(rows))
    (folder / "rules.txt").write_text(RULES)
    return ["check", str(folder / "plan.csv"), "--rules", str(folder / "rules.txt"), "--json"]


def peak_megabytes(command: list[str], environment: dict[str, str]) -> float:
    peaks: dict[str, int] = {}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            # A process can end between two reads.
            with suppress(OSError, IndexError):
                own = str(process.pid)
                for pid in [own, *Path(f"/proc/{own}/task/{own}/children").read_text().split()]:
                    status = Path(f"/proc/{pid}/status").read_text()
                    peaks[pid] = int(status.split("VmHWM:")[1].split()[0])
            time.sleep(0.002)
    return sum(peaks.values()) / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "planproof", *write_files(Path(folder))]
        # An installed program has its bytecode, so the first run may write it.
        environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        environment["PLANPROOF_MODEL"] = "none"
        seconds = []
        for _ in range(RUNS + 1):
            started = time.perf_counter()
            done = subprocess.run(command, env=environment, capture_output=True, check=False)
            seconds.append(time.perf_counter() - started)
        plan = json.loads(done.stdout)["plans"][0]
        by_storm = sum("storm" in rule["checked_by"] for rule in plan["rules"])
        print(
            f"{len(plan['steps'])} steps, {len(plan['rules'])} rules, {by_storm} checked by Storm"
        )
        print(f"median {statistics.median(seconds[1:]):.2f} s, longest {max(seconds[1:]):.2f} s")
        print(f"peak memory {peak_megabytes(command, environment):.0f} MB")


if __name__ == "__main__":
    main()
