"""A model sorts a question that the wordings miss. It only chooses, so it can add no fact."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from itertools import islice
from typing import Any, Literal, get_args

from pydantic import create_model

from planproof.feedback.questions import Kind, Query
from planproof.feedback.references import Reference, read_when
from planproof.models import Model, Question
from planproof.plan import ModelError

_MOST_SHOWN = 60
_STEPS = {"s1": "Paint the fence (Mon 09:00–11:00)", "s2": "Piano practice (Tue 17:00–18:00)"}
_RULES = {"r1": "no noise after 6pm"}
_EXAMPLES = (
    ("any reason the piano has to wait till Tuesday?", ("why", "s2", "none", "Tuesday")),
    ("is Wednesday out of the question for the fence?", ("why not", "s1", "none", "Wednesday")),
    ("I don't get the noise complaint", ("verdict", "none", "r1", "")),
    ("will it rain?", ("other", "none", "none", "")),
)
_FIELDS = ("kind", "step", "rule", "quote")


def interpret(
    question: str, steps: Mapping[str, str], rules: Mapping[str, str], model: Model
) -> list[Query]:
    """One query, or none. `steps` and `rules` are in words, by their ids."""
    steps, rules = (dict(islice(own.items(), _MOST_SHOWN)) for own in (steps, rules))
    form = create_model(
        "Sorted",
        kind=(_one_of([*get_args(Kind), "other"]), ...),
        step=(_one_of([*steps, "none"]), ...),
        rule=(_one_of([*rules, "none"]), ...),
        quote=(str, ...),
    )
    instructions = (files(__package__) / "prompts" / "question.txt").read_text(encoding="utf-8")
    examples = [
        (_prompt(asked, _STEPS, _RULES), json.dumps(dict(zip(_FIELDS, reply, strict=True))))
        for asked, reply in _EXAMPLES
    ]
    prompt = _prompt(question, steps, rules)
    (reply,) = model.ask_all([Question(instructions, prompt, form, examples, max_tokens=80)])
    if isinstance(reply, ModelError):
        raise reply
    kind, step, rule, quote = (getattr(reply, name) for name in _FIELDS)
    start = question.lower().find(quote.strip().lower())
    said = question[start : start + len(quote.strip())] if start >= 0 else ""
    when = read_when(said)
    if (
        kind == "other"
        or (kind == "why not" and not said)
        or (kind == "verdict" and rule == "none")
    ):
        return []
    return [
        Query(
            kind=kind,
            what=None if step == "none" else Reference(said=step, words=step),
            when=when,
            name="" if when else said,
            rule=rule if kind == "verdict" else "",
        )
    ]


def _one_of(choices: Iterable[str]) -> Any:
    return Literal[tuple(choices)]


def _prompt(question: str, steps: Mapping[str, str], rules: Mapping[str, str]) -> str:
    def tagged(tag: str, lines: Iterable[str]) -> str:
        plain = (" ".join(line.replace("<", "‹").replace(">", "›").split()) for line in lines)
        return "\n".join((f"<{tag}>", *plain, f"</{tag}>"))

    listed = (
        tagged(tag, (f"{id_}: {text}" for id_, text in own.items()))
        for tag, own in (("steps", steps), ("rules", rules))
    )
    return "\n".join((*listed, tagged("question", [question])))
