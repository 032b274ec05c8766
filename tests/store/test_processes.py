import multiprocessing
import random
import signal
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count

import pytest

from planproof.store import Store
from tests.store import samples, writers


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("forkserver")
    # Loaded once, so that each writer starts in milliseconds.
    context.set_forkserver_preload(
        ["planproof.store", "alembic.command", "alembic.config", "sqlalchemy.dialects.sqlite"]
    )
    return context


def started(processes, folder, **how):
    heard, told = processes.Pipe(duplex=False)
    writer = processes.Process(target=writers.grow, args=(folder, told), kwargs=how)
    writer.start()
    told.close()
    return writer, heard


def check_after(writer, heard, folder, acknowledged=None):
    with heard, suppress(EOFError):
        while True:
            acknowledged = heard.recv()
    writer.join()
    with Store(folder) as store:
        if acknowledged is not None or store.list():
            versions = store.open().workspace.versions
            # The save that was under way may have finished, but is never there in part.
            assert len(versions) - (acknowledged or 0) in (0, 1)
            assert len(store.history()) == len(versions) + 1
            assert all(v.plan == samples.plan(v.id, 40) for v in versions[-2:])
    with closing(sqlite3.connect(folder / "workspaces.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_kill_at_any_point_of_the_migration_the_creation_or_a_save(processes, tmp_path):
    chance, point, unfinished = random.Random(1), 0, 0
    for turn in count():
        point += chance.randint(1, 2)
        folder = tmp_path / str(turn)
        writer, heard = started(processes, folder, die_at=point, most=1)
        writer.join()
        unfinished += (folder / "workspaces.db-journal").exists()
        check_after(writer, heard, folder)
        if writer.exitcode == 0:
            break
        assert writer.exitcode == -signal.SIGKILL
    assert turn > 20 and unfinished > 5


def test_kills_at_moments_that_the_writer_does_not_choose(processes, tmp_path):
    chance = random.Random(2)
    for _ in range(8):
        writer, heard = started(processes, tmp_path)
        first = heard.recv()
        time.sleep(chance.uniform(0, 0.04))
        writer.kill()
        check_after(writer, heard, tmp_path, first)
        assert writer.exitcode == -signal.SIGKILL


@pytest.mark.both_databases
def test_processes_that_start_and_write_at_once_lose_nothing(processes, tmp_path, url):
    words = [[f"{letter}{number}" for number in range(12)] for letter in "abc"]
    ready = processes.Barrier(len(words))
    running = [
        processes.Process(target=writers.append, args=(tmp_path, url, ready, w)) for w in words
    ]
    for writer in running:
        writer.start()
    for writer in running:
        writer.join()
    assert [writer.exitcode for writer in running] == [0, 0, 0]
    with Store(tmp_path, url=url) as store:
        written = store.open().workspace.request.split()
        assert sorted(written) == sorted(word for own in words for word in own)
        assert [entry.action for entry in store.history()] == ["Started", *written]
