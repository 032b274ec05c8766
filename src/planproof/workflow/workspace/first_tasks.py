"""Tasks that the reader would take for scene-setting, only because they come first.

It takes what precedes the first length for an introduction, and "Morning feed 7:00-8:00" there for
the plan's hours. Profiles change what comes first, and a task must not depend on that.
"""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache

from planproof.read.request import verbatim
from planproof.read.request.findings import Findings
from planproof.read.request.reading import find_in

_ANY_TASK = "Polish the harp"
_PLANS_HOURS = r"\b(?:open\w*|clos(?:e[sd]?|ing)|hours|work\w*|availab\w+|free|days?|is|are|runs)\b"


@lru_cache(maxsize=256)
def with_first_tasks(request: str, rest: str, today: date) -> str:
    """The two as one text, with a bullet before each task that would be lost without one."""
    opening = re.match(r"[^.:\n]+(?:\. |\.?\n\n)", request)
    cut = opening.end() if opening and find_in(opening[0], today).period.stated else len(request)
    head, body = request[:cut], request[cut:] + rest
    titles = {item.title for item in find_in(head + body, today).items}
    lead = _closed(head) + "\n\n"
    later = find_in(f"{lead}{_ANY_TASK} (1 hour).\n\n{body}", today)
    lost = [item for item in later.items if item.title not in {*titles, _ANY_TASK}]
    listed = unlisted = _closed(request[cut:]) + rest
    for item in lost:
        words = verbatim(item.source.text, listed)
        if words and not re.search(_PLANS_HOURS, item.title, re.IGNORECASE):
            sentence = rf"(?:^|(?<=\. ))({re.escape(words)})(?:\.\s|\.?$)"
            listed = re.sub(sentence, r"\n\n- \1.\n\n", listed, count=1, flags=re.MULTILINE)
    if listed == unlisted:
        return head + body
    again = find_in(lead + listed, today)
    is_more = titles < {item.title for item in again.items} <= {one.title for one in later.items}
    return lead + listed if is_more and _besides(again) == _besides(later) else head + body


def _closed(text: str) -> str:
    """Without its full stop, a sentence would be the heading of the list that follows."""
    return re.sub(r"(?<=[\w)])$", ".", text.rstrip())


def _besides(found: Findings) -> object:
    return found.period.days, found.period.length, found.cast.workers, found.diaries, found.musts
