"""All jobs: starting, finding, cancelling and resuming them."""

from __future__ import annotations

import logging
import secrets
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from planproof.models import Progress
from planproof.plan import InputError, PlanproofError
from planproof.server.jobs import work
from planproof.server.jobs.durable import Durable, Record
from planproof.server.jobs.running import ENDED, Order, Running, Stopped
from planproof.server.jobs.saving import Receipt
from planproof.server.keeper import Keeper
from planproof.server.model_choice import ModelChoice
from planproof.server.problems import problem_of
from planproof.server.views.jobs import Job, JobKind
from planproof.workflow.workspace.remembering import Lasting, LastingEngines
from planproof.workflow.workspace.value import MissingError

_AT_ONCE = 4
_MOST_UNDER_WAY = 50
_MOST_KEPT = 50
_log = logging.getLogger(__name__)


class Jobs:
    def __init__(self, folder: Path, keeper: Keeper, models: ModelChoice, lasting: Lasting) -> None:
        self._keeper, self._models, self._lasting = keeper, models, lasting
        self._turns = threading.Semaphore(_AT_ONCE)
        self._lock = threading.Lock()
        # Those under way and the latest, oldest first.
        self._known: dict[str, Running] = {}
        self._durable = Durable(folder, self._run)
        self._durable.open()
        for record in self._durable.pending():
            self._running(Order.model_validate_json(record.order))

    def close(self) -> None:
        """What is under way is taken up again at the next start."""
        for running in self._all():
            running.stop(cancelling=False)
        self._durable.close()

    def start(self, kind: JobKind, workspace_id: str | None = None, **details: Any) -> Job:
        """Ordering the same again while it is under way, as a double click does, gives that job."""
        job_id = f"{_prefix(workspace_id)}{secrets.token_hex(8)}"
        order = Order(id=job_id, kind=kind, workspace_id=workspace_id, **details)
        apart = {"id", "started", "revision"}
        with self._lock:
            going = [one for one in self._known.values() if one.job.state not in ENDED]
            for running in going:
                if running.order.model_dump(exclude=apart) == order.model_dump(exclude=apart):
                    return running.job
            if len(going) >= _MOST_UNDER_WAY:
                raise InputError("Too much is under way.", "Wait for some of it, or cancel it.")
            for old in [key for key, one in self._known.items() if one not in going][:-_MOST_KEPT]:
                del self._known[old]
            running = self._known[job_id] = Running(order)
        try:
            self._durable.start(job_id, order.model_dump_json())
        except BaseException:
            running.stop(cancelling=True)
            raise
        return running.job

    def find(self, job_id: str) -> Running:
        if running := self._known.get(job_id):
            return running
        if record := self._durable.record(job_id):
            return self._recorded(record)
        raise MissingError("There is no such job.", "Start it again.")

    def cancel(self, job_id: str) -> Job:
        """What it has saved stays."""
        running = self.find(job_id)
        if running.stop(cancelling=True):
            self._durable.cancel(job_id)
        return running.job

    def in_memory(self, workspace_id: str | None) -> list[Job]:
        return [one.job for one in self._all() if one.order.workspace_id == workspace_id]

    def under_way(self, workspace_id: str | None) -> list[Job]:
        return [job for job in self.in_memory(workspace_id) if job.state not in ENDED]

    def latest(self, workspace_id: str) -> list[Job]:
        records = self._durable.latest(_prefix(workspace_id), _MOST_KEPT)
        return [self._recorded(record).job for record in records]

    def forget(self, workspace_id: str) -> None:
        """The record of a deleted workspace's jobs holds its questions and answers."""
        for job in self.in_memory(workspace_id):
            self.cancel(job.id)
            with self._lock:
                self._known.pop(job.id, None)
        self._durable.forget(_prefix(workspace_id))

    def _all(self) -> list[Running]:
        with self._lock:
            return list(self._known.values())

    def _running(self, order: Order) -> Running:
        with self._lock:
            return self._known.setdefault(order.id, Running(order))

    def _recorded(self, record: Record) -> Running:
        order = Order.model_validate_json(record.order)
        if running := self._known.get(order.id):
            return running
        running = Running(order)
        if record.outcome:
            running.job = Job.model_validate_json(record.outcome)
            return running
        if order.workspace_id:
            running.update(**Receipt.of(self._keeper.store, order.workspace_id, order.id).shown())
        if record.is_cancelled:
            running.stop(cancelling=True)
        else:
            error = PlanproofError("This was cut off too often to go on.", "Start it again.")
            running.update(state="failed", error=problem_of(error))
        return running

    def _run(self, order: str) -> str:
        """The work has a thread of its own, so that nobody need wait for it to notice a stop."""
        running = self._running(Order.model_validate_json(order))
        threading.Thread(target=self._work, args=[running], daemon=True).start()
        return running.outcome().model_dump_json()

    def _work(self, running: Running) -> None:
        with suppress(Stopped):
            try:
                self._do(running)
            except Exception as error:
                if not isinstance(error, PlanproofError):
                    _log.exception("A job failed. This is a bug.")
                running.update(state="failed", error=problem_of(error), prompt=None)
            else:
                running.update(state="done")

    def _do(self, running: Running) -> None:
        order = running.order
        with ExitStack() as stack:
            if order.workspace_id:
                stack.enter_context(self._turns)
            running.update(state="running")
            running.report(Progress(work.STAGES[order.kind]))
            if order.workspace_id is None:
                work.on_model(running)
                return
            needs_model = order.kind != "fix"
            model = self._models.for_job(running.report, running.carry) if needs_model else None
            engines = stack.enter_context(LastingEngines(self._lasting, model, running.report))
            work.on_workspace(running, self._keeper, engines)


def _prefix(workspace_id: str | None) -> str:
    return f"{workspace_id or 'models'}-"
