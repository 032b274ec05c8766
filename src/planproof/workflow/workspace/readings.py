"""How a workspace reads its rules: against its own tasks and plans."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.explain import listed, quoted
from planproof.plan import Plan
from planproof.rules import Fact, Goal, Rule, Strength
from planproof.rules.readings import Ambiguity
from planproof.translate.ambiguity import ambiguities
from planproof.workflow.building import unplaced
from planproof.workflow.defining import helped, is_understood
from planproof.workflow.engines import Engines
from planproof.workflow.workspace.context import request_of
from planproof.workflow.workspace.own_words import Reading, in_own_words
from planproof.workflow.workspace.own_words import read_anyway as read_anyway
from planproof.workflow.workspace.terms import glossary_of
from planproof.workflow.workspace.value import SavedRule, Workspace

STRICTNESS = {"high": 80, "medium": 50, "low": 20}


def plans_of(workspace: Workspace) -> list[Plan]:
    """Those whose titles and names help to read a rule."""
    shown = {*(v.id for v in workspace.candidates), workspace.picked}
    plans = [v.plan for v in workspace.versions if v.made_by == "brought" or v.id in shown]
    asked = unplaced(request_of(workspace))
    # A request that says nothing of its steps or its days would pass for a plan of one day.
    return [asked, *plans] if asked.steps or asked.span.days > 1 else plans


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


def read_again(
    workspace: Workspace, saved: SavedRule, strength: Strength, plans: Sequence[Plan]
) -> SavedRule:
    """As it would be read now, at this strength, without a model."""
    rule = read_anyway(saved.rule.text, strength, plans)
    return with_rules(workspace, [replace(saved, rule=rule)], plans, None)[0].rule(saved.id)


def questions(workspace: Workspace, rule: Rule, plans: Sequence[Plan]) -> list[Ambiguity]:
    return list(ambiguities(rule, plans, workspace.today))


def with_rules(
    workspace: Workspace,
    rules: Sequence[SavedRule],
    plans: Sequence[Plan],
    engines: Engines | None,
    *,
    corrected: bool = False,
) -> tuple[Workspace, list[str]]:
    """With rules that the parser has just read, and what to tell of them.

    Each is read in the user's own words, unless they have `corrected` it, and gets the question
    that is left open, or else a model's help. One with an id takes the place of the rule with that
    id.
    """
    readings = [
        Reading(saved.rule, saved.read_with)
        if corrected
        else in_own_words(workspace, saved.rule, plans)
        for saved in rules
    ]
    asked = [
        None if one.settled else next(iter(questions(workspace, one.rule, plans)), None)
        for one in readings
    ]
    unasked = [one.rule for one, q in zip(readings, asked, strict=True) if not (q or one.settled)]
    answers = iter(helped(unasked, engines, plans, workspace.recalled.examples))
    glossary, notes = glossary_of(workspace), []
    for saved, one, question in zip(rules, readings, asked, strict=True):
        rule, ambiguity = (one.rule, question) if question or one.settled else next(answers)
        rule, ambiguity = replace(one, rule=rule).finished(
            saved.rule.text, ambiguity, glossary, plans
        )
        read = with_reading(saved, rule) if one.read_with else replace(saved, rule=rule)
        read = replace(
            read,
            id=saved.id or workspace.next_rule_id,
            ambiguity=ambiguity,
            read_with=one.read_with,
        )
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
    if saved.read_with:
        return f"{name} is read as: {rule.sentence} (by {listed(saved.read_with)})."
    return ""
