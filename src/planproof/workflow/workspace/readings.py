"""How a workspace reads its rules: against its own tasks and plans."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.explain import quoted
from planproof.models import Model
from planproof.plan import Plan
from planproof.rules import Fact, Rule
from planproof.workflow.building import unplaced
from planproof.workflow.workspace.context import request_of
from planproof.workflow.workspace.value import SavedRule, Workspace

STRICTNESS = {"high": 80, "medium": 50, "low": 20}


def plans_of(workspace: Workspace) -> list[Plan]:
    """Those whose titles and names help to read a rule."""
    shown = {*(v.id for v in workspace.candidates), workspace.picked}
    plans = [v.plan for v in workspace.versions if v.made_by == "brought" or v.id in shown]
    return [unplaced(request_of(workspace)), *plans]


def with_reading(saved: SavedRule, rule: Rule, plans: Sequence[Plan]) -> SavedRule:
    """With this rule, the strictness that agrees with it, and the question that it leaves."""
    if isinstance(rule.sentence, Fact):
        # A fact is told to the plan whatever its strength, so to call it soft would be untrue.
        rule = replace(rule, strength="fact")
    strictness = saved.strictness
    if rule.strength != saved.rule.strength:
        strictness = STRICTNESS.get(rule.strength, 100)
    return replace(saved, rule=rule, strictness=strictness, ambiguity=None)


def new_rule(rule: Rule, plans: Sequence[Plan]) -> SavedRule:
    """It gets its id when it is added."""
    return with_reading(SavedRule(id="", rule=replace(rule, strength="hard")), rule, plans)


def with_rules(
    workspace: Workspace, rules: Sequence[SavedRule], model: Model | None
) -> tuple[Workspace, list[str]]:
    """With these rules added, or put in place of those with their ids, and what to tell of them."""
    notes = []
    for saved in rules:
        numbered = replace(saved, id=saved.id or workspace.next_rule_id)
        workspace = workspace.with_rule(numbered)
        notes.append(remark_on(numbered))
    return workspace, notes


def remark_on(saved: SavedRule) -> str:
    """What the user has to know about a rule that has just been read, if anything."""
    rule, name = saved.rule, f"{saved.id}, {quoted(saved.rule.text)},"
    if rule.sentence is None:
        return f"{name} was not understood, so it cannot be proved. {rule.advice}".strip()
    if rule.left_over:
        return f"{name} was understood only in part: {quoted(rule.left_over)} is not checked."
    return f"{name} leaves a question. {saved.ambiguity.question}" if saved.ambiguity else ""
