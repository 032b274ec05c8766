"""Teaching each user's memory what they have saved, without making them wait for it."""

from __future__ import annotations

import logging
import threading
import time
from collections import defaultdict
from contextlib import suppress

from planproof.store import Store, StoreError, Team, WorkspaceId
from planproof.store.memory import KeptMemory
from planproof.workflow.workspace.value import MissingError

_QUIET_SECONDS = 5
_log = logging.getLogger(__name__)


class Learner:
    """A workspace is learnt from once it has been left alone, or as soon as the memory is read."""

    def __init__(self, team: Team) -> None:
        self._team = team
        # By user, when each workspace that is yet to be learnt from was last saved.
        self._saved = defaultdict[str, dict[WorkspaceId, float]](dict)
        self._turns = defaultdict[str, threading.Lock](threading.Lock)
        self._listing, self._closing = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._keep_learning, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(5)

    def note(self, store: Store, workspace_id: WorkspaceId) -> None:
        """After any save, undo, rename or import."""
        with self._listing:
            self._saved[store.ledger.owner][workspace_id] = time.monotonic()

    def memory(self, store: Store) -> KeptMemory:
        """With all that this process has saved for the store's user."""
        self._learn(store, 0)
        return KeptMemory(store)

    def _keep_learning(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._closing.wait(1)
            with self._listing:
                users = [user for user, own in self._saved.items() if own]
            for user in users:
                self._learn(self._team.store_of(user), 0 if is_last else _QUIET_SECONDS)

    def _learn(self, store: Store, quiet: float) -> None:
        with self._listing:
            own, turn = self._saved[store.ledger.owner], self._turns[store.ledger.owner]
        # In turn, so that an older state is never learnt over a newer one.
        with turn:
            with self._listing:
                due = [one for one, when in own.items() if time.monotonic() - when >= quiet]
                for workspace_id in due:
                    del own[workspace_id]
            for workspace_id in due:
                try:
                    # What is missed here is made up for by the workspace's next save.
                    with suppress(MissingError, StoreError):
                        KeptMemory(store).learn(store.open(workspace_id))
                except Exception:
                    _log.exception("Learning from a workspace failed. This is a bug.")
