"""Workspaces, kept with their whole history."""

from planproof.store.errors import StaleError, StoreError
from planproof.store.history import Entry
from planproof.store.layouts import Layout
from planproof.store.rows import WorkspaceId
from planproof.store.shelf import Document, Shelf
from planproof.store.store import Saved, Store, Summary
from planproof.store.team import Team

__all__ = [
    "Document",
    "Entry",
    "Layout",
    "Saved",
    "Shelf",
    "StaleError",
    "Store",
    "StoreError",
    "Summary",
    "Team",
    "WorkspaceId",
]
