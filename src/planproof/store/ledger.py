"""One user's jobs, as every server and worker sees them. Their texts are the server's business."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select, update

from planproof.store.account import Account
from planproof.store.names import as_id
from planproof.store.rows import Rows, WorkspaceId
from planproof.store.tables import jobs, users
from planproof.workflow.workspace.value import MissingError


@dataclass(frozen=True, kw_only=True)
class JobRecord:
    """The table `jobs` says what each field is."""

    id: str
    owner: str
    workspace: str | None
    time: int
    ordered: str
    shown: str
    reply: str | None = None
    is_under_way: bool = True
    runs: int = 0


class Run(NamedTuple):
    """One attempt at a job."""

    job_id: str
    number: int

    def may_write(self, record: JobRecord) -> bool:
        return record.is_under_way and record.runs == self.number


class SupersededError(Exception):
    """The job was cancelled, or has been taken up elsewhere."""


_ALL = select(*(jobs.c[field.name] for field in fields(JobRecord)))


class Ledger:
    def __init__(self, account: Account) -> None:
        self._account, self.owner = account, account.user
        self._is_own = jobs.c.owner == self.owner
        self._pulse = select(users.c.pulse).where(users.c.id == self.owner)

    def add(
        self, record: JobRecord, instead: Callable[[Sequence[JobRecord]], JobRecord | None]
    ) -> JobRecord:
        """`instead` sees those under way, and may refuse it or give one of them in its place."""
        with self._account.transaction(writing=True) as connection:
            if record.workspace:
                Rows.named(connection, self.owner, WorkspaceId(record.workspace))
            if same := instead(records(connection, self._is_own, jobs.c.is_under_way)):
                return same
            connection.execute(insert(jobs).values(self._row(record)))
        return record

    def get(self, job_id: str) -> JobRecord:
        with self._account.transaction() as connection:
            return self._get(connection, job_id)

    def change(self, job_id: str, change: Callable[[JobRecord], JobRecord]) -> JobRecord:
        with self._account.transaction(writing=True) as connection:
            record = change(self._get(connection, job_id))
            connection.execute(update(jobs).where(jobs.c.id == job_id).values(self._row(record)))
        return record

    def under_way(self, workspace_id: str | None) -> list[JobRecord]:
        with self._account.transaction() as connection:
            return records(connection, self._of(workspace_id), jobs.c.is_under_way)

    def latest(self, workspace_id: str, most: int) -> list[JobRecord]:
        newest = select(jobs.c.id).where(self._of(workspace_id)).order_by(jobs.c.time.desc())
        with self._account.transaction() as connection:
            return records(connection, jobs.c.id.in_(newest.limit(most)))

    def since(self, workspace_id: str, pulse: int | None) -> tuple[list[JobRecord], int | None]:
        """Those under way or changed after `pulse`, and the pulse to give next time."""
        wanted = jobs.c.is_under_way | (pulse is not None and jobs.c.pulse > pulse)
        with self._account.transaction() as connection:
            found = records(connection, self._of(workspace_id), wanted)
            return found, connection.scalar(self._pulse)

    def check(self, connection: Connection, run: Run) -> None:
        """Inside the transaction that saves for it, so nothing is saved after a cancellation."""
        if not any(map(run.may_write, records(connection, self._is_own, jobs.c.id == run.job_id))):
            raise SupersededError

    def _get(self, connection: Connection, job_id: str) -> JobRecord:
        if found := records(connection, self._is_own, jobs.c.id == as_id(job_id)):
            return found[0]
        raise MissingError("There is no such job.", "Start it again.")

    def _of(self, workspace_id: str | None) -> ColumnElement[bool]:
        return self._is_own & (jobs.c.workspace == (workspace_id and as_id(workspace_id)))

    def _row(self, record: JobRecord) -> dict[str, object]:
        return asdict(record) | {"owner": self.owner, "pulse": self._pulse.scalar_subquery()}


def records(connection: Connection, *where: ColumnElement[bool]) -> list[JobRecord]:
    """Oldest first."""
    rows = connection.execute(_ALL.where(*where).order_by(jobs.c.time))
    return [JobRecord(**row._asdict()) for row in rows]
