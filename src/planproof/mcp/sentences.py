"""Rule sentences from an assistant, which can mend a slip and so need not be guessed at."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from planproof.mcp.tools import place_of
from planproof.plan import InputError
from planproof.rules import SentenceError, as_sentence, parse_sentence
from planproof.translate.reading import apart_from_mark

_OF_A_SENTENCE = re.compile(r'["“”]|\btag:|^ltl:', re.IGNORECASE)
_WAY_OUT = (
    'The reference topic "rules" has the wordings. '
    "A rule that is meant as plain English must have no quotation marks and no tag."
)


def lines_of(rules: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each rule, with the index of its item."""
    for index, item in enumerate(rules):
        yield from ((index, line.strip()) for line in item.splitlines() if line.strip())


def is_sentence(text: str) -> bool:
    return as_sentence(apart_from_mark(text)[0]) is not None


def refuse_slips(**arguments: Sequence[str]) -> None:
    """As English, `every "nap" lasts at mst 1 hour` would be read with "exactly"."""
    slips = []
    for argument, rules in arguments.items():
        for index, text in lines_of(rules):
            try:
                if _OF_A_SENTENCE.search(text):
                    parse_sentence(apart_from_mark(text)[0])
            except SentenceError as error:
                column = f", column {error.column}" if error.column else ""
                said = f"{error.problem} {error.advice}".strip()
                slips.append(f"{place_of(argument, index)}{column}: {said}\n    {text}")
    if slips:
        raise InputError("\n".join([*slips, _WAY_OUT]))
