"""Saving changes, so that two tabs never overwrite each other and a job gets in nobody's way."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress

from planproof.server.problems import OutOfDateError
from planproof.store import Saved, StaleError, Store, WorkspaceId
from planproof.workflow.workspace.value import Workspace

_MOST_REMEMBERED = 1000
_MOST_TOLD = 10


class Keeper:
    def __init__(self, store: Store) -> None:
        self.store = store
        # From a revision to the one that a job's save made of it.
        self._by_jobs: dict[str, str] = {}
        self._job_saving = threading.Lock()

    def open(self, workspace_id: WorkspaceId, revision: str, *, exactly: bool = False) -> Saved:
        """If nobody but a job has changed it since `revision`. A job only adds to what is there."""
        saved = self.store.open(workspace_id)
        reached = revision
        with self._job_saving:
            while not exactly and reached != saved.revision and reached in self._by_jobs:
                reached = self._by_jobs[reached]
        if reached != saved.revision:
            meanwhile = self.store.since(revision, workspace_id)[-_MOST_TOLD:]
            raise OutOfDateError(saved.revision, [entry.action for entry in meanwhile])
        return saved

    def change(
        self,
        workspace_id: WorkspaceId,
        revision: str,
        operate: Callable[[Workspace], tuple[Workspace, str]],
    ) -> tuple[Saved, Saved]:
        """Before and after. If a job saves meanwhile, the change is made again on top of that."""
        while True:
            before = self.open(workspace_id, revision)
            made, action = operate(before.workspace)
            with suppress(StaleError):
                return before, self.store.save(made, action, before.revision)

    def save_for_job(
        self, made: Workspace, action: str, on: str, continuing: bool, receipt: tuple[str, str]
    ) -> Saved:
        with self._job_saving:
            saved = self.store.save(made, action, on, continuing=continuing, receipt=receipt)
            if saved.revision != on:
                self._by_jobs[on] = saved.revision
            if len(self._by_jobs) > _MOST_REMEMBERED:
                del self._by_jobs[next(iter(self._by_jobs))]
        return saved
