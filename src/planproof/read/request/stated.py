"""The rules that a request states, each with the words that it came from."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date

from planproof.plan import Request
from planproof.read.request.cues import is_rule, is_wish
from planproof.read.request.marks import Marks
from planproof.read.request.reading import find_in
from planproof.read.request.spelling import spell_out
from planproof.read.request.words import key_words

_SENTENCE = r"(?:\([^()\n]*\)|[^\n.!?;]|[.!?](?=\S))+"
_CLAUSE = r"(?:\([^()\n]*\)|[^\n.!?;,:]|[.!?,:](?=\S))+"


@dataclass(frozen=True, slots=True)
class StatedRule:
    text: str
    # Exactly as they stand in the request. Empty if the rule comes from a table of tasks.
    words: str
    hard: bool


def stated_rules(request: Request) -> list[StatedRule]:
    """In the order of the request, with the unused words that look like a rule or a wish."""
    today = request.today or date.today()
    prompted_by = find_in(request.text, today).prompted_by
    said = dict.fromkeys(request.musts, True) | dict.fromkeys(request.prefers, False)
    for text in request.unused:
        marked = Marks(today).mark(text)
        if is_wish(marked) or is_rule(marked):
            said.setdefault(text, not is_wish(marked))
    found = [
        StatedRule(text, _words_for(prompted_by.get(text, text), request.text), hard)
        for text, hard in said.items()
    ]
    return sorted(found, key=lambda rule: (not rule.words, request.text.find(rule.words)))


def verbatim(words: str, text: str) -> str | None:
    """The same words as the text has them: capitals, line breaks and apostrophes may differ."""
    shape = r"\s+".join(map(re.escape, _straight(words).split()))
    found = re.search(rf"(?<!\w){shape}(?!\w)", _straight(text), re.IGNORECASE)
    return text[found.start() : found.end()] if shape and found else None


def _straight(text: str) -> str:
    return text.translate(str.maketrans("‘’“”", "''\"\""))


def _words_for(said: str, text: str) -> str:
    """Shorthand has been spelt out by now, so the nearest clause may have to do."""
    if exact := verbatim(said, text):
        return exact
    wanted = key_words(said)
    pieces = [piece for shape in (_CLAUSE, _SENTENCE) for piece in re.findall(shape, text)]
    shared = {piece: len(wanted & key_words(spell_out(piece))) for piece in pieces}
    best = max(pieces, key=lambda piece: (shared[piece], -len(piece)), default="")
    return best.strip(" \t\r-*•") if shared.get(best) else ""
