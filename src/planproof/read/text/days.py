"""Days that only the lines around them make plain: "12 MOT" under "March", "Sun" after "Sat"."""

from __future__ import annotations

from itertools import pairwise, takewhile

from planproof.plan.written import MONTH, TO, YEAR
from planproof.read.names import are_names, is_place
from planproof.read.patterns import pattern
from planproof.read.text.markup import TextLine
from planproof.read.when.scan import inner_when, leading_when
from planproof.read.when.written import NO_TIME

_NTH = r"([0-9]{1,2})(?:st|nd|rd|th)?(?::| [–—-])? (?=[^\W\d])(?![ap]m\b|min|h(?:ou)?r|days?\b)"


def spell_days(lines: list[TextLine]) -> None:
    _spell_days_of_month(lines)
    _spell_sundays(lines)
    _set_days_apart(lines)
    _label_days_under_titles(lines)


def _spell_days_of_month(lines: list[TextLine]) -> None:
    """Under "March 2027", lines that open with rising figures are on those days."""
    for at, heading in enumerate(lines):
        if not (month := pattern(rf"({MONTH})(?: {YEAR})?:?").fullmatch(heading.text)):
            continue
        below = (pattern(_NTH).match(lines[n].text) for n in range(at + 1, len(lines)))
        days = [found for found in takewhile(bool, below) if found]
        figures = [int(found[1]) for found in days]
        if len({*figures}) > 1 and figures == sorted(figures) and figures[-1] <= 31:
            for line, found in zip(lines[at + 1 :], days, strict=False):
                line.text = f"{found[1]} {month[0].rstrip(':')}: {line.text[found.end() :]}"


def _spell_sundays(lines: list[TextLine]) -> None:
    if any(line.text.startswith(("Sat ", "sat ")) for line in lines):
        for line in lines:
            line.text = pattern("^sun ").sub("Sunday ", line.text)


def _set_days_apart(lines: list[TextLine]) -> None:
    """One line such as "Week 2 menu" is a title. Several each open with their days."""
    opening = rf"(?:(?:day|week)s? [0-9]+(?:[-–][0-9]+)?|{MONTH} {YEAR})(?= [^\W\d])"
    found = [(line, days) for line in lines if (days := pattern(opening).match(line.text))]
    for line, days in found if len({days[0] for _, days in found}) > 1 else ():
        if not pattern(TO).match(line.text, days.end()):
            line.text = f"{days[0]}:{line.text[days.end() :]}"


def _label_days_under_titles(lines: list[TextLine]) -> None:
    """Where every day or time stands under the line that opens its block, it is that line's."""
    days = []
    for above, line in pairwise(lines):
        when, rest = leading_when(line.text)
        if when.offset or (when.clocked and rest) or line.form in ("bullet", "number", "table"):
            return
        if (when.has_day or when.clocked) and not rest:
            titled = above.after_gap and not (line.after_gap or inner_when(above.text, NO_TIME)[0])
            heads = when.clocked and (is_place(above.text) or are_names(above.text))
            if heads or not titled or line.form != "plain":
                return
            days.append(line)
    for line in days if days[1:] else ():
        line.text = f"When: {line.text}"
