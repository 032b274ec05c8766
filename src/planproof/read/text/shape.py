"""How a text writes its steps, taken as a whole. Doubtful lines are judged against it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from planproof.plan.written import LENGTH_RANGE, MONEY
from planproof.read.names import is_known_name, is_place, is_verb
from planproof.read.patterns import pattern, words_of
from planproof.read.table.columns import is_when
from planproof.read.text import talk
from planproof.read.text.margins import Margins
from planproof.read.text.moves import has_route
from planproof.read.text.pieces import cut
from planproof.read.text.tree import Node
from planproof.read.when.chains import STARTS

_DAY_WORD = r"\b(?:day|eve|(?:night|evening) before|(?:next )?morning of|today|tonight|tomorrow)\b"
_PAUSE = r"(?:\w+ )?(?:break|lunch|dinner|interval|intermission|recess)"


def is_detail(node: Node) -> bool:
    """A line with nothing but a step's fields: "Where: hall", "9:00 · Room 4 · $20"."""
    if node.label:
        return node.label != "title"
    if node.line.rows or (node.when and node.children):
        return False
    if node.when and node.rest and not pattern("[|·,@]").search(node.line.text):
        return False
    return _are_fields(node.rest)


@lru_cache(maxsize=32_768)
def _are_fields(text: str) -> bool:
    return all(_is_field(piece.text) for piece in cut(text))


def _is_field(text: str) -> bool:
    if is_place(text) or pattern("(?:led|run|hosted) by ").match(text):
        return True
    return text[0] in "0123456789~$€£" and any(
        pattern(source).fullmatch(text.lstrip("~")) for source in (MONEY, LENGTH_RANGE)
    )


def gives_time(node: Node) -> bool:
    """Whether a line is a step or a heading with a day or a time of its own."""
    if node.line.rows:
        return any(is_when(cell) for row in node.line.rows[:5] for cell in row.cells)
    if not node.when or is_detail(node) or talk.is_advice(node.line.text):
        return False
    if node.leads or node.headlike:
        return True
    short = len(node.rest.split()) <= (12 if node.when.end else 6) and not node.line.text.endswith(
        "."
    )
    definite = node.when.clocked or node.when.has_day
    return short and definite and (node.when.end is not None or not node.line.indent)


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    title: Node | None
    # Some steps or headings have days or times; some have clock times; most steps do.
    timed: bool
    has_clocks: bool
    clocked: bool
    # Most steps name their own day; days are given in lines such as "Date: 3 May".
    own_days: bool
    labelled_days: bool
    # How many list items there are that are not under a step.
    items: int
    numbered: bool
    # There are no lists and no times, only short lines.
    bare: bool
    # Most timed lines have a line of description after them.
    described: bool
    # Steps are often written with the time inside a plain line.
    prose: bool
    moves: bool
    by_person: bool
    place_headings: frozenset[str]
    # In a plan that names no day, headings such as "The night before" and "Race day".
    day_headings: tuple[Node, ...]
    # Lines with no time that are written just as the timed lines beside them are.
    alike: frozenset[Node]
    # Marked lines in the thick of a timetable, such as "**Break**": a heading, or a step.
    interludes: frozenset[Node]
    # Nearly every clock time opens its line.
    times_lead: bool
    margins: Margins
    # Some headings count down to an event: "2 weeks before".
    counts_down: bool
    # There is no list, and the headings say what to do: "Book the hall".
    headed_steps: bool

    @classmethod
    def of(cls, root: Node) -> Shape:
        title = _title(list(root.below()))
        margins = Margins.of(list(_outside_tips(root)), title)
        apart = {title, margins.subtitle, *margins.remarks}
        body = [n for n in _outside_tips(root) if n not in apart and not talk.is_chat(n.line.text)]
        timed = [n for n in body if gives_time(n) or (n.when.clocked and is_detail(n))]
        is_timed = len(timed) > 1 or any(node.leads or node.line.rows for node in timed)
        clocked = sum(node.when.clocked or bool(node.line.rows) for node in timed)
        steps = [node for node in body if node.rest and (node.listed or node.when.clocked)]
        nested = {child for node in steps for child in node.below()}
        items = [node for node in body if node.listed and node not in nested]
        plain = [node for node in body if node.line.form == "plain" and not node.headlike]
        short = sum(not talk.is_sentence(node.line.text) for node in plain)
        untimed = sum(map(_is_untimed_step, (*items, *plain)))
        inner = {node for node in plain if node.when and not (node.leads or node.label)}
        described = 2 * sum(_describes(*pair) for pair in pairwise(body)) > clocked
        headings = [node for node in body if node.headlike and node.children and not node.when]
        owners = [node for node in body if not node.when and any(map(gives_time, node.children))]
        places = frozenset(node.rest.lower() for node in headings if is_place(node.rest))
        days = tuple(node for node in headings if pattern(_DAY_WORD).search(node.rest))
        deeds = sum(any(map(is_verb, words_of(node.rest)[:1])) for node in headings)
        leading = sum(node.leads and node.when.clocked for node in timed)
        dated = any(node.when.has_day for node in (*timed, *filter(None, [title])))
        return cls(
            title=title,
            timed=is_timed,
            has_clocks=clocked > 0,
            clocked=is_timed and clocked > 0 and (clocked >= untimed or described),
            own_days=2 * sum(n.when.has_day and bool(n.rest) for n in timed) > len(timed),
            labelled_days=sum(n.label == "when" and n.when.has_day for n in body) > 1,
            items=len(items),
            numbered=sum(node.line.numbered for node in body) >= 3,
            bare=not (is_timed or items) and short >= 3 and 2 * short > len(plain),
            described=described and clocked > 1,
            prose=3 * len(inner) >= len({*timed, *inner}),
            moves=sum(has_route(n.line.text) for n in body) > 1 or any(map(_lists_moves, body)),
            by_person=any(is_known_name(n.rest) or _lists_shifts(n) for n in (*headings, *owners)),
            place_headings=places if len(places) > 1 else frozenset(),
            day_headings=days if len(days) > 1 and not dated else (),
            alike=frozenset(node for parent in (root, *root.below()) for node in _alike(parent)),
            interludes=frozenset(_interludes(body)),
            times_lead=leading > 2 and leading >= clocked - sum(map(_is_long_aside, timed)),
            margins=margins,
            headed_steps=not (is_timed or items) and 3 * deeds >= 2 * len(headings) > 2,
            counts_down=any((d.first.shift or 0) < 0 for node in timed for d in node.when.days),
        )


