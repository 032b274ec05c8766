"""Feedback cut into its parts, and each part without its politeness."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache

_MOST_PIECES = 8
_SENTENCE_END = re.compile(r"(?<![ap]\.m)(?<!\b(?:Dr|St|Mr|Ms))(?<!\bMrs)[.!?]+(?:\s+|$)|[;\n]+")
_AND = r"(?:and|but|then|also|plus|so)\s+"
_JOINT = re.compile(
    rf"(?:,\s+|\s+[-–—]+\s+|\s+(?={_AND}))(?:{_AND})*(?![^()]*\)|(?:and )?a (?:half|quarter))",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if(?! possible| you can| we can)|unless|whenever|except)\b", re.I)
_OPENING = re.compile(
    r"^(?:(?:[-*•]|[0-9]+[.)]|ok(?:ay)?|oh|ugh|hm+|actually|also|and|but|then|so|please|pls|plz"
    r"|maybe|perhaps|i think|i guess|let'?s|let us|try(?: to)?|consider|(?:how|what) about|hey"
    r"|just|(?:can|could|would|will|shall) (?:you|we|i)(?: mind)?|(?:is it|would it be) possible to"
    r"|any chance (?:of|(?:we|you) could)|(?:i|we)(?:'d| would)? (?:like|love|want|need|prefer) to"
    r"|(?:i|we)(?:'d| would) rather|(?:you|we) (?:should|could|can|might)(?![\w'])"
    r"|(?:it would|it'd) be (?:nice|good|great|better) to),?\s+)+",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:,?\s+(?:please|pls|thanks|thank you|instead|too|as well|if possible|if (?:you|we) can"
    r"|for me|tbh|really|any ?more|after all|altogether|entirely|completely"
    r"|(?:because|since) .*))+$",
    re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    r"(?:(?:this|it|that|the rest|everything else|otherwise|overall|looks?|is|it's|that's|all|very"
    r"|really|pretty|mostly|good|great|fine|nice|perfect|ok|okay|thanks|thank|you|cheers|please|hi"
    r"|hello|love|lovely|i|like|actually|hm+|oh|sorry|yes|almost|there)\b[\s,]*)*"
    r"|(?:keep|leave) (?:the rest|everything else).*",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    r"(?:(?:don't|do not|never) (?!put))?"
    r"(?:move|shift|push|pull|bump|put|reschedule|postpone|delay|drop|remove|delete|cancel|skip"
    r"|scrap|ditch|swap|switch|replace|change|rename|shorten|lengthen|extend|reassign|undo|revert"
    r"|split|merge|combine|pin|unpin)\b",
    re.IGNORECASE,
)
_STANDING = re.compile(
    r"\b(?:must|always|never|ever|(?:has|have) to|from now on|at (?:most|least))\b", re.I
)
_HEDGE = re.compile(
    r"\b(?:prefer\w*|ideally|rather|if possible|if (?:you|we) can|nice|try|would like)\b|'d like",
    re.IGNORECASE,
)


_TASTE = re.compile(
    r"\b(?:more|less|fewer|too|something|somewhere|anything|prefer\w*|likes?|loves?|hates?|enjoys?"
    r"|rather|wants?|wish|should|avoid|enough|feel|feels|keep it|make it|nothing|no|\w+-friendly"
    r"|(?!after|later|earlier|dinner|other|over|together)\w{3,}[^e]er|\w+ier)\b",
    re.IGNORECASE,
)
_EXACT = re.compile(r"[0-9]|too (?:early|late|long|short)", re.IGNORECASE)
_LAYS_DOWN = re.compile(
    r"\b(?:no|never|nothing|nobody|must|needs?|wants?|should|every\w*|each|all|at (?:most|least)"
    r"|only|max\w*|under|within|budget|keep|leave|free|off|by|don't|can't|cannot|possible)\b",
    re.IGNORECASE,
)


def parts_of(text: str, doubt: Callable[[str], float], titles: Sequence[str] = ()) -> list[str]:
    """An "and" or a comma may join two wishes or lie within one, so the cuts are those that leave
    the fewest words in doubt. `doubt` is 0 for words that are understood and 1 for those not."""
    sentences = (s.strip() for s in _SENTENCE_END.split(text.translate(_PLAIN_MARKS)))
    parts = [part for sentence in sentences for part in _cut(sentence, cache(doubt), titles)]
    return [part for part in parts if not _PLEASANTRY.fullmatch(part)]


_PLAIN_MARKS = str.maketrans("’‘“”", "''\"\"")


def _cut(sentence: str, doubt: Callable[[str], float], titles: Sequence[str]) -> tuple[str, ...]:
    joints = [] if _CONDITION.search(sentence) else list(_JOINT.finditer(sentence))
    joints = [joint for joint in joints if not _is_within(joint, titles)]
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), len(sentence)]

    @cache
    def best(first: int) -> tuple[float, tuple[str, ...]]:
        if first == len(starts):
            return 0, ()
        ways = []
        for last in range(first, min(len(ends), first + _MOST_PIECES)):
            part, (cost, rest) = sentence[starts[first] : ends[last]], best(last + 1)
            own = 0 if _PLEASANTRY.fullmatch(part) else doubt(part)
            # Words that are not understood stay together, and wishes come apart.
            ways.append((cost + own * len(part) + (0.1 if own == 1 else -0.1), (part, *rest)))
        return min(ways, key=lambda way: way[0])

    for first in range(len(starts), 0, -1):
        best(first)
    return best(0)[1]


def _is_within(joint: re.Match[str], titles: Sequence[str]) -> bool:
    before, after = joint.string[: joint.start()].split(), joint.string[joint.end() :].split()
    around = f"{''.join(before[-1:])}{joint[0]}{''.join(after[:1])}".strip(",").casefold()
    return any(around in title.casefold() for title in titles)


def plainly(text: str) -> str:
    text = " ".join(text.translate(_PLAIN_MARKS).split()).rstrip(".!? ")
    return _CLOSING.sub("", _OPENING.sub("", text))


def is_command(text: str) -> bool:
    """Whether it asks for one change, and so is no rule even if it could be read as one."""
    return bool(_COMMAND.match(plainly(text)))


def is_taste(text: str) -> bool:
    """Words with a figure in them are about something exact, even if they were not understood."""
    return bool(_TASTE.search(text)) and not is_command(text) and not _EXACT.search(text)


def asks_for_less(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:less|fewer|too|no|not|without|relax\w*|slow\w*)\b|n't", text))


def lays_down(text: str) -> bool:
    """Whether it has a word that a rule would have."""
    return bool(_LAYS_DOWN.search(text))


def is_standing(text: str) -> bool:
    return bool(_STANDING.search(text))


def is_hedged(text: str) -> bool:
    return bool(_HEDGE.search(text))
