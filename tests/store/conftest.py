import sqlite3
from contextlib import closing

import pytest

from planproof.store import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


@pytest.fixture
def reopened(tmp_path):
    """Opens a workspace as another process would, with nothing in memory."""

    def open_anew(name=None):
        with Store(tmp_path) as other:
            return other.open(name)

    return open_anew


@pytest.fixture
def sql(tmp_path):
    def run(statement, *values):
        with closing(sqlite3.connect(tmp_path / "workspaces.db")) as connection, connection:
            return connection.execute(statement, values).fetchall()

    return run
