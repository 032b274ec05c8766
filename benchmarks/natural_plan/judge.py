"""Scores planproof's JSON against a NATURAL PLAN problem. It shares no code with planproof or with
the adapter, and reads the problem for itself."""

from __future__ import annotations

import re
from datetime import datetime
from itertools import pairwise
from typing import Any

Steps = list[dict[str, Any]]


def meeting_is_right(row: dict[str, Any], steps: Steps) -> bool:
    """Every meeting is possible, and there are as many as in the benchmark's own answer."""
    (place, now), *friends = row["constraints"]
    now, wanted = _minutes(now), {f"Meet {friend[0]}": friend[1:] for friend in friends}
    meetings = sorted((step for step in steps if step["title"] != "Arrive"), key=_start)
    for step in meetings:
        if step["title"] not in wanted:
            return False
        where, window, least = wanted.pop(step["title"])
        opens, closes = map(_minutes, window.split(" to "))
        start, end = (60 * t.hour + t.minute for t in (_start(step), _end(step)))
        arrives = now + (0 if where == place else row["dist_matrix"][place][where])
        if start < max(opens, arrives) or end > closes or end - start < least:
            return False
        place, now = where, end
    return len(meetings) >= sum("You meet" in line for line in row["golden_plan"])


def trip_is_right(row: dict[str, Any], steps: Steps) -> bool:
    """Any itinerary that keeps the lengths, the events and the direct flights is right."""
    text = row["prompt_0shot"]
    lengths = dict(zip(row["cities"].split("**"), row["durations"].split("**"), strict=True))
    steps = sorted(steps, key=_start)
    if sorted(step["title"] for step in steps) != sorted(lengths):
        return False
    first = _start(steps[0]).date()
    stays = {
        step["title"]: [(time.date() - first).days + 1 for time in (_start(step), _end(step))]
        for step in steps
    }
    flights = text.split("direct flights:\n")[1]
    for one, other in pairwise(stays):
        ways = (f"{one} and {other}", f"{other} and {one}", f"from {one} to {other}")
        if stays[one][1] != stays[other][0] or not any(way in flights for way in ways):
            return False
    for sentence in text.split(". "):
        if event := re.search(r"day (\d+) (?:and|to) day (\d+)", sentence):
            city = next(city for city in stays if city in sentence.split("\n")[0])
            if not stays[city][0] <= int(event[1]) <= int(event[2]) <= stays[city][1]:
                return False
    lasting = all(last - start + 1 == int(lengths[city]) for city, (start, last) in stays.items())
    return lasting and f"for {stays[steps[-1]['title']][1]} days in total" in text


def _start(step: dict[str, Any]) -> datetime:
    return datetime.fromisoformat(step["start"])


def _end(step: dict[str, Any]) -> datetime:
    return datetime.fromisoformat(step["end"])


def _minutes(clock: str) -> int:
    hour, minute = map(int, clock[:-2].split(":"))
    return (hour % 12 + 12 * clock.endswith("PM")) * 60 + minute
