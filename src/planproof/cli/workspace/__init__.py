"""`planproof workspace`: each verb opens a workspace, calls `workflow`, saves, and prints."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.cli.workspace import answering, asking, defining, keeping, planning, refining
from planproof.cli.workspace.verbs import Group, carry_out

GROUPS: tuple[Group, ...] = (
    keeping.workspaces,
    defining.verbs,
    planning.verbs,
    answering.verbs,
    refining.verbs,
    refining.steps,
    asking.verbs,
    keeping.past,
)


def main(arguments: Sequence[str]) -> int:
    """Gives the exit status. Raises PlanproofError for bad input."""
    return carry_out(GROUPS, arguments)
