"""Gives bare numbers and names the meaning that the rest of the request has given them.

"Jobs (days, crew): dig (2, Acme)" becomes "Jobs: dig (2 days, by Acme)".
"""

from __future__ import annotations

import re

from planproof.read.request.words import NUMBERED, PLACE, WORKERS, has, is_all

_UNIT = r"(?:(?:working|business|calendar) )?(?:minutes|mins|hours|hrs|days|weeks)"
_WHO = r"who|crew|owner|lead|person|name|trade|contractor|sub|team|company|firm"
_WHERE = r"where|place|room|location|venue"
_OTHER = r"costs?|prices?|duration|length|time|notes?"
_COLUMN = rf"(?:(?:duration |length |time )?(?:in )?{_UNIT}|{_WHO}|{_WHERE}|{_OTHER}|{WORKERS})"
_LEGEND = rf" ?\(({_COLUMN}(?:(?:, | ?/ ?){_COLUMN})+|(?:in )?{_UNIT})\)(?=[:.])"
_FIGURE = r"[0-9]+(?:\.[0-9]+)?"
_SMALL = r"(?:1[0-2]|[1-9])(?:\.5)?"
_AFTER_HOURS = (
    rf"\b([0-9]+) (hour|hr|day)(s?\)?)((?:(?:, |,? and )[a-z][a-z' -]* \(?{_SMALL}\)?"
    r"(?=[,.;](?![0-9])| and |$))+)"
)
_IN_MINUTES = r"[0-9][ -]?min"
# With fewer, "m" may be just another way to write them.
_SEVERAL = 4


def with_units(text: str) -> str:
    return _with_metres(re.sub(_AFTER_HOURS, _in_the_same_unit, _with_legend(text), flags=re.M))


def _with_legend(text: str) -> str:
    legend = has(_LEGEND, text)
    if not legend:
        return text
    columns = re.split(r", | ?/ ?", legend[1].lower())

    def bracket(said: re.Match[str]) -> str:
        cells = said[1].split(", ")
        if len(cells) < len(columns):
            return said[0]
        return f"({', '.join([*map(_labelled, cells, columns), *cells[len(columns) :]])})"

    rest = re.sub(r"\(([^()]*)\)", bracket, text[legend.end() :])
    if is_all(WORKERS, columns[-1]):
        # Outside brackets the length has its own unit, and a head count follows it.
        rest = re.sub(r"(?<=[a-z], )([0-9]{1,2})(?=[,.;](?![0-9])|$)", rf"\1 {columns[-1]}", rest)
    return text[: legend.start()] + rest


def _labelled(cell: str, column: str) -> str:
    if is_all(_FIGURE, cell):
        unit = has(rf"{_UNIT}|{WORKERS}", column)
        return f"{cell} {unit[0]}" if unit else cell
    if cell[:1].isupper() and is_all(_WHO, column):
        return f"by {cell}"
    return f"at {cell}" if cell[:1].isupper() and is_all(_WHERE, column) else cell


def _in_the_same_unit(said: re.Match[str]) -> str:
    """ "Plums 3 hours, pears 2" gives the pears two hours."""
    labelled = has(rf"(?:{NUMBERED}|{PLACE}|\b(?:at|by|from|until|till|x|about)) \(?[0-9]", said[4])
    # After "1 hour", a 10 is minutes.
    if labelled or max(map(float, re.findall(_SMALL, said[4]))) > 2 * int(said[1]):
        return said[0]
    return f"{said[1]} {said[2]}{said[3]}" + re.sub(_SMALL, rf"\g<0> {said[2]}s", said[4])


def _with_metres(text: str) -> str:
    """Where minutes are written out, the "m" of "50m sprint" and "(20m, 45 min)" is metres."""
    if len(re.findall(_IN_MINUTES, text)) < _SEVERAL:
        return text
    beside_length = rf"(?=[^();.\n]*\([^();\n]*?{_IN_MINUTES}|, [0-9]+ ?min)"
    titled = r"(?:(?<=[:,] )|(?<=[(x])|(?<=x )|(?<=and )|^)"
    return re.sub(
        rf"(?m){titled}([0-9]+)m\b(?=, [0-9]| [a-z]){beside_length}",
        r"\1-metre",
        text,
    )
