"""`planproof worker`."""

from __future__ import annotations

import os
import signal
from argparse import ArgumentParser, Namespace
from contextlib import suppress

_NICENESS = 15


def add_arguments(parser: ArgumentParser) -> None:
    about = "as for the other commands; also PLANPROOF_MODEL"
    parser.add_argument("--model", metavar="NAME", help=about)


def run(given: Namespace) -> int:
    from planproof.server.serving import work

    # A search takes every core, and a server on the same machine must still answer at once.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)

    def ready() -> None:
        # This is how a service manager asks it to stop.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print("The worker is taking jobs.\nPress Ctrl-C to stop it.", flush=True)

    with suppress(KeyboardInterrupt):
        work(given.model, ready)
    return 0
