"""Advice that was written for the command line, in the board's words."""

from __future__ import annotations

import re
from collections.abc import Iterable

from planproof.models import HOW_TO_GET_A_MODEL

_IN_PLACE_OF = {
    re.escape(HOW_TO_GET_A_MODEL): "Choose a model in the settings.",
    r"; Ctrl-C keeps the best so far": "",
    r" \(--no-default \w+\)": "",
    r"with --(?:seconds|model)\b": "in the settings",
    r"(?:Add|[Uu]se) --model local\b(?!:)": "Choose the embedded model in the settings",
    r"--model (?=\w)": "",
    r"Run: planproof models fetch": "Download it in the settings.",
    r"(?:Name one: )?`planproof models` (?:lists them|says which)\.": "See the settings.",
    r"with `planproof models use`": "in the settings",
    r"`planproof workspace export` made": "was exported from planproof",
    r"(?<=[Rr])un the command again": "un it again",
    r"and pass it with --tasks": "and upload that",
    r"Add --date-order dmy .*": "Say whether the day or the month comes first.",
    r"use --date-order (\w+)": "bring it again with the other order",
    r"change --date-order": "change the order of day and month",
    r" with --start(?: DATE)?": "",
    r"(?<=such as )--(?:start|zone) ": "",
    r"--start\b": "the first day",
    r"--zone (?=[A-Z])": "",
    r"--zone\b": "the time zone",
}


def plain(text: str) -> str:
    if "--" in text or "planproof " in text or "Ctrl-C" in text or "the command" in text:
        for pattern, words in _IN_PLACE_OF.items():
            text = re.sub(pattern, words, text)
    return text


def all_plain(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(plain(text) for text in texts if text))
