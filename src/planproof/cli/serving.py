"""`planproof serve`."""

from __future__ import annotations

import os
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

PORT = 8765
JOBS_EACH = 3


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=PORT, metavar="N", help=f"0 for any that is free ({PORT})")
    add("--no-browser", action="store_true", help="only print the address")
    add("--host", default="127.0.0.1", metavar="ADDRESS", help="any but loopback needs a token")
    add(
        "--token", metavar="SECRET", help="the operator's, or every visitor's; also PLANPROOF_TOKEN"
    )
    add("--model", metavar="NAME", help="as for the other commands; also PLANPROOF_MODEL")
    add(
        "--url", metavar="ADDRESS", help="where a proxy shows it, such as https://plans.example.org"
    )
    add("--no-jobs", action="store_true", help="leave all jobs to `planproof worker`")
    about = f"how many jobs each of a team's users may have under way ({JOBS_EACH})"
    add("--jobs-each", type=_count, default=JOBS_EACH, metavar="N", help=about)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and int(text)):
        raise ArgumentTypeError(f'"{text}" is not a whole number from 1 up.')
    return int(text)


def run(given: Namespace) -> int:
    import webbrowser

    from planproof.server.serving import serve

    def ready(address: str) -> None:
        print(f"The board is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if not (given.no_browser or given.url):
            # A browser in the terminal would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    token = os.environ.get("PLANPROOF_TOKEN") or None if given.token is None else given.token
    with suppress(KeyboardInterrupt):
        serve(
            given.host,
            given.port,
            token,
            given.model,
            ready,
            url=given.url,
            working=not given.no_jobs,
            jobs_each=given.jobs_each,
        )
    return 0
