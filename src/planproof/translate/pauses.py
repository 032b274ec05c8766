""" "Straight after" lets time pass between two steps, and "with no pause" does not."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from planproof.plan import Length
from planproof.rules import Sentence
from planproof.rules import patterns as p
from planproof.translate.variants import changed

_AT_ONCE = re.compile(r"\b(?:no|without(?: a| any)?) (?:gap|pause|delay|wait)", re.IGNORECASE)


def without_pauses(sentence: Sentence, text: str) -> Sentence:
    def at_once(part: Any) -> Any:
        is_open = isinstance(part, p.Directly) and part.within is None
        return replace(part, within=Length(0)) if is_open else None

    return changed(sentence, at_once) if _AT_ONCE.search(text) else sentence
