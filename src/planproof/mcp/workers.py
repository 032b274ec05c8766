"""The workers, as the server sees them.

They are processes because a thread cannot be stopped, and a busy one would hold up the protocol.
anyio's own pool would run `planproof.__main__` again, and import from the client's folder.
"""

from __future__ import annotations

import json
import sys
from contextlib import suppress
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from planproof.plan import PlanproofError

AT_ONCE = 2
MOST_BYTES = 2_000_000
_SMALLER = "Nothing was proved. Send fewer steps, days or rules at a time, or ask for fewer plans."


class Workers:
    """One that answers is kept for the next call. One that is cancelled or late is killed."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._idle: list[Process] = []
        self._turns = anyio.Semaphore(AT_ONCE)

    async def run(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        call = json.dumps({"tool": tool, "arguments": arguments})
        try:
            with anyio.fail_after(self.timeout):
                async with self._turns:
                    reply = json.loads(await self._ask(call))
        except TimeoutError:
            raise PlanproofError(
                f"The call was stopped after {self.timeout:g} seconds.",
                f"{_SMALLER} The user can allow more with planproof mcp --timeout.",
            ) from None
        except anyio.DelimiterNotFound:
            raise PlanproofError("The result is too large for a chat.", _SMALLER) from None
        except (anyio.IncompleteRead, anyio.BrokenResourceError, OSError):
            problem = "planproof's worker stopped, perhaps for want of memory."
            raise PlanproofError(problem, _SMALLER) from None
        if "error" in reply:
            raise PlanproofError(reply["error"])
        return dict(reply["result"])

    async def close(self) -> None:
        while self._idle:
            await _stop(self._idle.pop())

    async def _ask(self, call: str) -> bytes:
        worker = await self._take()
        try:
            if worker.stdin is None or worker.stdout is None:
                raise BrokenPipeError
            await worker.stdin.send(f"{call}\n".encode())
            reply = await BufferedByteReceiveStream(worker.stdout).receive_until(b"\n", MOST_BYTES)
        except BaseException:
            await _stop(worker)
            raise
        self._idle.append(worker)
        return reply

    async def _take(self) -> Process:
        while self._idle:
            if (worker := self._idle.pop()).returncode is None:
                return worker
            await _stop(worker)
        # -P keeps the files of the client's folder off the import path.
        command = [sys.executable, "-P", "-m", "planproof.mcp.worker"]
        return await anyio.open_process(command, stderr=None)


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    with anyio.CancelScope(shield=True):
        await worker.aclose()
