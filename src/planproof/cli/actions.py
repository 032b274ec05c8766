"""What `models` and `users` share: an action, and then its words."""

from __future__ import annotations

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from planproof.plan import InputError

# By name: what runs it, its words with the optional ones in brackets, and what it does.
Actions: TypeAlias = Mapping[str, tuple[object, str, str]]


def add_action(parser: ArgumentParser, actions: Actions, names: str, width: int) -> None:
    lines = [f"  {f'{name} {words}':{width}}{does}" for name, (_, words, does) in actions.items()]
    parser.epilog = "actions:\n" + "\n".join(lines)
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.add_argument(
        "action", nargs="?", default="list", choices=actions, metavar="ACTION", help=names
    )


def fits(given: Sequence[str], words: str) -> bool:
    most = len(words.split())
    return most - words.count("[") <= len(given) <= most


def misused(command: str, action: str, words: str) -> InputError:
    usage = f"planproof {command} {action} {words}".strip()
    return InputError(f"That is not how {action} is used.", f"Write: {usage}")
