"""Which steps each phrase means, and which of the plan's names each name in a rule means."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal

from planproof.plan import Plan
from planproof.rules.core import NameKind


class Assumption(Enum):
    """The few things that any reader takes for granted. `--strict` takes none of them."""

    FREE = "A step with no price is free."
    OPEN_END = "A step with no end and no duration ends that day, by the next start."
    ONE_PERSON = "No step names anyone, so there is one person."
    PLAIN_WORDS = "A phrase that plainly names some steps does not mean those worded otherwise."
    NEAREST = "A phrase that names no step means the one whose words stand out as nearest."
    MODEL = "A model's match or reading, not yet confirmed, is right."


@dataclass(frozen=True, slots=True)
class Match:
    """Yes, no, or None for unsure; who said so; and what it rests on."""

    answer: bool | None
    by: Literal["user", "tag", "words", "lexicon", "model"] = "words"
    assumption: Assumption | None = None


UNSURE = Match(None)


@dataclass(frozen=True)
class Matches:
    """A pair that is missing is unsure."""

    # phrase -> step id -> match
    steps: Mapping[str, Mapping[str, Match]] = field(default_factory=dict)
    # (kind, name in the rule) -> name in the plan -> match
    names: Mapping[tuple[NameKind, str], Mapping[str, Match]] = field(default_factory=dict)

    def step(self, phrase: str, step_id: str) -> Match:
        row = self.steps.get(phrase)
        return UNSURE if row is None else row.get(step_id, UNSURE)

    def name(self, kind: NameKind, said: str, name: str) -> Match:
        if said.casefold() == name.casefold():
            return Match(True)
        return self.names.get((kind, said), {}).get(name, UNSURE)

    def answered(self, answers: Mapping[tuple[str, str], bool]) -> Matches:
        """With the user's answers, by phrase and step id, put over what was there."""
        steps = dict(self.steps)
        for (phrase, step_id), answer in answers.items():
            steps[phrase] = {**steps.get(phrase, {}), step_id: Match(answer, "user")}
        return replace(self, steps=steps)


def names_in(plan: Plan, kind: NameKind) -> list[str]:
    """The plan's own names of a kind, in order of first use. People include groups."""
    facts, steps = plan.facts, plan.steps
    found: list[str | None]
    match kind:
        case "person":
            found = [name for step in steps for name in step.who]
            found += [*facts.people, *facts.default_who, *facts.starting_places]
            found += [name for group, members in facts.groups.items() for name in (group, *members)]
        case "place":
            found = [name for step in steps for name in (step.where, step.origin, step.destination)]
            found += [*facts.places, *facts.starting_places.values()]
            found += [name for pair in (*facts.travel, *sorted(facts.links or ())) for name in pair]
        case "resource":
            found = [name for step in steps for name in step.uses]
        case "column":
            found = [name for step in steps for name in (*step.numbers, *step.uses, *step.texts)]
        case "value":
            found = [text for step in steps for text in step.texts.values()]
    return [name for name in dict.fromkeys(found) if name]
