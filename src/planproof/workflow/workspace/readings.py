"""How a workspace reads its rules: against its own tasks and plans."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.explain import quoted
from planproof.plan import InputError, Plan, Source
from planproof.rules import Fact, Goal, Rule, Strength
from planproof.rules.readings import Ambiguity
from planproof.translate.ambiguity import ambiguities
from planproof.workflow.building import unplaced
from planproof.workflow.defining import define, helped, is_understood
from planproof.workflow.engines import Engines
from planproof.workflow.workspace.context import request_of
from planproof.workflow.workspace.value import SavedRule, Workspace

STRICTNESS = {"high": 80, "medium": 50, "low": 20}


def plans_of(workspace: Workspace) -> list[Plan]:
    """Those whose titles and names help to read a rule."""
    shown = {*(v.id for v in workspace.candidates), workspace.picked}
    plans = [v.plan for v in workspace.versions if v.made_by == "brought" or v.id in shown]
    asked = unplaced(request_of(workspace))
    # A request that says nothing of its steps or its days would pass for a plan of one day.
    return [asked, *plans] if asked.steps or asked.span.days > 1 else plans


def read_anyway(text: str, strength: Strength, plans: Sequence[Plan]) -> Rule:
    """For words that the user has not just typed, so that a mistake in them stops nothing."""
    try:
        return define(Source(text=text), strength, plans)
    except InputError as error:
        return Rule(text=text, sentence=None, strength=strength, advice=str(error))


def new_rule(rule: Rule) -> SavedRule:
    """It gets its id when it is added."""
    return with_reading(SavedRule(id="", rule=replace(rule, strength="hard")), rule)


def with_reading(saved: SavedRule, rule: Rule) -> SavedRule:
    """With this rule, the strictness that agrees with it, and no question."""
    if isinstance(rule.sentence, Fact):
        # A fact is told to the plan whatever its strength, so to call it soft would be untrue.
        rule = replace(rule, strength="fact")
    elif rule.hard and isinstance(rule.sentence, Goal):
        rule = replace(rule, strength="high")
    elif rule.strength == "fact":
        rule = replace(rule, strength="hard")
    strictness = saved.strictness
    if rule.strength != saved.rule.strength:
        strictness = STRICTNESS.get(rule.strength, 100)
    return replace(saved, rule=rule, strictness=strictness, ambiguity=None)


def questions(workspace: Workspace, rule: Rule, plans: Sequence[Plan]) -> list[Ambiguity]:
    return list(ambiguities(rule, plans, workspace.today))


def with_rules(
    workspace: Workspace, rules: Sequence[SavedRule], plans: Sequence[Plan], engines: Engines | None
) -> tuple[Workspace, list[str]]:
    """With rules that the parser has just read, and what to tell of them.

    Each gets the question that its words leave open, or else a model's help. One with an
    id takes the place of the rule with that id.
    """
    asked = [next(iter(questions(workspace, saved.rule, plans)), None) for saved in rules]
    unasked = [saved.rule for saved, question in zip(rules, asked, strict=True) if not question]
    answers, notes = iter(helped(unasked, engines, plans)), []
    for saved, question in zip(rules, asked, strict=True):
        rule, ambiguity = (saved.rule, question) if question else next(answers)
        read = replace(saved, id=saved.id or workspace.next_rule_id, rule=rule, ambiguity=ambiguity)
        workspace = workspace.with_rule(read)
        notes.append(remark_on(read))
    return workspace, notes


def remark_on(saved: SavedRule) -> str:
    """What the user has to know about a rule that has just been read, if anything."""
    rule, name = saved.rule, f"{saved.id}, {quoted(saved.rule.text)},"
    if saved.ambiguity:
        until = "" if is_understood(rule) else ", and cannot be proved until you answer"
        return f"{name} leaves a question{until}. {saved.ambiguity.question}"
    if rule.sentence is None:
        return f"{name} was not understood, so it cannot be proved. {rule.advice}".strip()
    if rule.left_over:
        return f"{name} was understood only in part: {quoted(rule.left_over)} is not checked."
    if rule.origin == "model" and not rule.confirmed:
        return f"{name} was read by a model as: {rule.sentence}. Confirm it if that is right."
    return ""
