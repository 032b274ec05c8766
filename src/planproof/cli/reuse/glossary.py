"""Verbs for a workspace's glossary."""

from __future__ import annotations

from argparse import Namespace

from planproof.cli.workspace import rule_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.cli.workspace.verbs import Group, takes, words
from planproof.explain import listed, quoted
from planproof.workflow.workspace import Workspace, add_terms, remove_term

verbs = Group("The glossary of a workspace")


@verbs.add("list", "List the entries, and how each was read.")
def list_(desk: Desk, _: Namespace) -> None:
    if desk.workspace.glossary:
        rule_screens.glossary(desk.page, desk.workspace)
        desk.hints.append(Hint("remove TERM", "take one out", "glossary"))
        desk.asides.append(Hint("save NAME", "keep it for other workspaces", "profile"))
    else:
        desk.tell("the glossary is empty")
    desk.hints.insert(0, Hint('add "the morning is 7 to 11"', "add an entry", "glossary"))


@verbs.add(
    "add",
    "Define words, or define them anew.",
    takes("texts", "ENTRY", 'each in its own quotes, such as "a toilet takes a day"', nargs="+"),
    model=True,
)
def add(desk: Desk, given: Namespace) -> None:
    is_unquoted = all(len(text.split()) == 1 for text in given.texts)
    texts = [" ".join(given.texts)] if is_unquoted else given.texts
    made = add_terms(desk.workspace, texts, desk.engines)
    _change(desk, made, f"Added to the glossary: {listed(map(quoted, texts))}")


@verbs.add("remove", "Take an entry out.", words("TERM", "the word that it defines"), model=True)
def remove(desk: Desk, given: Namespace) -> None:
    term = " ".join(given.words)
    made = remove_term(desk.workspace, term, desk.engines)
    _change(desk, made, f"Took {quoted(term)} out of the glossary")


def _change(desk: Desk, made: Workspace, action: str) -> None:
    changed = [saved.id for saved in made.rules if saved not in desk.workspace.rules]
    desk.change(rule_screens.news(made), action)
    rule_screens.rules(desk.page, made, changed)
