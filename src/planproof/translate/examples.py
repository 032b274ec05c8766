"""Readings that the user has confirmed, for when the same or nearly the same words come again."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from planproof.plan import written
from planproof.rules import Sentence, as_sentence
from planproof.rules.spelling import QUOTED
from planproof.translate.faithful import left_out, made_up
from planproof.translate.pieces import Piece, pieces_in
from planproof.translate.reading import apart_from_mark, understood
from planproof.translate.setting import Setting, stems

_FIGURES = ("number", "length", "money", "clock")
_MOST_NEAR = 4
_NEAR_ENOUGH = 0.34


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    # The rule sentence.
    reading: str
    hard: bool = True


@lru_cache(maxsize=8192)
def wording(text: str) -> str:
    """The same for texts that differ only in capitals, spaces, strength and the last full stop."""
    return " ".join(apart_from_mark(text)[0].casefold().replace("’", "'").split()).rstrip(".!")


def recalled(text: str, examples: Sequence[Example]) -> Sentence | None:
    """The latest reading of these very words."""
    same = (one for one in reversed(examples) if wording(one.text) == wording(text))
    return next((as_sentence(one.reading) for one in same), None)


def adapted(text: str, examples: Sequence[Example], setting: Setting) -> Sentence | None:
    """The reading of the same words with other figures, days or names, where that is safe."""
    for example in near(text, examples):
        if sentence := _adapted(apart_from_mark(text)[0], example, setting):
            return sentence
    return None


def near(text: str, examples: Sequence[Example]) -> list[Example]:
    """Those that share most words with it, nearest and latest first."""
    own = _words(text)
    scored = [
        (len(own & other) / (len(own | other) or 1), number)
        for number, other in enumerate(_words(example.text) for example in examples)
    ]
    best = sorted(scored, reverse=True)[:_MOST_NEAR]
    return [examples[number] for share, number in best if share >= _NEAR_ENOUGH]


def is_reading_of(text: str, sentence: Sentence) -> bool:
    """Whether a correction put the reading right, and was no change of mind."""
    text, setting = apart_from_mark(text)[0], Setting(())
    phrases, was = set(re.findall(QUOTED, str(sentence))), understood(text, setting)
    if left_out(text, sentence, setting):
        return False
    if was is None:
        return not phrases or any(stems(phrase) & stems(text) for phrase in phrases)
    is_about_the_same = stems(" ".join(phrases)) == stems(" ".join(re.findall(QUOTED, str(was))))
    return is_about_the_same and not made_up([text], sentence, setting)


@lru_cache(maxsize=8192)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", wording(text)))


def _adapted(text: str, example: Example, setting: Setting) -> Sentence | None:
    earlier, confirmed = apart_from_mark(example.text)[0], as_sentence(example.reading)
    old, new = pieces_in(earlier, setting), pieces_in(text, setting)
    if confirmed is None or _frame(earlier, old) != _frame(text, new):
        return None
    swaps = {a.sentence_form: b for a, b in zip(old, new, strict=True) if not _is_same(a, b)}
    forms = [piece.sentence_form for piece in old]
    for form, piece in swaps.items():
        is_unsure = piece.kind == "clock" and not re.search(written.SURE_CLOCK, piece.text, re.I)
        # A reading may say one length twice, but its "1" may be its own.
        places = len(_places([form], example.reading))
        if (
            is_unsure
            or forms.count(form) > 1
            or not places
            or (piece.kind == "number" and places > 1)
        ):
            return None
    # A figure that the words do not have may have been worked out from one that has changed.
    if any(one.kind in _FIGURES for one in swaps.values()) and made_up(
        [earlier], confirmed, setting
    ):
        return None
    reading = example.reading
    for place in reversed(_places(list(swaps), reading) if swaps else []):
        reading = reading[: place.start()] + swaps[place[0]].sentence_form + reading[place.end() :]
    return as_sentence(reading) if swaps else None


def _is_same(one: Piece, other: Piece) -> bool:
    return one.sentence_form.casefold() == other.sentence_form.casefold()


def _frame(text: str, pieces: Sequence[Piece]) -> tuple[str, int]:
    """The words with each value as its kind. Hours and days are different kinds of length."""
    for piece in reversed(pieces):
        if piece.kind in (*_FIGURES, "name", "days"):
            length = written.parse_length(piece.text) if piece.kind == "length" else None
            several = bool(re.search(r" (?:and|or|to) |,", piece.sentence_form))
            kind = f"<{piece.kind} {length and length.unit} {several}>"
            text = text[: piece.start] + kind + text[piece.end :]
    return wording(text), len(pieces)


def _places(forms: Sequence[str], reading: str) -> list[re.Match[str]]:
    """Whole values, and none inside a phrase or inside a longer figure."""
    shape = rf"(?<![\w:.,$£€])({'|'.join(map(re.escape, forms))})(?![\w:%]|[.,]\d| \d+ minute)"
    return [found for found in re.finditer(f"{shape}|{QUOTED}", reading) if found[1]]
