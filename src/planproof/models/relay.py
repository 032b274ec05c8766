"""A whole stage as one prompt, which a person carries to a chat window and back."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from planproof.models.pasted import find_answers
from planproof.models.question import Answer, Question, digest
from planproof.models.usage import Meter, Usage
from planproof.plan import ModelError

# Takes a prompt to a model and brings its reply back, or raises ModelError.
Carrier: TypeAlias = Callable[[str], str]

TRIES = 3
# Of the faults in one answer, the most that are sent back.
_FAULTS = 8


@dataclass(frozen=True, slots=True)
class Relay:
    carry: Carrier
    identity: str | None = "a chat window"

    def answers(
        self, questions: Mapping[int, Question[Answer]], meter: Meter
    ) -> Generator[tuple[int, Answer | ModelError]]:
        # With this in each name, a reply to another prompt answers nothing, and no text inside a
        # question can pass for the end of it.
        stamp = digest(*(question.fingerprint() for question in questions.values()))[:6]
        waiting = {f"q{number}-{stamp}": index for number, index in enumerate(questions, 1)}
        faults: dict[str, str] = {}
        for attempt in range(1, TRIES + 1):
            asked = {name: questions[index] for name, index in waiting.items()}
            reply = self.carry(_prompt(asked, faults, stamp, attempt))
            meter.add(Usage(requests=1, retries=int(attempt > 1)))
            found = find_answers(reply, list(asked))
            for name, question in asked.items():
                answer = _checked(question, found.get(name))
                if isinstance(answer, str):
                    faults[name] = answer
                else:
                    yield waiting.pop(name), answer
            if not waiting:
                return
        raise ModelError(
            f"After {TRIES} replies, {len(waiting)} of {len(questions)} questions had no usable "
            "answer.",
            "Try again in a new chat and copy the whole reply. With relay:FOLDER, first correct "
            "or delete the last reply file.",
        )

    def close(self) -> None:
        """Nothing was started."""


def _checked(question: Question[Answer], text: str | None) -> Answer | str:
    """The answer, or what to tell the model about it."""
    from pydantic import ValidationError

    if text is None:
        return "It was missing, cut off or not valid JSON."
    try:
        answer = question.output_type.model_validate_json(text)
    except ValidationError as error:
        faults = [
            f"- {'.'.join(map(str, fault['loc'])) or 'the answer'}: {fault['msg']}"
            for fault in error.errors()[:_FAULTS]
        ]
        return "\n".join([f"You answered {text}", *faults])
    # Where every field has a default, any object at all would pass for an empty answer.
    if text != "{}" and not answer.model_fields_set:
        return f"You answered {text}\n- the answer: It has none of the fields of its shape"
    return answer


def _prompt(
    asked: Mapping[str, Question[Answer]], faults: Mapping[str, str], stamp: str, attempt: int
) -> str:
    """A follow-up repeats all that it needs, so that it can go into a new chat."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    instructions: dict[str, int] = {}
    examples: dict[tuple[str, str], int] = {}
    shapes: dict[str, int] = {}
    questions = []
    for name, question in asked.items():
        shape = json.dumps(question.output_type.model_json_schema(), ensure_ascii=False)
        questions.append(
            {
                "name": name,
                "prompt": question.prompt,
                "instructions": instructions.setdefault(
                    question.instructions, len(instructions) + 1
                ),
                "examples": [
                    examples.setdefault((prompt, reply), len(examples) + 1)
                    for prompt, reply in question.examples
                ],
                "shape": shapes.setdefault(shape, len(shapes) + 1),
                "fault": faults.get(name),
            }
        )
    prompts = Environment(
        loader=PackageLoader("planproof.models", "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return prompts.get_template("relay.txt").render(
        mark=f"=={stamp}==",
        attempt=attempt,
        instructions=instructions,
        examples=examples,
        shapes=shapes,
        questions=questions,
    )
