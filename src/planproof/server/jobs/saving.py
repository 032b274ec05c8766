"""Saving what a job makes as it arrives, once, whatever the user has done meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeAlias

from pydantic import BaseModel

from planproof.server.jobs.running import Running
from planproof.server.wording import all_plain
from planproof.store import StaleError, Store, WorkspaceId
from planproof.workflow.workspace.merging import Merger
from planproof.workflow.workspace.value import Workspace

Action: TypeAlias = Callable[[list[str], bool], str]
"""What was done in words, from the plans on offer and whether a conflict was found."""


class Receipt(BaseModel):
    """What a job has saved. It is written in the same transaction, so it is never wrong."""

    version: Literal[1] = 1
    batch: int | None = None
    # Of every rule and plan.
    ids: tuple[str, ...] = ()
    is_last: bool = False
    plan_ids: list[str] = []
    conflict: bool = False
    summary: str = ""
    notes: list[str] = []

    @staticmethod
    def of(store: Store, workspace_id: str, job_id: str) -> Receipt:
        return Receipt.model_validate_json(store.receipt(job_id, WorkspaceId(workspace_id)) or "{}")

    def shown(self) -> dict[str, object]:
        """As fields of the job."""
        return self.model_dump(include={"plan_ids", "conflict", "summary", "notes"})


class Saver:
    def __init__(self, store: Store, running: Running) -> None:
        self._store, self._running = store, running
        self._id = WorkspaceId(running.order.workspace_id)
        self.receipt = Receipt.of(store, self._id, running.order.id)
        running.update(**self.receipt.shown())
        self.workspace = store.open(self._id).workspace
        self._merger = Merger(
            seen=self.workspace,
            batch=self.receipt.batch,
            earlier=self.receipt.ids,
            most=self.workspace.settings.count if self.receipt.ids else None,
        )
        # While this is the latest revision, the job's saves are one entry of the history.
        self._own_revision: str | None = None

    def save(self, made: Workspace, action: Action, *, is_last: bool = False) -> None:
        while True:
            with suppress(StaleError):
                self._try(made, action, is_last)
                return

    def _try(self, made: Workspace, action: Action, is_last: bool) -> None:
        now = self._store.open(self._id)
        merged, merger = self._merger.merged(made, now.workspace)
        ids = tuple(dict.fromkeys([*self.receipt.ids, *merger.ids.values()]))
        plan_ids = [own.id for own in merged.versions if own.offered and own.id in ids]
        conflict = made.conflict is not None and made.conflict is not self.workspace.conflict
        conflict = conflict and merged.conflict is not None
        receipt = Receipt(
            batch=merger.batch if any(own.id in ids for own in merged.versions) else None,
            ids=ids,
            is_last=is_last,
            plan_ids=plan_ids,
            conflict=conflict,
            summary=action(plan_ids, conflict),
            notes=all_plain(merged.notes),
        )
        saved = self._store.save(
            merged,
            receipt.summary,
            now.revision,
            continuing=now.revision == self._own_revision,
            receipt=(self._running.order.id, receipt.model_dump_json()),
            run=self._running.run,
        )
        if saved.revision != now.revision:
            self._own_revision = saved.revision
        self._merger, self.receipt = replace(merger, batch=receipt.batch), receipt
        self._running.update(**receipt.shown())
