"""The answers in a reply as it comes out of a chat window.

Only punctuation is mended. An answer that stops short is never completed, since what it lacks
could be anything.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

_NAME = re.compile(r"q\d+-[0-9a-f]{6}", re.IGNORECASE)
# Between a name and its answer: a quote and a colon, or the marks of a heading and a code block.
_LEAD_IN = re.compile(r"(?:[^\w{]|json|copy|code){0,80}+(?=\{)", re.IGNORECASE)
# Shown as text, a reply loses the backslashes before its inner quotes. So a quote ends a string
# only where what follows could follow a string.
_ENDS = r"""(?=\s*(?:[,:]|\\?[\]}]|//|$)|\s+["“])"""
_TOKEN = re.compile(
    rf"""
    "(?P<straight>(?:\\.|[^\\])*?)"{_ENDS}
    | [“”„](?P<curly>(?:\\.|[^\\])*?)[“”"]{_ENDS}
    | (?P<skipped>\s+ | //[^\n]* | /\*.*?\*/ | \\(?=[\[\]{{}}]) | ,(?=\s*(?://[^\n]*\s*)?\\?[\]}}]))
    | (?P<plain>[\w.+-]+ | [\[\]{{}}:,])
    """,
    re.VERBOSE | re.DOTALL,
)
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_DECODER = json.JSONDecoder(strict=False)


def find_answers(reply: str, names: Sequence[str]) -> dict[str, str]:
    """The JSON given under each name that has any. If there are two, the later stands."""
    reply = _INVISIBLE.sub("", reply).replace("\u2011", "-")
    found = {}
    for name in _NAME.finditer(reply):
        if name[0].lower() in names and (lead_in := _LEAD_IN.match(reply, name.end())):
            found[name[0].lower()] = _object_at(reply, lead_in.end())
    if len(names) == 1 and "{" in reply and not _NAME.search(reply):
        # Asked one thing, a model often leaves the wrapping out.
        found[names[0]] = _object_at(reply, reply.index("{"))
    return {name: text for name, text in found.items() if text is not None}


def _object_at(reply: str, start: int) -> str | None:
    for mend in False, True:
        try:
            value, _ = _DECODER.raw_decode(_mended(reply, start) if mend else reply[start:])
        except (ValueError, RecursionError):
            continue
        return json.dumps(value, ensure_ascii=False)
    return None


def _mended(reply: str, position: int) -> str:
    """From an opening brace to its partner, or as far as it reads as JSON."""
    parts: list[str] = []
    depth = 0
    while (depth or not parts) and (token := _TOKEN.match(reply, position)):
        position = token.end()
        if token.lastgroup == "plain":
            depth += (token[0] == "{") - (token[0] == "}")
            parts.append(token[0])
        elif token.lastgroup in ("straight", "curly"):
            parts.append('"' + re.sub(r'\\(.)|"', _escaped, token[token.lastgroup]) + '"')
    return " ".join(parts)


def _escaped(found: re.Match[str]) -> str:
    if found[1] is None or found[1] in '"“”':
        return '\\"'
    # Copied as Markdown, a reply gains backslashes before marks such as _ and *.
    return found[0] if found[1].isalnum() or found[1] in "\\/" else found[1]
