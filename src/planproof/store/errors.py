"""What can go wrong in keeping workspaces. Whichever is raised, nothing was changed."""

from __future__ import annotations

from planproof.plan import PlanproofError


class StoreError(PlanproofError):
    """The database cannot be used: it is locked, full, read-only, damaged or too new."""


class StaleError(PlanproofError):
    """The workspace has changed since the revision from which this change was made."""
