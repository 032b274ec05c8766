"""`planproof workspace`: each verb opens a workspace, calls `workflow`, saves, and prints."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.cli.workspace import answering, asking, defining, keeping, planning, refining
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.verbs import Group, parse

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
    verb, given = parse(GROUPS, arguments)
    with Desk(given, uses_model=verb.uses_model) as desk:
        verb.run(desk, given)
        desk.finish()
    return desk.status
