"""Which workers are alive. Each holds a lock that PostgreSQL frees when its connection ends."""

from __future__ import annotations

import secrets

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from planproof.store.database import Database

_WORKERS = 0x706C616E
_HELD = text(
    "SELECT objid FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    f"WHERE locktype = 'advisory' AND classid = {_WORKERS} AND objsubid = 2 "
    "AND datname = current_database()"
)


class Presence:
    """With SQLite there is only ever this one."""

    def __init__(self, database: Database) -> None:
        self.name = str(secrets.randbits(31))
        self._database = database
        self._holding: Connection | None = None

    def renew(self) -> None:
        """Takes the lock, or takes it again if the connection was lost."""
        if not self._database.is_shared:
            return
        for is_last_try in (False, True):
            try:
                if self._holding is None:
                    self._holding = self._database.engine.connect()
                    self._holding.execution_options(isolation_level="AUTOCOMMIT")
                    self._holding.exec_driver_sql(
                        f"SELECT pg_advisory_lock_shared({_WORKERS}, {self.name})"
                    )
                self._holding.exec_driver_sql("SELECT 1")
                return
            except DBAPIError as error:
                self.close()
                if is_last_try:
                    raise self._database.explained(error) from None

    def alive(self) -> set[str]:
        if not self._database.is_shared:
            return {self.name}
        with self._database.transaction() as connection:
            return set(map(str, connection.scalars(_HELD)))

    def close(self) -> None:
        if self._holding:
            self._holding.invalidate()
            self._holding.close()
            self._holding = None
