"""The process that does the tools' work. Each line in is a call, and each line out its result."""

from __future__ import annotations

import gc
import json
import os
import queue
import sys
import threading
import traceback
from collections.abc import Iterable

BUG = "planproof failed, and nothing was proved. This is a bug: ask the user to report it."


def _listen(lines: Iterable[bytes], calls: queue.SimpleQueue[bytes]) -> None:
    for line in lines:
        calls.put(line)
    # The server has gone, so no search may outlast it.
    os._exit(0)


def main() -> None:
    # No library can touch the calls, and whatever one prints goes to the client's log.
    lines, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls = queue.SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=[lines, calls], daemon=True).start()
    # Loading makes many objects and frees none.
    gc.set_threshold(200_000)
    from planproof.mcp.operations import answer
    from planproof.mcp.tools import TOOLS
    from planproof.plan import PlanproofError

    while True:
        call = json.loads(calls.get())
        reply: dict[str, object]
        try:
            reply = {"result": answer(TOOLS[call["tool"]].model_construct(**call["arguments"]))}
        except PlanproofError as error:
            reply = {"error": str(error)}
        except Exception:
            traceback.print_exc(file=sys.stderr)
            reply = {"error": BUG}
        results.write(f"{json.dumps(reply)}\n".encode())
        results.flush()


if __name__ == "__main__":
    main()
