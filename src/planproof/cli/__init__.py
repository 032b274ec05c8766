"""The command line. It parses, calls `workflow`, and renders."""

from planproof.cli.commands import main

__all__ = ["main"]
