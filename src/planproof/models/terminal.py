"""Reading a paste. Line by line, a terminal drops all but the first 1,024 or 4,096 bytes of one."""

from __future__ import annotations

import codecs
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

# What has been typed, after waiting up to so many seconds for anything.
Keys: TypeAlias = Callable[[float], str]

# A line ending that nothing follows for this many seconds was the end of the paste.
QUIET = 0.5
_CTRL_D = "\x04"


def is_there() -> bool:
    """Whether a person can both see a question and answer it."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def read_paste(keys: Keys) -> str:
    text = ""
    while _CTRL_D not in text:
        more = keys(QUIET)
        if not more and text.strip() and text.endswith(("\n", "\r")):
            break
        text += more
    return text.partition(_CTRL_D)[0]


@contextmanager
def keyboard() -> Iterator[Keys]:
    if sys.platform == "win32":
        import msvcrt

        def keys(seconds: float) -> str:
            end, typed = time.monotonic() + seconds, ""
            while not msvcrt.kbhit() and time.monotonic() < end:
                time.sleep(0.01)
            while msvcrt.kbhit():
                typed += msvcrt.getwche()
            return typed

        yield keys
    else:
        import select
        import termios

        terminal = sys.stdin.fileno()
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")

        def keys(seconds: float) -> str:
            if not select.select([terminal], [], [], seconds)[0]:
                return ""
            typed = os.read(terminal, 1 << 16)
            return decoder.decode(typed) if typed else _CTRL_D

        before, by_key = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        by_key[3] &= ~termios.ICANON
        by_key[6][termios.VMIN], by_key[6][termios.VTIME] = 1, 0
        termios.tcsetattr(terminal, termios.TCSAFLUSH, by_key)
        try:
            yield keys
        finally:
            # Flushing keeps the rest of an interrupted paste from reaching the shell.
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
