"""Advice and terms that were written for the command line, in the board's words."""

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
_TERMS = {
    # A workspace has these as its rules' `state` and as `unused`, which stay up to date.
    r"^Not used from the request: (?s:.*)": "",
    r"^\w+ \d+ rules?[ \w]*\. None applies until you accept it\.$": "",
    r"^Not applied: \d+ proposed rules? \((.*?)\)\. .*": r"Left out, for want of a tick: \1.",
    # The board offers these as similar plans.
    r'^It resembles ".*"\.$': "",
    r"Tick only one of i[0-9a-f]{8}.*": "Tick only one of them.",
    r", with the changes that repair may make": ", whichever fix is tried",
    r"It is preference r\d+ from now on": "It is under Prefer from now on",
    r"It is rule r\d+ from now on": "It is under Must from now on",
    r"^No repair\b": "No fix",
    r"^Repairing\b": "Fixing",
    r"^Repair leaves\b": "Fixing leaves",
    r"then repaired by the solver": "then fixed",
    r'the model "relay"': "your chat assistant",
}
_ANY_TERM = re.compile("|".join(_TERMS))


def plain(text: str) -> str:
    if _ANY_TERM.search(text):
        for pattern, words in _TERMS.items():
            text = re.sub(pattern, words, text)
    if "--" in text or "planproof " in text or "Ctrl-C" in text or "the command" in text:
        for pattern, words in _IN_PLACE_OF.items():
            text = re.sub(pattern, words, text)
    return text


def all_plain(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(plain, texts))))
