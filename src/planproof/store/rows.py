"""The rows of one workspace, inside one transaction. The SQL suits any database."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from planproof.plan import InputError
from planproof.store.errors import StaleError
from planproof.store.history import Entry
from planproof.store.names import as_id, checked, fold, one_line, unused
from planproof.store.parts import digest_of
from planproof.store.tables import attachments, history, parts, workspaces
from planproof.workflow.workspace.value import MissingError

_LONGEST_ACTION = 300
_MOST_IN_A_QUERY = 500


class DamagedError(Exception):
    """Rows that do not fit together. Its text says how."""


class WorkspaceId(str):
    """In place of a name. It stays the same when the workspace is renamed."""


@dataclass
class Rows:
    """Whoever changes them must have taken the owner's turn."""

    connection: Connection
    owner: str
    id: str
    name: str
    writes: int = 0
    latest: int = 0
    by_hand: int = 0

    @classmethod
    def named(cls, connection: Connection, owner: str, name: str | None) -> Rows:
        """With no name, of the current workspace."""
        own = workspaces.c
        if isinstance(name, WorkspaceId):
            if found := cls.all(connection, owner, own.id == as_id(name)):
                return found[0]
            raise MissingError("This workspace is not here.", "It may have been deleted.")
        which = own.is_current if name is None else own.folded == fold(name)
        if found := cls.all(connection, owner, which):
            return found[0]
        names = [rows.name for rows in cls.all(connection, owner)]
        near = get_close_matches(name or "", names, 1)
        advice = f'Did you mean "{near[0]}"?' if near else f"Open one of: {', '.join(names[:12])}."
        raise InputError(
            "No workspace is open." if name is None else f'There is no workspace "{name}".',
            advice if names else "Start one with `planproof workspace new NAME`.",
        )

    @classmethod
    def claimed(cls, connection: Connection, owner: str, revision: str) -> Rows:
        """To change, if it is still at this revision."""
        which = workspaces.c.id == as_id(revision.partition("-")[0])
        found = next(iter(cls.all(connection, owner, which)), None)
        if found is None:
            problem = "This workspace was deleted meanwhile, so the change was not saved."
            raise StaleError(problem, "Open another, or import its export.")
        if found.revision != revision:
            raise StaleError(
                f'"{found.name}" was changed elsewhere meanwhile ({found.entry().action}), so '
                "this change was not saved.",
                "Look at it as it is now, and make the change again.",
            )
        return found

    @classmethod
    def new(cls, connection: Connection, owner: str, name: str, own_id: str | None = None) -> Rows:
        if not own_id or connection.scalar(select(workspaces.c.id).filter_by(id=own_id)):
            own_id = secrets.token_hex(16)
        rows = cls(connection, owner, str(own_id), name)
        fields = {"id": rows.id, "owner": owner, "is_current": False}
        rows._write_name(insert(workspaces).values(writes=0, latest=0, by_hand=0, **fields), name)
        rows.make_current()
        return rows

    @classmethod
    def all(cls, connection: Connection, owner: str, *where: ColumnElement[bool]) -> list[Rows]:
        """The only way to a workspace's rows, so that it is always asked whose they are."""
        found = connection.execute(select(workspaces).where(workspaces.c.owner == owner, *where))
        return [
            cls(connection, owner, row.id, row.name, row.writes, row.latest, row.by_hand)
            for row in sorted(found, key=lambda row: row.folded)
        ]

    @property
    def revision(self) -> str:
        return f"{self.id}-{self.writes}-{self.latest}"

    def make_current(self) -> None:
        own = workspaces.c
        changing = (own.owner == self.owner) & (own.is_current | (own.id == self.id))
        self.connection.execute(
            update(workspaces).where(changing).values(is_current=own.id == self.id)
        )

    def rename(self, name: str) -> None:
        self._write_name(update(workspaces).where(workspaces.c.id == self.id), name)

    def give_to(self, owner: str) -> None:
        """It is numbered if they have one of its name."""
        taken = {fold(rows.name) for rows in Rows.all(self.connection, owner)}
        name = unused(self.name, taken) if fold(self.name) in taken else self.name
        own = update(workspaces).where(workspaces.c.id == self.id)
        self._write_name(own.values(owner=owner, is_current=False), name)
        self.owner = owner

    def _write_name(self, statement: Any, name: str) -> None:
        self.name = checked(name, "workspace")
        try:
            self.connection.execute(statement.values(name=self.name, folded=fold(name)))
        except IntegrityError:
            problem = f'There is already a workspace called "{self.name}".'
            raise InputError(problem, "Choose another name, or rename that one.") from None

    def delete(self) -> None:
        for table in (attachments, parts, history):
            self.connection.execute(delete(table).where(table.c.workspace == self.id))
        self.connection.execute(delete(workspaces).where(workspaces.c.id == self.id))

    def attachment(self, name: str) -> str | None:
        query = select(attachments.c.body).where(self._is_attachment(name))
        body: str | None = self.connection.scalar(query)
        return body

    def attach(self, name: str, body: str) -> None:
        self.connection.execute(delete(attachments).where(self._is_attachment(name)))
        self.connection.execute(insert(attachments).values(workspace=self.id, name=name, body=body))

    def _is_attachment(self, name: str) -> ColumnElement[bool]:
        return (attachments.c.workspace == self.id) & (attachments.c.name == name)

    def entries(self, after: int = 0) -> list[Entry]:
        own = history.c
        query = select(history).where(own.workspace == self.id, own.number > after)
        return [as_entry(row) for row in self.connection.execute(query.order_by(own.number))]

    def entry(self, number: int | None = None) -> Entry:
        """With no number, the last."""
        number = self.latest if number is None else number
        if not 1 <= number <= self.latest:
            problem = f'The history of "{self.name}" has no entry {number}.'
            raise InputError(problem, f"Use a number from 1 to {self.latest}.")
        row = self.connection.execute(select(history).where(self._is_entry(number))).first()
        if row is None:
            raise DamagedError(f"entry {number} of its history is missing")
        return as_entry(row)

    def _is_entry(self, number: int) -> ColumnElement[bool]:
        return (history.c.workspace == self.id) & (history.c.number == number)

    def write(
        self, entries: Sequence[Entry], texts: Mapping[str, str], *, by_job: bool = False
    ) -> None:
        """An entry with the number of the last one takes its place."""
        stored = {row.digest for row in self._parts(texts, parts.c.digest)}
        new = [{"digest": digest, "body": texts[digest]} for digest in texts.keys() - stored]
        if new:
            self.connection.execute(insert(parts).values(workspace=self.id), new)
        if entries[0].number == self.latest:
            self.connection.execute(delete(history).where(self._is_entry(self.latest)))
        self.connection.execute(
            insert(history).values(workspace=self.id), [_as_row(entry) for entry in entries]
        )
        self.writes, self.latest = self.writes + 1, entries[-1].number
        self.by_hand = self.by_hand if by_job else self.writes
        counts = {"writes": self.writes, "latest": self.latest, "by_hand": self.by_hand}
        self.connection.execute(update(workspaces).where(workspaces.c.id == self.id).values(counts))

    def texts(self, digests: Collection[str] | None = None) -> dict[str, str]:
        """Of these parts, or of all. A changed byte that SQLite would not notice is found here."""
        found = {row.digest: row.body for row in self._parts(digests, parts.c.digest, parts.c.body)}
        for digest, text in found.items():
            if not isinstance(text, str) or digest_of(text) != digest:
                raise DamagedError(f"part {digest} is not as it was saved")
        return found

    def _parts(self, digests: Collection[str] | None, *columns: Any) -> Iterator[Row[Any]]:
        query = select(*columns).where(parts.c.workspace == self.id)
        if digests is None:
            yield from self.connection.execute(query)
        wanted = list(digests or ())
        for first in range(0, len(wanted), _MOST_IN_A_QUERY):
            some = wanted[first : first + _MOST_IN_A_QUERY]
            yield from self.connection.execute(query.where(parts.c.digest.in_(some)))


def unused_name(connection: Connection, owner: str, wanted: str) -> str:
    return unused(wanted, {fold(rows.name) for rows in Rows.all(connection, owner)})


def as_entry(row: Row[Any]) -> Entry:
    return Entry(
        number=row.number,
        action=row.action,
        time=datetime.fromtimestamp(row.time, UTC),
        document=row.document,
        undo_to=row.undo_to,
        redo_to=row.redo_to,
        restores=row.restores,
    )


def _as_row(entry: Entry) -> dict[str, object]:
    action = one_line(entry.action)
    action = action if len(action) <= _LONGEST_ACTION else action[: _LONGEST_ACTION - 1] + "…"
    return asdict(entry) | {"action": action, "time": int(entry.time.timestamp())}
