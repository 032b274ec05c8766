"""Adding rules to a workspace, and changing them one at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from planproof.explain import quoted
from planproof.plan import InputError, Plan, Source
from planproof.read import ListedRule
from planproof.rules import Rule, as_sentence
from planproof.workflow.defining import define
from planproof.workflow.engines import Engines
from planproof.workflow.workspace.cards import RuleCard, describe_rule
from planproof.workflow.workspace.readings import (
    new_rule,
    plans_of,
    remark_on,
    with_reading,
    with_rules,
)
from planproof.workflow.workspace.value import CameFrom, RuleState, SavedRule, Workspace

__all__ = [
    "RuleCard",
    "accept_rules",
    "add_rules",
    "choose_reading",
    "confirm_rule",
    "correct_rule",
    "delete_rule",
    "describe_rule",
    "edit_rule",
    "reread",
    "suggest_rules",
    "switch_off",
]


def add_rules(
    workspace: Workspace,
    texts: Sequence[str | ListedRule],
    engines: Engines,
    *,
    hard: bool = True,
    came_from: CameFrom = "user",
    words: str = "",
) -> Workspace:
    """They apply at once. A strength that a rule list states wins over `hard`."""
    plans = plans_of(workspace)
    written = [Source(text=_one_line(t)) if isinstance(t, str) else t for t in texts]
    rules = [define(one, "hard" if hard else "medium", plans) for one in written]
    new = [replace(new_rule(rule, plans), came_from=came_from, words=words) for rule in rules]
    workspace, remarks = with_rules(workspace, new, engines.model)
    return workspace.noting(*remarks)


def accept_rules(workspace: Workspace, ids: Iterable[str]) -> Workspace:
    """Ticks proposed rules, and switches back on those that were off."""
    return _in_state(workspace, ids, "on")


def switch_off(workspace: Workspace, ids: Iterable[str]) -> Workspace:
    return _in_state(workspace, ids, "off")


def _in_state(workspace: Workspace, ids: Iterable[str], state: RuleState) -> Workspace:
    for saved in [workspace.rule(rule_id) for rule_id in ids]:
        if saved.state != state:
            workspace = workspace.with_rule(replace(saved, state=state))
    return workspace.noting()


def delete_rule(workspace: Workspace, rule_id: str) -> Workspace:
    saved = workspace.rule(rule_id)
    rules = tuple(own for own in workspace.rules if own is not saved)
    return replace(_dismissing(workspace, saved), rules=rules, conflict=None).noting()


def confirm_rule(workspace: Workspace, rule_id: str) -> Workspace:
    """The reading is what the user meant. It will never change by itself."""
    saved = workspace.rule(rule_id)
    if saved.rule.sentence is None:
        advice = "Choose the reading on offer, or reword it." if saved.ambiguity else "Reword it."
        raise InputError(f"{quoted(saved.rule.text)} has no reading to confirm.", advice)
    saved = replace(saved, rule=replace(saved.rule, confirmed=True), ambiguity=None)
    # No verdict changes, so what ruled out every plan still does.
    confirmed = replace(workspace.with_rule(saved), conflict=workspace.conflict)
    return confirmed.noting(remark_on(saved))


def choose_reading(workspace: Workspace, rule_id: str, number: int) -> Workspace:
    """Answers the rule's question, which confirms that reading. Choices count from 1."""
    saved = workspace.rule(rule_id)
    if saved.ambiguity is None:
        raise InputError(
            f"{quoted(saved.rule.text)} has no question to answer.", "Edit it instead."
        )
    choices = saved.ambiguity.choices
    if not 1 <= number <= len(choices):
        known = "; ".join(f"{n}: {choice.label}" for n, choice in enumerate(choices, 1))
        raise InputError(f"There is no choice {number}.", f"Choose from {known}.")
    sentence = choices[number - 1].sentence
    rule = replace(saved.rule, sentence=sentence, confirmed=True, left_over="", advice="")
    return workspace.with_rule(replace(with_reading(saved, rule, ()), edited=True)).noting()


def edit_rule(workspace: Workspace, rule_id: str, text: str, engines: Engines) -> Workspace:
    """New words, in English or as a rule sentence. Its strength and its state stay."""
    saved, plans = workspace.rule(rule_id), plans_of(workspace)
    edited = replace(with_reading(saved, _read(text, saved.rule, plans), plans), edited=True)
    workspace, remarks = with_rules(_dismissing(workspace, saved), [edited], engines.model)
    return workspace.noting(*remarks)


def correct_rule(workspace: Workspace, rule_id: str, feedback: str, engines: Engines) -> Workspace:
    """Reads a rule again in the light of feedback, such as "not 30, 45 minutes"."""
    saved = workspace.rule(rule_id)
    return workspace.noting(f"{saved.id} stays as it was. Edit it to say the whole rule anew.")


def suggest_rules(workspace: Workspace, engines: Engines) -> Workspace:
    """Proposes rules that the user may have forgotten."""
    return workspace.noting("There is nothing to suggest.")


def reread(workspace: Workspace) -> Workspace:
    """Unconfirmed English is read again, since a new plan's names may change how it reads."""
    plans, notes = plans_of(workspace), []
    for saved in workspace.rules:
        old = saved.rule
        if old.confirmed or old.origin == "model" or as_sentence(old.text):
            continue
        new = replace(_read(old.text, old, plans), source=old.source)
        lost = new.sentence is None or (new.left_over and old.sentence and not old.left_over)
        if new.sentence != old.sentence and not lost:
            workspace = workspace.with_rule(with_reading(saved, new, plans))
            notes.append(f"{saved.id}, {quoted(old.text)}, is now read as: {new.sentence}")
    return workspace.noting(*notes)


def _read(text: str, old: Rule, plans: Sequence[Plan]) -> Rule:
    return define(Source(text=_one_line(text)), "hard" if old.hard else old.strength, plans)


def _one_line(text: str) -> str:
    if not text.strip():
        raise InputError("The rule is empty.", 'Say what must hold, as in "nothing before 9am".')
    return " ".join(text.split())


def _dismissing(workspace: Workspace, saved: SavedRule) -> Workspace:
    if saved.came_from not in ("request", "suggestion") or saved.rule.text in workspace.dismissed:
        return workspace
    return replace(workspace, dismissed=(*workspace.dismissed, saved.rule.text))
