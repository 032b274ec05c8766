"""One job while it runs: what it was asked, how far it has got, and how it is stopped."""

from __future__ import annotations

import threading
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from planproof.models import Progress
from planproof.server.views.jobs import Job, JobKind, JobState
from planproof.server.wording import plain
from planproof.store.ledger import Run

ENDED = ("done", "failed", "cancelled")
_MOST_STAGES = 30


class Order(BaseModel, frozen=True):
    """All that is recorded of a job before it runs. The model is chosen when it does."""

    version: Literal[1] = 1
    id: str
    kind: JobKind
    workspace_id: str | None = None
    # Of the workspace when it was ordered.
    revision: str | None = None
    plan_id: str | None = None
    plan_ids: tuple[str, ...] = ()
    text: str = ""
    about: str | None = None
    started: datetime = Field(default_factory=lambda: datetime.now(UTC))

    def as_job(self) -> Job:
        return Job(
            id=self.id,
            kind=self.kind,
            workspace_id=self.workspace_id,
            plan_id=self.plan_id,
            text=self.text,
            started=self.started,
            **dict.fromkeys(("total", "prompt", "reply", "what_if", "trial", "error")),
            state="queued",
            stage="Waiting to start",
            detail="",
            stages=[],
            done=0,
            plan_ids=[],
            conflict=False,
            summary="",
            notes=[],
        )


class Stopped(BaseException):
    """No `except Exception` on the way out may take it for a failure to work around."""


class Running:
    def __init__(self, order: Order, run: Run) -> None:
        self.order, self.run = order, run
        self.job = order.as_job()
        self.is_stopped = False
        # Whether the last attempt to write how far it has got failed.
        self.is_unrecorded = False
        self._reply: str | None = None
        self._changing = threading.Condition()

    def update(self, **fields: Any) -> None:
        with self._changing:
            if self.is_stopped:
                raise Stopped
            self.job = self.job.model_copy(update=fields)
            if "state" in fields:
                self._changing.notify_all()

    def report(self, progress: Progress) -> None:
        """The engines call this often, so it is also where they are stopped."""
        text = plain(progress.stage)
        if progress.kind == "detail":
            self.update(detail=text)
            return
        stage, _, detail = (text, "", "") if progress.kind == "request" else text.partition(": ")
        stages = self.job.stages + [stage] * (stage not in self.job.stages[-1:])
        figures = {"done": progress.done, "total": progress.total}
        self.update(stage=stage, detail=detail, stages=stages[-_MOST_STAGES:], **figures)

    def carry(self, prompt: str) -> str:
        """Shows a prompt in the browser, and waits for the reply that the user pastes."""
        self.report(Progress("Waiting for you to paste a reply"))
        self.update(state="waiting", prompt=prompt)
        with self._changing:
            self._changing.wait_for(lambda: self.is_stopped or self._reply is not None)
            reply, self._reply = self._reply or "", None
        self.report(Progress("Reading the reply"))
        return reply

    def paste(self, reply: str) -> None:
        with self._changing, suppress(Stopped):
            self._reply = reply
            self.update(state="running", prompt=None)

    def stop(self) -> None:
        with self._changing:
            self.is_stopped = True
            self._changing.notify_all()

    def wait_past(self, state: JobState, seconds: float) -> None:
        with self._changing:
            self._changing.wait_for(lambda: self.is_stopped or self.job.state != state, seconds)
