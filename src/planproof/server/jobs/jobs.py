"""One user's jobs: starting, finding and cancelling them, wherever they run."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from planproof.plan import InputError
from planproof.server.jobs.records import as_record, cancelled, end, job_of, order_of, showing
from planproof.server.jobs.runner import Runner
from planproof.server.jobs.running import Order
from planproof.server.views.jobs import Job, JobKind
from planproof.store import Store
from planproof.store.ledger import JobRecord

_MOST_LISTED = 50


class Jobs:
    def __init__(self, store: Store, runner: Runner, most_under_way: int) -> None:
        self._store, self._ledger = store, store.ledger
        self._runner, self._most = runner, most_under_way

    def start(self, kind: JobKind, workspace_id: str | None = None, **details: Any) -> Job:
        """Ordering the same again while it is under way, as a double click does, gives that job."""
        job_id = f"{workspace_id or 'models'}-{secrets.token_hex(8)}"
        order = Order(id=job_id, kind=kind, workspace_id=workspace_id, **details)
        apart = {"id", "started", "revision"}

        def instead(going: Sequence[JobRecord]) -> JobRecord | None:
            for record in going:
                if order_of(record).model_dump(exclude=apart) == order.model_dump(exclude=apart):
                    return record
            if len(going) >= self._most:
                problem = f"Too much is under way: you can run {self._most} at a time."
                raise InputError(problem, "Wait for some of it, or cancel it.")
            return None

        record = self._ledger.add(as_record(order, self._ledger.owner), instead)
        if record.id == job_id:
            self._runner.order(record)
        return self._runner.latest(record)

    def find(self, job_id: str) -> Job:
        return self._runner.latest(self._ledger.get(job_id))

    def order(self, job_id: str) -> Order:
        return order_of(self._ledger.get(job_id))

    def cancel(self, job_id: str) -> Job:
        """What it has saved stays."""
        return job_of(end(self._store, job_id, lambda old: cancelled(self._runner.latest(old))))

    def paste(self, job_id: str, reply: str) -> Job:
        def answered(old: JobRecord) -> JobRecord:
            if (job := job_of(old)).state != "waiting":
                raise InputError("No reply is being waited for.", "Look at the job as it is now.")
            if not reply.strip():
                raise InputError("No reply was pasted.", "Copy the whole reply from the chat.")
            going_on = job.model_copy(update={"state": "running", "prompt": None})
            return replace(showing(old, going_on), reply=json.dumps(reply))

        return job_of(self._ledger.change(job_id, answered))

    def under_way(self, workspace_id: str | None) -> list[Job]:
        return [self._runner.latest(record) for record in self._ledger.under_way(workspace_id)]

    def latest(self, workspace_id: str) -> list[Job]:
        return [self._runner.latest(one) for one in self._ledger.latest(workspace_id, _MOST_LISTED)]

    def since(self, workspace_id: str, mark: int | None) -> tuple[list[Job], int | None]:
        """Those under way or ended after `mark`, and the mark to give next time."""
        records, mark = self._ledger.since(workspace_id, mark)
        return [self._runner.latest(record) for record in records], mark
