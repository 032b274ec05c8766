"""One entry that stands for several tasks: "Heats 1 to 3", "a toast each from Ana and Bo"."""

from __future__ import annotations

import re
from collections import Counter

from planproof.plan import written
from planproof.read.request.items import Item
from planproof.read.request.people import NAME
from planproof.read.request.words import VERB, is_all, opens, singular

_NUMBERS = (
    r"\b([a-z]{3,}s) ([0-9]{1,2})(?:(?: to | ?[-–] ?)([0-9]{1,2})|(?:, [0-9]+)*,? and [0-9]+)"
    r"(?=,? \(?[^();\n]{0,30}\b(?:each|apiece)\b(?! (?:day|week|morning|afternoon|evening|night)))"
)
_UNNUMBERED = r"is|\w*days|\w*ings|\w*noons|nights|hours|takes|lasts|runs|works|needs"
_EACH_FROM = (
    rf"\b(an? (?:[a-z]+ )?[a-z]+) each (from|by) ({NAME}(?:, {NAME})*,? and {NAME})"
    r"(?: (?:her|him)self)?( \([^()]*\))?"
)
_ROOMS = (
    r"(\b(?:we|i)(?: have|'ve got| got| can use) (?:(?:the )?(?-i:[A-Z])\w+, )*)((?-i:[A-Z])\w+s) "
    r"([0-9] ?[-–] ?[0-9]|(?-i:[A-Z0-9](?:, [A-Z0-9])*,? and [A-Z0-9]))\b"
)
_ONE_AND_ONE = (
    r"\btwo ((?:[a-z]+ )?[a-z]+s)( (?:in|at) [\w ]+)?, one ((?:on|in|at) [\w ]+?) and one "
    r"((?:on|in|at) [\w ]+?)( \([^()]*\)|(?=[.,;]))"
)
_TWO_LENGTHS = (
    rf"(?<=[:,] )([a-z][a-z -]*) \(two \w+s,(?: of)? ({written.LENGTH}) and ({written.LENGTH})\)"
)
_MOST = 30


def with_series(text: str) -> str:
    """Numbers are joined by slashes, so that no list is cut between them."""
    for source, written_out in (
        (_NUMBERS, _joined),
        (_EACH_FROM, _one_each),
        (_ROOMS, _each_room),
        (_ONE_AND_ONE, _both),
        (_TWO_LENGTHS, _both_lengths),
    ):
        text = re.sub(source, written_out, text, flags=re.IGNORECASE)
    return text


def _each_room(said: re.Match[str]) -> str:
    labels = re.findall(r"\b(?:[0-9]+|[A-Z])\b", said[3])
    if is_all(r"[0-9] ?[-–] ?[0-9]", said[3]):
        labels = [str(number) for number in range(int(labels[0]), int(labels[1]) + 1)]
    return said[1] + ", ".join(f"{singular(said[2])} {label}" for label in labels)


def _both(said: re.Match[str]) -> str:
    one = f"a {singular(said[1])}{said[2] or ''}"
    return f"{one} {said[3]}{said[5] or ''}, {one} {said[4]}{said[5] or ''}"


def _both_lengths(said: re.Match[str]) -> str:
    return f"{said[1]} ({said[2]}), {said[1]} ({said[3]})"


def _joined(said: re.Match[str]) -> str:
    numbers = [int(number) for number in re.findall("[0-9]+", said[0])]
    if said[3]:
        numbers = list(range(numbers[0], numbers[1] + 1))
    if is_all(_UNNUMBERED, said[1]) or not 1 < len(numbers) <= _MOST:
        return said[0]
    return f"{said[1]} #{'/#'.join(map(str, numbers))}"


def _one_each(said: re.Match[str]) -> str:
    names = re.split(r",? and |, ", said[3])
    return ", ".join(f"{said[1]} {said[2]} {name}{said[4] or ''}" for name in names)


def take_numbers(title: str, item: Item) -> str:
    said = is_all(r"(.*?)(\w+) (#[0-9]+(?:/#[0-9]+)+)(.*)", title)
    if not said:
        return title
    item.forms = tuple(Item(number) for number in re.findall("[0-9]+", said[3]))
    return f"{said[1]}{singular(said[2])}{said[4]}"


def split_pairs(items: list[Item]) -> None:
    """Where several titles end alike, as in "... draft and review", each is two tasks."""
    said = {item: is_all(r"(.+) ([a-z]+) and ([a-z]+)", item.title) for item in items}
    endings = Counter(pair.groups()[1:] for pair in said.values() if pair)
    for item, pair in said.items():
        if pair and endings[pair.groups()[1:]] > 1 and not (item.forms or opens(VERB, item.title)):
            item.title, item.forms = pair[1], (Item(pair[2]), Item(pair[3]))
