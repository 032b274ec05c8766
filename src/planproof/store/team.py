"""The whole database, as its operator has it: the users, their tokens, and who owns what."""

from __future__ import annotations

import hashlib
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, Table, bindparam, delete, func, insert, select, update

from planproof.plan import InputError
from planproof.store import memory, names
from planproof.store.account import LOCAL, Account, connect, locate, take_turn, user_called
from planproof.store.ledger import JobRecord, records
from planproof.store.rows import Rows
from planproof.store.store import Store
from planproof.store.tables import jobs, shares, shelf, users, workspaces

_HOLDER = select(users.c.id, users.c.name).where(users.c.token == bindparam("token"))
_ANYONE = select(users.c.id).where(users.c.id != LOCAL).limit(1)
_PULSES = select(users.c.id, users.c.pulse)


@dataclass(frozen=True)
class User:
    id: str
    name: str


@dataclass(frozen=True)
class Member:
    name: str
    has_token: bool
    workspaces: int
    # On the shelf.
    documents: int


LOCAL_USER = User(LOCAL, LOCAL)


class Team:
    """It is found as a Store is. No route is given one: a route has only its own user's store."""

    def __init__(
        self, folder: Path | str | None = None, *, url: str | None = None, wait: float = 10.0
    ) -> None:
        # The folder and the URL with which another process would find it.
        self.place = locate(folder, url)
        self.database = connect(*self.place, wait)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def store_of(self, user_id: str) -> Store:
        return Store.of(Account(self.database, user_id))

    def holder(self, token: str) -> User | None:
        with self.database.transaction() as connection:
            row = connection.execute(_HOLDER, {"token": _digest(token)}).first()
        return User(row.id, row.name) if row else None

    def has_users(self) -> bool:
        """Besides the local one."""
        with self.database.transaction() as connection:
            return connection.scalar(_ANYONE) is not None

    def pulses(self) -> dict[str, int]:
        """For each user's id, a number that changes whenever anything of theirs does."""
        with self.database.transaction() as connection:
            return {row.id: row.pulse for row in connection.execute(_PULSES)}

    def jobs_under_way(self) -> list[JobRecord]:
        with self.database.transaction() as connection:
            return records(connection, jobs.c.is_under_way)

    def owners(self) -> dict[str, str]:
        """From the id of each workspace to that of its user."""
        with self.database.transaction() as connection:
            rows = connection.execute(select(workspaces.c.id, workspaces.c.owner))
            return {row.id: row.owner for row in rows}

    def members(self) -> tuple[Member, ...]:
        """The local user, and then the others by name."""
        with self.database.transaction() as connection:
            rows = connection.execute(select(users)).all()
            kept, shelved = _counts(connection, workspaces), _counts(connection, shelf)
        return tuple(
            Member(row.name, row.token is not None, kept.get(row.id, 0), shelved.get(row.id, 0))
            for row in sorted(rows, key=lambda row: (row.id != LOCAL, row.folded))
        )

    def add(self, name: str) -> str:
        """Gives the user's token, which cannot be found out later."""
        name, token = names.checked(name, "user", "ann"), _new_token()
        with self.database.transaction(writing=True) as connection:
            # Whoever is in with no token is out from now on.
            take_turn(connection, LOCAL)
            if connection.scalar(select(users.c.id).where(users.c.folded == names.fold(name))):
                raise InputError(f'There is already a user "{name}".', "Choose another name.")
            fields = {"id": secrets.token_hex(16), "name": name, "folded": names.fold(name)}
            connection.execute(insert(users).values(token=_digest(token), pulse=0, **fields))
        return token

    def new_token(self, name: str) -> str:
        """It takes the place of the user's old one."""
        self._set_token(name, _digest(token := _new_token()))
        return token

    def revoke(self, name: str) -> None:
        self._set_token(name, None)

    def remove(self, name: str, *, with_work: bool = False) -> None:
        """Only `with_work` deletes workspaces and documents. Without it, they are a refusal."""
        with self.database.transaction(writing=True) as connection:
            user = _member(connection, name)
            owned = Rows.all(connection, user)
            if not with_work and (owned or user in _counts(connection, shelf)):
                raise InputError(
                    f'"{name}" still has work here, so nothing was removed.',
                    "Give it to someone with `planproof users move`, or add --with-work to delete "
                    "it for good.",
                )
            for rows in owned:
                rows.delete()
            connection.execute(delete(users).where(users.c.id == user))

    def move(self, giver: str, taker: str, workspace: str | None = None) -> list[tuple[str, str]]:
        """One workspace, or all of them and the shelf. Gives each name as it was and as it is."""
        with self.database.transaction(writing=True) as connection:
            old, new = user_called(connection, giver), user_called(connection, taker)
            if old == new:
                raise InputError("That is the same user twice.", "Name who gives, then who takes.")
            for user in sorted((old, new)):
                take_turn(connection, user)
            if workspace is not None:
                return [_give(Rows.named(connection, old, workspace), new)]
            moved = [_give(rows, new) for rows in Rows.all(connection, old)]
            moved += _give_shelf(connection, old, new)
        memory.KeptMemory(self.store_of(new)).take_in_others()
        return moved

    def copy(self, source: Store, taker: str) -> tuple[list[str], list[str]]:
        """From another database. Gives the names copied, and those that the taker had already."""
        with self.database.transaction() as connection:
            store = self.store_of(user_called(connection, taker))
        had = {names.fold(one.name) for one in store.list()}
        copied: list[str] = []
        left: list[str] = []
        for one in reversed(source.list()):
            if is_new := names.fold(one.name) not in had:
                # The memory knows a workspace by its id.
                store.import_from(source.export(one.id), one.name, own_id=one.id)
            (copied if is_new else left).append(one.name)
        for kind in source.shelf.kinds():
            for document in source.shelf.list(kind, shared=False):
                if is_new := store.shelf.find(kind, document.name) is None:
                    store.shelf.put(kind, document.name, document.text)
                (copied if is_new else left).append(document.name)
        return copied, left

    def _set_token(self, name: str, digest: str | None) -> None:
        with self.database.transaction(writing=True) as connection:
            user = _member(connection, name)
            connection.execute(update(users).where(users.c.id == user).values(token=digest))


