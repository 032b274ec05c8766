"""Workspaces, kept with their whole history."""

from planproof.store.errors import StaleError, StoreError
from planproof.store.history import Entry
from planproof.store.layouts import Layout
from planproof.store.rows import WorkspaceId
from planproof.store.store import Saved, Store, Summary

__all__ = [
    "Entry",
    "Layout",
    "Saved",
    "StaleError",
    "Store",
    "StoreError",
    "Summary",
    "WorkspaceId",
]
