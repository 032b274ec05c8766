"""The command line. It parses, calls `workflow`, and renders."""

import gc
from typing import NoReturn


def main() -> NoReturn:
    # Starting up makes many objects and frees none, so looking for garbage then only costs time.
    gc.set_threshold(200_000)
    from planproof.cli.commands import run

    try:
        run()
    finally:
        # Nor is there any point in looking on the way out.
        gc.freeze()
