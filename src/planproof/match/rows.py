"""For each phrase, what the words leave unsure, and how the rules use it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from planproof.match.groups import Group
from planproof.match.matcher import Steps
from planproof.plan import Plan
from planproof.rules import Rule, core
from planproof.rules.patterns import ThereIs, ThereIsNo
from planproof.rules.sentence import Scope

# A longer list would take minutes, and is unlike those that the weights were fitted on.
MOST_UNSURE = 200

Use: TypeAlias = Literal["forbidden", "required", "taken for granted"]


@dataclass(frozen=True, slots=True)
class Row:
    phrase: str
    use: Use
    unsure: Sequence[Group]
    # Those that the words say it means.
    meant: Sequence[Group]
    # The ids of the steps that other phrases mean: of the same rule, and of any.
    partners: frozenset[str]
    taken: frozenset[str]


def unsure_rows(plan: Plan, rules: Sequence[Rule], phrases: Iterable[str]) -> list[Row]:
    """By the words alone, so that confirming one of the model's answers changes no other."""
    by_rule = [core.phrases(rule.formula or rule.objective) for rule in rules]
    every = list(dict.fromkeys(said for own in by_rule for said in own))
    steps, uses = Steps(plan, every), _uses(rules)

    @cache
    def groups(phrase: str, answer: bool | None) -> list[Group]:
        pairs = zip(steps.groups, steps.answers(phrase), strict=True)
        return [group for group, found in pairs if found.answer is answer]

    def named(others: Iterable[str]) -> frozenset[str]:
        """A category, such as "meal", does not use up its steps."""
        meant = (groups(other, True) for other in others)
        return frozenset(group.ids[0] for own in meant if len(own) <= 2 for group in own)

    rows = []
    for phrase in dict.fromkeys(phrases):
        if 0 < len(unsure := groups(phrase, None)) <= MOST_UNSURE:
            partners = named(other for own in by_rule if phrase in own for other in own)
            use = uses.get(phrase, "taken for granted")
            rows.append(Row(phrase, use, unsure, groups(phrase, True), partners, named(every)))
    return rows


def _uses(rules: Sequence[Rule]) -> dict[str, Use]:
    """A phrase that a rule times or orders is in most plans. One that it forbids is in few."""
    uses: dict[str, Use] = {}
    for part in core.walk(tuple(rule.sentence for rule in rules)):
        if isinstance(part, ThereIs | ThereIsNo):
            formula = part.lower(Scope())
            if isinstance(part, ThereIs):
                for phrase in core.phrases(formula):
                    uses.setdefault(phrase, "required")
            elif isinstance(formula, core.Not) and not core.names(formula):
                uses |= dict.fromkeys(core.phrases(formula), "forbidden")
    return uses
