"""Time and memory to repair a rota of 30 and of 300 steps.

python benchmarks/repair.py [STEPS ...]
"""

from __future__ import annotations

import os
import random
import resource
import statistics
import sys
import time
from dataclasses import replace
from datetime import date

from planproof.check import evaluate
from planproof.plan import DAY, HOUR, Plan, Span, Step, exactly
from planproof.rules import Match, Matches, Rule, core, parse_sentence
from planproof.solve import repair

SEEDS = range(5)
PEOPLE = ("Ada", "Ben", "Cy", "Dee", "Eli")
# One day: a title, a start and a length in minutes.
DAY_PLAN = (
    *(("briefing", 480, 30), ("delivery", 540, 60), ("inspection", 600, 30), ("workshop", 600, 90)),
    *(("lunch", 720, 45), ("workshop", 810, 90), ("delivery", 840, 60), ("inspection", 915, 30)),
    *(("meeting", 960, 60), ("cleaning", 1020, 45)),
)
SENTENCES = (
    "every step is between 08:00 and 19:00",
    "for each person, step never overlaps step",
    "for each person, on each day, there are at most 3 step",
    'on each day, there are at most 2 "workshop"',
    'on each day, there is a "lunch"',
    'on each day, "briefing" comes first',
    'every "delivery" is followed by "inspection" within 1 hour',
    'at most 1 "workshop" is under way at a time',
    'every "lunch" is between 11:30 and 14:00',
    "for each person, in each week, the total duration is at most 20 hours",
)


def damaged_rota(size: int, seed: int) -> Plan:
    """A rota that keeps the rules, with one step in thirty, and at least three, put elsewhere."""
    rng, days = random.Random(seed), size // len(DAY_PLAN)
    steps = [
        Step(
            id=f"s{day}.{number}",
            title=title,
            start=exactly(day * DAY + start),
            end=exactly(day * DAY + start + minutes),
            who=(PEOPLE[(day + number) % len(PEOPLE)],),
        )
        for day in range(days)
        for number, (title, start, minutes) in enumerate(DAY_PLAN)
    ]
    for index in rng.sample(range(len(steps)), max(3, size // 30)):
        start = rng.randrange(days) * DAY + rng.randrange(6, 21) * HOUR
        minutes = DAY_PLAN[index % len(DAY_PLAN)][2]
        steps[index] = replace(steps[index], start=exactly(start), end=exactly(start + minutes))
    return Plan(name="rota", steps=tuple(steps), span=Span("dated", days, date(2027, 3, 1)))


def measure(size: int, count: int) -> str:
    rules = [Rule(text=text, sentence=parse_sentence(text)) for text in SENTENCES]
    formulas = tuple(rule.formula for rule in rules if rule.formula)
    wall, processor, changes = [], [], []
    for seed in SEEDS:
        plan = damaged_rota(size, seed)
        matches = Matches(
            {p: {s.id: Match(s.title == p) for s in plan.steps} for p in core.phrases(formulas)}
        )
        started = time.perf_counter(), time.process_time()
        outcome = repair(plan, rules, matches, count=count, seconds=60)
        wall.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
        for found in outcome.candidates:
            verdicts = {evaluate(one, found.plan, found.matches).verdict for one in formulas}
            if verdicts != {"holds"}:
                sys.exit(f"A repair of {size} steps (seed {seed}) does not keep the rules.")
        if not outcome.candidates:
            sys.exit(f"{size} steps (seed {seed}): {outcome.status}.")
        changes.append(len(outcome.candidates[0].changes))
    # Linux gives kilobytes and macOS bytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1024 if sys.platform == "darwin" else 1
    )
    return (
        f"{size} steps, {count} asked for: median {statistics.median(wall):.2f} s,"
        f" slowest {max(wall):.2f} s"
        f" (processor {statistics.median(processor):.2f} s and {max(processor):.2f} s),"
        f" {peak / 1024:.0f} MB, changes {changes}"
    )


if __name__ == "__main__":
    for steps in map(int, sys.argv[1:] or (30, 300)):
        for wanted in (1, 3):
            print(measure(steps, wanted), flush=True)
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
