"""One user's way into the database. Everything that is read or written through it is theirs."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, bindparam, select, update

from planproof.plan.home import home
from planproof.store.database import URL_VARIABLE, Database
from planproof.store.names import fold, one_line
from planproof.store.sqlite import Sqlite
from planproof.store.tables import users
from planproof.workflow.workspace.value import MissingError

# The id and the name of the lone user of a machine, who has all that was made with no user's token.
LOCAL = "local"
_TAKE_TURN = update(users).where(users.c.id == bindparam("user")).values(pulse=users.c.pulse + 1)


def locate(folder: Path | str | None, url: str | None) -> tuple[Path, str | None]:
    """With neither, it is PLANPROOF_DATABASE_URL, or else the file in PLANPROOF_HOME."""
    if url is None and folder is None:
        url = os.environ.get(URL_VARIABLE, "").strip() or None
    return (home() if folder is None else Path(folder)).absolute(), url


def connect(folder: Path, url: str | None, wait: float) -> Database:
    if url is None:
        return Sqlite(folder, wait)
    from planproof.store.postgres import Postgres

    return Postgres(url, wait)


@dataclass(frozen=True)
class Account:
    database: Database
    user: str

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        """The writes of one user take turns, in any database."""
        with self.database.transaction(writing=writing) as connection:
            if writing:
                take_turn(connection, self.user)
            yield connection


def take_turn(connection: Connection, user: str) -> None:
    """Locks the user's row until the transaction ends, and shows watchers that they wrote."""
    if not connection.execute(_TAKE_TURN, {"user": user}).rowcount:
        raise MissingError("This user has been removed.", "Ask whoever runs planproof.")


def user_called(connection: Connection, name: str) -> str:
    """Gives the id."""
    found: str | None = connection.scalar(select(users.c.id).where(users.c.folded == fold(name)))
    if found is None:
        advice = "Check the spelling. Whoever runs planproof sees them with `planproof users list`."
        raise MissingError(f'There is no user "{one_line(name):.120}".', advice)
    return found
