"""A model's steps for one line, which are believed only as far as the line bears them out."""

from __future__ import annotations

import re

from pydantic import BaseModel, Field

from planproof.plan import Source
from planproof.plan.written import DATE, MONEY, SURE_CLOCK, TO, WEEKDAY
from planproof.read.entries import Entry, Reading
from planproof.read.fields import field_of
from planproof.read.names import are_names
from planproof.read.patterns import pattern
from planproof.read.text import talk
from planproof.read.text.markup import plain
from planproof.read.values import add_people, fill_price, length_of, price_of
from planproof.read.when.scan import read_when

# These change the sense of the time or the price beside them, so they are read with it.
_TIME_BEFORE = r"(?:(?:by|before|after|until|till|next) )?"
_PRICE_BEFORE = r"(?:(?:up to|under|from|over|at least) )?"
_PRICE_AFTER = r"(?: each| pp| ?(?:per |an? |/)(?:person|head|night|day|hour))?"
_LEFT_OVER = rf"{SURE_CLOCK}|{MONEY}|{DATE}|(?=\w+day){WEEKDAY}|\bat [0-9]|\0{TO}[0-9]|[0-9]{TO}\0"


class QuotedStep(BaseModel):
    quote: str
    title: str
    day: str
    time: str
    length: str
    who: str
    where: str
    price: str


class QuotedSteps(BaseModel):
    steps: list[QuotedStep] = Field(max_length=20)


def words_shown(line: str) -> str:
    return plain(line.strip().lstrip("-*•> "))


def entries_of(answer: QuotedSteps, source: Source, reading: Reading) -> list[Entry]:
    """All the steps, if each is borne out and together they account for the line; else none."""
    line = words_shown(source.text)
    entries, left = [], line
    for step in dict.fromkeys(tuple(step.model_dump().items()) for step in answer.steps):
        said = QuotedStep(**{name: value.strip(' .,"') for name, value in step})
        entry = _entry(said, line, source, reading)
        if entry is None:
            return []
        entries.append(entry)
        for piece in filter(None, (said.time, said.price)):
            left = re.sub(_whole(piece), "\0", left, count=1, flags=re.IGNORECASE)
        if said.day:
            left = re.sub(_whole(said.day), "\0", left, flags=re.IGNORECASE)
    quotes = [step.quote.strip(' .,"').casefold() for step in answer.steps]
    for sentence in pattern(r"(?<=\w\w[.!?]) (?=(?-i:[A-Z]))").split(line):
        words = sentence.strip(" .,!?").casefold()
        if not (talk.is_chat(sentence) or any(_overlap(quote, words) for quote in quotes)):
            return []
    return [] if pattern(_LEFT_OVER).search(left) else entries


def _overlap(quote: str, sentence: str) -> bool:
    return sentence in quote or any(part in sentence for part in pattern(r"[.!?] ").split(quote))


def _entry(step: QuotedStep, line: str, source: Source, reading: Reading) -> Entry | None:
    quote, words = _find(step.quote, line), pattern(r"\w+").findall(step.title)
    named = any(len(word) > 1 for word in words)
    if not (quote and named and all(_find(word, quote) for word in words)):
        return None
    title = " ".join(words) if not _find(step.title, quote) else step.title
    entry = Entry(source, title[0].upper() + title[1:], notes=(quote,))
    # A day is often named once for all the steps of a line.
    for piece, within in ((step.day, line), (step.time, quote)):
        if piece:
            when, rest = read_when(_find(piece, within, _TIME_BEFORE))
            # "After that" is no time, and leaves none out.
            vague = _find(piece, within) and not (when or pattern("[0-9]").search(piece))
            if not vague and (not when or rest):
                return None
            entry.when = entry.when.plus(when)
    if step.length:
        entry.length = length_of(_find(step.length, quote), None)
    if step.price:
        price = _find(step.price, quote, _PRICE_BEFORE, _PRICE_AFTER)
        if price_of(price) is None or not pattern(rf"{MONEY}|free").search(price):
            return None
        fill_price(entry, field_of("cost"), price, reading)
    who, entry.where = _find(step.who, quote), _find(step.where, quote) or None
    if are_names(who):
        add_people(entry, who, reading)
    stated = (step.length, entry.length), (step.who, who), (step.where, entry.where)
    return entry if all(found for piece, found in stated if piece) else None


def _find(piece: str, text: str, before: str = "", after: str = "") -> str:
    """The piece as the text has it; "" if it is not there."""
    found = re.search(before + _whole(piece) + after, text, re.IGNORECASE) if piece else None
    return found[0] if found else ""


def _whole(piece: str) -> str:
    """So that "1pm" is not found in "11pm", nor "$5" in "$5.50"."""
    return rf"(?<!\w)(?<![0-9][:.,]){re.escape(piece)}(?!\w|[:.,][0-9]|(?<=[0-9]) ?[ap]\.?m\b)"
