"""A model's view of the preferences that cannot be computed. It never sees a hard rule."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from planproof.judge.opinions import Level, Opinion, Taste
from planproof.models import Model, Question
from planproof.plan import ModelError

# A GGUF file is run with a context of 4,096 tokens.
_MOST_STEPS = {True: 500, False: 70}
_MOST_PREFERENCES = {True: 30, False: 6}
# Providers limit how many choices a schema may list.
_MOST_CHOICES = 100
_LONGEST_TEXT = 300
_CREDIT: dict[Level, float] = {"met": 1, "partly": 0.5, "not met": 0}


@dataclass(frozen=True, slots=True)
class ShownStep:
    id: str
    title: str
    when: str
    details: str = ""


@dataclass(frozen=True, kw_only=True)
class Case:
    """One plan to be judged."""

    request: str
    steps: Sequence[ShownStep]
    tastes: Sequence[str]
    # Whether each of the other preferences is met.
    measured: Mapping[str, bool]


def judge(cases: Sequence[Case], model: Model) -> list[Opinion | ModelError]:
    if model.name == "local":
        # It calls almost everything met, and cites the meals for it.
        advice = "Choose a larger one, or --model relay to ask in a chat window."
        return [ModelError("The embedded model is too small to judge them.", advice) for _ in cases]
    fitting = [case for case in cases if _fits(case, model)]
    replies = iter(model.ask_all([_question(case) for case in fitting]) if fitting else ())
    too_long = ModelError(
        f'It has too many steps or preferences for the model "{model.name}".',
        "Choose a larger model, or judge it yourself.",
    )
    return [
        _opinion(case, next(replies), model.name) if _fits(case, model) else too_long
        for case in cases
    ]


def _fits(case: Case, model: Model) -> bool:
    steps, tastes = _MOST_STEPS[model.capable], _MOST_PREFERENCES[model.capable]
    return len(case.steps) <= steps and len(case.tastes) <= tastes


def _question(case: Case) -> Question[BaseModel]:
    prompts = files("planproof.judge") / "prompts"
    example = json.loads((prompts / "example.json").read_text(encoding="utf-8"))
    message = {
        "request": case.request[: 5 * _LONGEST_TEXT],
        "plan": [_line(step) for step in case.steps],
        "preferences": list(case.tastes),
        "measured": [f"{t}: {'met' if met else 'not met'}" for t, met in case.measured.items()],
    }
    return Question(
        instructions=(prompts / "tastes.txt").read_text(encoding="utf-8").strip(),
        prompt=_as_text(message),
        output_type=_reply_type(case),
        examples=[(_as_text(example["message"]), _as_text(example["reply"]))],
        max_tokens=50 + 250 * len(case.tastes),
    )


def _as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _line(step: ShownStep) -> str:
    details = f" ({step.details[:_LONGEST_TEXT]})" if step.details else ""
    return f"{step.when} {_citable(step.title)}{details}".strip()


def _citable(title: str) -> str:
    """Some providers refuse quotes and line breaks among a schema's choices."""
    return " ".join(re.sub(r'["\\]', "", title).split())[:_LONGEST_TEXT] or "?"


def _reply_type(case: Case) -> type[BaseModel]:
    """Where the titles are the only choices, a small model cannot cite a step that is not there."""
    titles = tuple(dict.fromkeys(_citable(step.title) for step in case.steps))
    title: Any = Literal[titles] if 0 < len(titles) <= _MOST_CHOICES else str
    taste: Any = create_model(
        "Taste",
        steps=(list[title], Field(min_length=1, max_length=3)),
        reason=(str, Field(max_length=_LONGEST_TEXT)),
        level=(Level, ...),
        suggestion=(str, Field(max_length=_LONGEST_TEXT)),
    )
    count = len(case.tastes)
    return create_model(
        "Judgement",
        tastes=(list[taste], Field(min_length=count, max_length=count)),
        stars=(int, Field(ge=1, le=5)),
    )


def _opinion(case: Case, reply: Any, model: str) -> Opinion | ModelError:
    if isinstance(reply, ModelError):
        return reply
    tastes = []
    for preference, said in zip(case.tastes, reply.tastes, strict=True):
        cited = {_citable(title).casefold() for title in said.steps}
        steps = tuple(step.id for step in case.steps if _citable(step.title).casefold() in cited)
        if not steps:
            problem = f'The model "{model}" cited steps that are not in the plan.'
            return ModelError(problem, "Try again, or choose another model.")
        tastes.append(
            Taste(
                preference=preference,
                level=said.level,
                reason=" ".join(said.reason.split()),
                steps=steps,
                suggestion=" ".join(said.suggestion.split()),
            )
        )
    return Opinion(
        model=model,
        preferences=(*case.tastes, *case.measured),
        tastes=tuple(tastes),
        stars=_in_keeping(reply.stars, tastes, case),
    )


def _in_keeping(stars: int, tastes: Sequence[Taste], case: Case) -> int:
    """Within one star of the share that is met, so the stars cannot contradict their reasons."""
    credits = [_CREDIT[taste.level] for taste in tastes] + list(case.measured.values())
    earned = round(1 + 4 * sum(credits) / len(credits))
    return min(max(stars, earned - 1), earned + 1)
