"""Putting to the matching models the unsure pairs that could change a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from planproof.check import Checker
from planproof.models.scoring import Scorer
from planproof.plan import ModelError, Plan
from planproof.rules import Matches, Rule, core


class Settler:
    """With no scorer, or once it has failed, it changes nothing."""

    def __init__(self, scorer: Scorer | None) -> None:
        self.scorer = scorer
        self.notes: tuple[str, ...] = ()

    def as_it_stands(self, checker: Checker, rules: Sequence[Rule]) -> Matches:
        """For the rules that are unknown because of a match."""
        if self.scorer is None:
            return checker.matches
        formulas = (rule.formula for rule in _open(rules, checker.matches) if rule.formula)
        doubts = (doubt for formula in formulas for doubt in checker.check(formula).doubts)
        phrases = [doubt.about for doubt in doubts if doubt.kind == "match"]
        return self._settled(checker.plan, rules, checker.matches, phrases)

    def in_any_order(self, plan: Plan, rules: Sequence[Rule], matches: Matches) -> Matches:
        """For steps that the solver may move, when any unsure pair may come to matter."""
        lowered = tuple(rule.formula or rule.objective for rule in _open(rules, matches))
        return self._settled(plan, rules, matches, core.phrases(lowered))

    def _settled(
        self, plan: Plan, rules: Sequence[Rule], matches: Matches, phrases: Iterable[str]
    ) -> Matches:
        if self.scorer is None or not (phrases := list(phrases)):
            return matches
        from planproof.match.by_model import settle

        own = [rule for rule in rules if rule.origin != "built-in"]
        try:
            return settle(plan, own, matches, phrases, self.scorer)
        except ModelError as error:
            self.scorer, self.notes = None, (f"Unsure matches stay unsure. {error}",)
            return matches


def _open(rules: Sequence[Rule], matches: Matches) -> Iterable[Rule]:
    """The user's own rules that have an unsure pair."""
    for rule in rules:
        rows = (
            matches.steps.get(said, {}) for said in core.phrases(rule.formula or rule.objective)
        )
        is_unsure = any(found.answer is None for row in rows for found in row.values())
        if is_unsure and rule.origin != "built-in":
            yield rule