def _member(connection: Connection, name: str) -> str:
    if (user := user_called(connection, name)) == LOCAL:
        problem = f'"{LOCAL}" is whoever runs planproof, and is always there.'
        raise InputError(problem, "Its token is the one given to `planproof serve --token`.")
    take_turn(connection, user)
    return user


def _counts(connection: Connection, table: Table) -> dict[str, int]:
    rows = connection.execute(select(table.c.owner, func.count()).group_by(table.c.owner))
    return {row[0]: row[1] for row in rows}


def _give(rows: Rows, taker: str) -> tuple[str, str]:
    was = rows.name
    rows.give_to(taker)
    its_jobs = update(jobs).where(jobs.c.workspace == rows.id)
    rows.connection.execute(its_jobs.values(owner=taker, pulse=0))
    return was, rows.name


def _give_shelf(connection: Connection, giver: str, taker: str) -> list[tuple[str, str]]:
    own, moved = shelf.c, []
    given = select(own.id, own.kind, own.name).where(own.owner == giver).order_by(own.folded)
    for row in connection.execute(given).all():
        taken = set(connection.scalars(select(own.folded).filter_by(owner=taker, kind=row.kind)))
        name = names.unused(row.name, taken) if names.fold(row.name) in taken else row.name
        fields = {"owner": taker, "name": name, "folded": names.fold(name)}
        connection.execute(update(shelf).where(own.id == row.id).values(fields))
        connection.execute(delete(shares).filter_by(document=row.id, reader=taker))
        moved.append((row.name, row.name if row.kind == memory.KIND else name))
    return moved


def _new_token() -> str:
    return f"pp_{secrets.token_hex(24)}"


def _digest(token: str) -> str:
    """A token is 192 random bits, so a fast hash with no salt gives nothing away."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
