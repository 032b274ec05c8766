"""The commands for saying it once. Their verbs work as a workspace's do."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.cli.reuse import glossary, imports, profiles, remembering, templates
from planproof.cli.workspace.verbs import Group, carry_out

GROUPS: dict[str, tuple[Group, ...]] = {
    "profile": (profiles.keeping, profiles.using, profiles.sharing),
    "glossary": (glossary.verbs,),
    "template": (templates.verbs,),
    "import": (imports.verbs,),
    "memory": (remembering.past, remembering.proposing, remembering.keeping),
}
# What --json has besides a workspace verb's keys, as null where a verb found no such thing.
_KEYS = ("profiles", "review", "templates", "values", "similar", "proposals", "memory")


def main(command: str, arguments: Sequence[str]) -> int:
    """Gives the exit status. Raises PlanproofError for bad input."""
    return carry_out(GROUPS[command], arguments, command, _KEYS)
