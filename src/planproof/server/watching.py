"""Waiting for a user's things to change, in this process or in any other."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool

from planproof.server.problems import NoTokenError
from planproof.store import StoreError
from planproof.store.team import User
from planproof.workflow.workspace.value import MissingError

T = TypeVar("T")
_TICK = 0.05
_SECONDS_BETWEEN_LOOKS = 0.2


class Watch:
    """One look at the database serves all who are waiting. `beats` tells of the jobs run here."""

    def __init__(self, pulses: Callable[[], Mapping[str, int]], beats: Mapping[str, int]) -> None:
        self._look, self._beats = pulses, beats
        self._pulses: Mapping[str, int] = {}
        self._next_look = 0.0
        self.is_closing = False

    def for_user(self, user: User, who_now: Callable[[], User]) -> Watcher:
        return Watcher(self, user, who_now)

    async def mark(self, user: User) -> object:
        """It differs after any change of theirs, that of their token too."""
        if time.monotonic() >= self._next_look:
            self._next_look = math.inf
            try:
                with suppress(StoreError):
                    self._pulses = await run_in_threadpool(self._look)
            finally:
                self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return self._pulses.get(user.id), self._beats[user.id]


@dataclass(frozen=True)
class Watcher:
    _watch: Watch
    _user: User
    _who_now: Callable[[], User]

    def read(self, read: Callable[[], T]) -> T:
        """The token is looked at afterwards, so nothing from after a revocation gets out."""
        found = read()
        if self._who_now() != self._user:
            raise NoTokenError("This token has been revoked.", "Sign in again.")
        return found

    async def follow(self, read: Callable[[], T], seconds: float = math.inf) -> AsyncGenerator[T]:
        """What `read` gives now and after each change, while it and the token are there."""
        seen, until = None, time.monotonic() + seconds
        while not self._watch.is_closing and time.monotonic() < until:
            if (mark := await self._watch.mark(self._user)) != seen:
                try:
                    found = await run_in_threadpool(self.read, read)
                except (NoTokenError, MissingError):
                    return
                except StoreError:
                    # It may only be away for a moment, and any other request will report it.
                    await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                    continue
                seen = mark
                yield found
            # All wake together, which costs far less than each by itself.
            await asyncio.sleep(_TICK - time.monotonic() % _TICK)
