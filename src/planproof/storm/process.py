"""The child process, as its parent sees it."""

from __future__ import annotations

import json
import math
import os
import socket
import subprocess
import sys
from pathlib import Path

_SCRIPT = Path(__file__).with_name("child.py")


class Child:
    """`send` and `receive` raise TimeoutError if it hangs, and another OSError if it has died."""

    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        lifeline, held = os.pipe()
        self._lifeline = os.fdopen(held, "wb")
        self._replies = self._socket.makefile("rb")
        try:
            # -P and the root folder keep the user's files off its import path. A session of its
            # own keeps the terminal's Ctrl-C from it.
            self.process = subprocess.Popen(
                [sys.executable, "-P", str(_SCRIPT), str(lifeline)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[lifeline],
                cwd="/",
                start_new_session=True,
            )
        except OSError:
            self._hang_up()
            raise
        finally:
            theirs.close()
            os.close(lifeline)

    def send(self, model: str, properties: list[str], seconds: float, in_all: float) -> None:
        job = {"model": model, "properties": properties, "seconds": math.ceil(in_all) + 1}
        self._socket.settimeout(seconds)
        self._socket.sendall(f"{json.dumps(job)}\n".encode())

    def receive(self, seconds: float) -> object:
        self._socket.settimeout(seconds)
        line = self._replies.readline()
        if not line.endswith(b"\n"):
            raise ConnectionError("the child has ended")
        return json.loads(line)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._hang_up()

    def _hang_up(self) -> None:
        self._replies.close()
        self._socket.close()
        self._lifeline.close()
