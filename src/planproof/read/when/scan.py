"""Finding the days and times in a cell or a line, and what is left once they are taken out."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from planproof.plan import DAY, HOUR, Hours
from planproof.plan.written import SURE_CLOCK, parse_day_part
from planproof.read.names import is_known_name
from planproof.read.patterns import pattern
from planproof.read.when.days import days_at
from planproof.read.when.offsets import offset_at
from planproof.read.when.times import BREAK, clocks_at, time_of
from planproof.read.when.written import NO_TIME, NOW, Stretch, Time, When, WrittenDay

_GAP = r"(?:[\s,:;|·•()\[\]@~≈–—-]|(?<=[0-9])T(?=[0-9]))*"
_FILLER = (
    r"(?:(?:on|at|from|between|starting|starts|around|about|approx\.?|approximately|circa|c\."
    r"|every|each|this|next|due|in\s+the)\s+){0,3}"
)
_DATE_AND_TIME = r"([0-9][0-9./-]{5,9})[ T]([0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m)?)"
_PART = (
    r"(?:(?:early|late|mid)[- ]?)?(morning|afternoon|evening|(?:to)?night)s?"
    r"(?:\s*(?:/|&|and|to|[–-])\s*(?:(?:early|late)\s)?(afternoon|evening|night))?\b"
)
_OTHER_PARTS = {
    "am": Hours(0, 12 * HOUR),
    "pm": Hours(12 * HOUR, DAY),
    "midday": Hours(11 * HOUR, 15 * HOUR),
    "lunchtime": Hours(11 * HOUR, 15 * HOUR),
    "first thing": Hours(4 * HOUR, 12 * HOUR),
    "last thing": Hours(15 * HOUR, DAY),
    "end of day": Hours(15 * HOUR, DAY),
    "eod": Hours(15 * HOUR, DAY),
}
_CANDIDATE = (
    r"(?<![\w$€£:./#+])(?<![0-9][,–-])(?:[0-9]|(?:on|at|from|between|around|by|until|till|before"
    r"|after|due"
    r"|every|next|today|tomorrow|daily|all[- ]day|noon|midnight"
    r"|days?|weeks?|week-?days?|week-?ends?|morning|afternoon"
    r"|evening)\b|mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
)
# The first letters of every word that can open a day or a time. Most words fail this quickly.
_CANDIDATE_WORD = (
    r"[0-9~]|mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|da[yi]"
    r"|w/?[ekc]"
    r"|the|mor|aft|eve|nig|to[ndm]|noo|mid|ear|lat|end|all|ful|[ap]m|lun|by|bef|unt|til|hal|qua|a q"
    r"|one|tw"
    r"|fir|las|thr|fou|fiv|six|sev|eig|nin|ten|ele|eod"
)
# A figure after one of these says which: "lanes 1-4" are no hours.
_LABELLED = (
    r"\b(?:chapter|ch|page|pp?|part|unit|module|act|scene|ep|episode|level|grade|year|age|question"
    r"|item|room|table|lane|row|seat|bay|bed|floor|version|no|of|x|top)s?\.? $"
)
# After one of these a figure may be an hour, or say which.
NUMBERED = (
    r"(?:lesson|session|round|set|phase|stage|step|task|test|paper|exam|mock|coat|batch|group|team"
    r"|court|pitch|zone|gate|route|line|van|bus|game|match|heat|leg|mile|draft|sprint|option|stop"
    r"|block|period|class|workshop|lecture|meeting|visit|dose|feed|milestone|night|race|slot)"
)
_ENDS = (
    r"(?:[,;(·/→–—-]\s*(?:arriv\w+|arr|lands?|landing|ends?|finish\w*)\b[^\d,;]{0,30}"
    r"|\barriv\w+[\s,;]+(?:leav\w+|dep\w*)\.?(?: at)? "
    r"|→[^\d,;]{1,30}|\b(?:arr\.?|arriv(?:es?|ing))(?: at)? )$"
)
# Words that only led up to a time.
_LEADING = (
    r"(?<=\S)[\s,;·/]+(?:(?:dep|arr)\.?|departs?|departing|arriv(?:es?|ing)|leaves?)[\s,;·]*$"
)
# "Book a table for 7pm" does not happen at seven.
_ABOUT = r"\b(?:for|about|re|of|since|than|opens?|closes?|not|was|to|before|after|until|till)\s+$"


@lru_cache(maxsize=4096)
def read_when(cell: str) -> tuple[When, str]:
    """The days and times that open a cell, and the words after them. "9" is a time here."""
    # A long table has few days and few times but many pairs of them, so each is read alone.
    if pair := pattern(_DATE_AND_TIME).fullmatch(cell):
        (day, left), (time, right) = read_when(pair[1]), read_when(pair[2])
        if day.days and time.start and not (left or right or day.timed):
            return When(day.days, start=_sure(time.start) if cell[4] == "-" else time.start), ""
    if iso := pattern(r"([0-9]{4})-([0-9]{2})-([0-9]{2})").fullmatch(cell):
        return When((Stretch(WrittenDay(cell, None, int(iso[1]), int(iso[2]), int(iso[3]))),)), ""
    if clock := time_of(cell):
        return When(start=clock), ""
    return leading_when(with_colons(cell), loose=True)


@lru_cache(maxsize=4096)
def _sure(time: Time) -> Time:
    return replace(time, sure=True)


def with_colons(text: str) -> str:
    """So that "0930hrs" is a time of day, and not 930 hours."""
    return pattern(r"\b([01][0-9]|2[0-3])([0-5][05]) ?hrs\b").sub(r"\1:\2", text)


@lru_cache(maxsize=32_768)
def leading_when(text: str, *, loose: bool = False) -> tuple[When, str]:
    """The days and times that open a line, and the rest. With `loose`, "9-5" and "0930" count."""
    when, end = _opening(text, loose)
    if not when:
        return NO_TIME, text
    opened = text[:end].count("(") > text[:end].count(")")
    rest = text[end:].replace(")", "", 1) if opened else text[end:]
    return when, pattern(r"^(?:[\s,:;|·•\]>→=.–—-]|\)(?!\w))+").sub("", rest)


def _opening(text: str, loose: bool) -> tuple[When, int]:
    """A day or a time counted from something else may stand before or after the others."""
    if found := offset_at(text):
        link = pattern(r" (?:is|=)(?= (?:at )?[0-9])").match(text, found[1])
        when, end = _scan(text, link.end() if link else found[1], loose and not found[0].offset)
        return (found[0].plus(when) if found[0].offset else when.plus(found[0])), end
    when, end = _scan(text, 0, loose)
    gap = pattern(r"[\s,(·–—-]+").match(text, end) if when else None
    found = offset_at(text[gap.end() :]) if gap else None
    # After a clock time, "(10 min before class)" is a remark.
    if gap and found and not (when.clocked and found[0].offset and found[0].offset.of):
        return when.plus(found[0]), gap.end() + found[1]
    return when, end


def inner_when(text: str, known: When, *, loose: bool = False) -> tuple[When, str]:
    """The days and times inside a line that add to what is `known`, and the line without them."""
    found, at = NO_TIME, 0
    while upcoming := _next_when(text, at, loose):
        when, start, at, end = upcoming
        before = text[:start]
        # In "Quiz evening 7pm" the evening is the thing itself.
        named = when.clocked and pattern(r"(?<=[\w'’] )(?:morning|afternoon|evening) [0-9]").match(
            text, start
        )
        if named or _is_its_number(before, text[start:end]):
            continue
        apart = bool(pattern(r"(?:^|[,:;|·•(\[@~–—]|\s-)\s*$").search(before[-4:]))
        closed = bool(pattern(BREAK).match(text, end))
        words = text[start:end]
        if (
            when.start
            and not when.end
            and found.plus(known).start
            and pattern(_ENDS).search(before)
        ):
            when = When(end=when.start)
        spans = when.end and (apart or when.days or loose)
        plain_time = (closed or spans) and not (is_label(before) and words[0].isdigit())
        if (
            not _adds(when, found.plus(known), words, apart and closed, closed)
            or (pattern(_ABOUT).search(before[-12:]) and not _opens(before, text[end:]))
            or (when.clocked and not (plain_time or _is_sure(words)))
        ):
            at = max(at, end)
            continue
        found = found.plus(when)
        if when.clocked and (when.end or pattern(r"\barr(?:iv\w+)?\b").search(text, end)):
            before = pattern(_LEADING).sub(" ", before)
        unclosed = words.count("(") - words.count(")")
        kept = "(" * unclosed + ")" * -unclosed
        parted = pattern(" (?-i:[A-Z])").match(text, end) or (
            when.end and not closed and is_known_name(before.strip())
        )
        if when.clocked and before[-2:-1].isalnum() and parted:
            # In "Review 9-10 Room 2" and "Ada 9-12 till" only the time parted the two.
            kept += "-"
        text, at = _mend(f"{before}{kept}{text[end:]}"), max(start - 3, 0)
    return found, text


@lru_cache(maxsize=32_768)
def _next_when(text: str, at: int, loose: bool) -> tuple[When, int, int, int] | None:
    """With where it starts, where its first word ends, and where it ends."""
    for candidate in pattern(_CANDIDATE).finditer(text, at):
        when, end = _scan(text, candidate.start(), loose)
        if when:
            return when, *candidate.span(), end
    return None


def _is_its_number(before: str, words: str) -> bool:
    """As the 2 is in "Round 2 – Sat 6 March" and "Game 2 - 9:00", and not in "Game 2 - 4pm"."""
    if not pattern(r"[0-9]{1,2} [–—-] (?![0-9]{1,2}(?: ?[ap]m)?$)").match(words):
        return False
    # "Class 9 - 10:30" lasts as long as a class does.
    hours = pattern(r"([0-9]+) . ([0-9]{1,2})[:.][0-9]{2}(?: ?[ap]m)?").fullmatch(words)
    short = hours and 0 <= (int(hours[2]) - int(hours[1])) % 12 <= 2
    return not short and bool(pattern(rf"\b{NUMBERED} $").search(before[-12:]))


def _opens(before: str, after: str) -> bool:
    """A line that is only "Gates open 10am" is a step at that time, and one that ends
    "for 3 May:" heads that day."""
    if after == ":" and before.endswith(" for "):
        return True
    return not after and bool(pattern(r"(?:\w+ ){1,2}(?:opens?|closes?) ").fullmatch(before))


def is_label(words: str) -> bool:
    return bool(pattern(_LABELLED).search(words[-20:]))


def _is_sure(words: str) -> bool:
    return bool(pattern(rf"{SURE_CLOCK}|^(?:from|between)\b").search(words))


def _adds(when: When, known: When, words: str, apart: bool, closed: bool) -> bool:
    """Whether these words tell when the step itself happens."""
    if when.clocked:
        if pattern(r"^(?:1:1|[0-9]{1,2}h$|[0-9]{1,2}:[0-9]{2}\s*/)").match(words):
            return False
        return not known.clocked or (when.start is None and known.end is None)
    if not when.has_day:
        stated = apart or bool(pattern(r"[0-9]|\bnoon").search(words))
        return stated and not known.timed
    if known.has_day and not known.inherited:
        return apart and len(when.days) == 1 and known.plus(when) != known
    if apart or when.daily:
        return apart or (closed and not known.has_day)
    first = when.days[0].first
    if known.has_day or not first.single:
        return False
    if first.month or first.year or (first.figures and first.weekday is not None):
        return True
    introduced = pattern(r"(?:on|every|due|by)\s").match(words)
    return bool(introduced or (closed and first.weekday is not None and words.lower() != "sun"))


def _mend(text: str) -> str:
    """Without the brackets and separators that stood round something taken out."""
    text = pattern(r"[(\[][\s,;~]*[)\]]").sub("", text)
    text = pattern(r"([(\[])[\s,;:–—-]+").sub(r"\1", text)
    text = pattern(r"[\s,;~]+([)\]])").sub(r"\1", text)
    text = pattern(r"(\s[-–—|·]|[,:])\s+(?:[-–—|·]\s|[,:])").sub(r"\1 ", text)
    text = pattern(r"(?:\s+(?:is|are|will be|due|starts|starting))?[\s.]*$").sub("", text)
    return " ".join(text.split()).strip(" ,:;|·@~–—-")


def _scan(text: str, start: int, loose: bool) -> tuple[When, int]:
    """As many days and times as follow one another from `start`."""
    when, end = NO_TIME, start
    sure = when, end
    while True:
        gap = pattern(_GAP).match(text, end)
        at = gap.end() if gap else end
        filler = pattern(_FILLER).match(text, at)
        at = filler.end() if filler else at
        introduced = bool(filler and pattern(r"\b(?:at|from|between)\b").search(filler[0]))
        found = _piece(text, at, when, loose or introduced or bool(when), introduced)
        if found is None:
            return sure
        piece, end, plain_word = found
        if filler and filler[0].lower().endswith("next ") and len(piece.days) == 1:
            day = piece.days[0].first
            if piece.days[0].single and day == WrittenDay(day.text, day.weekday):
                piece = When((Stretch(day._replace(origin=NOW)),))
        when = when.plus(piece)
        # "Morning run" and "May Day" open with a word of time and are titles all the same.
        if not plain_word or pattern(BREAK).match(text, end):
            sure = when, end


def _piece(
    text: str, at: int, so_far: When, loose: bool, introduced: bool
) -> tuple[When, int, bool] | None:
    """One day or time, where it ends, and whether it could be a plain word."""
    if not pattern(_CANDIDATE_WORD).match(text, at):
        return None
    if found := days_at(text, at):
        days, end = found
        first = days[0].first
        if so_far.days and so_far.plus(When(days)).days == so_far.days:
            return None
        if first.weekday is None and first.day and not first.month:
            return (When(days), end, True) if not so_far.clocked else None
        if first.figures and not first.year and first.weekday is None:
            return When(days), end, first.figures in ((1, 2), (1, 4), (3, 4), (1, 1))
        plain = len(days) == 1 and days[0].last is None and not (first.day or first.figures)
        sun = pattern(r"sun\b(?!\.? [0-9])").match(text, at)
        named = first.weekday is not None and not (sun and end <= sun.end() + 1)
        wordy = bool(pattern("week-?(?:day|end)").match(text, at))
        return When(days), end, wordy or (plain and (so_far.timed or not named))
    if not so_far.has_day and (near := pattern(r"to(day|morrow)\b(?!['’])").match(text, at)):
        day = WrittenDay(near[0], shift=int(near[1].lower() != "day"), origin=NOW)
        return When((Stretch(day),)), near.end(), True
    if not so_far.clocked and (clocks := clocks_at(text, at, loose, introduced)):
        return *clocks, False
    if found_word := pattern(r"(?:daily|every\s?day|(?<=every )day|(?<=each )day)\b").match(
        text, at
    ):
        return When(daily=True), found_word.end(), found_word[0].lower() == "daily"
    if so_far.clocked and not pattern(r"(?:until|till)\s").match(text, at):
        return None
    if found_word := pattern(r"(?:all|full)[- ]day\b").match(text, at):
        return When(all_day=True), found_word.end(), True
    if (part := pattern(_PART).match(text, at)) and so_far.part is None:
        first_part, last_part = (parse_day_part(part[n] or part[1]) for n in (1, 2))
        if first_part and last_part:
            return When(part=Hours(first_part.start, last_part.end)), part.end(), True
    if other := pattern(rf"(?:{'|'.join(_OTHER_PARTS)})\b").match(text, at):
        return When(part=_OTHER_PARTS.get(other[0].lower())), other.end(), True
    return _limit_at(text, at, so_far)


def _limit_at(text: str, at: int, so_far: When) -> tuple[When, int, bool] | None:
    word = pattern(r"(by|before|after|until|till)\s+").match(text, at)
    if word is None:
        return None
    way = word[1].lower()
    if way == "by" and not so_far.has_day and (found := days_at(text, word.end())):
        return When(found[0]), found[1], not found[0][0].single
    clock = pattern(SURE_CLOCK).match(text, word.end())
    time = time_of(clock[0]) if clock else None
    if clock is None or time is None or so_far.end:
        return None
    if way in ("until", "till"):
        return When(end=time), clock.end(), False
    part = Hours(time.likely % DAY, DAY) if way == "after" else Hours(0, time.likely or DAY)
    return When(part=part), clock.end(), False
