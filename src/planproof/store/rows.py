"""The rows of one workspace, inside one transaction. The SQL suits any database."""

from __future__ import annotations

import secrets
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from itertools import chain, count
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from planproof.plan import InputError
from planproof.store.errors import StaleError
from planproof.store.history import Entry
from planproof.store.parts import digest_of
from planproof.store.tables import attachments, history, parts, workspaces
from planproof.workflow.workspace.value import MissingError

_LONGEST_NAME = 100
_LONGEST_ACTION = 300
_MOST_IN_A_QUERY = 500


class DamagedError(Exception):
    """Rows that do not fit together. Its text says how."""


class WorkspaceId(str):
    """In place of a name. It stays the same when the workspace is renamed."""


@dataclass
class Rows:
    connection: Connection
    id: str
    name: str
    writes: int
    latest: int

    @classmethod
    def named(cls, connection: Connection, name: str | None) -> Rows:
        """With no name, of the current workspace."""
        own = workspaces.c
        if isinstance(name, WorkspaceId):
            if found := cls._find(connection, own.id == name):
                return found
            raise MissingError("This workspace is not here.", "It may have been deleted.")
        found = cls._find(connection, own.is_current if name is None else own.folded == _fold(name))
        if found:
            return found
        names = connection.scalars(select(own.name).order_by(own.folded)).all()
        near = get_close_matches(name or "", names, 1)
        advice = f'Did you mean "{near[0]}"?' if near else f"Open one of: {', '.join(names[:12])}."
        raise InputError(
            "No workspace is open." if name is None else f'There is no workspace "{name}".',
            advice if names else "Start one with `planproof workspace new NAME`.",
        )

    @classmethod
    def claimed(cls, connection: Connection, revision: str) -> Rows:
        """To change, if it is still at this revision. Other writers wait for the transaction."""
        found = cls._find(connection, workspaces.c.id == revision.partition("-")[0], lock=True)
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
    def new(cls, connection: Connection, name: str) -> Rows:
        rows = cls(connection, secrets.token_hex(16), name, 0, 0)
        fields = {"id": rows.id, "writes": 0, "latest": 0, "is_current": False}
        rows._write_name(insert(workspaces).values(fields), name)
        rows.make_current()
        return rows

    @classmethod
    def _find(
        cls, connection: Connection, where: ColumnElement[bool], *, lock: bool = False
    ) -> Rows | None:
        query = select(workspaces).where(where)
        row = connection.execute(query.with_for_update() if lock else query).first()
        return None if row is None else cls(connection, row.id, row.name, row.writes, row.latest)

    @property
    def revision(self) -> str:
        return f"{self.id}-{self.writes}-{self.latest}"

    def make_current(self) -> None:
        own = workspaces.c
        changing = own.is_current | (own.id == self.id)
        self.connection.execute(
            update(workspaces).where(changing).values(is_current=own.id == self.id)
        )

    def rename(self, name: str) -> None:
        self._write_name(update(workspaces).where(workspaces.c.id == self.id), name)

    def _write_name(self, statement: Any, name: str) -> None:
        self.name = _one_line(name)
        if not 0 < len(self.name) <= _LONGEST_NAME or self.name.startswith("-"):
            advice = f"Use 1 to {_LONGEST_NAME} characters and no dash first, such as spring-trip."
            raise InputError(f'"{self.name:.120}" cannot be the name of a workspace.', advice)
        try:
            self.connection.execute(statement.values(name=self.name, folded=_fold(name)))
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

    def write(self, entries: Sequence[Entry], texts: Mapping[str, str]) -> None:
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
        own = update(workspaces).where(workspaces.c.id == self.id)
        self.connection.execute(own.values(writes=self.writes, latest=self.latest))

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


def unused_name(connection: Connection, wanted: str) -> str:
    taken = set(connection.scalars(select(workspaces.c.folded)))
    name = _one_line(wanted).lstrip("- ")[: _LONGEST_NAME - 10].strip() or "Untitled"
    numbered = (f"{name} {number}" for number in count(2))
    return next(one for one in chain([name], numbered) if _fold(one) not in taken)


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
    action = _one_line(entry.action)
    action = action if len(action) <= _LONGEST_ACTION else action[: _LONGEST_ACTION - 1] + "…"
    return asdict(entry) | {"action": action, "time": int(entry.time.timestamp())}


def _one_line(text: str) -> str:
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join("".join(kept).split())


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", _one_line(name)).casefold()
