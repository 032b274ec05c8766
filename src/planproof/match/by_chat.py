"""A capable chat model's answers, for the phrases that still leave a rule unknown.

Its accuracy is not calibrated, so an answer counts only where the matching models second it.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files

from pydantic import BaseModel

from planproof.match.by_model import MOST_GROUPS, Weighed
from planproof.match.groups import Group, group_steps
from planproof.match.rows import phrases_in
from planproof.models import Model
from planproof.plan import Plan
from planproof.rules import Assumption, Match, Matches, Rule
from planproof.rules.patterns import Meaning, MeansNothing

_LONGEST_TEXT = 300
# The matching models' chances that contradict its yes and its no.
_SURELY_NOT = 0.03
_LIKELY = 0.65


class Meant(BaseModel):
    phrase: int
    means: list[int]
    unsure: list[int]


class Reply(BaseModel):
    phrases: list[Meant]


def ask_about(
    plan: Plan,
    rules: Sequence[Rule],
    matches: Matches,
    phrases: Sequence[str],
    model: Model,
    weighed: Iterable[Weighed],
) -> tuple[Matches, list[Meaning]]:
    """With the answers that count, and the others as lines that the user might add."""
    groups = group_steps(plan, phrases_in(rules))
    if len(groups) > MOST_GROUPS:
        return matches, []
    chances = {row.phrase: own for row, own in weighed}
    steps, suggested = dict(matches.steps), []
    for phrase, answers in _answers(groups, rules, phrases, model).items():
        given = [matches.step(phrase, group.ids[0]).answer for group in groups]
        new = {at: one for at, one in enumerate(answers) if given[at] is None and one is not None}
        if phrase in chances and _is_seconded(new, chances[phrase]):
            said = {
                step_id: Match(answer, "model", Assumption.MODEL)
                for at, answer in new.items()
                for step_id in groups[at].ids
                if matches.step(phrase, step_id).answer is None
            }
            steps[phrase] = {**steps.get(phrase, {}), **said}
        elif None not in (whole := [new.get(at, answer) for at, answer in enumerate(given)]):
            ids = {n for group, yes in zip(groups, whole, strict=True) if yes for n in group.ids}
            suggested.append(_line(phrase, [step.title for step in plan.steps if step.id in ids]))
    return replace(matches, steps=steps), suggested


def _is_seconded(answers: Mapping[int, bool], chances: Sequence[float]) -> bool:
    return all(
        chances[at] >= _SURELY_NOT if yes else chances[at] < _LIKELY for at, yes in answers.items()
    )


def _line(phrase: str, titles: Sequence[str]) -> Meaning:
    return (
        Meaning(phrase, "means only", tuple(dict.fromkeys(titles)))
        if titles
        else MeansNothing(phrase)
    )


def _answers(
    groups: Sequence[Group], rules: Sequence[Rule], phrases: Sequence[str], model: Model
) -> dict[str, list[bool | None]]:
    """A phrase whose reply is missing, given twice or names no real step gets none."""
    texts = {phrase: rule.text for rule in reversed(rules) for phrase in phrases_in([rule])}
    message = {
        "steps": {number: _told(group) for number, group in enumerate(groups, 1)},
        "phrases": {
            number: {"phrase": phrase, "rule": texts[phrase][:_LONGEST_TEXT]}
            for number, phrase in enumerate(phrases, 1)
        },
    }
    instructions = (files("planproof.match") / "prompts" / "meanings.txt").read_text("utf-8")
    room = 200 + len(phrases) * (40 + 4 * len(groups))
    prompt = json.dumps(message, ensure_ascii=False)
    reply = model.ask(instructions.strip(), prompt, Reply, max_tokens=room)
    numbers, found = range(1, len(groups) + 1), {}
    for number, phrase in enumerate(phrases, 1):
        own = [one for one in reply.phrases if one.phrase == number]
        if len(own) == 1 and all(n in numbers for n in (*own[0].means, *own[0].unsure)):
            found[phrase] = [None if n in own[0].unsure else n in own[0].means for n in numbers]
    return found


def _told(group: Group) -> str:
    details = "; ".join(filter(None, (*group.details, *group.uses, group.where)))
    return f"{group.title} ({details})".removesuffix(" ()")[:_LONGEST_TEXT]
