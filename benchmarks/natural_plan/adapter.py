"""Turns a NATURAL PLAN problem into a request, a task table and rule sentences."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

FIRST_DAY = date(2027, 3, 1)


@dataclass(frozen=True)
class Problem:
    request: str
    tasks: list[dict[str, str]]
    rules: list[str]
    prefer: list[str]


def meeting(row: dict[str, Any]) -> Problem:
    (place, arrival), *friends = row["constraints"]
    # Arriving is a step, so that the first journey cannot start before it.
    tasks = [{"Task": "Arrive", "Duration": "0 min", "Where": place, "Tags": "arrival"}]
    rules = [f"tag:arrival starts at {_clock(arrival)}", "tag:arrival comes first"]
    for name, where, window, minutes in friends:
        opens, closes = map(_clock, window.split(" to "))
        task = {"Task": f"Meet {name}", "Duration": f"{minutes} min", "Where": where}
        tasks.append(task | {"Tags": name, "Optional": "yes"})
        rules.append(f"every tag:{name} is between {opens} and {closes}")
    rules += [
        f'travel from "{origin}" to "{destination}" takes {minutes} minutes'
        for origin, times in row["dist_matrix"].items()
        for destination, minutes in times.items()
    ]
    return Problem(_request(1), _mine(tasks), rules, ["as many step as possible"])


def trip(row: dict[str, Any]) -> Problem:
    """A flight day counts for both cities, so each stay runs from noon to noon."""
    story, flights = row["prompt_0shot"].split("Here are the cities that have direct flights:")
    days = int(re.findall(r"for (\d+) days in total", story)[0])
    tasks, rules = [], []
    for sentence in re.split(r"(?<=\.) ", story.strip())[2:]:
        city = re.findall(r"(?:in|at|visit) ([A-Z]\w+)", sentence)[0]
        numbers = [int(number) for number in re.findall(r"\d+", sentence)]
        if len(numbers) == 1:
            hours = 24 * (numbers[0] - 1)
            tasks.append({"Task": city, "Duration": f"{hours} hours", "Where": city, "Tags": city})
        else:
            rules.append(f"tag:{city} starts by 12:00 on Day {numbers[0]}")
            rules.append(f"tag:{city} ends at or after 12:00 on Day {numbers[1]}")
    rules += ["every step starts at 12:00", f"every step ends by 12:00 on Day {days}"]
    for flight in flights.strip().split("\n")[0].rstrip(".").split(", "):
        one, other = re.findall(r"[A-Z]\w+", flight)
        one_way = flight.startswith("from ")
        way = f'from "{one}" to "{other}"' if one_way else f'between "{one}" and "{other}"'
        rules.append(f"travel {way} is allowed")
    return Problem(_request(days), _mine(tasks), rules, [])


def _request(days: int) -> str:
    last = FIRST_DAY + timedelta(days - 1)
    span = f"On {FIRST_DAY}" if days == 1 else f"From {FIRST_DAY} to {last}"
    return f"{span}; work may run at any hour."


def _mine(tasks: list[dict[str, str]]) -> list[dict[str, str]]:
    return [{"Optional": "no", "Who": "Traveller"} | task for task in tasks]


def _clock(text: str) -> str:
    return datetime.strptime(text, "%I:%M%p").strftime("%H:%M")
