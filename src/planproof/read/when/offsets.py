"""Days and times counted from something else: "4 hours before", "T-30", "the night before"."""

from __future__ import annotations

import re

from planproof.plan import DAY, HOUR, Length
from planproof.plan.written import LENGTH, LENGTH_RANGE, TO, parse_day_part, parse_length_range
from planproof.read.names import is_verb
from planproof.read.patterns import pattern
from planproof.read.when.written import ABOVE, PLUS, Offset, Stretch, When, WrittenDay

# Most lines fail this, which spares compiling the long patterns.
_HINT = (
    r"before|after|later|prior|ahead|advance|\bout\b|to go|\bin\b[:)]|next|following|previous"
    r"|(?:day|morning|night|week) of|the (?:big )?day|^\W*(?:[TDH] ?(?:[-+–0]|minus|plus)"
    r"|[-+–] ?[0-9])"
)
_FARTHEST = 10 * 366 * DAY
_BREAK = r"(?=\s*(?:$|[,:;|·•()\[\]!—→]|[-–]\s|\.(?:\s|$)))"
_ROUGHLY = r"(?:(?:about|around|roughly|approx\.?|then)\s+|~\s?)?"
_WAY = r"(?P<way>before(?:hand)?|prior(?: to)?|ahead(?: of)?|in advance|after(?:wards?)?|later)\b"
_OF = rf"\s+(?P<of>(?:[^\W\d][\w'’-]*\s){{0,3}}[^\W\d][\w'’-]*){_BREAK}"
_AMOUNT = rf"(?:[0-9]{{1,2}}:[0-5][0-9]|{LENGTH}|[0-9]{{1,3}}(?![0-9]))"
_SIGNED = rf"(?P<letter>(?-i:[TDH])\s?)?(?P<sign>[-–+]|minus|plus)\s?(?P<amount>{_AMOUNT})"
_PART = r"(?P<part>day|night|evening|morning|afternoon)"
# "Evening after work" is on the day itself.
_DAILY = r"(?:work|school|class|bed|breakfast|lunch|dinner|tea|dark|sunrise|sunset)\b"


def offset_at(text: str) -> tuple[When, int] | None:
    """What opens the text, and where it ends."""
    if not pattern(_HINT).search(text[:60]):
        return None
    found = _signed(text) or _counted(text) or _named_day(text)
    return found if found and found[0] else None


def _signed(text: str) -> tuple[When, int] | None:
    if zero := pattern(rf"(?-i:T ?0|D ?0|D-Day|H-Hour){_BREAK}").match(text):
        unit = Length(0, "days" if text[0] == "D" else "minutes")
        return _when(zero[0], (unit, unit), 1, ""), zero.end()
    found = pattern(_SIGNED).match(text)
    if found is None:
        return None
    letter, amount = (found["letter"] or "").strip(), found["amount"]
    bare, closed = amount.isdigit(), pattern(_BREAK).match(text, found.end())
    titled = amount[-1] in "05" and pattern(" (?-i:[A-Z])").match(text, found.end())
    if not letter and (bare or ":" in amount) and not ((closed or titled) and found["sign"] == "+"):
        return None
    lengths = _lengths(amount, letter)
    if lengths is None or pattern(r"\w").match(text, found.end()):
        return None
    when, end = _when(found[0], lengths, _sign(found), "" if letter else PLUS), found.end()
    if when.offset:
        last = pattern(rf"{TO}(?=(?-i:[TH])|\+){_SIGNED}").match(text, end)
        until = last and _lengths(last["amount"], letter)
        lasts = _sign(last) * until[0].count - when.offset.low if last and until else 0
        of = "" if when.offset.low < 0 else when.offset.of
        when = When(offset=when.offset._replace(of=of, bare=bare, lasts=max(lasts, 0)))
        end = last.end() if last and lasts > 0 else end
    return when, end


def _sign(found: re.Match[str]) -> int:
    return 1 if found["sign"].lower() in ("+", "plus") else -1


