"""How strongly a rule is meant, and so what gives way to what."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from planproof import solve
from planproof.explain import listed, quoted
from planproof.plan import InputError
from planproof.rules import Fact, Goal, Rule, Strength
from planproof.workflow.workspace.context import skipped
from planproof.workflow.workspace.own_words import is_by_example
from planproof.workflow.workspace.readings import (
    STRICTNESS,
    plans_of,
    questions,
    read_again,
    with_reading,
)
from planproof.workflow.workspace.value import SavedRule, Workspace

Level: TypeAlias = Literal["hard", "high", "medium", "low"]
# The lowest strictness of each.
_FROM: dict[Level, int] = {"hard": 100, "high": 67, "medium": 34, "low": 0}
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Effect:
    """What happens when the solver cannot keep both this rule and another that is on."""

    text: str
    # Ids of rules.
    gives_way_to: tuple[str, ...] = ()
    outweighs: tuple[str, ...] = ()


def strictness_of(strength: Strength) -> int:
    return STRICTNESS.get(strength, 100)


def level_of(strictness: int) -> Level:
    return next(level for level, least in _FROM.items() if strictness >= least)


def set_strength(workspace: Workspace, rule_id: str, strength: Level) -> Workspace:
    if strength not in get_args(Level):
        advice = f"Use one of: {', '.join(get_args(Level))}."
        raise InputError(f'There is no strength called "{strength}".', advice)
    return set_strictness(workspace, rule_id, strictness_of(strength))


def set_strictness(workspace: Workspace, rule_id: str, strictness: int) -> Workspace:
    """100 is hard, 67 to 99 high, 34 to 66 medium, and 0 to 33 low."""
    saved = workspace.rule(rule_id)
    if not 0 <= strictness <= 100:
        raise InputError(f"A strictness cannot be {strictness}.", "Give 0 to 100; 100 is hard.")
    level = level_of(strictness)
    old, plans, why = saved.rule, plans_of(workspace), ""
    if isinstance(old.sentence, Fact) and level != "hard":
        return workspace.noting(
            f"{saved.id} states a fact, and a fact cannot give way. Switch it off, or reword it "
            'as a wish, as in "no meetings on Monday".'
        )
    if isinstance(old.sentence, Goal) and level == "hard":
        why = f"{saved.id} is a goal, which cannot be broken, so it cannot be hard. It is high."
        level, strictness = "high", _FROM["hard"] - 1
    rule = replace(old, strength=level)
    if rule.hard != old.hard and not is_by_example(saved):
        rule = _moved(rule, read_again(workspace, saved, level, plans).rule)
    moved = with_reading(saved, rule)
    if rule.sentence == old.sentence:
        moved = replace(moved, ambiguity=saved.ambiguity)
    else:
        why = f"{saved.id} is now read as: {rule.sentence}"
        moved = replace(moved, ambiguity=next(iter(questions(workspace, rule, plans)), None))
    if moved.rule.strength == level:
        moved = replace(moved, strictness=strictness)
    first = saved.first_strength or old.strength
    workspace = workspace.with_rule(replace(moved, edited=True, first_strength=first))
    return workspace.noting(why, effect_of(workspace, rule_id).text)


def _moved(rule: Rule, anew: Rule) -> Rule:
    """Between hard and soft, "(critical)" and "ideally" come to mean something else."""
    if anew.strength == "critical":
        rule = replace(rule, strength="critical")
    if rule.confirmed or rule.origin != "parsed":
        return rule
    if anew.sentence is None or (anew.left_over and rule.sentence):
        return rule
    return replace(rule, sentence=anew.sentence, left_over=anew.left_over, advice=anew.advice)


def effect_of(workspace: Workspace, rule_id: str) -> Effect:
    """For a rule that is not on, the effect that it would have."""
    saved = workspace.rule(rule_id)
    if not _steers(saved.rule):
        return Effect("The solver cannot use it, so no other rule gives way to it.")
    left_out = skipped(workspace)
    if saved in left_out:
        return Effect("Sampling has skipped it, so no other rule gives way to it.")
    ranks = {
        own.id: _rank(own.rule, number)
        for number, own in enumerate(workspace.rules)
        if own is saved or (own.state == "on" and own not in left_out and _steers(own.rule))
    }
    own = ranks.pop(saved.id)
    above = [workspace.rule(other) for other, rank in ranks.items() if rank < own]
    below = [workspace.rule(other) for other, rank in ranks.items() if rank > own]
    level = [workspace.rule(other) for other, rank in ranks.items() if rank == own]
    if saved.rule.hard:
        parts = ["It never gives way: a plan that breaks it is not valid."]
    else:
        parts = ["A plan that misses it is still valid."]
        parts += [f"It gives way to {_named(above)}."] if above else []
    parts += [f"It comes before {_named(below)}."] if below else []
    if level and not saved.rule.hard:
        parts.append(f"It ranks with {_named(level)}: as many of them are kept as can be.")
    return Effect(" ".join(parts), tuple(s.id for s in above), tuple(s.id for s in below))


def _steers(rule: Rule) -> bool:
    return rule.objective is not None or (rule.formula is not None and solve.supports(rule.formula))


def _rank(rule: Rule, number: int) -> tuple[int, int]:
    """The solver's order: within a priority, the statements together and then each goal."""
    level = 0 if rule.hard else get_args(Strength).index(rule.strength)
    return level, number if rule.objective else -1


def _named(rules: list[SavedRule]) -> str:
    names = [quoted(saved.rule.text) for saved in rules]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} other rules"]
    return listed(names)
