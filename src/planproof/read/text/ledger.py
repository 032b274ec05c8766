"""Every clock time and date in a text is some step's, or its line is unread.

This is the last check, made whatever the line was taken for, so that a step inside a greeting, a
title or a note is never lost in silence.
"""

from __future__ import annotations

from collections.abc import Iterator

from planproof.plan.days import write_clock
from planproof.plan.written import SURE_CLOCK, TO
from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.text import talk
from planproof.read.text.tree import Node
from planproof.read.when.clocks import NOON
from planproof.read.when.times import time_of

# Most lines fail this, which spares the long pattern.
_ANY_TIME = r"[0-9](?:[:h][0-9]|\s?[ap])|noon|midnight|clock"
_LIMIT = r"\b(?:by|before|after|until|till?|from|since|than|past|through|the|a|your|for)\s+~?$"
# Above the steps, these speak of the whole plan's hours.
_FRAME = r"\b(?:start\w*|begin\w*|finish\w*|end(?:s|ing)?|runs|window|times)\b|^time\b"


def account_for_times(root: Node, reading: Reading) -> None:
    on_line: dict[int, list[Entry]] = {}
    for entry in reading.entries:
        on_line.setdefault(entry.source.line or 0, []).append(entry)
    known = {hand for entry in reading.entries for hand in _hands(entry)}
    stretches = [days for entry in reading.entries for days in entry.when.days]
    stretches += [stated.days for stated in reading.stated_days]
    dates = {(day.month, day.day) for days in stretches for day in days if day}
    first, above = min(on_line, default=0), list[Entry]()
    for node in _outside_tips(root):
        text, number = node.line.text, node.line.number
        role = reading.roles.get(number, "chatter")
        if number in on_line:
            above = on_line[number]
            rest = text if not node.leads or pattern(_ANY_TIME).search(node.rest) else ""
            for minute in _times(rest):
                if not any(_is_part_of(minute, entry) for entry in above):
                    reading.guess(
                        f"Line {number} has a time, {write_clock(minute)}, that no step has."
                    )
        elif (role == "heading" and node.leads) or talk.is_total(text) or talk.is_cancelled(text):
            continue
        elif number > first or not pattern(_FRAME).search(text):
            owners = above if role == "note" else []
            stray = any(
                minute % NOON not in known and not any(_is_part_of(minute, e) for e in owners)
                for minute in _times(text)
            )
            if stray or (number > first and role == "chatter" and _has_stray_date(node, dates)):
                reading.roles[number] = "unread"


def _outside_tips(node: Node) -> Iterator[Node]:
    for child in node.children:
        text = child.line.text
        if not (child.line.aside or talk.is_advice(text) or talk.is_mail_header(text)):
            yield child
        if child.children and (child.when or child.line.level == 1 or not talk.heads_tips(text)):
            yield from _outside_tips(child)


def _hands(entry: Entry) -> Iterator[int]:
    """Its times on a clock's face, since only one of two mentions may say "pm"."""
    when = entry.when
    yield from (time.minute % NOON for time in (when.start, when.end) if time)
    yield from (minute % NOON for minute in (when.part.start, when.part.end)) if when.part else ()
    if when.start and entry.length:
        yield (when.start.minute + entry.length[0].count) % NOON


def _is_part_of(minute: int, entry: Entry) -> bool:
    start, end = entry.when.start, entry.when.end
    if start and end and (minute - start.minute) % NOON <= (end.minute - start.minute) % NOON:
        return True
    return minute % NOON in _hands(entry)


def _times(text: str) -> Iterator[int]:
    """Those at which something is said to happen."""
    if not pattern(_ANY_TIME).search(text):
        return
    for sentence in pattern(r"(?<=[.!?])\s+(?=(?-i:[A-Z]))").split(text):
        ends = 0
        for found in pattern(rf"(?<![\w:/+-]){SURE_CLOCK}").finditer(sentence):
            time, before = time_of(found[0]), sentence[: found.start()]
            closes = ends and pattern(TO).fullmatch(before, ends)
            ends = found.end()
            if time and not (closes or pattern(_LIMIT).search(before) or talk.is_hedged(sentence)):
                yield time.minute


def _has_stray_date(node: Node, known: set[tuple[int | None, int | None]]) -> bool:
    days = [days.first for days in node.when.days if days.first.month and days.first.day]
    stray = any((day.month, day.day) not in known for day in days)
    return stray and not talk.is_hedged(node.line.text)
