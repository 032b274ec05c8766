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
    about = f"how far it gives way to other programs, from 0 to 19 ({_NICENESS})"
    parser.add_argument(
        "--nice", type=int, choices=range(20), default=_NICENESS, metavar="N", help=about
    )


def run(given: Namespace) -> int:
    from planproof.server.serving import work

    # A search takes every core, and a server on the same machine must still answer at once.
    if hasattr(os, "nice"):
        os.nice(given.nice)

    def ready() -> None:
        # This is how a service manager asks it to stop.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print("The worker is taking jobs.\nPress Ctrl-C to stop it.", flush=True)

    with suppress(KeyboardInterrupt):
        work(given.model, ready)
    return 0
