"""The small models' scores and readings, kept on disk. Whatever goes wrong only costs time."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from planproof.models.cache import replies_folder

# About 20 MB.
MOST_SCORES = 200_000


def scores_file() -> Path:
    return replies_folder() / "scores-1.sqlite"


def recall(keys: Iterable[str], kind: type = float) -> dict[str, float | str]:
    found: dict[str, float | str] = {}
    with suppress(OSError, sqlite3.Error), _opened() as table:
        query = "SELECT key, score FROM scores WHERE key = ? AND typeof(score) = ?"
        for key in keys:
            found.update(table.execute(query, (key, "real" if kind is float else "text")))
    return found


def keep(scores: Mapping[str, float | str]) -> None:
    """The oldest make room."""
    with suppress(OSError, sqlite3.Error), _opened() as table:
        table.executemany("REPLACE INTO scores VALUES (?, ?)", scores.items())
        newest = "(SELECT max(rowid) FROM scores)"
        table.execute(f"DELETE FROM scores WHERE rowid <= {newest} - ?", (MOST_SCORES,))


def forget() -> None:
    with suppress(OSError):
        scores_file().unlink()


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    file = scores_file()
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    if not file.exists():
        file.touch(0o600)
    try:
        with closing(sqlite3.connect(file)) as table, table:
            table.execute("CREATE TABLE IF NOT EXISTS scores (key TEXT PRIMARY KEY, score REAL)")
            yield table
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            forget()
        raise
