"""The rules that a request states, each with the words that it came from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from planproof.plan import Request
from planproof.read.request.cues import asks_for_plan, is_instruction, is_rule, is_wish
from planproof.read.request.marks import ANY_MARK, Marks
from planproof.read.request.reading import find_in
from planproof.read.request.spelling import spell_out
from planproof.read.request.words import has, key_words, without

_ASKS = r"\b(?:needs?|wants?|requires?|avoids|please)\b"
_HOPES = r"(?:\bwould|'d) like\b|\b(?:hope|hoping|keen|fancy)\b|^make it\b"
_WANTS = r"^(?:i|we)(?:'d| would)?(?: also| really)* (?:want|like|love) (?:an?|some) "
_DESCRIBES = r",? (?:that|which|where|in which|but|with(?= no)) "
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
    for text in (*request.unused, *_passed_over(request, today)):
        for part in _demands(text, today):
            said.setdefault(part, not (is_wish(part) or has(_HOPES, part)))
    found = [
        StatedRule(text, _words_for(prompted_by.get(text, text), request.text), hard)
        for text, hard in said.items()
    ]
    return sorted(found, key=lambda rule: (not rule.words, request.text.find(rule.words)))


def _passed_over(request: Request, today: date) -> Iterator[str]:
    """ "We want a beach day" reads like the request itself, but not once that has been made."""
    used = " ".join(
        [*request.musts, *request.prefers, *(task.step.source.text for task in request.tasks)]
    )
    for text in map(str.strip, re.findall(_SENTENCE, _straight(request.text))[1:]):
        if has(_WANTS, text) and not (asks_for_plan(text) or is_instruction(text)):
            dated = has(ANY_MARK, Marks(today).mark(text))
            if not dated and not key_words(without(_WANTS, text)) & key_words(used):
                yield text


def _demands(unused: str, today: date) -> list[str]:
    """In "plan a trip that avoids hills and never starts early", what the plan is to be like."""

    def demands(text: str) -> bool:
        marked = Marks(today).mark(text)
        return is_wish(marked) or is_rule(marked) or bool(has(f"{_ASKS}|{_HOPES}", marked))

    _, *described = re.split(_DESCRIBES, unused, maxsplit=1, flags=re.IGNORECASE)
    if not (described and asks_for_plan(unused) and demands(described[0])):
        return [unused] if demands(unused) else []
    parts = re.split(r",? (?:and|but) |, ", described[0])
    return parts if all(map(demands, parts)) else described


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
    # A rule sentence about a task shares only that task's title with the request.
    title = re.search(r'(?:every|at most 1) "([^"]+)"', said)
    wanted = key_words(title[1] if title else said)
    pieces = [piece for shape in (_CLAUSE, _SENTENCE) for piece in re.findall(shape, text)]
    shared = {piece: len(wanted & key_words(spell_out(piece))) for piece in pieces}
    best = max(pieces, key=lambda piece: (shared[piece], -len(piece)), default="")
    return best.strip(" \t\r-*•") if shared.get(best) else ""
