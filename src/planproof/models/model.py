"""A chosen model, which is fetched and started only when it is first asked something."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import TYPE_CHECKING, Self, TypeAlias, TypeVar

from planproof.models.endpoint import Endpoint
from planproof.models.question import Question
from planproof.plan import ModelError

if TYPE_CHECKING:
    from pydantic import BaseModel

Answer = TypeVar("Answer", bound="BaseModel")
Connect: TypeAlias = Callable[[], AbstractContextManager[Endpoint]]


class Model:
    def __init__(self, name: str, connect: Connect, capable: bool = False) -> None:
        self.name = name
        # A capable model drafts whole plans and writes rule sentences; others fill flat schemas.
        self.capable = capable
        self._connect = connect
        self._running = ExitStack()
        self._endpoint: Endpoint | None = None

    def ask(
        self,
        instructions: str,
        prompt: str,
        output_type: type[Answer],
        *,
        examples: Sequence[tuple[str, str]] = (),
        max_tokens: int = 1000,
        temperature: float = 0.0,
        presence_penalty: float = 0.0,
        seed: int = 0,
    ) -> Answer:
        """The model's answer as an `output_type`, or a ModelError that says what went wrong.

        `examples` are earlier prompts with their replies. A local server enforces the type's
        schema without showing it to the model, so they are how a small model learns the shape.
        """
        # Pydantic AI takes seconds to import.
        from planproof.models import chat

        if self._endpoint is None:
            self._endpoint = self._running.enter_context(self._connect())
        question = chat.Question(
            instructions, prompt, examples, max_tokens, temperature, presence_penalty, seed
        )
        try:
            return chat.ask(self.name, self._endpoint, question, output_type)
        except ModelError:
            # The embedded server may be what failed, so the next question gets a new one.
            self.close()
            raise

    def ask_all(
        self,
        questions: Sequence[Question[Answer]],
        on_answer: Callable[[int, Answer | ModelError], None] | None = None,
    ) -> list[Answer | ModelError]:
        """The questions of one stage. Each gets its answer, or the error that it met."""
        answers: list[Answer | ModelError] = []
        for q in questions:
            try:
                answers.append(
                    self.ask(
                        q.instructions,
                        q.prompt,
                        q.output_type,
                        examples=q.examples,
                        max_tokens=q.max_tokens,
                        temperature=q.temperature,
                        presence_penalty=q.presence_penalty,
                        seed=q.seed,
                    )
                )
            except ModelError as error:
                answers.append(error)
            if on_answer:
                on_answer(len(answers) - 1, answers[-1])
        return answers

    def close(self) -> None:
        """Stop the embedded server, if one is running. Asking again starts another."""
        self._endpoint = None
        self._running.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
