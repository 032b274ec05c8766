"""From the text of a request to everything that can be found in it."""

from __future__ import annotations

from datetime import date

from planproof.plan import InputError, Request
from planproof.read.request.assemble import assemble
from planproof.read.request.findings import Findings
from planproof.read.request.legends import with_units
from planproof.read.request.marks import Marks
from planproof.read.request.meetings import read_meeting
from planproof.read.request.reader import Reader
from planproof.read.request.sentences import split_sentences
from planproof.read.request.series import with_series
from planproof.read.request.spelling import spell_out
from planproof.read.request.words import APPOINTMENT, OCCASION, has

_MOST_CHARACTERS = 30_000


def read_request(text: str, *, today: date | None = None) -> Request:
    """Days with no date, such as "Saturday", are the next ones after `today`."""
    return assemble(text, find_in(text, today or date.today()))


def find_in(text: str, today: date) -> Findings:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(
            f"The request is longer than {_MOST_CHARACTERS:,} characters.",
            "Shorten it, or put the tasks in a table and pass it with --tasks.",
        )
    if meeting := read_meeting(spell_out(text), today):
        return meeting
    found = _read(text, today, tasks=True)
    return _read(text, today, tasks=False) if _is_open(found) else found


def _read(text: str, today: date, *, tasks: bool) -> Findings:
    found = Findings(Marks(today))
    marked = found.marks.mark(with_series(with_units(spell_out(text))))
    Reader(split_sentences(marked), found, tasks=tasks).read()
    return found


def _is_open(found: Findings) -> bool:
    """Whether the little that looked like tasks only describes the occasion to be planned."""
    items = found.items
    if len(items) == 1 and has(OCCASION, items[0].title) and not has(APPOINTMENT, items[0].title):
        return "(" not in items[0].source.text
    if len(items) == 1 and has(r"^be (?:at|back|home|in)\b", items[0].title):
        # Somewhere to be by a time is a limit on the plan, and not all that there is to plan.
        return not items[0].measured
    vague = not any(item.measured or item.every or item.count > 1 for item in items)
    wished = all(has(r"\b(?:want|like|love|hope|hoping)\b", item.source.text) for item in items)
    return bool(items) and vague and wished and len(items) < 3
