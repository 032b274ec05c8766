"""What SQLite and PostgreSQL have in common: transactions, migrations and plain failures."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text
from sqlalchemy.exc import DBAPIError

from planproof.store.errors import StoreError
from planproof.store.parts import Known
from planproof.store.tables import SCHEMA

URL_VARIABLE = "PLANPROOF_DATABASE_URL"
RESTORE = "Put a backup in its place, or move it away and import your exports."
_WORKSPACES_IN_MEMORY = 200
# Alembic keeps its connection in a global, so only one thread may use it at a time.
_migrating = threading.Lock()


class Database(ABC):
    # Of the file, if it is one.
    path: Path | None = None

    def __init__(self, engine: Engine, place: str) -> None:
        """Errors call it `place`."""
        self.engine, self._place = engine, place
        self.memory = lru_cache(_WORKSPACES_IN_MEMORY)(lambda _workspace_id: Known())
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @property
    def is_shared(self) -> bool:
        """Whether several servers and workers can use it."""
        return self.path is None

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        """All of it happens or none does. One that only reads sees a single moment."""
        is_committing = False
        try:
            with self.engine.connect() as connection:
                self._prepare(connection, writing)
                with connection.begin():
                    yield connection
                    is_committing = writing
        except DBAPIError as error:
            raise self.explained(error, is_committing) from None

    def failure(self, problem: str, advice: str) -> StoreError:
        return StoreError(f"{problem}, so nothing was changed.", advice, file=self._place)

    @abstractmethod
    def _prepare(self, connection: Connection, writing: bool) -> None:
        """Before a transaction begins."""

    @abstractmethod
    def explained(self, error: DBAPIError, is_committing: bool = False) -> Exception: ...

    @abstractmethod
    def _before_migrating(self, connection: Connection) -> None:
        """Keeps out the other programs that are starting, until the transaction ends."""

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
        with _migrating, self.transaction(writing=True) as connection:
            self._before_migrating(connection)
            if _schema(connection) not in {None, *known}:
                problem = "These workspaces were saved by a newer planproof"
                raise self.failure(problem, "Upgrade planproof to open them.")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _schema(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found
