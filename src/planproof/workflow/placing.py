"""The solver sets the times of a small model's draft, and leaves out what stands in the way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from planproof.draft import Outline
from planproof.plan import Plan, Task
from planproof.rules import Matches
from planproof.workflow.attempts import Attempt, Examiner
from planproof.workflow.building import Builder, Problem
from planproof.workflow.facts import match_rules
from planproof.workflow.ranking import standing

# The share of a draft that may go because the matcher is unsure of it: at once, and when the model
# has had its rounds. Beyond that a plan with a question is of more use than a bare one.
_AT_ONCE, _AT_LAST = 1 / 4, 1 / 2


@dataclass(frozen=True)
class Placer:
    builder: Builder
    examiner: Examiner

    def match(self, plan: Plan) -> Matches:
        return match_rules(plan, self.examiner.rules)

    def place(self, outline: Outline, *, last_resort: bool = False) -> Attempt | None:
        """As a `last_resort`, the solver may leave out any activity that breaks a rule."""
        fewest = len(outline.activities) * (1 - (_AT_LAST if last_resort else _AT_ONCE))
        tries = []
        while True:
            tasks = outline.mended(self.match)
            placed = self._solve(tasks)
            tries += [placed] if placed else []
            gaps = [gap for rule in placed.failing for gap in rule.gaps] if placed else []
            surer = outline.without({gap.title for gap in gaps if gap.kind == "match"})
            if surer == outline or len(surer.activities) < fewest:
                break
            outline = surer
        if last_resort and (placed is None or placed.checked.verdict == "broken"):
            return self._solve([replace(task, optional=True) for task in tasks])
        # Nothing is given up unless that settles a rule.
        return min(tries, key=lambda one: standing(one.checked)[:2], default=None)

    def _solve(self, tasks: Sequence[Task]) -> Attempt | None:
        for problem in self._problems(tasks):
            _, outcome = self.builder.search(problem, 1)
            if outcome.interrupted:
                raise KeyboardInterrupt
            for found in outcome.candidates:
                # The model's order was a wish, which must not bind a later repair.
                steps = tuple(replace(step, after=()) for step in found.plan.steps)
                plan = replace(found.plan, steps=steps)
                return self.examiner.attempt(plan, "repaired", problem.defaults)
        return None

    def _problems(self, tasks: Sequence[Task]) -> Iterator[Problem]:
        """In the model's order, then in any; last, to show what is wrong, with no rule binding."""
        examiner = self.examiner
        request = replace(examiner.request, tasks=tuple(tasks), open_ended=False)
        problem = Problem.of(request, examiner.rules, examiner.without)
        tasks = problem.request.tasks
        named = [rule for rule in examiner.rules if rule.hard]
        rows = match_rules(request.as_plan(), named).steps.values()
        free = {step_id for row in rows for step_id, found in row.items() if found.answer}
        for loose in [set(), free] if free else [free]:
            yield replace(problem, request=replace(problem.request, tasks=_chained(tasks, loose)))
        yield problem
        softened = [
            replace(rule, strength="default") if rule.hard and rule.origin != "built-in" else rule
            for rule in problem.rules
        ]
        yield replace(problem, rules=softened)


def _chained(tasks: Sequence[Task], loose: set[str]) -> tuple[Task, ...]:
    """Each waits for the one before it, except those that are `loose`."""
    ids = [task.step.id for task in tasks if task.step.id not in loose]
    before = dict(zip(ids[1:], ids, strict=False))
    return tuple(
        replace(task, step=replace(task.step, after=(before[task.step.id],)))
        if task.step.id in before
        else task
        for task in tasks
    )
