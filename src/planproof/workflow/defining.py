"""From what the user wrote to rules, facts and matches."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import TypeAlias, cast

from planproof import translate as english
from planproof.match import match
from planproof.plan import InputError, Plan, Source
from planproof.read import read_rule_lines
from planproof.rules import (
    Fact,
    Goal,
    Match,
    Matches,
    Rule,
    SentenceError,
    Statement,
    Strength,
    core,
)
from planproof.rules.core import NameKind
from planproof.rules.matches import names_in
from planproof.rules.patterns import Group, Meaning
from planproof.rules.rule import Priority
from planproof.storm import prism_property
from planproof.workflow.results import Translation

Rules: TypeAlias = PathLike[str] | str | Iterable[str]
"""A `Path` to a file of rules, or the rules themselves: a list, or a text with one a line."""

_PRIORITY = re.compile(r"\s*\((high|medium|low)(?: priority)?\)\s*$", re.IGNORECASE)


def translate(*texts: str) -> tuple[Translation, ...]:
    """How each rule is read. Raises InputError for a rule sentence with a syntax error."""
    return tuple(_translation(define(Source(text=text), "hard", ())) for text in texts)


def _translation(rule: Rule) -> Translation:
    sentence = rule.sentence
    ltl = sentence.as_ltl() if isinstance(sentence, Statement) else None
    return Translation(
        text=rule.text,
        reading=str(sentence) if sentence else None,
        gloss=sentence.gloss() if sentence else None,
        ltl=str(ltl) if ltl else None,
        prism=(ltl and prism_property(ltl)) or None,
        left_over=rule.left_over,
        advice=rule.advice,
    )


def sources(rules: Rules) -> list[Source]:
    if isinstance(rules, PathLike):
        return read_rule_lines(Path(rules))
    texts = rules.splitlines() if isinstance(rules, str) else rules
    return [Source(text=text.strip()) for text in texts if text.strip()]


def define_all(
    musts: Iterable[Source], prefers: Iterable[Source], plans: Sequence[Plan]
) -> list[Rule]:
    hard = [define(source, "hard", plans) for source in musts]
    return hard + [define(source, "medium", plans) for source in prefers]


def define(source: Source, strength: Strength, plans: Sequence[Plan]) -> Rule:
    mark = _PRIORITY.search(source.text)
    priority = cast(Priority, mark[1].lower() if mark else "medium")
    text = source.text[: mark.start()] if mark else source.text
    try:
        rule = english.translate(
            text, strength=strength if strength == "hard" else priority, source=source, plans=plans
        )
    except SentenceError as error:
        column = f" at column {error.column}" if error.column else ""
        problem = f"This rule sentence has a mistake{column}: {error.problem}"
        raise InputError(problem, error.advice, file=source.file, line=source.line) from None
    if rule.hard and isinstance(rule.sentence, Goal):
        # A goal cannot be broken, so the most that it can be is the first preference.
        rule = replace(rule, strength="high")
    if isinstance(rule.sentence, Meaning) and plans:
        rule = _unless_misspelt(rule, rule.sentence, plans)
    return replace(rule, text=source.text, priority=priority)


def _unless_misspelt(rule: Rule, meaning: Meaning, plans: Sequence[Plan]) -> Rule:
    """A misspelt title in an answer would silently leave out the step that was meant."""
    own = [step.title for plan in plans for step in plan.steps]
    own += [name for plan in plans for kind in core.NAME_KINDS for name in names_in(plan, kind)]
    known = {name.casefold() for name in own}
    listed = {title.casefold(): title for title in meaning.titles}
    for title in listed.keys() - known:
        for nearest in get_close_matches(title, known - listed.keys(), 1, 0.9):
            advice = f'No plan has anything called "{listed[title]}". Did you mean "{nearest}"?'
            return replace(rule, sentence=None, advice=advice)
    return rule


def with_facts(plan: Plan, rules: Iterable[Rule]) -> Plan:
    """The plan with the facts that the rules tell. Groups go first, as others may use them."""

    def own(kind: NameKind, said: str) -> str:
        row = _answered(match(plan, [], [(kind, said)]), plan, meanings).names.get((kind, said), {})
        meant = [name for name, found in row.items() if found.answer]
        exact = [name for name in meant if name.casefold() == said.casefold()]
        return (exact or meant)[0] if exact or len(meant) == 1 else said

    facts = [rule.sentence for rule in rules if isinstance(rule.sentence, Fact)]
    meanings = [fact for fact in facts if isinstance(fact, Meaning)]
    for fact in sorted(facts, key=lambda fact: not isinstance(fact, Group)):
        plan = replace(plan, facts=fact.told(plan, own))
    return plan


def match_rules(plan: Plan, rules: Sequence[Rule]) -> Matches:
    lowered = tuple(rule.formula or rule.objective for rule in rules)
    matches = match(plan, core.phrases(lowered), core.names(lowered))
    meanings = [rule.sentence for rule in rules if isinstance(rule.sentence, Meaning)]
    return _answered(matches, plan, meanings)


def _answered(matches: Matches, plan: Plan, meanings: Sequence[Meaning]) -> Matches:
    """With the user's answers put over the matcher's."""

    def answers(said: str, titles: dict[str, str]) -> Iterator[tuple[str, Match]]:
        own = [meaning for meaning in meanings if meaning.phrase.casefold() == said.casefold()]
        for key, title in titles.items() if own else ():
            given = {meaning.answer(title) for meaning in own} - {None}
            if given:
                yield key, Match(True in given, "user")

    if not meanings:
        return matches
    titles = {step.id: step.title for step in plan.steps}
    return Matches(
        {said: {**row, **dict(answers(said, titles))} for said, row in matches.steps.items()},
        {
            (kind, said): {**row, **dict(answers(said, {n: n for n in names_in(plan, kind)}))}
            for (kind, said), row in matches.names.items()
        },
    )
