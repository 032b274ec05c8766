"""What the processes of test_processes.py run."""

import itertools
import os
import signal
from contextlib import suppress

from sqlalchemy import Engine, event

from planproof.plan import InputError
from planproof.store import StaleError, Store
from planproof.workflow.workspace.value import Workspace
from tests.store.samples import asking, with_plan


def grow(folder, acknowledge, die_at=None, most=None):
    """Adds plans, and tells how many are saved. Dies just before statement number `die_at`."""
    statements = itertools.count(1)

    def count(*_):
        if next(statements) == die_at:
            os.kill(os.getpid(), signal.SIGKILL)

    event.listen(Engine, "before_cursor_execute", count)
    event.listen(Engine, "commit", count)
    # With a tiny cache, a transaction reaches the file before its commit, and must be rolled back.
    event.listen(Engine, "begin", lambda own: own.exec_driver_sql("PRAGMA cache_size = 1"))
    store = Store(folder)
    saved = store.open() if store.list() else store.create(Workspace(name="w"))
    while True:
        acknowledge.send(len(saved.workspace.versions))
        if len(saved.workspace.versions) == most:
            return
        saved = store.save(with_plan(saved.workspace, 40), "Made", saved.revision)


def append(folder, url, ready, words):
    ready.wait()
    store = Store(folder, wait=120, url=url)
    with suppress(InputError):
        store.create(Workspace(name="w"))
    while words:
        saved = store.open()
        with suppress(StaleError):
            longer = asking(saved.workspace, f"{saved.workspace.request} {words[0]}")
            store.save(longer, words[0], saved.revision)
            del words[0]
