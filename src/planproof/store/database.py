"""The SQLite file: making it, migrating it, its transactions, and its failures in plain words."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from planproof.store.errors import StoreError
from planproof.store.tables import SCHEMA

FILE_NAME = "workspaces.db"
RESTORE = "Put a backup in its place, or move it away and import your exports."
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


class Database:
    """`wait` is how many seconds another writer is waited for."""

    def __init__(self, folder: Path, wait: float) -> None:
        self.path = folder.absolute() / FILE_NAME
        self._wait = wait
        self._make_file()
        self.engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1
        )
        event.listen(self.engine, "begin", _begin)
        try:
            self._migrate()
        except BaseException:
            self.engine.dispose()
            raise

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        """All of it happens or none does. Once it has ended, it is on the disk."""
        try:
            with self.engine.connect() as connection:
                connection.execution_options(writing=writing)
                with connection.begin():
                    yield connection
        except DBAPIError as error:
            if isinstance(error.orig, sqlite3.ProgrammingError | sqlite3.InterfaceError):
                raise
            code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            raise self.failure(*_FAILURES.get(code, _DAMAGED)) from error

    def failure(self, problem: str, advice: str) -> StoreError:
        return StoreError(f"{problem}, so nothing was changed.", advice, file=str(self.path))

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

    def _migrate(self) -> None:
        with self.transaction() as connection:
            if _schema(connection) == SCHEMA:
                return
        from alembic import command
        from alembic.config import Config
        from alembic.script import ScriptDirectory

        config = Config()
        config.set_main_option("script_location", "planproof.store:migrations")
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        # Alembic keeps its connection in a global, so only one thread may use it at a time.
        with _making, self.transaction(writing=True) as connection:
            if _schema(connection) not in {None, *known}:
                problem = "These workspaces were saved by a newer planproof"
                raise self.failure(problem, "Upgrade planproof to open them.")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _begin(connection: Connection) -> None:
    """Python's driver would begin too late for a change of tables, or for a read before a write."""
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")


def _schema(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found
