"""`planproof mcp`."""

from __future__ import annotations

import math
import signal
import sys
from argparse import ArgumentParser, Namespace

from planproof.plan import InputError

# Many clients give up on a call after a minute.
TIMEOUT = 55


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=float,
        default=TIMEOUT,
        metavar="S",
        help=f"the most seconds for one call; a search may take half ({TIMEOUT})",
    )


def run(given: Namespace) -> int:
    if not 0 < given.timeout < math.inf:
        raise InputError(f"A call cannot take {given.timeout:g} seconds.", "Allow it more than 0.")
    from planproof.mcp.serving import serve

    if sys.stdin.isatty():
        print(
            "This is for a chat assistant to start; docs/mcp.md says how. Press Ctrl-C to stop it.",
            file=sys.stderr,
        )
    # The SDK's read of the input cannot be interrupted, and there is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve(given.timeout)
    return 0
