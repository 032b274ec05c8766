"""A chosen model, which is fetched and started only when it is first asked something."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from typing import Protocol, Self

from planproof.models import cache
from planproof.models.question import Answer, Question
from planproof.models.settings import Settings
from planproof.models.usage import Meter, Usage
from planproof.plan import ModelError


class Source(Protocol):
    """Where answers come from: a server, or a person with a chat window."""

    @property
    def identity(self) -> str | None:
        """What its cached answers are filed under, or None if they are not to be cached."""

    def answers(
        self, questions: Mapping[int, Question[Answer]], meter: Meter
    ) -> Generator[tuple[int, Answer | ModelError]]:
        """Answers as they arrive. Raising ModelError fails every question not yet answered."""

    def close(self) -> None: ...


class Model:
    def __init__(self, name: str, source: Source, capable: bool, settings: Settings) -> None:
        self.name = name
        # A capable model drafts whole plans and writes rule sentences; others fill flat schemas.
        self.capable = capable
        # False if it is the default only because it has been fetched.
        self.chosen = True
        self._source = source
        self._meter = Meter(name, settings.tokens)
        cached = settings.cache and source.identity is not None
        self._cache = cache.Cache(f"{name} {source.identity}") if cached else None

    @property
    def usage(self) -> Usage:
        """All that has been asked since this model was chosen."""
        return self._meter.usage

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
        """The answer to one `Question`. Raises a ModelError that says what went wrong."""
        sampling = (max_tokens, temperature, presence_penalty, seed)
        [answer] = self.ask_all([Question(instructions, prompt, output_type, examples, *sampling)])
        if isinstance(answer, ModelError):
            raise answer
        return answer

    def ask_all(
        self,
        questions: Sequence[Question[Answer]],
        on_answer: Callable[[int, Answer | ModelError], None] | None = None,
    ) -> list[Answer | ModelError]:
        """The questions of one stage. Each gets its answer, or the error that it met.

        `on_answer` gets each of these with its index as it arrives, on the caller's thread. It may
        ask further questions, and if it raises, the rest of the stage is dropped.
        """
        answers = {}
        with closing(self._arrivals(questions)) as arrivals:
            for index, answer in arrivals:
                answers[index] = answer
                if on_answer:
                    on_answer(index, answer)
        return [answers[index] for index in range(len(questions))]

    def _arrivals(
        self, questions: Sequence[Question[Answer]]
    ) -> Generator[tuple[int, Answer | ModelError]]:
        waiting = {}
        for index, question in enumerate(questions):
            if self._cache and (kept := self._cache.get(question)) is not None:
                self._meter.add(Usage(cached=1))
                yield index, kept
            else:
                waiting[index] = question
        if not waiting:
            return
        with closing(self._source.answers(dict(waiting), self._meter)) as fresh:
            while waiting:
                try:
                    index, answer = self._timed_next(fresh)
                except ModelError as error:
                    yield from dict.fromkeys(waiting, error).items()
                    break
                question = waiting.pop(index)
                if self._cache and not isinstance(answer, ModelError):
                    self._cache.put(question, answer)
                yield index, answer
        if self._cache:
            cache.trim(cache.MOST_BYTES)

    def _timed_next(
        self, fresh: Generator[tuple[int, Answer | ModelError]]
    ) -> tuple[int, Answer | ModelError]:
        start = time.monotonic()
        try:
            return next(fresh)
        finally:
            self._meter.add(Usage(seconds=time.monotonic() - start))

    def close(self) -> None:
        """Stop the embedded server, if one is running. Asking again starts another."""
        self._source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
