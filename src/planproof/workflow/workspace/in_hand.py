"""Which plan is meant when the user names none."""

from __future__ import annotations

from planproof.plan import InputError
from planproof.workflow.engines import Engines
from planproof.workflow.workspace.reviewing import review
from planproof.workflow.workspace.value import Workspace


def plan_in_hand(workspace: Workspace, engines: Engines, named: str | None = None) -> str:
    """The one named, or else the picked one, or else the best candidate."""
    if wanted := named or workspace.picked:
        return workspace.version(wanted).id
    if not workspace.candidates:
        raise InputError("There is no plan yet.", "Make plans, or bring one of your own.")
    return str(review(workspace, engines, confirm=False).plans[0].id)
