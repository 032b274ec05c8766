"""The record of jobs, kept by DBOS. No other module knows of DBOS.

An order and its outcome are JSON texts. After a kill, an order with no outcome is run again.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dbos import DBOS, DBOSPortableJSONSerializer, SetWorkflowID, WorkflowStatus
from sqlalchemy.exc import DBAPIError

from planproof.store import StoreError

FILE_NAME = "jobs.db"
# DBOS takes up only the work of an executor with the same name and version, so both are fixed.
_EXECUTOR, _VERSION = "board", "1"
# A job that takes the whole program down with it must not do so for ever.
_MOST_RESUMPTIONS = 5


@dataclass(frozen=True, slots=True)
class Record:
    order: str
    outcome: str | None
    is_cancelled: bool


class Durable:
    """Only one can be open in a process. `work` gives the outcome of an order."""

    def __init__(self, folder: Path, work: Callable[[str], str]) -> None:
        @DBOS.step(name="work")
        def step(order: str) -> str:
            return work(order)

        @DBOS.workflow(name="job", max_recovery_attempts=_MOST_RESUMPTIONS)
        def job(order: str) -> str:
            return step(order)

        self._job = job
        self._path = folder.absolute() / FILE_NAME

    def open(self) -> None:
        """The jobs that were cut off start again."""
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
        try:
            DBOS(
                config={
                    "name": "planproof",
                    "system_database_url": f"sqlite:///{self._path}",
                    "executor_id": _EXECUTOR,
                    "application_version": _VERSION,
                    # By default it pickles, and a pickle can run code.
                    "serializer": DBOSPortableJSONSerializer(),
                    "log_level": "CRITICAL",
                }
            )
            DBOS.launch()
        except (DBAPIError, sqlite3.Error) as error:
            self.close()
            advice = "Delete it: your workspaces are in another file."
            problem = "The record of running jobs cannot be opened."
            raise StoreError(problem, advice, file=str(self._path)) from error

    def close(self) -> None:
        DBOS.destroy(destroy_registry=True)

    def start(self, job_id: str, order: str) -> None:
        with SetWorkflowID(job_id):
            DBOS.start_workflow(self._job, order)

    def cancel(self, job_id: str) -> None:
        DBOS.cancel_workflow(job_id)

    def record(self, job_id: str) -> Record | None:
        return next(map(_record, DBOS.list_workflows(workflow_ids=[job_id])), None)

    def latest(self, prefix: str, most: int) -> list[Record]:
        """Of the jobs whose ids start so, oldest first."""
        found = DBOS.list_workflows(workflow_id_prefix=prefix, limit=most, sort_desc=True)
        return [_record(status) for status in reversed(found)]

    def pending(self) -> list[Record]:
        """Without those that DBOS is about to give up."""
        found = DBOS.list_workflows(status=["PENDING", "ENQUEUED"])
        return [_record(one) for one in found if (one.recovery_attempts or 0) <= _MOST_RESUMPTIONS]

    def forget(self, prefix: str) -> None:
        found = DBOS.list_workflows(workflow_id_prefix=prefix, load_input=False, load_output=False)
        if found:
            DBOS.delete_workflows([status.workflow_id for status in found])


def _record(status: WorkflowStatus) -> Record:
    return Record(
        order=status.input["args"][0] if status.input else "",
        outcome=status.output,
        is_cancelled=status.status == "CANCELLED",
    )
