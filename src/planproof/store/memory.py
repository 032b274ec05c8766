"""What planproof remembers for a user, as it is kept beside their workspaces."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from planproof.plan import InputError
from planproof.store.errors import StaleError, StoreError
from planproof.store.rows import WorkspaceId
from planproof.store.store import Saved, Store
from planproof.workflow import reuse
from planproof.workflow.reuse import Memory
from planproof.workflow.workspace.value import Workspace

_KIND = _NAME = "memory"


class UnreadableMemoryError(InputError):
    """The memory is damaged, or a newer planproof's. It is left as it is."""


class KeptMemory:
    """`open` and `change` are for work on the memory itself, and raise if it cannot be read.

    The methods for work on a workspace never do: they go on without it, and most give a warning
    to show, which is "" if all went well.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._shelf = store, store.shelf

    def open(self) -> Memory:
        found = self._shelf.find(_KIND, _NAME)
        return _read(found.text if found else None)

    def change(self, change: Callable[[Memory], Memory]) -> Memory:
        """`change` is called again if another write came between. No change writes nothing."""
        found = self._shelf.find(_KIND, _NAME)
        old = _read(found.text if found else None)
        if (new := change(old)) == old:
            return old
        try:
            self._shelf.put(
                _KIND, _NAME, reuse.write_memory(new), found.revision if found else None
            )
        except StaleError:
            # This time the user's other writes wait, so it cannot lose again.
            kept = self._shelf.change(_KIND, _NAME, lambda t: reuse.write_memory(change(_read(t))))
            return _read(kept.text)
        return new

    def forget_all(self) -> None:
        """Nothing in it is learnt again. One that cannot be read is deleted."""
        # A user who was given another's work has that user's memory too, under another name.
        for other in self._shelf.list(_KIND, shared=False):
            if other.name != _NAME:
                self._shelf.delete(_KIND, other.name)
        try:
            self.change(lambda old: reuse.forget(old, {one.id for one in reuse.list_memory(old)}))
        except UnreadableMemoryError:
            self._shelf.delete(_KIND, _NAME)

    def recall(self) -> tuple[Memory, str]:
        """The memory, or an empty one and a warning."""
        try:
            return self.open(), ""
        except UnreadableMemoryError as error:
            return Memory(), _warning(error)

    def lend(self, workspace: Workspace, key: WorkspaceId | None) -> Workspace:
        """Ready for an operation that reads rules or makes plans. `key` is its id, once saved."""
        return reuse.with_memory(workspace, self.recall()[0], key and str(key))

    def learn(self, saved: Saved) -> str:
        """After any save, undo, rename or import."""
        return self._try(lambda old: reuse.remember(old, str(saved.id), saved.workspace))

    def delete_workspace(self, name: str) -> str:
        """Deletes it from the store, and forgets all that came from it."""
        key = WorkspaceId(self._store.revision(name).partition("-")[0])
        self._store.delete(key)
        warning = self._try(lambda old: reuse.forget_workspace(old, str(key)))
        return warning and f"What was remembered of it may still be there. {warning}"

    def _try(self, change: Callable[[Memory], Memory]) -> str:
        try:
            self.change(change)
        except (UnreadableMemoryError, StoreError) as error:
            return _warning(error)
        return ""


@lru_cache(maxsize=64)
def _read(text: str | None) -> Memory:
    try:
        return reuse.read_memory(text, "The memory")
    except InputError as error:
        is_newer = "newer planproof" in error.problem
        advice = error.advice if is_newer else "Put a backup in its place, or forget all of it."
        raise UnreadableMemoryError(error.problem, advice, file=error.file) from None


def _warning(error: Exception) -> str:
    return f"What planproof remembers was neither used nor changed. {error}"
