import sqlite3
from contextlib import closing

import pytest

from planproof.store import Store, Team


@pytest.fixture
def store(tmp_path, url):
    with Store(tmp_path, url=url) as opened:
        yield opened


@pytest.fixture
def team(tmp_path, url):
    with Team(tmp_path, url=url) as opened:
        yield opened


@pytest.fixture
def ann(team):
    return team.store_of(team.holder(team.add("Ann")).id)


@pytest.fixture
def bob(team):
    return team.store_of(team.holder(team.add("Bob")).id)


@pytest.fixture
def reopened(tmp_path, url):
    """Opens a workspace as another process would, with nothing in memory."""

    def open_anew(name=None):
        with Store(tmp_path, url=url) as other:
            return other.open(name)

    return open_anew


@pytest.fixture
def sql(tmp_path, url):
    def run(statement, *values):
        if url:
            import psycopg

            with psycopg.connect(url) as connection:
                cursor = connection.execute(statement.replace("?", "%s"), values or None)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(tmp_path / "workspaces.db")) as connection, connection:
            return connection.execute(statement, values).fetchall()

    return run
