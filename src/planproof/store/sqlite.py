"""The SQLite file: making it, its transactions, and its failures in plain words."""

from __future__ import annotations

import sqlite3
import threading
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine, event
from sqlalchemy.exc import DBAPIError

from planproof.store.database import RESTORE, Database

FILE_NAME = "workspaces.db"
_MOVE = "Give yourself leave to write there, or set PLANPROOF_HOME to another folder."
_UNWRITABLE = "Your workspaces cannot be written here", _MOVE
_DAMAGED = "This file of workspaces is damaged", RESTORE
_FAILURES = {
    sqlite3.SQLITE_BUSY: (
        "Another program is keeping your workspaces locked",
        "Close it or let it finish, and try again.",
    ),
    sqlite3.SQLITE_FULL: ("The disk is full", "Free some space, and try again."),
    sqlite3.SQLITE_IOERR: (
        "The disk could not be read or written",
        "Check that it is connected and has room, and try again.",
    ),
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
}
# Closing a file gives up the whole process's locks on it, so none may connect while it is made.
_making = threading.Lock()


class Sqlite(Database):
    """`wait` is how many seconds another writer is waited for."""

    path: Path

    def __init__(self, folder: Path, wait: float) -> None:
        self.path = folder.absolute() / FILE_NAME
        self._wait, self._place = wait, str(self.path)
        self._make_file()
        engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1
        )
        event.listen(engine, "begin", _begin)
        super().__init__(engine, self._place)

    def _prepare(self, connection: Connection, writing: bool) -> None:
        connection.execution_options(writing=writing)

    def explained(self, error: DBAPIError, is_committing: bool = False) -> Exception:
        if isinstance(error.orig, sqlite3.ProgrammingError | sqlite3.InterfaceError):
            return error
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        return self.failure(*_FAILURES.get(code, _DAMAGED))

    def _before_migrating(self, connection: Connection) -> None:
        """A transaction that writes has the whole file already."""

    def _make_file(self) -> None:
        """Private from its first moment. SQLite gives its journal the same permissions."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with _making, suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            problem = f"{_UNWRITABLE[0]} ({str(error.strerror).lower()})"
            raise self.failure(problem, "Set PLANPROOF_HOME to another folder.") from None

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            self._wait,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        try:
            # The usual journal, not WAL: the one file is then a whole backup, on any disk.
            for pragma in ("synchronous = EXTRA", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def _begin(connection: Connection) -> None:
    """Python's driver would begin too late for a change of tables, or for a read before a write."""
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