def _lengths(amount: str, letter: str) -> tuple[Length, Length] | None:
    if ":" in amount:
        hours, minutes = map(int, amount.split(":"))
        amount = f"{hours * HOUR + minutes} minutes"
    elif amount.isdigit():
        amount += {"D": " days", "H": " hours"}.get(letter, " minutes")
    return parse_length_range(amount)


def _counted(text: str) -> tuple[When, int] | None:
    found = pattern(
        rf"{_ROUGHLY}(?P<length>{LENGTH_RANGE})\s+"
        rf"(?:{_WAY}|(?<!a day )(?<!an hour )(?P<short>out|to go|in){_BREAK})"
    ).match(text)
    lengths = parse_length_range(found["length"]) if found else None
    named = _of(text, found) if found else None
    if not (found and lengths and named):
        return None
    way = (found["way"] or found["short"]).lower()
    sign = 1 if way.startswith(("after", "later")) or way == "in" else -1
    of = ABOVE if sign > 0 and not named[0] and way not in ("after", "in") else named[0]
    return _when(text[: named[1]], lengths, sign, ABOVE if of == "that" else of), named[1]


def _of(text: str, found: re.Match[str]) -> tuple[str, int] | None:
    """What it is counted from and where that ends; None if it cannot be told from the title."""
    end = found.end()
    if pattern(_BREAK).match(text, end) or (found["way"] or "").lower() == "later":
        return "", end
    word = "".join(text[end:].split()[:1])
    named = pattern(_OF).match(text, end)
    orders = is_verb(word.lower()) and not word.endswith("ing")
    if named and not (orders and " " in named["of"] and named.end() == len(text)):
        return named["of"], named.end()
    return ("", end) if orders else None


def _named_day(text: str) -> tuple[When, int] | None:
    end, part = 0, ""
    if found := pattern(
        rf"(?:(?:on )?the )?(next|following|previous) {_PART}(?:{_BREAK}|(?= (?:at )?[0-9]))"
    ).match(text):
        shift, of = (-1, "") if found[1].lower() == "previous" else (1, ABOVE)
        end, part = found.end(), found["part"]
    elif found := pattern(r"(?:the )?week of(?: the [a-z]+)?:?$").match(text):
        return _when(found[0], (Length(0, "days"), Length(7, "days")), -1, ""), found.end()
    elif found := pattern(
        rf"(?:(?:on )?the )?{_PART} of(?: the \w+)?{_BREAK}"
        rf"|(?:on )?the (?:big )?day(?: itself)?{_BREAK}"
    ).match(text):
        shift, of, end, part = 0, "", found.end(), found["part"]
    elif found := pattern(
        rf"(?:(?:on )?the )?(?:{_PART}|week) (?P<way>before|after|prior)\b(?! {_DAILY})"
    ).match(text):
        named = ("", found.end()) if pattern(" (?:at )?[0-9]").match(text, found.end()) else None
        named = named or _of(text, found)
        if named is None:
            return None
        shift, (of, end), part = 1 if found["way"].lower() == "after" else -1, named, found["part"]
        if not part:
            week = Length(1, "days"), Length(7, "days")
            return _when(text[:end], week, shift, of), end
    else:
        return None
    day = Stretch(WrittenDay(text[:end], shift=shift, origin=of))
    return When((day,), part=parse_day_part(part) if part and part.lower() != "day" else None), end


def _when(text: str, lengths: tuple[Length, Length], sign: int, of: str) -> When:
    sizes = {"minutes": (1, 1), "days": (DAY, DAY), "months": (28 * DAY, 31 * DAY)}
    low, high = sorted(sign * n.count * sizes[n.unit][end] for end, n in enumerate(lengths))
    if max(-low, high) > _FARTHEST:
        return When()
    if lengths[0].unit == "minutes":
        return When(offset=Offset(text, low, high, of))
    first, last = (WrittenDay(text, shift=n // DAY, origin=of) for n in (low, high))
    return When((Stretch(first, None if first == last else last),))
