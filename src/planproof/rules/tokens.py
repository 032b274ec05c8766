"""Cuts a rule sentence into words and values."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache

from planproof.plan import DAY, HOUR, Date, DayNumber, Money, Weekday
from planproof.plan.days import MONTH_NAMES, WEEKDAY_NAMES
from planproof.plan.money import SYMBOLS
from planproof.rules.sentence import SentenceError
from planproof.rules.spelling import BARE_TAG, QUOTED, read_quoted, read_tag

# Other spellings of a keyword. The grammar sees only the one on the right.
ALIASES = {
    "an": "a",
    "are": "is",
    "fewer": "less",
    "people": "person",
    "start": "starts",
    "end": "ends",
    "steps": "step",
    "places": "place",
    "weekday": "weekdays",
    **{f"{unit}s": unit for unit in ("minute", "hour", "day", "week", "month", "year")},
    "min": "minute",
}
PUNCTUATION = {"(": "open", ")": "close", ",": "comma", "%": "percent"}
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9])|[0-9]{1,15})(?:\.[0-9]{1,9})?"


@dataclass(frozen=True, slots=True)
class Word:
    """`kind` is a keyword, "STRANGE" for what the grammar has no use for, or a kind of value."""

    kind: str
    text: str
    column: int
    value: object = None


@cache
def _scanner() -> re.Pattern[str]:
    months, weekdays = "|".join(MONTH_NAMES), "|".join(WEEKDAY_NAMES)
    return re.compile(
        rf"""(?P<QUOTED>{QUOTED}|“[^”]*”)
        |(?P<TAG>(?i:tag):(?:{QUOTED}|{BARE_TAG}))
        |(?P<DAY>(?i:[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}|(?:{weekdays})s?
            |[0-9]{{1,2}}\ (?:{months})(?:\ [0-9]{{4}})?
            |(?:{months})\ [0-9]{{1,2}}(?:,?\ [0-9]{{4}})?
            |day\ [0-9]{{1,5}})\b)
        |(?P<CLOCK>(?i:[0-9]{{1,2}}(?::[0-9]{{2}})?\ ?[ap]m|[0-9]{{1,2}}:[0-9]{{2}})\b)
        |(?P<MONEY>[{"".join(SYMBOLS)}]{_NUMBER}|{_NUMBER}\ [A-Z]{{3}}\b)
        |(?P<NUMBER>{_NUMBER})
        |(?P<WORD>[^\W\d]\w*|\S)""",
        re.VERBOSE | re.DOTALL,
    )


def keyword(word: str) -> str:
    word = word.lower()
    return PUNCTUATION.get(word) or ALIASES.get(word, word)


def words_of(text: str, keywords: Container[str]) -> Iterator[Word]:
    for found in _scanner().finditer(text):
        kind, written, column = found.lastgroup or "", found[0], found.start() + 1
        if kind != "WORD":
            try:
                yield Word(kind, written, column, _value(kind, written))
            except ValueError:
                what = "time of day" if kind == "CLOCK" else "date"
                raise SentenceError(f"{written} is not a {what}.", "Correct it.", column) from None
        elif keyword(written) in keywords:
            yield Word(keyword(written), written, column)
        else:
            yield Word("NAME" if written[0].isupper() else "STRANGE", written, column, written)


def _value(kind: str, text: str) -> object:
    if kind == "QUOTED":
        return read_quoted(text) if text[0] == '"' else text[1:-1]
    if kind == "TAG":
        return read_tag(text)
    if kind == "NUMBER":
        return Fraction(text.replace(",", ""))
    if kind == "MONEY":
        amount = Decimal(re.sub(r"[^0-9.]", "", text))
        return Money(amount, SYMBOLS.get(text[0], text[-3:]))
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    name = "".join(re.findall("[^0-9 ,:-]", text)).capitalize()
    return _clock(numbers, name.lower()) if kind == "CLOCK" else _day(numbers, name)


def _clock(numbers: list[int], half: str) -> int:
    hour, minute = (*numbers, 0)[:2]
    if minute >= HOUR or hour * HOUR + minute > DAY or (half and not 1 <= hour <= 12):
        raise ValueError(numbers)
    return (hour % 12 + 12 * (half == "pm") if half else hour) * HOUR + minute


def _day(numbers: list[int], name: str) -> Date | DayNumber | Weekday:
    if not name:
        return Date(numbers[1], numbers[2], numbers[0])
    if not numbers:
        return Weekday(WEEKDAY_NAMES.index(name.removesuffix("s")))
    if name == "Day":
        return DayNumber(numbers[0])
    return Date(MONTH_NAMES.index(name) + 1, *numbers)
