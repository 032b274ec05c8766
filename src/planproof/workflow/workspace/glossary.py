"""Changing a workspace's glossary, and the people and tasks that it has from profiles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.explain import listed, quoted
from planproof.plan import InputError
from planproof.rules.matches import names_in
from planproof.translate.glossary import Category, Term, plain, read_term
from planproof.translate.glossed import terms_in
from planproof.workflow.engines import Engines
from planproof.workflow.workspace.readings import plans_of, read_anyway, with_reading, with_rules
from planproof.workflow.workspace.terms import glossary_of
from planproof.workflow.workspace.value import MissingError, Workspace


def add_terms(workspace: Workspace, texts: Sequence[str], engines: Engines) -> Workspace:
    """An entry takes the place of one that defines the same term. One bad entry refuses all."""
    new = [read_term(text) for text in texts]
    for term in new:
        _refuse_people(workspace, term)
    terms = {term.key: term for term in (*glossary_of(workspace), *new)}
    said = [f"In the glossary: {term.reading}." for term in new]
    return with_glossary(workspace, list(terms.values()), engines, said)


def remove_term(workspace: Workspace, term: str, engines: Engines) -> Workspace:
    """`term` is the word that is defined, or the whole entry."""
    terms, wanted = glossary_of(workspace), plain(term.strip(' ."'))
    gone = [t for t in terms if wanted in (plain(t.text), plain(t.term), f"the {plain(t.term)}")]
    if not gone:
        known = listed((quoted(t.term) for t in terms), "or")
        advice = f"Name {known}." if terms else "It is empty."
        raise MissingError(f"The glossary has no {quoted(term)}.", advice)
    said = [f"No longer in the glossary: {quoted(t.text)}." for t in gone]
    return with_glossary(workspace, [t for t in terms if t not in gone], engines, said)


def describe_glossary(workspace: Workspace) -> list[tuple[str, str, str]]:
    """Each entry as its term, its text and how it is read."""
    return [(term.term, term.text, term.reading) for term in glossary_of(workspace)]


def remove_standing(workspace: Workspace, text: str) -> Workspace:
    """Takes out one of `workspace.standing`."""
    if text not in workspace.standing:
        advice = "Give it exactly as it is listed."
        raise MissingError(f"{quoted(text)} is not among the standing people and tasks.", advice)
    standing = tuple(one for one in workspace.standing if one != text)
    return replace(workspace, standing=standing, conflict=None).noting()


def with_glossary(
    workspace: Workspace, terms: Sequence[Term], engines: Engines, said: Sequence[str] = ()
) -> Workspace:
    """The unconfirmed rules that use a term that has changed are read again."""
    before = glossary_of(workspace)
    changed = tuple({*before} ^ {*terms})
    workspace = replace(workspace, glossary=tuple(term.text for term in terms), conflict=None)
    plans, notes = plans_of(workspace), list(said)
    for saved in workspace.rules:
        old = saved.rule
        # A category may be a member of another, so the reading counts as well as the words.
        if old.origin == "typed" or not terms_in(f"{old.text}\n{old.sentence}", changed):
            continue
        if old.confirmed:
            notes.append(f"{saved.id} stays as you confirmed it. Edit it to have it read again.")
            continue
        read = read_anyway(old.text, "hard" if old.hard else old.strength, plans)
        new = replace(read, strength=old.strength, priority=old.priority, source=old.source)
        workspace, remarks = with_rules(workspace, [with_reading(saved, new)], plans, engines)
        now = workspace.rule(saved.id)
        if now.rule.sentence not in (None, old.sentence) and not now.read_with:
            notes.append(f"{saved.id}, {quoted(old.text)}, is now read as: {now.rule.sentence}")
        notes += remarks
    return workspace.noting(*notes)


def _refuse_people(workspace: Workspace, term: Term) -> None:
    people = {plain(n): n for plan in plans_of(workspace) for n in names_in(plan, "person")}
    if isinstance(term, Category) and (named := [people[m] for m in term.members if m in people]):
        rule = f'the group "{term.term}" is {" and ".join(named)}'
        problem = f"{quoted(term.text)} names people, and a glossary's categories are of steps."
        raise InputError(problem, f"Add it as a rule: {rule}")
