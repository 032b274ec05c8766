"""Which plans are meant when the user names none."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.plan import InputError
from planproof.workflow.engines import Engines
from planproof.workflow.results import CheckedPlan
from planproof.workflow.workspace.context import is_remembered
from planproof.workflow.workspace.reviewing import review, with_verdicts
from planproof.workflow.workspace.value import Workspace

_MOST_STEPS = 400


def plan_in_hand(workspace: Workspace, engines: Engines, named: str | None = None) -> str:
    """The one named, or else the picked one, or else the best candidate."""
    if wanted := named or workspace.picked:
        return workspace.version(wanted).id
    if not workspace.candidates:
        raise InputError("There is no plan yet.", "Make plans, or bring one of your own.")
    return str(review(workspace, engines, confirm=False).plans[0].id)


def plans_at_a_glance(workspace: Workspace, engines: Engines) -> dict[str, CheckedPlan]:
    """The candidates, the latest plans, and any others whose verdicts are remembered."""
    checks, versions = engines.verifier(workspace.settings.strict), workspace.versions
    wanted = {
        *latest_plans(workspace, [version.id for version in versions]),
        *(version.id for version in workspace.candidates),
    }
    return {
        version.id: with_verdicts(workspace, version, checks, confirm=False)
        for version in versions
        if version.id in wanted or is_remembered(workspace, version, checks)
    }


def latest_plans(workspace: Workspace, among: Sequence[str]) -> list[str]:
    """The picked one and the newest, as many as can be checked while the user waits for a list."""
    chosen, steps = set[str](), 0
    picked_last = sorted(among, key=lambda own: own == workspace.picked)
    for plan_id in reversed(picked_last):
        steps += len(workspace.version(plan_id).plan.steps)
        if chosen and steps > _MOST_STEPS:
            break
        chosen.add(plan_id)
    return [plan_id for plan_id in among if plan_id in chosen]
