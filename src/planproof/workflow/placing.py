"""The solver sets the times of a small model's draft, and leaves out what stands in the way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planproof.plan import Task
from planproof.workflow.attempts import Attempt, Examiner
from planproof.workflow.building import Builder, Problem


@dataclass(frozen=True)
class Placer:
    builder: Builder
    examiner: Examiner

    def place(self, tasks: Sequence[Task]) -> Attempt | None:
        """If the hard rules cannot all hold, the plan that breaks least, to show what is wrong."""
        examiner = self.examiner
        request = replace(examiner.request, tasks=tuple(tasks), open_ended=False)
        problem = Problem.of(request, examiner.rules, examiner.without)
        _, outcome = self.builder.search(problem, 1)
        if outcome.status == "impossible":
            softened = [
                replace(rule, strength="default")
                if rule.hard and rule.origin != "built-in"
                else rule
                for rule in problem.rules
            ]
            _, outcome = self.builder.search(replace(problem, rules=softened), 1)
        if outcome.interrupted:
            raise KeyboardInterrupt
        if not outcome.candidates:
            return None
        return examiner.attempt(outcome.candidates[0].plan, "repaired", problem.defaults)
