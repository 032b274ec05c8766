"""All that there is to show about one rule."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from planproof.explain import quoted
from planproof.rules import Fact, Gloss, Rule, Strength, core
from planproof.rules.readings import Ambiguity
from planproof.rules.rule import Origin
from planproof.workflow.defining import translation_of
from planproof.workflow.workspace.strictness import Effect, effect_of
from planproof.workflow.workspace.value import CameFrom, RuleState, Workspace

Coverage: TypeAlias = Literal[
    "proved", "partly proved", "measured", "only judged", "unchecked", "taken as given"
]


@dataclass(frozen=True, kw_only=True)
class RuleCard:
    id: str
    text: str
    # The words of the request or the feedback that it came from, or why it was suggested.
    words: str
    came_from: CameFrom
    state: RuleState
    # The rule sentence; None if the text was not understood.
    reading: str | None
    gloss: Gloss | None
    ltl: str | None
    prism: str | None
    origin: Origin
    confirmed: bool
    hard: bool
    strength: Strength
    strictness: int
    effect: Effect
    ambiguity: Ambiguity | None
    # How to reword what was not understood.
    advice: str
    # How far a plan can be held to it, as a label and as a sentence.
    coverage: Coverage
    coverage_text: str
    # What the reading owes to the glossary or to earlier confirmations.
    read_with: tuple[str, ...] = ()


def describe_rule(workspace: Workspace, rule_id: str) -> RuleCard:
    saved = workspace.rule(rule_id)
    rule, read = saved.rule, translation_of(saved.rule)
    coverage, coverage_text = _coverage(rule, workspace.settings.judge)
    return RuleCard(
        id=saved.id,
        text=rule.text,
        words=saved.words,
        came_from=saved.came_from,
        state=saved.state,
        reading=read.reading,
        gloss=read.gloss,
        ltl=read.ltl,
        prism=read.prism,
        origin=rule.origin,
        confirmed=rule.confirmed,
        hard=rule.hard,
        strength=rule.strength,
        strictness=saved.strictness,
        effect=effect_of(workspace, rule_id),
        ambiguity=saved.ambiguity,
        advice=rule.advice,
        coverage=coverage,
        coverage_text=coverage_text,
        read_with=saved.read_with,
    )


def _coverage(rule: Rule, judging: bool) -> tuple[Coverage, str]:
    if rule.sentence is None and rule.hard:
        return "unchecked", "It was not understood, so its verdict is always unknown."
    if rule.sentence is None and not judging:
        return "unchecked", "It cannot be computed, and the judge is switched off."
    if rule.sentence is None:
        return "only judged", (
            "It cannot be computed. A language model, if you have chosen one, gives its opinion, "
            "which is no proof."
        )
    if rule.objective is not None:
        return "measured", "It cannot be broken. Each plan shows its figure, to compare them by."
    if rule.left_over:
        return "partly proved", (
            f"{quoted(rule.left_over)} is not checked, so a plan can be shown to break it, "
            "but never to keep it."
        )
    if isinstance(rule.sentence, Fact) and rule.formula == core.TRUE:
        return "taken as given", "It is not checked. Other rules are checked in the light of it."
    whose = "A model wrote the reading, and you have yet to confirm it."
    proved = "Each plan is proved to keep or to break the reading, or else says what it lacks."
    unconfirmed = rule.origin == "model" and not rule.confirmed
    return "proved", f"{proved} {whose}" if unconfirmed else proved
