"""Numbers in digits and in words: "1,500", "1.5", "1 1/2", "twelve", "a dozen", "30k"."""

from __future__ import annotations

import re
from fractions import Fraction

DASH = r"[-‐‑‒–—−]"
# What joins the two ends of a range, with its spaces.
TO = rf"(?:\s*(?:{DASH}{{1,2}}>?|→|~)\s*|\s+(?:to|until|till?|'til|through|thru)\s+)"

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth"),
)
_FRACTIONS = {"¼": Fraction(1, 4), "½": Fraction(1, 2), "¾": Fraction(3, 4)}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}

_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[1:10])})\b)?|{'|'.join(_SMALL)})"
_SCALE = rf"(?:{'|'.join(_SCALES)})"

# A digit string stops at 15 places, which keeps every value printable and quick to work with.
DIGITS = (
    r"(?:(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}(?:\.[0-9]{1,9})?|[0-9]{1,3}(?:\.[0-9]{3}){1,4},[0-9]{1,2}"
    r"|[0-9]{1,15}(?:\.[0-9]{1,9}|,[0-9]{1,2})?|\.[0-9]{1,9})(?![0-9]))"
)
NUMBER_WORD = (
    rf"(?:\b(?:(?:half\s+)?an?(?=\s+{_SCALE})|{_UNDER_100})\b"
    rf"(?:\s+{_SCALE}\b(?:\s+(?:and\s+)?{_UNDER_100}\b)?){{0,3}})"
)
NUMBER = (
    r"(?:[0-9]{0,4}\s?[¼½¾]|(?:[0-9]{1,4}\s)?[13]/[24](?![0-9/])"
    rf"|{DIGITS}(?:k\b|\s+{_SCALE}\b)?|{NUMBER_WORD}|\ba\s+(?:couple|pair)(?:\s+of)?\b)"
)
ORDINAL = rf"(?:\b(?:[0-9]{{1,3}}(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})\b)"
TIMES = (
    rf"(?:\b(?:once|twice|thrice)\b|{NUMBER}(?:\s+times?\b|\s?[x×](?!\w))"
    r"|(?<!\w)[x×]\s?[0-9]{1,4}\b)"
)


def tidy(text: str) -> str:
    """In lower case, with single spaces."""
    return " ".join(text.lower().split())


def parse_number(text: str) -> Fraction | None:
    text = tidy(text)
    if text.isascii() and text.isdigit() and len(text) <= 15:
        return Fraction(text)
    if not re.fullmatch(NUMBER, text):
        return None
    if text[-1] in _FRACTIONS:
        return int(text[:-1].strip() or 0) + _FRACTIONS[text[-1]]
    if "/" in text:
        return sum(map(Fraction, text.split()), Fraction())
    if digits := re.match(DIGITS, text):
        scale = text[digits.end() :].strip()
        return _digits(digits[0]) * (1000 if scale == "k" else _SCALES.get(scale, 1))
    return _words(text)


def _digits(text: str) -> Fraction:
    if re.search(r",[0-9]{1,2}$", text):
        return Fraction(text.replace(".", "").replace(",", "."))
    return Fraction(text.replace(",", ""))


def _words(text: str) -> Fraction:
    total, group = Fraction(), Fraction()
    for word in re.split("[- ]", text):
        if word in ("thousand", "million"):
            total, group = total + (group or 1) * _SCALES[word], Fraction()
        elif word in _SCALES:
            group = (group or Fraction(1)) * _SCALES[word]
        elif word == "half":
            group = Fraction(1, 2)
        else:
            group += 2 if word in ("couple", "pair") else _WORDS.get(word, 0)
    return total + group


def parse_count(text: str) -> int | None:
    """A whole number."""
    number = parse_number(text)
    return number.numerator if number is not None and number.denominator == 1 else None


def parse_ordinal(text: str) -> int | None:
    text = tidy(text)
    if not re.fullmatch(ORDINAL, text):
        return None
    return _ORDINALS.index(text) + 1 if text in _ORDINALS else int(text[:-2])


def parse_times(text: str) -> int | None:
    """How often: "twice", "3 times", "x4"."""
    text = tidy(text)
    if not re.fullmatch(TIMES, text):
        return None
    return _TIMES.get(text) or parse_count(re.sub(r"^[x×]| ?times?$|(?<=[0-9 ])[x×]$", "", text))
