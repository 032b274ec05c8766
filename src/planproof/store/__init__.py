"""Workspaces, kept with their whole history."""

from planproof.store.errors import StaleError, StoreError
from planproof.store.history import Entry
from planproof.store.store import Saved, Store, Summary

__all__ = ["Entry", "Saved", "StaleError", "Store", "StoreError", "Summary"]
