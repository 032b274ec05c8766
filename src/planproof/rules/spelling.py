"""How a user's words are written inside a rule sentence, so that they stay words."""

from __future__ import annotations

import re

BARE_TAG = r"\w+(?:-\w+)*"
QUOTED = r'"(?:[^"\\]|\\.)*"'


def write_quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def read_quoted(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1], flags=re.DOTALL)


def write_tag(name: str) -> str:
    return "tag:" + (name if re.fullmatch(BARE_TAG, name) else write_quoted(name))


def read_tag(token: str) -> str:
    name = token[len("tag:") :]
    return read_quoted(name) if name.startswith('"') else name
