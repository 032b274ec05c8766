"""Storm's verdicts for a team, worked out in a process that gives way to the server.

They cost several times what an edit does, and in the server's own threads they would hold up
everyone else's edits.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from planproof.plan import PlanproofError
from planproof.server.render.plans import plan_view
from planproof.server.views.plans import Plan
from planproof.store import Team, WorkspaceId
from planproof.workflow import workspace as operations
from planproof.workflow.workspace import Engines, Workspace
from planproof.workflow.workspace.remembering import Lasting, LastingEngines

_NICENESS = 10


def checked(workspace: Workspace, engines: Engines, plan_id: str, confirm: bool) -> Plan:
    report = operations.review(workspace, engines, [plan_id], confirm=confirm)
    plan = replace(report.plans[0], notes=(*report.plans[0].notes, *report.notes))
    return plan_view(workspace, plan, confirmed=confirm)


class Confirmer:
    """Its process starts when it is first needed."""

    def __init__(self, team: Team) -> None:
        self._place = team.place
        self._pool: ProcessPoolExecutor | None = None
        self._turn = threading.Lock()

    def confirm(self, model: str | None, user: str, workspace_id: str, plan_id: str) -> Plan | None:
        """None if it failed. The server then does it, and so finds out why."""
        with self._turn:
            context = multiprocessing.get_context("spawn")
            self._pool = self._pool or ProcessPoolExecutor(1, context, _give_way)
            asked = (*self._place, model, user, str(workspace_id), plan_id)
            try:
                found = self._pool.submit(_confirmed, *asked).result()
            except BrokenExecutor:
                self.close()
                return None
        return Plan.model_validate_json(found) if found else None

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(wait=False, cancel_futures=True)


def _give_way() -> None:
    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=end_with_the_server, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


@cache
def _team(folder: Path, url: str | None) -> Team:
    return Team(folder, url=url)


@cache
def _engines(model: str | None) -> Engines:
    return LastingEngines(Lasting(lambda: model))


def _confirmed(
    folder: Path, url: str | None, model: str | None, user: str, name: str, plan_id: str
) -> str | None:
    with suppress(PlanproofError):
        workspace = _team(folder, url).store_of(user).open(WorkspaceId(name)).workspace
        return checked(workspace, _engines(model), plan_id, True).model_dump_json(by_alias=True)
    return None
