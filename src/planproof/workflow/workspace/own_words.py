"""Reading rules as this user means them: by their glossary, and by what they confirmed before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planproof.plan import InputError, Plan, Source
from planproof.read.request.cues import is_wish
from planproof.rules import Fact, Goal, Rule, Sentence, Strength
from planproof.rules.readings import Ambiguity
from planproof.translate.examples import adapted, recalled
from planproof.translate.glossary import Glossary
from planproof.translate.glossed import Glossed, finished, glossed, terms_in
from planproof.translate.setting import Setting
from planproof.workflow.defining import define
from planproof.workflow.workspace.terms import glossary_of
from planproof.workflow.workspace.value import SavedRule, Workspace

SAME_WORDS = "your earlier reading of the same words"
LIKE_WORDS = "your earlier reading of the same words with other figures or names"


def is_by_example(saved: SavedRule) -> bool:
    """Then to read it again, perhaps with no memory at hand, could lose what the user meant."""
    return bool({SAME_WORDS, LIKE_WORDS}.intersection(saved.read_with))


def read_anyway(text: str, strength: Strength, plans: Sequence[Plan]) -> Rule:
    """For words that the user has not just typed, so that a mistake in them stops nothing."""
    try:
        return define(Source(text=text), strength, plans)
    except InputError as error:
        return Rule(text=text, sentence=None, strength=strength, advice=str(error))


@dataclass(frozen=True)
class Reading:
    """A rule on its way to being read. With a gloss, it has the words that the glossary put in."""

    rule: Rule
    read_with: tuple[str, ...] = ()
    gloss: Glossed | None = None
    # No question and no model may change it.
    settled: bool = False

    def finished(
        self, text: str, asked: Ambiguity | None, glossary: Glossary, plans: Sequence[Plan]
    ) -> tuple[Rule, Ambiguity | None]:
        """Under the user's own `text`, with no reading or choice that loses a term."""
        rule, gloss = replace(self.rule, text=text), self.gloss
        if gloss is None:
            return rule, asked
        if rule.sentence:
            sentence, advice = finished(rule.sentence, gloss, glossary, plans)
            rule = replace(rule, sentence=sentence, advice=advice or rule.advice)
        choices = tuple(
            replace(choice, sentence=kept)
            for choice in (asked.choices if asked else ())
            if (kept := finished(choice.sentence, gloss, glossary, plans)[0])
        )
        is_open = asked and len(choices) > (rule.sentence in [one.sentence for one in choices])
        return rule, replace(asked, choices=choices) if asked and is_open else None


def in_own_words(workspace: Workspace, rule: Rule, plans: Sequence[Plan]) -> Reading:
    """For a rule that the parser has just read. The glossary comes before any example."""
    if rule.origin != "parsed" or rule.confirmed:
        return Reading(rule)
    glossary = glossary_of(workspace)
    if not terms_in(rule.text, glossary):
        return _as_before(workspace, rule, plans)

    def read(text: str) -> Rule:
        return read_anyway(text, "hard" if rule.hard else rule.strength, plans)

    gloss = glossed(rule.text, glossary, plans, read)
    used = tuple(f"your glossary: {term.reading}" for term in gloss.used)
    if gloss.advice:
        unread = replace(rule, sentence=None, left_over="", advice=gloss.advice)
        return Reading(unread, used, settled=True)
    if not used:
        return Reading(rule)
    new = read(gloss.text)
    spelt = replace(rule, text=gloss.text, sentence=new.sentence, left_over=new.left_over)
    return Reading(replace(spelt, advice=new.advice), used, gloss)


def _as_before(workspace: Workspace, rule: Rule, plans: Sequence[Plan]) -> Reading:
    # "By 2, ideally at noon" means one thing as a rule and another as a wish.
    examples = [
        one for one in workspace.recalled.examples if one.hard == rule.hard or not is_wish(one.text)
    ]

    def read_as(sentence: Sentence) -> Rule:
        return replace(rule, sentence=sentence, left_over="", advice="")

    if same := recalled(rule.text, examples):
        return Reading(replace(read_as(same), confirmed=True), (SAME_WORDS,), settled=True)
    like = adapted(rule.text, examples, Setting(plans)) if examples else None
    # Other verdicts rest on a fact without saying so.
    if like and like != rule.sentence and not isinstance(like, Fact | Goal):
        return Reading(read_as(like), (LIKE_WORDS,), settled=True)
    return Reading(rule)
