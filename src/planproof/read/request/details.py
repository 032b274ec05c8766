"""Reads the lengths, prices, counts, days and times in the description of one item."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from planproof.plan import DAY, Hours, Length, Money, written
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item, Moment
from planproof.read.request.marks import CLOCK, DAYS, EVERY, HOURS, LENGTH, MONEY, Every
from planproof.read.request.spans import ends_of, shifted
from planproof.read.request.words import any_of, has, is_all, singular, trim

_ROUGHLY = r"(?:(?:\b(?:about|around|roughly|approx(?:imately|\.)?|maybe|like|say|probably|another|just|only|a good) |~ ?))"
_LASTS = any_of("""
    for of takes? taking lasts? lasting needs? allow allowing booked_for runs?_for duration:?
    (?:which|that|it|will|should|it'll)_(?:takes?|lasts?) (?:which|that)_is is
""")
_COSTS = any_of("for at costs? costing price:? cost:? worth budget:? (?:which|that|it)_costs is")
_EACH = any_of(
    "each_time each apiece long in_all in_total total or_so (?:a|per)_(?:time|go|trip|session|visit|run|round|load|pop)"
)
OPTIONAL = any_of("""
    if_(?:there_is|there's|we_have|i_have|we've_got|i've_got|we_get|i_get)_(?:the_|any_|enough_)?time
    if_time(?:_(?:allows|permits))? time_permitting if_(?:at_all_)?possible optional(?:ly)?
    if_(?:it|they)_fits? if_(?:i|we)_can(?:_(?:fit|squeeze)_(?:it|them)_in)? nice_to_haves?
    maybe possibly perhaps
""")
_PIECES = any_of("blocks? sessions? chunks? slots? stints? sittings? rounds? stretches")

_Reader = Callable[[re.Match[str], Item, Findings], bool]


def take_details(text: str, item: Item, found: Findings) -> str:
    """Sets on the item what the text says, and gives back the words that are left."""
    for pattern, read in _READERS:

        def take(said: re.Match[str], read: _Reader = read) -> str:
            return " " if read(said, item, found) else said[0]

        text = re.sub(pattern, take, text, flags=re.IGNORECASE)
    return trim(text)


def _other_length(said: re.Match[str], item: Item, found: Findings) -> bool:
    """ "7 hours, or 6 on Saturday": a bare number is in the unit of the length before it."""
    length = found.marks.lengths[said[1]][0] if said[1] else None
    if not length and item.length:
        unit = "hours" if item.length[0].count >= 60 else item.length[0].unit
        length = written.parse_length(f"{said[2]} {unit}")
    if length:
        item.length_on.append((found.marks.days[said[3]], length))
    return length is not None


def _in_pieces(said: re.Match[str], item: Item, found: Findings) -> bool:
    """ "10 hours of revision in 2-hour blocks"."""
    piece = found.marks.lengths[said[1] or said[2]]
    whole = has(LENGTH, said.string.replace(said[0], ""))
    total = found.marks.lengths[whole[0]][0] if whole else item.length and item.length[0]
    if not total or total.unit != piece[0].unit or not (piece[0].count and total.count):
        return False
    item.count, item.length = -(-total.count // piece[0].count), piece
    return True


def _length(said: re.Match[str], item: Item, found: Findings) -> bool:
    shortest, longest = found.marks.lengths[said[2]]
    if (
        item.length
        and has(r"\b(?:plus|then)\b|\+", said.string)
        and item.length[0].unit == shortest.unit
    ):
        # Two stages of one task, as in "wash 40 min then dry 1 hour".
        shortest, longest = (
            Length(a.count + b.count, a.unit)
            for a, b in zip(item.length, (shortest, longest), strict=True)
        )
    elif item.length:
        # Only the total that `_in_pieces` has already divided up may be passed over.
        return (
            item.count > 1
            and item.count * item.length[0].count >= shortest.count > item.length[0].count
        )
    if has("up to|at most|max", said[1] or "") and shortest.unit == "minutes":
        shortest = Length(shortest.count // 2)
    item.length = (shortest, longest)
    item.working_days = counts_working_days(found.marks.words(said[2]))
    return True


def counts_working_days(length: str) -> bool | None:
    if has("work|business", length):
        return True
    return False if has(r"w(?:ee)?k|[0-9] ?w\b|fortnight|mo|calendar", length) else None


def _cost(said: re.Match[str], item: Item, found: Findings) -> bool:
    if item.cost:
        return False
    item.cost = found.marks.money[said[1]]
    item.cost_per_person = bool(said[2])
    if said[3] and found.marks.every[said[3]].period == "hour":
        item.cost_per_hour = True
    elif said[3]:
        item.every = found.marks.every[said[3]]
    return True


def _free(_said: re.Match[str], item: Item, _found: Findings) -> bool:
    item.cost = item.cost or Money(Decimal(0))
    return True


def _times(said: re.Match[str], item: Item, _found: Findings) -> bool:
    most = written.parse_times(said[2])
    least = (written.parse_count(said[1]) or written.parse_times(said[1])) if said[1] else most
    if not least or not most or least > most:
        return False
    item.count, item.spare = least, most - least
    return True


def _on_some_days(said: re.Match[str], item: Item, found: Findings) -> bool:
    """ "on two of the days", "3 days a week"."""
    length = found.marks.lengths[said[2] or said[3]][0] if not said[1] else None
    count = length.count if length else written.parse_count(said[1])
    if not count or (length and length.unit != "days"):
        return False
    item.count, item.apart = count, True
    return True


def _for_each_person(said: re.Match[str], item: Item, found: Findings) -> bool:
    cast, kind = found.cast, singular(said[1].lower())
    groups = [people for name, people in cast.groups.items() if singular(name) == kind]
    anybody = is_all("person|of them|of us", kind)
    item.one_for = groups[0] if groups else tuple(cast.everyone) if anybody else ()
    return bool(item.one_for)


def _twice_a_day(said: re.Match[str], item: Item, _found: Findings) -> bool:
    item.count, item.every, item.notes = 2, Every("day"), (*item.notes, said[0])
    return True


def _every(said: re.Match[str], item: Item, found: Findings) -> bool:
    every = found.marks.every[said[0]]
    if every.period == "hour":
        return False
    item.every, item.window = every, every.hours or item.window
    return True


def _limit(said: re.Match[str], item: Item, found: Findings) -> bool:
    """ "by Friday at 5", "not before 10am", "after 3 May"."""
    word, clock, days = said[1].lower(), said[2] or said[5], said[3] or said[4]
    named = found.marks.days[days] if days else ()
    minute = found.marks.clocks[clock].likely if clock else None
    early = bool(is_all("after|from|not before|no earlier than|not until", word))
    first, last = ends_of(named) if named else (None, None)
    if first != last and early:
        return False
    if first and clock and said[3]:
        # "Before 5 on Friday" is on Friday, whereas "by Friday at 5" may be any day before.
        item.days, first, last = named, None, None
    if first and last and not clock and word in ("after", "before"):
        first, last = shifted(last, 1), shifted(first, -1)
    if early:
        item.earliest = Moment(first, minute)
    else:
        item.latest = Moment(last, minute)
    return True


def _days(said: re.Match[str], item: Item, found: Findings) -> bool:
    if item.days:
        return False
    days = found.marks.days[said[1]]
    if found.marks.recurs(said[1]):
        item.every = Every("day", days)
    if not has(r"days\b", found.marks.words(said[1])) or not item.every:
        item.days = days
    part = said[2] or ("evening" if has("tonight", found.marks.words(said[1])) else "")
    item.window = _part_of_day(part) or item.window
    return True


def _part(said: re.Match[str], item: Item, _found: Findings) -> bool:
    item.window = _part_of_day(said[1] or said[2])
    return True


def _part_of_day(word: str) -> Hours | None:
    return written.parse_day_part(word.lower().replace("night", "evening"))


def _hours(said: re.Match[str], item: Item, found: Findings) -> bool:
    if item.starts is not None:
        return False
    hours = found.marks.hours[said[2]]
    minutes = (hours.end - hours.start) % DAY or DAY
    if has("between|some ?time|any ?time", said[1]) or (
        item.length and item.length[0] != Length(minutes)
    ):
        item.window = hours
    else:
        item.starts, item.length = hours.start, (Length(minutes), Length(minutes))
    return True


def _clock(said: re.Match[str], item: Item, found: Findings) -> bool:
    clock = found.marks.clocks[said[2]]
    evening = has(r"dinner|supper|evening|night|party|drinks", said.string + item.title)
    early = has(r"breakfast|morning|sunrise", said.string + item.title)
    minute = clock.readings[-1] if evening else clock.minute if early else clock.likely
    if item.window and not clock.sure:
        minute = next(
            (m for m in clock.readings if item.window.start <= m < item.window.end), minute
        )
    if has("finish|end|until|till", said[1]):
        item.ends = minute
    elif item.starts is None:
        item.starts = minute % DAY
    else:
        return False
    return True


def _flag(name: str) -> _Reader:
    def read(_said: re.Match[str], item: Item, _found: Findings) -> bool:
        setattr(item, name, True)
        return True

    return read


def _all_day(_said: re.Match[str], item: Item, _found: Findings) -> bool:
    item.length = item.length or (Length(1, "days"), Length(1, "days"))
    return True


def priced(item: Item, minutes: int, people: int) -> Money | None:
    """The whole cost of one time, where a price was given by the hour or by the head."""
    if item.cost is None:
        return None
    scale = Decimal(people if item.cost_per_person else 1) * (minutes if item.cost_per_hour else 60)
    most = item.cost.most and item.cost.most * scale / 60
    return (
        replace(item.cost, amount=item.cost.amount * scale / 60, most=most)
        if scale != 60
        else item.cost
    )


_LIMIT = r"\b(not before|no earlier than|not until|no later than|due(?: by| on)?|by|before|after|deadline:?)"
_READERS: tuple[tuple[str, _Reader], ...] = (
    (
        rf"^(?:or|but|except|only) (?:only |just )?(?:({LENGTH})|({written.NUMBER})) (?:on |at )?(?:the )?({DAYS})$",
        _other_length,
    ),
    (
        rf"\bon ({written.NUMBER}) (?:of the|different|separate) days|\bon ({LENGTH})|({LENGTH})(?= {EVERY})",
        _on_some_days,
    ),
    (r"\b(?:for|with|per) (?:each|every) (of them|of us|\w+)", _for_each_person),
    (
        rf"\b(?:split |broken )?(?:in|into) (?:({LENGTH}) {_PIECES}|{_PIECES} of ({LENGTH}))",
        _in_pieces,
    ),
    (
        rf"(?:{_LASTS} )?(\b(?:up to|at most|at least|max|min) )?{_ROUGHLY}?(?:\ban? )?({LENGTH})"
        rf"(?:-?ish\b)?(?: {_EACH})?(?:'s?)?",
        _length,
    ),
    (
        rf"(?:{_COSTS} )?{_ROUGHLY}?({MONEY})(?:( ?pp\b| (?:per|a) (?:person|head)\b| ?/ ?person)| ?({EVERY})| {_EACH})?",
        _cost,
    ),
    (
        rf"^{written.FREE}$|\b(?:with |at )?no (?:cost|charge)\b.*|\bfor free\b|\bfree of charge\b",
        _free,
    ),
    (OPTIONAL, _flag("optional")),
    (r"\b(?:each )?on (?:\w+ )?(?:different|separate) days\b", _flag("apart")),
    (r"\ball[- ]day$", _all_day),
    (rf"(?:({written.NUMBER}|once)(?: or |{written.TO}))?({written.TIMES})(?: each\b)?", _times),
    (r"\bmorning and (?:evening|night)\b", _twice_a_day),
    (EVERY, _every),
    (
        rf"(?:\b(?:done|finished|ready) )?{_LIMIT} (?:({CLOCK})(?: (?:on )?({DAYS}))?|(?:the end of )?({DAYS})(?: (?:at )?({CLOCK}))?)",
        _limit,
    ),
    (
        rf"(?:\b(?:expected|due|scheduled|planned|booked|either|on|for|from|over|during|the|some ?time) )*({DAYS})(?!')(?: ({written.DAY_PART}))?",
        _days,
    ),
    (
        rf"\b(?:(?:in|during) the|at|one|first thing in the) ({written.DAY_PART})|^({written.DAY_PART})$",
        _part,
    ),
    (rf"((?:\b(?:some ?time|any ?time|from|between|at|during) )*)({HOURS})", _hours),
    (
        rf"((?:\b(?:start(?:s|ing)?|begin(?:s|ning)?|finish(?:es|ing)?|end(?:s|ing)?|fixed|booked|for|at|from|until|till) |@ ?)*)"
        rf"{_ROUGHLY}?({CLOCK})(?: (?:sharp|on the dot))?",
        _clock,
    ),
)
