"""Times the store on a workspace of 50 rules and 30 different plans of 200 steps.

Prints the median CPU milliseconds. Waiting for the disk is not counted.
"""

import statistics
import tempfile
import time
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

from planproof.plan import Money, Plan, Span, Step, exactly
from planproof.rules import Rule, parse_sentence
from planproof.store import Store
from planproof.workflow.workspace.value import Record, SavedRule, Version, Workspace


def with_version(workspace):
    name = workspace.next_plan_id
    steps = tuple(
        Step(
            id=f"s{n}",
            title=f"Task {n} of {name}",
            start=exactly(n * 60),
            end=exactly(n * 60 + 45),
            who=(f"Person {n % 7}",),
            cost=Money(Decimal(n), "EUR"),
        )
        for n in range(200)
    )
    records = tuple(
        Record(rule_id=saved.id, text=saved.rule.text, hard=True, verdict="holds", explanation="")
        for saved in workspace.rules
    )
    plan = Plan(name=name, steps=steps, span=Span("dated", 9, date(2027, 5, 3)))
    return workspace.with_version(Version(id=name, plan=plan, made_by="built", records=records))


def large():
    workspace = Workspace(name="large")
    for n in range(50):
        text = f'every "task {n}" ends before any "task {n + 1}" starts'
        rule = Rule(text=text, sentence=parse_sentence(text))
        workspace = workspace.with_rule(SavedRule(id=workspace.next_rule_id, rule=rule))
    for _ in range(30):
        workspace = with_version(workspace)
    return workspace


def main():
    times = {}

    def timed(name, do, *arguments):
        began = time.process_time()
        result = do(*arguments)
        times.setdefault(name, []).append(time.process_time() - began)
        return result

    with tempfile.TemporaryDirectory() as folder:
        with Store(folder) as store:
            store.create(large())
        file = Path(folder) / "workspaces.db"
        print(f"{file.stat().st_size // 1000} kB on disk")
        for turn in range(15):
            with timed("connect", Store, folder) as store:
                timed("open, with nothing in memory", store.open)
                saved = timed("open again", store.open)
                timed("first look at one plan", getattr, saved.workspace.versions[0].plan, "steps")
                edited = saved.workspace.with_rule(
                    replace(saved.workspace.rules[turn], state="off")
                )
                saved = timed("save a rule", store.save, edited, "Edited", saved.revision)
                edited = with_version(saved.workspace)
                saved = timed("save a new plan", store.save, edited, "Edited", saved.revision)
                timed("undo", store.undo, saved.revision)
    for name, found in times.items():
        print(f"{1000 * statistics.median(found):6.1f} ms  {name}")


if __name__ == "__main__":
    main()