def _is_long_aside(node: Node) -> bool:
    return not node.leads and talk.is_sentence(node.line.text)


def _dress(node: Node) -> tuple[object, ...] | None:
    """How a line is set out; None if it has no mark between its parts."""
    line = node.line
    mark = pattern(" [|·@–—-] ").search(line.text)
    bold = line.form == "plain" and line.raw.startswith("**")
    return (line.form, line.indent, line.after_gap, bold, mark[0]) if mark else None


def _alike(parent: Node) -> list[Node]:
    untimed = [
        node
        for node in parent.children
        if not (node.when or node.label or node.headlike or talk.is_sentence(node.line.text))
    ]
    if not any(map(_dress, untimed)):
        return []
    usual = Counter(_dress(node) for node in parent.children if node.leads and node.rest)
    return [node for node in untimed if (dress := _dress(node)) and usual[dress] > 1]


def _interludes(body: list[Node]) -> Iterator[Node]:
    for before, node, after in zip(body, body[1:], body[2:], strict=False):
        tight = not (node.line.after_gap or after.line.after_gap or node.when)
        pause = tight and node.headlike and pattern(_PAUSE).fullmatch(node.rest)
        if pause and before.when.clocked and after.when.clocked and not after.listed:
            yield node


def _is_untimed_step(node: Node) -> bool:
    return not (node.when or talk.is_sentence(node.line.text) or is_detail(node))


def _describes(step: Node, after: Node) -> bool:
    plain = after.line.form == "plain" and not (after.when or after.line.after_gap)
    return step.when.clocked and plain


def _lists_shifts(node: Node) -> bool:
    return all(child.when.end and not child.rest for child in node.children)


def _lists_moves(node: Node) -> bool:
    return any({"from", "to"} <= {cell.lower() for cell in row.cells} for row in node.line.rows[:1])


def _outside_tips(node: Node) -> Iterator[Node]:
    for child in node.children:
        section = child.children and child.headlike and not child.when and child.line.level != 1
        if not (section and talk.heads_tips(child.line.text)):
            yield child
            yield from _outside_tips(child)


def _title(nodes: list[Node]) -> Node | None:
    """The first line, unless it is written just like the steps or headings after it."""
    if len(nodes) < 2:
        return None
    first, rest = nodes[0], nodes[1:]
    if first.listed or first.line.numbered or first.line.rows or first.label:
        return None
    return first if (_is_timed_title if first.when else _is_plain_title)(first, rest) else None


def _is_plain_title(first: Node, rest: list[Node]) -> bool:
    if not first.headlike:
        return rest[0].line.after_gap or _form(rest[0]) != _form(first)
    peers = any((node.rank, node.line.form) == (first.rank, first.line.form) for node in rest)
    return not (peers and first.children)


def _is_timed_title(first: Node, rest: list[Node]) -> bool:
    when, second = first.when, rest[0]
    unlike = _form(first) not in map(_form, rest)
    one_day = bool(when.days) and when.days[0].single
    if not first.rest:
        return unlike and len(when.days) == 1 and when.days[0].first.dated and not one_day
    set_off = second.line.after_gap and not first.leads
    if when.clocked and not (when.has_day and (set_off or first.line.form == "heading")):
        # "Start at 9:00." above a list or a table that has no times.
        if second.line.rows and not gives_time(second):
            return bool(pattern(STARTS).search(first.line.text))
        return len(first.children) > 2 - second.line.after_gap and not any(
            node.when for node in rest
        )
    if set_off and len(rest) > 1 and not rest[1].line.after_gap:
        return True
    in_list = not (first.children or second.line.after_gap) and second.when.has_day and second.rest
    return unlike and not (one_day and in_list)


def _form(node: Node) -> tuple[object, ...]:
    when = node.when
    over_days = any(days.last for days in when.days) and bool(node.children)
    return node.line.form, node.line.level, node.leads, when.has_day, when.clocked, over_days
