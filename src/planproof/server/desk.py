"""What every route works with: the store, the engines, the model and the jobs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Self, TypeAlias

from fastapi import Depends, Query, Request

from planproof.server.jobs.jobs import Jobs
from planproof.server.keeper import Keeper
from planproof.server.model_choice import ModelChoice
from planproof.server.render.workspaces import Renderer
from planproof.server.views.workspaces import Changed
from planproof.server.wording import all_plain
from planproof.store import Saved, Store, WorkspaceId
from planproof.workflow.engines import Engines
from planproof.workflow.workspace.remembering import Lasting, LastingEngines
from planproof.workflow.workspace.value import Workspace

Operation: TypeAlias = Callable[[Workspace, Engines], tuple[Workspace, str]]
"""Gives the changed workspace, and what was done in words."""


class Desk:
    """It opens the workspaces in `folder`, and takes up the jobs that were cut off there."""

    def __init__(self, folder: Path, model: str | None = None) -> None:
        self.models = ModelChoice(model)
        self._lasting = Lasting(lambda: self.models.named)
        # With no model, so any number of threads may use them.
        self.engines = LastingEngines(self._lasting)
        self.render = Renderer(self.engines)
        self.is_closing = False
        with ExitStack() as stack:
            self.store = stack.enter_context(Store(folder))
            stack.callback(self._lasting.storm.close)
            self.keeper = Keeper(self.store)
            self.jobs = Jobs(folder, self.keeper, self.models, self._lasting)
            stack.callback(self.jobs.close)
            self._stack = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.is_closing = True
        self._stack.close()

    @contextmanager
    def with_model(self) -> Iterator[tuple[Engines, list[str]]]:
        """With a note if the chosen model cannot be used."""
        model, why_not = self.models.for_change()
        with LastingEngines(self._lasting, model) as engines:
            yield engines, [why_not]

    def changed(self, saved: Saved, before: Workspace | None, done: str | None) -> Changed:
        return self.render.changed(saved, before, done, self.jobs.under_way(saved.id))

    def change(
        self, workspace_id: WorkspaceId, revision: str, operate: Operation, *, model: bool = False
    ) -> Changed:
        with ExitStack() as stack:
            engines, notes = stack.enter_context(self.with_model()) if model else (self.engines, [])
            old, new = self.keeper.change(workspace_id, revision, lambda w: operate(w, engines))
        done = new.entry.action if new.revision != old.revision else None
        changed = self.changed(new, old.workspace, done)
        return changed.model_copy(update={"notes": all_plain([*changed.notes, *notes])})


class Open:
    """The workspace that a request names."""

    def __init__(self, desk: Desk, workspace_id: str) -> None:
        self.desk = desk
        self.id = WorkspaceId(workspace_id)
        self.engines = desk.engines

    def saved(self) -> Saved:
        return self.desk.store.open(self.id)

    def workspace(self) -> Workspace:
        return self.saved().workspace


class Changing(Open):
    """The workspace that a request names, and the revision that its change was made on."""

    def __init__(self, desk: Desk, workspace_id: str, revision: str) -> None:
        super().__init__(desk, workspace_id)
        self.revision = revision

    def change(self, operate: Operation, *, model: bool = False) -> Changed:
        return self.desk.change(self.id, self.revision, operate, model=model)

    def saved(self) -> Saved:
        return self.desk.keeper.open(self.id, self.revision)

    def unchanged(self) -> Saved:
        """For what depends on all that the user saw, so that not even a job may have saved."""
        return self.desk.keeper.open(self.id, self.revision, exactly=True)


# These are coroutines only so that no thread is started for them.
async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


TheDesk: TypeAlias = Annotated[Desk, Depends(_desk)]


async def _open(desk: TheDesk, workspace_id: str) -> Open:
    return Open(desk, workspace_id)


async def _changing(
    desk: TheDesk,
    workspace_id: str,
    revision: Annotated[str, Query(description="Of the workspace as you last saw it.")],
) -> Changing:
    return Changing(desk, workspace_id, revision)


Opened: TypeAlias = Annotated[Open, Depends(_open)]
ToChange: TypeAlias = Annotated[Changing, Depends(_changing)]
