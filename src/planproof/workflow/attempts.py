"""The tries at one candidate, each checked as it is made."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from planproof.draft import claims_in, with_claims
from planproof.plan import Plan, Request
from planproof.plan.days import counted
from planproof.rules import Rule
from planproof.workflow.defaults import for_draft
from planproof.workflow.facts import given_rules, match_rules, with_facts
from planproof.workflow.ranking import standing
from planproof.workflow.results import CheckedPlan, CheckedRule
from planproof.workflow.verifying import Verifier

Maker: TypeAlias = Literal["drafted", "revised", "repaired"]


@dataclass(frozen=True, kw_only=True)
class Attempt:
    # By the evaluator alone.
    checked: CheckedPlan
    # The common sense that it was checked under.
    defaults: tuple[Rule, ...]
    made_by: Maker
    # What the model did, whatever the solver did after it.
    written: Maker = "drafted"
    # How often it had gone back to the model.
    round: int = 0
    # The place in its candidate's attempts of the one that it was made from.
    parent: int | None = None
    # Whether it is the best of its candidate's attempts.
    offered: bool = False
    # What a repair did, or why there was none.
    remark: str = ""

    @property
    def plan(self) -> Plan:
        return self.checked.plan

    @property
    def failing(self) -> list[CheckedRule]:
        """The hard rules that another plan could do better on, unlike one not understood."""
        hard = (rule for rule in self.checked.rules if rule.hard)
        return [rule for rule in hard if rule.verdict != "holds" and rule.checked_by]

    @property
    def note(self) -> str:
        """How it came about."""
        rounds = f", after {counted(self.round, 'round')} of feedback" if self.round else ""
        repair = ", then repaired by the solver" if self.made_by == "repaired" else ""
        return f"{self.written.title()} by the model{rounds}{repair}. {self.remark}".strip()


@dataclass(frozen=True)
class Examiner:
    """Checks plans as a later check of the stored plan will, so that the verdicts are the same."""

    checks: Verifier
    request: Request
    rules: Sequence[Rule]
    # The names of the common sense to leave out.
    without: Collection[str] = ()
    # A plan that the user brought is bound by their rules alone.
    brought: bool = False

    def attempt(
        self, plan: Plan, made_by: Maker, defaults: Sequence[Rule] | None = None
    ) -> Attempt:
        plan = with_facts(plan, self.rules)
        if defaults is None and not self.brought:
            plan, defaults = for_draft(plan, self.request, self.rules, self.without)
        rules = self.binding(plan, defaults or ())
        checked = self.checks.evaluate(plan, rules, match_rules(plan, rules))
        return Attempt(checked=checked, defaults=tuple(defaults or ()), made_by=made_by)

    def with_claims_in_use(self, attempt: Attempt) -> Attempt:
        """The model says much that the matcher knows anyway, and the user is spared that."""
        plan = attempt.plan
        if not claims_in(plan):
            return attempt
        in_use = {
            (phrase, step.title): bool(row[step.id].answer)
            for phrase, row in match_rules(plan, self.rules).steps.items()
            for step in plan.steps
            if row[step.id].by == "model"
        }
        return replace(attempt, checked=replace(attempt.checked, plan=with_claims(plan, in_use)))

    def binding(self, plan: Plan, defaults: Sequence[Rule]) -> list[Rule]:
        return [*self.rules, *defaults, *(() if self.brought else given_rules(plan))]


@dataclass(eq=False)
class Candidate:
    variant: int = 0
    attempts: list[Attempt] = field(default_factory=list)
    # How often it has gone back to the model.
    round: int = 0

    def add(self, attempt: Attempt, parent: Attempt | None) -> Attempt:
        place = next((n for n, own in enumerate(self.attempts) if own is parent), None)
        round_ = parent.round if parent and attempt.made_by == "repaired" else self.round
        written = parent.written if parent else attempt.made_by
        self.attempts.append(replace(attempt, parent=place, round=round_, written=written))
        return self.attempts[-1]

    @property
    def best(self) -> Attempt:
        """By the hard rules, and then the latest. An empty plan keeps many, but is no use."""
        return min(
            reversed(self.attempts), key=lambda one: (not one.plan.steps, standing(one.checked)[:2])
        )

    @property
    def is_stuck(self) -> bool:
        """Whether the last round left as much wrong as there was before it."""
        wrong = [
            sum(len(rule.steps) + len(rule.gaps) or 1 for rule in attempt.failing)
            for attempt in self.attempts
            if attempt.made_by == "repaired"
        ]
        return len(wrong) > 1 and wrong[-1] >= wrong[-2]

    def finished(self, remark: str = "") -> list[Attempt]:
        best = self.best
        offered = replace(best, offered=True, remark=f"{best.remark} {remark}".strip())
        return [offered if attempt is best else attempt for attempt in self.attempts]
