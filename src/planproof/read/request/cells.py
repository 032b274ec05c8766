"""Puts the cells of one row of a task table into an item."""

from __future__ import annotations

import re
from dataclasses import replace

from planproof.plan import DAY, Days, Hours, Length, written
from planproof.read.fields import Field
from planproof.read.names import split_people
from planproof.read.request.details import counts_working_days, take_details
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item, Moment
from planproof.read.request.marks import Every
from planproof.read.request.spans import ends_of
from planproof.read.request.words import has, is_all, without
from planproof.read.values import OPEN_PRICE, length_of, number_of, price_of, uses_of

_YES = "yes|y|true|x|1|✓|✔"
_NO = "no|n|false|0"
_ANYONE = r"any(?:one|body)?|some(?:one|body)|whoever|tb[acd]|\?+|unassigned"

# For each kind of column, what a cell that cannot be read should look like.
ADVICE = {
    "duration": "Write a length such as 45 min, 1h30, 2 days or 1-2 hours.",
    "cost": "Write an amount such as 12.50 or $40.",
    "who": 'Write names such as "Ana; Bob", "Ana or Bob" or "2 of Ana; Bob; Cy".',
    "uses": 'Write what is used and how many, such as "crane: 1; mixer: 2".',
    "repeat": 'Write a count such as 3 or 2-4, or words such as "daily" or "twice a week".',
    "optional": "Write yes or no.",
    "required": "Write yes or no.",
    "when": "Write a day or a time such as 2027-03-06, Tuesday, Day 2, 14:30 or 2:30 pm.",
}


def fill(item: Item, kind: str, field: Field, cell: str, found: Findings) -> bool:
    """False if the cell is not what its column calls for."""
    match kind:
        case "duration":
            item.length = length_of("1 day" if is_all("all[- ]day", cell) else cell, field.unit)
            item.working_days = counts_working_days(f"{cell} {field.name} {field.unit}")
            return item.length is not None and not cell.startswith("-")
        case "cost" | "each" | "hourly":
            return _fill_cost(item, kind, field, cell)
        case "who":
            return _fill_people(item, cell, found)
        case "when" | "start" | "end" | "earliest" | "latest":
            return _fill_when(item, kind, cell)
        case "repeat":
            return _fill_repeat(item, cell, found)
        case "optional" | "required":
            yes = is_all(f"{_YES}|{kind}", cell)
            item.optional = bool(yes) == (kind == "optional")
            return bool(yes or is_all(f"{_NO}|optional|required", cell))
        case "uses":
            item.uses.update(uses_of(cell))
            return not any(has("[:=]", name) for name in item.uses)
        case _:
            _fill_words(item, kind, field, cell)
            return True


def _fill_words(item: Item, kind: str, field: Field, cell: str) -> None:
    match kind:
        case "where":
            places = _listed(r"\s+or\s+|;", cell)
            item.where, item.choose_where = (None, places) if places[1:] else (cell, ())
        case "origin":
            item.origin = cell
        case "destination":
            item.destination = cell
        case "tags":
            item.tags += _listed(";" if ";" in cell else ",", cell)
        case "notes":
            item.notes += (cell,)
        case _:
            number = number_of(cell)
            if number is not None:
                item.numbers[field.name] = number
            if number is None or has(r"[^\W\d]", cell):
                item.texts[field.name] = cell


def _listed(joint: str, cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for part in re.split(joint, cell))))


def _fill_cost(item: Item, kind: str, field: Field, cell: str) -> bool:
    price = OPEN_PRICE if is_all(r"tb[acd]|\?+|unknown", cell) else price_of(cell)
    if price is None:
        return False
    item.cost = replace(price, currency=price.currency or field.unit)
    item.cost_per_hour = kind == "hourly" or bool(has(r"(?:/ ?|per |an )h", cell))
    item.cost_per_person = kind == "each" or bool(has(r"(?:/ ?|per )(?:person|head)|pp\b", cell))
    return True


