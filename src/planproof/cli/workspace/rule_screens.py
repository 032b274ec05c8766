"""A workspace's rules, for people to read."""

from __future__ import annotations

from collections.abc import Collection

from planproof.cli.page import Page
from planproof.explain import quoted
from planproof.rules.readings import Ambiguity
from planproof.workflow.workspace.cards import RuleCard
from planproof.workflow.workspace.glossary import describe_glossary
from planproof.workflow.workspace.readings import remark_on
from planproof.workflow.workspace.value import SavedRule, Workspace

_GROUPS = {"on": "Rules", "proposed": "Proposed: not applied until you accept them", "off": "Off"}


def rules(page: Page, workspace: Workspace, only: Collection[str] | None = None) -> None:
    shown = [saved for saved in workspace.rules if only is None or saved.id in only]
    for state, title in _GROUPS.items():
        if these := [saved for saved in shown if saved.state == state]:
            page.heading(title)
            indent = 4 + max(len(_label(saved)) for saved in these)
            for saved in these:
                _rule(page, saved, indent)


def glossary(page: Page, workspace: Workspace) -> None:
    if workspace.glossary:
        page.heading("Glossary")
    for _, text, reading in describe_glossary(workspace):
        page.write(text, 2)
        page.write(f"Read as: {reading}", 4, dim=True)


def standing(page: Page, workspace: Workspace) -> None:
    if workspace.standing:
        page.heading("People and tasks from profiles")
    for number, text in enumerate(workspace.standing, 1):
        page.labelled(f"  {number}.", text, 6)


def news(workspace: Workspace) -> Workspace:
    """Without the notes that the list of rules says anyway."""
    listed = {remark_on(saved) for saved in workspace.rules}
    return workspace.noting(*(note for note in workspace.notes if note not in listed))


def _label(saved: SavedRule) -> str:
    return f"{saved.id:4} {'must' if saved.rule.hard else f'prefer {saved.rule.strength}'}"


def _rule(page: Page, saved: SavedRule, indent: int) -> None:
    rule = saved.rule
    page.labelled(f"  {_label(saved)}", rule.text, indent)
    if saved.words and saved.words.strip(" .").casefold() != rule.text.strip(" .").casefold():
        source = "Why" if saved.came_from == "suggestion" else "From"
        page.write(f"{source}: {saved.words}", indent, dim=True)
    if rule.sentence is None:
        fate = "Not understood." if rule.hard else "It cannot be computed, so a model judges it."
        page.write(f"{fate} {rule.advice}", indent, dim=not rule.hard)
    elif str(rule.sentence) != rule.text:
        whose = "Read by a model as" if rule.origin == "model" else "Read as"
        page.write(f"{'Confirmed' if rule.confirmed else whose}: {rule.sentence}", indent, dim=True)
    for ground in saved.read_with:
        page.write(f"By {ground}", indent, dim=True)
    if rule.sentence and rule.left_over:
        page.write(f"Not checked: {quoted(rule.left_over)}", indent)
    if saved.ambiguity:
        _choices(page, saved.ambiguity, indent)


def _choices(page: Page, ambiguity: Ambiguity, indent: int) -> None:
    page.labelled(" " * indent + "?", ambiguity.question, indent + 2)
    for number, choice in enumerate(ambiguity.choices, 1):
        page.labelled(f"{' ' * indent}  {number}.", choice.label, indent + 5)


def card(page: Page, card: RuleCard) -> None:
    page.heading(f"{card.id}  {card.text}")
    gloss = card.gloss
    strength = "must" if card.hard else f"prefer {card.strength}"
    state = {"on": "", "off": "; switched off", "proposed": "; proposed, not yet accepted"}
    rows = {
        "Why" if card.came_from == "suggestion" else "From": card.words != card.text and card.words,
        "Confirmed" if card.confirmed else "Read as": card.reading,
        "By": "; ".join(card.read_with),
        "Meaning": gloss and gloss.meaning,
        "Keeps it": gloss and gloss.passes,
        "Breaks it": gloss and gloss.fails,
        "Advice": card.advice,
        "Strictness": f"{card.strictness} ({strength}){state[card.state]}. {card.effect.text}",
        "Coverage": f"{card.coverage.capitalize()}. {card.coverage_text}",
        "LTL": card.ltl,
        "PRISM": card.prism,
    }
    for label, text in rows.items():
        if text:
            page.labelled(f"  {label}", text, 14)
    if card.ambiguity:
        _choices(page, card.ambiguity, 2)
