"""A workspace's history. It only grows: an undo is one more entry, so nothing is ever lost."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime

from planproof.workflow.workspace.value import Workspace


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One thing that was done. Going back to its number gives the workspace as it left it."""

    # From 1, with no gaps.
    number: int
    action: str
    # In UTC.
    time: datetime
    # The digest of the workspace's document.
    document: str
    # The entries that an undo and a redo would bring back, where there are any.
    undo_to: int | None = None
    redo_to: int | None = None
    # For an undo or a redo: the entry that first gave this state.
    restores: int | None = None


def restored(earlier: Workspace, now: Workspace) -> Workspace:
    """As it was, except that no id is free again: r5 and p3 mean one thing in all its history."""
    plans_made = len(now.versions) + now.plans_undone
    return replace(
        earlier,
        rules_made=max(earlier.rules_made, now.rules_made),
        plans_undone=max(earlier.plans_undone, plans_made - len(earlier.versions)),
    ).noting()