def _fill_people(item: Item, cell: str, found: Findings) -> bool:
    """ "Ana; Bob" both take part, and one is chosen from "Ana or Bob"."""

    def enrol(names: str) -> tuple[str, ...]:
        cast = found.cast
        people: list[str] = []
        for name, role in split_people(re.sub(r",?\s+or\s+", ";" if ";" in names else ",", names)):
            same = [person for person in cast.everyone if person.lower() == name.lower()]
            people += cast.groups.get(name.lower()) or same or [cast.add(name)]
            if role:
                cast.groups[role] = tuple(dict.fromkeys((*cast.groups.get(role, ()), people[-1])))
        return tuple(dict.fromkeys(people))

    if count := is_all(rf"(?:any )?({written.NUMBER})(?: (?:people|persons?|staff))?", cell):
        item.need = written.parse_count(count[1]) or 0
        return item.need > 0 or cell == "0"
    some = has(rf"(?:^|[;,+&] ?| and )(?:any )?({written.NUMBER}|either|any) of:? (.+)", cell)
    if some:
        item.need, item.choose_who = written.parse_count(some[1]) or 1, enrol(some[2])
        cell = cell[: some.start()]
    for part in _listed(";", cell):
        if is_all(_ANYONE, part):
            item.need += 1
        elif is_all("every(?:one|body)|all", part):
            item.everyone = True
        elif not has(r"\sor\s", part):
            item.who += enrol(part)
        elif item.choose_who:
            return False
        else:
            item.need, item.choose_who = 1, enrol(without("^either ", part))
    return not item.choose_who or item.need <= len(item.choose_who)


def _fill_repeat(item: Item, cell: str, found: Findings) -> bool:
    if counts := is_all(rf"({written.NUMBER})(?:{written.TO}({written.NUMBER}))?", cell):
        least, most = (written.parse_count(n) for n in (counts[1], counts[2] or counts[1]))
        if least is None or not most or least > most:
            return False
        item.count, item.spare = least, most - least
        return True
    if days := written.parse_days(cell):
        item.every = Every("day", days)
        return True
    often = re.sub(r"^([0-9]+)(?= ?/| a | per )", r"\1 times", cell)
    return bool(is_all(_NO, cell)) or not take_details(found.marks.mark(often), item, found)


def read_moment(cell: str) -> tuple[Days, int | None, Hours | None] | None:
    """The days, the clock time and the hours in a cell, any of which may be missing."""
    text = re.sub(r"(?<=[0-9])T(?=[0-9])", " ", cell)
    named = has(rf"^{written.DAYS}|{written.DAYS}$", text)
    days = written.parse_days(named[0]) if named else ()
    rest = without(
        r"^(?:at|from|on)\b|\b(?:on|at)$", without(written.DAYS, text) if named else text
    )
    clock = written.parse_clock(rest)
    hours = written.parse_clock_range(rest) or written.parse_day_part(rest)
    if days is None or (rest and not (clock or hours)):
        return None
    return days, clock.likely if clock else None, hours


def _fill_when(item: Item, kind: str, cell: str) -> bool:
    if is_all(r"any(?: ?time| day)?|flexible|tb[acd]|\?+", cell):
        return True
    moment = read_moment(cell)
    if moment is None:
        return False
    days, clock, hours = moment
    first, last = ends_of(days) if days else (None, None)
    if kind in ("earliest", "latest", "end"):
        known = (item.earliest if kind == "earliest" else item.latest) or Moment()
        if hours:
            clock = hours.start if kind == "earliest" else hours.end
        limit = Moment(
            (first if kind == "earliest" else last) or known.day,
            known.clock if clock is None else clock,
        )
        item.earliest, item.latest = (
            (limit, item.latest) if kind == "earliest" else (item.earliest, limit)
        )
        return True
    item.days = days or item.days
    if len(days) > 1 and not has(r"\bor\b|/", cell):
        item.every = Every("day", days)
    if clock is not None:
        item.starts = clock % DAY
    item.window = hours or item.window
    item.pinned |= kind == "start" or clock is not None
    return True


def finish(item: Item, *, has_end: bool) -> None:
    """Where a row gives both ends and no length, the task fills the time between them."""
    minutes = None
    if item.window and item.window not in written.DAY_PARTS.values() and item.starts is None:
        between = (item.window.end - item.window.start) % DAY or DAY
        if not item.length or item.length[0] == Length(between):
            item.starts, item.window, item.pinned, minutes = item.window.start, None, True, between
    if has_end and item.latest and item.latest.clock is not None and item.starts is not None:
        between = (item.latest.clock - item.starts) % DAY
        if not item.latest.day or item.days == (item.latest.day,):
            minutes, item.latest = between, None
    if minutes is not None and not item.length:
        item.length = (Length(minutes), Length(minutes))
    item.fills = has_end and not item.length and bool(item.days and item.latest and item.latest.day)
