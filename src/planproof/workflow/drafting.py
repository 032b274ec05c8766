"""Plans for an open request: a model proposes, the solver places, and violations go back."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from planproof import solve
from planproof.draft import Feedback, draft_tasks
from planproof.models import Model, Progress
from planproof.plan import ModelError, Request, Task
from planproof.plan.days import counted
from planproof.rules import Rule
from planproof.workflow.building import Builder, Problem, faults
from planproof.workflow.results import CheckedPlan, Report

ROUNDS = 3
_TOO_MUCH = "The activities do not fit into the time. Propose fewer or shorter ones."
_UNVERIFIED = 'The activities, prices and places come from the model "{}" and are not verified.'


@dataclass(frozen=True)
class _Try:
    candidate: solve.Candidate
    rules: list[Rule]
    checked: CheckedPlan


@dataclass(frozen=True)
class Drafter:
    builder: Builder
    model: Model
    request: Request
    rules: Sequence[Rule]
    without: Collection[str]

    def draft(self, count: int) -> Report:
        tries: list[_Try] = []
        notes = [_UNVERIFIED.format(self.model.name)]
        try:
            for variant in range(count):
                tries += self._best_of_rounds(variant, f"Drafting plan {variant + 1} of {count}")
        except (ModelError, KeyboardInterrupt) as error:
            if not tries:
                raise
            notes.append(f"Drafting stopped after {counted(len(tries), 'plan')}. {error}".strip())
        if not tries:
            notes.append("No draft could be fitted into the days of the request.")
        tries.sort(key=lambda one: faults(one.checked))
        plans = self.builder.verify_all([(one.candidate, one.rules) for one in tries])
        return Report(plans=plans, notes=tuple(notes), ranked=True)

    def _best_of_rounds(self, variant: int, stage: str) -> list[_Try]:
        musts = [_for_model(rule) for rule in self.rules if rule.hard]
        prefers = [rule.text for rule in self.rules if not rule.hard]
        tries: list[_Try] = []
        feedback = None
        for round_number in range(1, ROUNDS + 1):
            again = f", round {round_number}" if feedback else ""
            self.builder.watcher(Progress(stage + again))
            tasks = draft_tasks(
                self.request, musts, prefers, self.model, variant=variant, feedback=feedback
            )
            placed = self._place(tasks)
            violations = _violations(placed.checked) if placed else (_TOO_MUCH,)
            if placed and not violations:
                return [placed]
            tries += [placed] if placed else []
            feedback = Feedback(tasks, violations)
        # The last resort is the solver's: it may leave out some of what the model proposed.
        trimmed = self._place([replace(task, optional=True) for task in tasks])
        tries += [trimmed] if trimmed and trimmed.candidate.plan.steps else []
        return sorted(tries, key=lambda one: faults(one.checked)[:2])[:1]

    def _place(self, tasks: Sequence[Task]) -> _Try | None:
        """If the hard rules cannot all hold, the plan that breaks least, to show what is wrong."""
        request = replace(self.request, tasks=(*self.request.tasks, *tasks), open_ended=False)
        problem = Problem.of(request, self.rules, self.without)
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
        best = outcome.candidates[0]
        return _Try(best, problem.rules, self.builder.evaluate(best, problem.rules))


def _for_model(rule: Rule) -> str:
    return rule.text if rule.sentence is None or rule.left_over else str(rule.sentence)


def _violations(checked: CheckedPlan) -> tuple[str, ...]:
    broken = [rule for rule in checked.rules if rule.hard and rule.verdict == "broken"]
    return tuple(f"{rule.text}: {rule.explanation}" for rule in broken)
