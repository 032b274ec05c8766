"""Saving changes, so that two tabs never overwrite each other and a job gets in nobody's way."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from planproof.server.problems import OutOfDateError
from planproof.store import Saved, StaleError, Store, WorkspaceId
from planproof.workflow.workspace.value import Workspace

_MOST_TOLD = 10


class Keeper:
    def __init__(self, store: Store) -> None:
        self.store = store

    def open(self, workspace_id: WorkspaceId, revision: str, *, exactly: bool = False) -> Saved:
        """If nobody but a job has changed it since `revision`. A job only adds to what is there."""
        saved = self.store.open(workspace_id)
        if not (saved.revision == revision if exactly else saved.only_jobs_since(revision)):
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
