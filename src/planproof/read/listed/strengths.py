"""The words and figures by which people say how much a rule matters."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from planproof.plan import Source
from planproof.read.patterns import pattern, words_of

Strength: TypeAlias = Literal["hard", "high", "medium", "low"]

_WORDS: tuple[tuple[Strength, str], ...] = (
    ("hard", r"musts?(?: haves?| do| hold| keep| follow)?|hard|required|mandatory|essentials?"
     r"|critical|strict|compulsory|non ?negotiables?|deal ?breakers?|blockers?|needs?|shall"
     r"|requirements?"),
    ("high", r"high(?:est)?|very high|shoulds?(?: haves?)?|strong(?:ly)?(?: prefer\w*)?"
     r"|(?:very )?important|(?:prefer\w*|soft) (?:high|strong(?:ly)?)|high (?:prefer\w*|soft)"),
    ("low", r"low(?:est)?|very low|nice to haves?|nice|coulds?(?: haves?)?|bonus|minor|optional"
     r"|weak(?: prefer\w*)?|(?:prefer\w*|soft) low|low (?:prefer\w*|soft)"),
    ("medium", r"med(?:ium)?|moderate|normal|soft|prefer(?:s|red|ably|ences?)?|wish(?:es)?"
     r"|wish ?list|wants?|would (?:like|prefer|be nice)|ideally|if possible|desir(?:ed|able)"
     r"|flexible|negotiables?|not required|(?:prefer\w*|soft) medium|medium prefer\w*"
     r"|soft prefer\w*"),
)  # fmt: skip
_RULE_WORD = (
    r"[0-9]|\b(?:no|not|never|always|must|should|only|before|after|first|last|every|each|daily"
    r"|include|avoid|keep|is|are|by|at|on|least|most)\b"
)
_FILLERS = frozenset({"my", "our", "the", "i", "we", "rule", "rules", "constraint", "constraints"})


@dataclass(frozen=True, slots=True)
class ListedRule:
    source: Source
    # None: the file does not say.
    strength: Strength | None = None


@lru_cache(maxsize=1024)
def strength_of(label: str) -> Strength | None:
    """Of a label that says nothing else: "Must", "Soft rules", "Nice-to-have"."""
    words = [word for word in words_of(label) if word not in _FILLERS and word != "priority"]
    if words[1:] and words[-1] in ("requirement", "requirements"):
        words.pop()
    if len(words) > 4 or pattern("[0-9]").search(label):
        return None
    return next((one for one, said in _WORDS if pattern(said).fullmatch(" ".join(words))), None)


def could_be_rule(text: str) -> bool:
    """Whether a few words say more than a heading would."""
    return bool(pattern(_RULE_WORD).search(text))


def is_priority(label: str) -> bool:
    """High, medium and low rank rules without saying whether they are hard."""
    return bool(pattern(r"\W*(?:high|medium|low)(?: priority)?\W*").fullmatch(label))


def strength_of_score(score: float) -> Strength:
    """From 0 to 100."""
    return "hard" if score == 100 else "high" if score >= 70 else "medium" if score >= 40 else "low"
