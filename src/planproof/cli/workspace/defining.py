"""Verbs for rules."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from planproof.cli.commands import refuse_file
from planproof.cli.workspace import rule_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint, about_rules
from planproof.cli.workspace.verbs import RULE, Group, flag, takes, words
from planproof.explain import listed, quoted
from planproof.plan import InputError
from planproof.read import read_rule_list
from planproof.workflow.engines import Engines
from planproof.workflow.workspace import defining
from planproof.workflow.workspace.strictness import set_strength, set_strictness
from planproof.workflow.workspace.value import Workspace

verbs = Group("Rules")

RULE_FILES = (
    takes("--rules", "FILE", "rules that must hold", type=Path, action="append", default=[]),
    takes("--prefer", "FILE", "preferences", type=Path, action="append", default=[]),
)
_RULES = takes("ids", "RULE", "such as r2", nargs="+", type=str.lower)
_RULES_OR_ALL = takes("ids", "RULE", "such as r2, or all", nargs="+", type=str.lower)


def with_rule_files(workspace: Workspace, given: Namespace, engines: Engines) -> Workspace:
    """With the notes that it had, too."""
    for paths, hard in ((given.rules, True), (given.prefer, False)):
        if listed_rules := [rule for path in paths for rule in read_rule_list(path)]:
            more = defining.add_rules(workspace, listed_rules, engines, hard=hard)
            workspace = more.noting(*workspace.notes, *more.notes)
    return workspace


@verbs.add("rules", "List the rules, and how each was read.")
def rules(desk: Desk, _: Namespace) -> None:
    if desk.workspace.rules:
        rule_screens.rules(desk.page, desk.workspace)
        first = Hint(f"show {desk.workspace.rules[0].id}", "see the fine print of a rule")
        desk.hints += [*about_rules(desk.workspace), first]
    else:
        desk.tell("no rules yet")
    desk.hints.append(Hint('add "RULE"', "add one"))


@verbs.add(
    "add",
    "Add rules that must hold, or preferences.",
    takes("texts", "RULE", "each in its own quotes", nargs="*"),
    flag("--soft", "these are preferences"),
    *RULE_FILES,
    model=True,
)
def add(desk: Desk, given: Namespace) -> None:
    texts, made = given.texts, desk.workspace.noting()
    if not (texts or given.rules or given.prefer):
        raise InputError("There is no rule to add.", 'Write: planproof ws add "nothing before 9am"')
    for text in texts:
        refuse_file(text, "Give a file with --rules FILE or --prefer FILE.")
    if all(len(text.split()) == 1 for text in texts):
        # One rule, typed without quotes.
        texts = [" ".join(texts)] if texts else []
    if texts:
        made = defining.add_rules(made, texts, desk.engines, hard=not given.soft)
    made = with_rule_files(made, given, desk.engines)
    new = _new_ids(desk.workspace, made)
    what = f"{new[0]}, {quoted(made.rule(new[0]).rule.text)}" if len(new) == 1 else listed(new)
    _change(desk, made, f"Added {what}", new)


@verbs.add("suggest", "Propose rules that you may have forgotten.", model=True)
def suggest(desk: Desk, _: Namespace) -> None:
    made = defining.suggest_rules(desk.workspace, desk.engines)
    new = _new_ids(desk.workspace, made)
    _change(desk, made, f"Suggested {listed(new)}", new)


@verbs.add("accept", "Apply proposed rules, or switch rules back on.", _RULES_OR_ALL)
def accept(desk: Desk, given: Namespace) -> None:
    waiting = [saved.id for saved in desk.workspace.rules if saved.state == "proposed"]
    ids = waiting if given.ids == ["all"] else given.ids
    _change(desk, defining.accept_rules(desk.workspace, ids), f"Accepted {listed(ids)}", ids)


@verbs.add("confirm", "Say that a rule was read as you meant it.", _RULES)
def confirm(desk: Desk, given: Namespace) -> None:
    made, notes = desk.workspace, list[str]()
    for rule_id in given.ids:
        made = defining.confirm_rule(made, rule_id)
        notes += made.notes
    _change(desk, made.noting(*notes), f"Confirmed {listed(given.ids)}", given.ids)


@verbs.add(
    "choose",
    "Answer a rule's question about its reading.",
    RULE,
    takes("number", "NUMBER", "of the choice", type=int),
)
def choose(desk: Desk, given: Namespace) -> None:
    made = defining.choose_reading(desk.workspace, given.rule, given.number)
    _change(desk, made, f"Chose a reading of {given.rule}", [given.rule])


@verbs.add("edit", "Give a rule new words.", RULE, words("WORDS", "the whole rule"), model=True)
def edit(desk: Desk, given: Namespace) -> None:
    text = " ".join(given.words)
    made = defining.edit_rule(desk.workspace, given.rule, text, desk.engines)
    _change(desk, made, f"Changed {given.rule} to {quoted(text)}", [given.rule])


@verbs.add(
    "correct",
    "Say what is wrong with how a rule was read.",
    RULE,
    words("WORDS", 'such as "no, I meant every meal"'),
    model=True,
)
def correct(desk: Desk, given: Namespace) -> None:
    text = " ".join(given.words)
    made = defining.correct_rule(desk.workspace, given.rule, text, desk.engines)
    _change(desk, made, f"Corrected {given.rule}: {quoted(text)}", [given.rule])


@verbs.add(
    "strictness",
    "Make a rule a must, or a stronger or weaker preference.",
    RULE,
    takes("level", "LEVEL", "must, high, medium, low, or 0 to 100 (100 is must)", type=str.lower),
)
def strictness(desk: Desk, given: Namespace) -> None:
    level = given.level.removesuffix("%")
    if level.removeprefix("-").isdecimal() and len(level) < 10:
        made = set_strictness(desk.workspace, given.rule, int(level))
    elif level in ("must", "hard", "high", "medium", "low"):
        made = set_strength(desk.workspace, given.rule, "hard" if level == "must" else level)
    else:
        advice = "Use must, high, medium, low, or a whole number from 0 to 100."
        raise InputError(f'"{given.level}" is not a strictness.', advice)
    now = made.rule(given.rule).strictness
    _change(desk, made, f"Set the strictness of {given.rule} to {now}", [given.rule])


@verbs.add("off", "Switch rules off, and keep them.", _RULES)
def off(desk: Desk, given: Namespace) -> None:
    made = defining.switch_off(desk.workspace, given.ids)
    _change(desk, made, f"Switched off {listed(given.ids)}", given.ids)


@verbs.add("remove", "Delete rules.", _RULES)
def remove(desk: Desk, given: Namespace) -> None:
    made = desk.workspace
    named = [f"{rule_id} ({made.rule(rule_id).rule.text})" for rule_id in given.ids]
    for rule_id in dict.fromkeys(given.ids):
        made = defining.delete_rule(made, rule_id)
    desk.change(made, f"Removed {listed(named)}")


def _new_ids(before: Workspace, after: Workspace) -> list[str]:
    old = {saved.id for saved in before.rules}
    return [saved.id for saved in after.rules if saved.id not in old]


def _change(desk: Desk, made: Workspace, action: str, ids: Sequence[str]) -> None:
    desk.change(rule_screens.news(made), action)
    rule_screens.rules(desk.page, made, ids)
