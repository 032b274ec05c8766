"""A model writes the rule sentences that the parser could not, and applies corrections.

A capable model's sentence is used only if it is faithful to the words. Any other sentence, and
every sentence of a small model, is only offered to the user.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import Literal

from pydantic import BaseModel

from planproof.models import Model, Question
from planproof.plan import ModelError, Plan
from planproof.rules import Fact, Goal, Rule, SentenceError, Statement, parse_sentence
from planproof.rules.matches import names_in
from planproof.rules.patterns import RawLtl
from planproof.rules.sentence import Predicate, Quantity, Steps
from planproof.translate.corrections import read_feedback
from planproof.translate.examples import Example, near
from planproof.translate.faithful import left_out, made_up
from planproof.translate.outcomes import Outcome
from planproof.translate.pieces import pieces_in
from planproof.translate.reference import meaning, patterns_of, wording
from planproof.translate.setting import Setting

MOST_TRIES = 3
_MOST_NAMES = 60
_EARLIER = "other rules with the sentences that this user confirmed for them"
_PROMPTS = Path(__file__).with_name("prompts")
# For each kind of piece in a correction, what it may take the place of.
_REPLACES = {"name": "name", "days": "days", "limit": "limit", "relation": "relation"}
_REPLACES |= dict.fromkeys(("number", "length", "money", "clock", "hours"), "figure")


class Reply(BaseModel):
    answer: Literal["sentence", "a matter of taste", "I cannot express this"]
    sentence: str = ""


def read_by_model(
    rules: Sequence[Rule], model: Model, plans: Sequence[Plan], examples: Sequence[Example] = ()
) -> list[Outcome]:
    """A capable model is shown the `examples` that are worded most like each rule."""

    def task(rule: Rule) -> dict[str, object]:
        like = near(rule.text, examples) if model.capable else []
        earlier = [{"rule": one.text, "sentence": one.reading} for one in like]
        return {"rule": rule.text, **({_EARLIER: earlier} if earlier else {})}

    setting = Setting(plans)
    outcomes = _ask(list(map(task, rules)), model, plans)
    return [
        _vetted(outcome, rule, model, setting)
        for rule, outcome in zip(rules, outcomes, strict=True)
    ]


def correct_by_model(rule: Rule, feedback: str, model: Model, plans: Sequence[Plan]) -> Outcome:
    earlier = {"read_as": str(rule.sentence)} if rule.sentence else {}
    [outcome] = _ask([{"rule": rule.text, **earlier, "correction": feedback}], model, plans)
    return _vetted(outcome, rule, model, Setting(plans), feedback)


def _vetted(
    outcome: Outcome, rule: Rule, model: Model, setting: Setting, feedback: str = ""
) -> Outcome:
    sentence = outcome.sentence
    if sentence is None:
        return outcome
    if not model.capable:
        return Outcome(sentence, "A small model wrote it, and those are often wrong.")
    if isinstance(sentence, Fact | RawLtl):
        # Other verdicts would rest on a fact without saying so, and LTL hides its "not".
        return Outcome(sentence, "A model may not state a fact, or write LTL, unless you agree.")
    if isinstance(sentence, Goal) and rule.hard:
        return Outcome(sentence, "It is a goal, which no plan can break.")
    is_read = feedback and rule.sentence and not rule.left_over
    before = str(rule.sentence) if is_read else rule.text
    lapses = left_out(before, sentence, setting)
    if feedback:
        new = read_feedback(feedback).new
        changes = {_REPLACES.get(piece.kind) for piece in pieces_in(new, setting)}
        lapses = [x for x in lapses if x.kind not in changes] + left_out(new, sentence, setting)
    if lapses:
        return Outcome(sentence, f"It may not account for {_quoted([x.words for x in lapses])}.")
    if strange := made_up([rule.text, before, feedback], sentence, setting):
        return Outcome(sentence, f"It has {_quoted(strange)}, which you did not say.")
    return outcome


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f'"{one}"' for one in dict.fromkeys(words))


def _ask(
    tasks: Sequence[Mapping[str, object]], model: Model, plans: Sequence[Plan]
) -> list[Outcome]:
    """All at once, and then all those again whose sentence did not parse."""
    known = _known(plans) if model.capable else {}
    outcomes: dict[int, Outcome] = {}
    mistakes: dict[int, list[dict[str, str]]] = {number: [] for number in range(len(tasks))}
    # A small model is slow, and does not learn from its mistakes.
    for _ in range(MOST_TRIES if model.capable else 1):
        waiting = [number for number in mistakes if number not in outcomes]
        told = [
            {**tasks[n], **known, **({"mistakes": mistakes[n]} if mistakes[n] else {})}
            for n in waiting
        ]
        replies = model.ask_all([_question(one, model.capable) for one in told]) if told else []
        for number, reply in zip(waiting, replies, strict=True):
            if isinstance(reply, ModelError):
                outcomes[number] = Outcome(doubt=f"The model could not help: {reply}")
                continue
            try:
                outcomes[number] = _outcome(reply)
            except SentenceError as error:
                mistakes[number].append({"sentence": reply.sentence, "mistake": str(error)})
    failed = Outcome(doubt="The model wrote no valid rule sentence.")
    return [outcomes.get(number, failed) for number in mistakes]


def _outcome(reply: Reply) -> Outcome:
    if reply.answer == "a matter of taste":
        return Outcome(doubt="The model takes it for a matter of taste.")
    if reply.answer != "sentence":
        return Outcome(doubt="The model cannot express it either.")
    return Outcome(parse_sentence(reply.sentence.strip(" `\n")))


def _known(plans: Sequence[Plan]) -> dict[str, list[str]]:
    found = {
        "steps": [step.title for plan in plans for step in plan.steps],
        "people": [name for plan in plans for name in names_in(plan, "person")],
        "places": [name for plan in plans for name in names_in(plan, "place")],
    }
    return {key: list(dict.fromkeys(names))[:_MOST_NAMES] for key, names in found.items() if names}


def _question(task: object, capable: bool) -> Question[Reply]:
    pairs = json.loads((_PROMPTS / "sentences.json").read_text("utf-8"))
    examples = [(_as_json(asked), _as_json(reply)) for asked, reply in pairs]
    return Question(instructions(capable), _as_json(task), Reply, examples, max_tokens=400)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


@cache
def instructions(capable: bool) -> str:
    """A small model gets no reference: it takes a minute to read it, and copies the examples."""

    def lines(kind: type, *but: type) -> str:
        return "\n".join(
            f"- {wording(cls)}: {meaning(cls)}"
            + (f" Example: {example}" if (example := getattr(cls, "example", "")) else "")
            for cls in patterns_of(kind, but)
        )

    reference = _prompt("reference").substitute(
        rules=lines(Statement, Fact, RawLtl),
        steps=lines(Steps),
        predicates=lines(Predicate),
        figures=lines(Quantity),
        goals=lines(Goal),
    )
    return _prompt("sentences").substitute(reference=reference if capable else "").strip()


def _prompt(name: str) -> Template:
    return Template((_PROMPTS / f"{name}.txt").read_text("utf-8"))
