"""Cuts a request into sentences, and sentences at the joints that lie outside brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from planproof.read.request.marks import CLOCK, DAYS, HOURS
from planproof.read.request.words import is_all, trim

_BULLET = r"\s*(?:(?:[-*+–—]\s|[•·▪◦‣]|\(?[0-9]{1,3}[.)]\s|\(?[a-z]\)\s|\[[ xX]?\]|[☐□])\s*)+"
_SHORTENED = (
    r"(?:\b(?:Dr|Mr|Mrs|Ms|Mx|Prof|St|Mt|Rev|Sgt|Capt|Lt|Cpl|Col|Maj|Fr"
    r"|[Aa]pprox|vs|incl|[Ee]st|e\.g|i\.e)"
    r"|\b[A-Z])\.$"
)
_MORE_DAYS = rf"{DAYS}(?: (?:before|after) {CLOCK}| {HOURS})?\."
_SIGNATURE = (
    r"(?:\n|(?<=[.!?] ))(?:many |with (?:many )?)?"
    r"(?:thanks|thank you|cheers|best|(?:kind |best )?regards|ta|yours \w+|sincerely)[,!.]?"
    r"(?:(?:\n|(?<=,) )[\w. ]{1,30})?\n*$"
)
# A line this long that runs on in lower case was wrapped by an editor.
_WRAP_WIDTH = 60


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    line: int
    # Blank lines divide paragraphs.
    paragraph: int
    # It opens a bullet, or it is one of a run of short lines.
    listed: bool = False
    bulleted: bool = False
    number: int | None = None


def split_sentences(marked: str) -> list[Sentence]:
    sentences: list[Sentence] = []
    for line in _lines(marked):
        for n, text in enumerate(_cut(line.text)):
            if n and is_all(_MORE_DAYS, text) and re.search(DAYS, sentences[-1].text):
                # "Not on Monday. Thursday." lists days with full stops.
                joined = f"{sentences[-1].text.rstrip('.')}, or on {text}"
                sentences[-1] = replace(sentences[-1], text=joined)
            else:
                sentences.append(replace(line, text=text, listed=line.listed and not n))
    return sentences


def _lines(marked: str) -> list[Sentence]:
    lines: list[Sentence] = []
    paragraph, wrapped = 0, False
    letter = re.sub(_SIGNATURE, "", marked, flags=re.IGNORECASE)
    for number, raw in enumerate(letter.splitlines(), 1):
        bullet = re.match(_BULLET, raw)
        text = " ".join(re.sub(r"\*\*|__|`", "", raw[bullet.end() if bullet else 0 :]).split())
        if title := re.match(r"#+ (.*?):?$", text):
            text = f"{title[1]}:"
        if not text.strip("-=_*#| "):
            paragraph += 1
        elif wrapped and not bullet and not re.match(r"[A-Z][^:]{0,30}:", text):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {text}")
        else:
            figure = re.search("[0-9]+", bullet[0]) if bullet else None
            listed = bullet is not None
            lines.append(
                Sentence(text, number, paragraph, listed, listed, figure and int(figure[0]))
            )
        hanging = re.search(r"(?:,| and| the| an?| to| of)$", text)
        wrapped = bool(hanging) and not bullet and len(raw) > _WRAP_WIDTH // 2
        wrapped |= len(text) > _WRAP_WIDTH and not bullet and text[-1].isalpha() and ". " in text
        wrapped &= bool(lines)
    return [
        replace(line, listed=line.listed or _in_a_run(lines, n)) for n, line in enumerate(lines)
    ]


def _in_a_run(lines: list[Sentence], n: int) -> bool:
    def short(line: Sentence) -> bool:
        return len(line.text.split()) <= 12 and not re.search(r"[.!?:]$", line.text)

    line = lines[n]
    beside = [other for other in lines[max(n - 1, 0) : n + 2] if other is not line]
    under_heading = n > 0 and lines[n - 1].text.endswith(":")
    return short(line) and (
        under_heading or any(short(o) and o.paragraph == line.paragraph for o in beside)
    )


def _cut(line: str) -> Iterator[str]:
    start = 0
    for stop in re.finditer(r"[.!?]+[\"”']?\s+", _outside(line)):
        if not re.search(_SHORTENED, line[start : stop.start() + 1][-10:]) or _is_label(line, stop):
            yield line[start : stop.end()].strip()
            start = stop.end()
    if line[start:].strip():
        yield line[start:].strip()


def _is_label(line: str, stop: re.Match[str]) -> bool:
    """A single capital before a full stop is an initial only after a title or another initial."""
    before = line[: stop.start()][-12:]
    return bool(re.search(r"(?:^|[^.:,] )(?<! and )[A-Z]$|\b[A-Z] (?:and|or) [A-Z]$", before))


def _outside(text: str) -> str:
    """The text with whatever is in brackets blanked, so that offsets still agree."""
    for _ in range(2):
        text = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda found: "\0" * len(found[0]), text)
    return text


def unbracketed(text: str) -> str:
    return " ".join(_outside(text).replace("\0", " ").split())


def split_outside(joint: str, text: str) -> list[tuple[str, str]]:
    """The pieces of a text, each with the joint that came before it."""
    pieces, start, before = [], 0, ""
    for found in re.finditer(joint, _outside(text), re.IGNORECASE):
        pieces.append((before, text[start : found.start()].strip()))
        start, before = found.end(), found[0].strip().lower()
    pieces.append((before, text[start:].strip()))
    return [(before, piece) for before, piece in pieces if piece]


def split_heading(text: str) -> tuple[str, str]:
    """The words before the first colon and those after it; no words before if there is none."""
    dashed = re.match(rf"{DAYS}(?: {HOURS})? ([-–—]) (?=[^\W\d])", text)
    if dashed and not re.search(r":(?![0-9/])", text):
        return text[: dashed.start(1)].strip(), trim(text[dashed.end() :])
    colon = re.search(r":(?![0-9/])", _outside(text))
    return (text[: colon.start()].strip(), trim(text[colon.end() :])) if colon else ("", text)
