"""A stage of questions put to a server, a few at a time."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from planproof.models.endpoint import Endpoint
from planproof.models.progress import Progress, Report
from planproof.models.question import Answer, Question
from planproof.models.usage import Meter
from planproof.plan import ModelError

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

# Seconds between reports that the model is still being waited for.
REPORT_EVERY = 5.0
# On Windows a wait is deaf to Ctrl-C until it ends.
_TICK = 0.2


class Unavailable(ModelError):
    """A failure that the next question would meet as well."""


@dataclass(kw_only=True)
class Served:
    name: str
    identity: str
    # Does the slow part, such as fetching and starting the embedded model.
    connect: Callable[[], AbstractContextManager[Endpoint]]
    report: Report
    parallel: int = 1
    # Whether to leave room for hidden reasoning, which counts against the token limit.
    reasons: bool = False
    _endpoint: Endpoint | None = None
    _running: ExitStack = field(default_factory=ExitStack)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def answers(
        self, questions: Mapping[int, Question[Answer]], meter: Meter
    ) -> Generator[tuple[int, Answer | ModelError]]:
        """Questions are sent only between arrivals, so a model that answers in turn is idle while
        the caller works on an answer, and does not fight it for the processor."""
        # Pydantic AI takes seconds to import.
        from asyncio import run_coroutine_threadsafe
        from concurrent.futures import FIRST_COMPLETED, Future, wait

        from planproof.models import chat

        unsent = deque(questions)
        sent: dict[Future[Answer | ModelError], int] = {}
        failure: ModelError | None = None
        with _event_loop() as loop:
            start = reported = 0.0
            while sent or unsent:
                try:
                    while unsent and len(sent) < self.parallel and not failure:
                        meter.check()
                        talk = chat.Chat(self.name, self._connected(), meter, self.reasons)
                        asking = talk.ask(questions[unsent[0]])
                        sent[run_coroutine_threadsafe(asking, loop)] = unsent.popleft()
                        start, reported = start or time.monotonic(), time.monotonic()
                except ModelError as error:
                    failure = error
                if failure and not sent:
                    raise failure
                for future in sorted(wait(sent, _TICK, FIRST_COMPLETED).done, key=sent.__getitem__):
                    answer = future.result()
                    if isinstance(answer, Unavailable):
                        failure = answer
                        # The embedded server may be what failed, so the next stage gets a new one.
                        self.close()
                    yield sent.pop(future), answer
                if sent and time.monotonic() - reported >= REPORT_EVERY:
                    reported = time.monotonic()
                    self._still_waiting(len(sent) + len(unsent), len(questions), reported - start)

    def _still_waiting(self, left: int, asked: int, seconds: float) -> None:
        so_far = f", {asked - left} of {asked} answered" if asked > 1 else ""
        self.report(Progress(f"Still waiting: {seconds:.0f} s{so_far}", kind="detail"))

    def _connected(self) -> Endpoint:
        with self._lock:
            self._endpoint = self._endpoint or self._running.enter_context(self.connect())
            return self._endpoint

    def close(self) -> None:
        with self._lock:
            self._endpoint = None
            self._running.close()


@contextmanager
def _event_loop() -> Iterator[AbstractEventLoop]:
    """On a thread of its own, since the caller's may be running one. Leaving cancels its work."""
    import asyncio

    loop, leaving = asyncio.new_event_loop(), asyncio.Event()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(leaving.wait())

    thread = threading.Thread(target=run, name="planproof-model", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(leaving.set)
        # Cancelling takes no time, but a name lookup cannot be cancelled.
        thread.join(1)
