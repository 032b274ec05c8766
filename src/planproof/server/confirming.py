"""Storm's verdicts for a team, worked out in a process that gives way to the server.

They cost several times what an edit does, and in the server's own threads they would hold up
everyone else's edits.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

from planproof.plan import PlanproofError
from planproof.server.render.plans import plan_view
from planproof.server.views.plans import Plan
from planproof.store import StoreError, Team, WorkspaceId
from planproof.workflow import workspace as operations
from planproof.workflow.workspace import Engines, Workspace
from planproof.workflow.workspace.remembering import Lasting, LastingEngines

_NICENESS = 10


def checked(workspace: Workspace, engines: Engines, plan_id: str, confirm: bool) -> Plan:
    report = operations.review(workspace, engines, [plan_id], confirm=confirm)
    plan = replace(report.plans[0], notes=(*report.plans[0].notes, *report.notes))
    return plan_view(workspace, plan, confirmed=confirm)


class Confirmer:
    """Its process starts when it is first needed, and ends when the pipe to it does."""

    def __init__(self, team: Team) -> None:
        self._place = team.place
        self._pipe: Connection | None = None
        self._turn = threading.Lock()

    def confirm(self, model: str | None, user: str, workspace_id: str, plan_id: str) -> Plan | None:
        """None if it failed. The server then does it, and so finds out why."""
        with self._turn:
            try:
                pipe = self._pipe = self._pipe or self._start()
                pipe.send((model, user, str(workspace_id), plan_id))
                found = pipe.recv()
            except (EOFError, OSError):
                self.close()
                return None
        return Plan.model_validate_json(found) if found else None

    def close(self) -> None:
        if pipe := self._pipe:
            self._pipe = None
            pipe.close()

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            context.Process(target=_answer, args=(theirs, *self._place), daemon=True).start()
        return ours


def _answer(pipe: Connection, folder: Path, url: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    model = None
    engines = LastingEngines(Lasting(lambda: model))
    with suppress(EOFError, OSError, StoreError), Team(folder, url=url) as team:
        while True:
            model, user, workspace_id, plan_id = pipe.recv()
            found = None
            with suppress(PlanproofError):
                workspace = team.store_of(user).open(WorkspaceId(workspace_id)).workspace
                found = checked(workspace, engines, plan_id, True).model_dump_json(by_alias=True)
            pipe.send(found)
