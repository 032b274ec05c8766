"""Times that only the lines around them make plain: "dinner 6", "7 gym", "Departs 8:05"."""

from __future__ import annotations

from itertools import pairwise

from planproof.plan.written import SURE_CLOCK
from planproof.read.names import is_place
from planproof.read.patterns import pattern
from planproof.read.text.markup import TextLine
from planproof.read.when.scan import NUMBERED, inner_when, is_label, leading_when

_HOUR = r"(?:1[0-2]|[1-9])(?:-?ish)?"
_LAST = rf"([^\d]*[^\W\d] )({_HOUR})(?=$|[,;] | [(–—-]|\.$)"
_SIGNED = (
    r"([^\d]*[^\W\d],? )(?:@ ?|~ ?|around |(by |until |till ))(1[0-2]|[1-9])(?:\.([0-5][0-9]))?"
    r"(?=$|[,;] | [(–—-]|\.$)"
)
_DEPARTS = r"(?:dep(?:art(?:s|ure|ing)?)?\.?|leav(?:es?|ing)|starts?|begins?)(?: at)?"
_ARRIVES = r"(?:arr(?:iv(?:es?|al|ing))?\.?|lands?|ends?|finish(?:es)?)(?: at)?"
_FIRST = (
    rf"({_HOUR})(?: [–—-])? (?!\w+s\b|x\b|(?:min|h(?:ou)?r|km|mile|people|day|week))(?=[^\W\d])"
)
_DOTTED = r"(?:[01]?[0-9]|2[0-3])\.[0-5][05]"
_ENDS_CLAUSE = r"(?=$|[,;]|\.(?: |$)| (?:sharp|and|then)\b)"
_COUNTED = rf"\b(?:{NUMBERED}|week|day|shift|run|for|and|to|at|by|after|before|until)s? $"
# A figure after one of these is seldom anything but its hour.
_BY_THE_CLOCK = (
    r"\b(?:breakfast|brunch|lunch|tea|dinner|supper|drinks|bedtime|dentist|doctor|haircut|church"
    r"|pick[- ]?up|drop[- ]?off|kick[- ]?off) $"
)


def label_legs(lines: list[TextLine]) -> None:
    """Under a line with no time, "Departs 8:05 / Arrives 11:40" is that line's start and end."""
    for at, (above, line) in enumerate(pairwise(lines), 1):
        for below in lines[at + 1 : at + 2]:
            _put_times_first(line, below)
        leaves = pattern(rf"{_DEPARTS}:? ({SURE_CLOCK})").match(line.text)
        if not leaves or line.after_gap or pattern(SURE_CLOCK).search(above.text):
            continue
        rest, arrives = line.text[leaves.end() :], rf"{_ARRIVES}:? (?=[0-9])"
        if both := pattern(rf"[\s,;/|·→–—-]+{arrives}").match(rest):
            line.text = f"Time: {leaves[1]}–{rest[both.end() :]}"
        for below in lines[at + 1 : at + 2] if not both else ():
            if end := pattern(arrives).match(below.text):
                line.text, below.text = (
                    f"Start: {leaves[1]}{rest}",
                    f"End: {below.text[end.end() :]}",
                )


def _put_times_first(leaving: TextLine, arriving: TextLine) -> None:
    """As a ticket has them: "Depart: Leeds 8:05" and "Arrive: York 8:40"."""
    stop = rf":? ([^\W\d][^\d:]{{1,40}}?),? (?:at )?({SURE_CLOCK}.*)"
    first = pattern(rf"dep(?:art(?:s|ure)?)?{stop}").fullmatch(leaving.text)
    last = first and pattern(rf"arr(?:iv(?:es?|al))?{stop}").fullmatch(arriving.text)
    if first and last and ":" in leaving.text[:10]:
        leaving.text = f"Depart: {first[2]} · From: {first[1]}"
        arriving.text = f"Arrive: {last[2]} · To: {last[1]}"


def spell_told_times(lines: list[TextLine]) -> None:
    """In a sentence with "at 8.15" or "at 7am", so are "leaves 8.30" and "at 9" times."""
    for line in lines:
        if pattern(rf"\bat (?:{SURE_CLOCK}|{_DOTTED})").search(line.text):
            told = pattern(
                rf"\b((?:at|leaves|starts|is(?= {_DOTTED})) )({_DOTTED}|{_HOUR}){_ENDS_CLAUSE}"
            ).sub(lambda found: found[1] + _clock(found[2]), line.text)
            line.text = told
        # "16:00 - Close" is no shift until closing time.
        line.text = pattern(rf"^({SURE_CLOCK}) [–—-] (?=(?-i:Close)$)").sub(r"\1 · ", line.text)


def spell_bare_hours(lines: list[TextLine]) -> None:
    """Write them as times, if that is how the lines around them read."""
    if not any(pattern(rf"(?<![^\s@~]){_HOUR}(?![\w:/])").search(line.text) for line in lines):
        return
    spelled: dict[int, str] = {}
    marked: dict[int, str] = {}
    sure = 0
    for index, line in enumerate(lines):
        if pattern(SURE_CLOCK).match(line.text):
            sure += 1
            continue
        when, rest = leading_when(line.text)
        opening = line.text.removesuffix(rest)
        if when.clocked or inner_when(rest, when)[0].clocked:
            sure += 1
        elif line.form in ("heading", "bold") or not line.text.endswith(rest):
            continue
        elif signed := pattern(_SIGNED).match(rest):
            time = f"{signed[2] or 'at '}{signed[3]}:{signed[4] or '00'}"
            marked[index] = f"{opening}{signed[1]}{time}{rest[signed.end() :]}"
        elif last := pattern(_LAST).match(rest):
            named = bool(pattern(_BY_THE_CLOCK).search(last[1]) or last[2].endswith("ish"))
            labels = (
                is_label(last[1])
                or pattern(_COUNTED).search(last[1])
                or (is_place(last[0]) and last[0][0].isupper())
            )
            if named or not (labels or inner_when(rest, when)[0]):
                sure += named
                spelled[index] = f"{opening}{last[1]}at {_clock(last[2])}{rest[last.end() :]}"
        elif first := pattern(_FIRST).match(rest):
            spelled[index] = f"{opening}{_clock(first[1])} {rest[first.end() :]}"
    figures = [int(pattern("([0-9]+):00").findall(text)[-1]) for text in spelled.values()]
    counting = len(figures) > 1 and figures == list(range(1, len(figures) + 1))
    for index, text in spelled.items() if 2 * sure >= len(spelled) and not counting else ():
        lines[index].text = text
    for index, text in marked.items() if sure or any("@" in lines[n].text for n in marked) else ():
        lines[index].text = text


def _clock(hour: str) -> str:
    return hour.replace(".", ":") if "." in hour else hour.removesuffix("ish").rstrip("-") + ":00"
