"""How a text writes its steps, taken as a whole. Doubtful lines are judged against it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from planproof.formats import Row
from planproof.plan import Hours
from planproof.plan.written import LENGTH_RANGE, MONEY
from planproof.read.fields import field_of
from planproof.read.names import could_be_name, is_known_name, is_place
from planproof.read.patterns import pattern
from planproof.read.table.columns import is_when
from planproof.read.text import talk
from planproof.read.text.moves import has_route
from planproof.read.text.pieces import cut
from planproof.read.text.tree import Node
from planproof.read.when.written import When

_DAY_WORD = (
    r"\b(?:day|eve|night before|evening before|morning of|today|tonight|tomorrow|next morning)\b"
)


def is_detail(node: Node) -> bool:
    """A line with nothing but a step's fields: "Where: hall", "9:00 · Room 4 · $20"."""
    if node.label:
        return node.label != "title"
    if node.line.form == "table" or (node.when and node.children):
        return False
    return all(
        is_place(piece.text)
        or pattern(rf"~?(?:{MONEY}|{LENGTH_RANGE})|(?:led|run|hosted) by .*").fullmatch(piece.text)
        for piece in cut(node.rest)
    ) and not (node.when and node.rest and not pattern(r"[|·,@]").search(node.line.text))


def gives_time(node: Node) -> bool:
    """Whether a line is a step or a heading with a day or a time of its own."""
    if node.line.form == "table":
        return any(is_when(cell) for row in node.line.rows[:5] for cell in row.cells)
    if not node.when or is_detail(node) or talk.is_advice(node.line.text):
        return False
    short = len(node.rest.split()) <= 6 and not node.line.text.endswith(".")
    return (
        node.leads
        or node.headlike
        or (short and (node.when.end is not None or not node.line.indent))
    )


@dataclass(frozen=True, slots=True)
class Shape:
    title: Node | None
    # Some steps or headings have days or times; most steps have clock times; a day is named.
    timed: bool
    clocked: bool
    dated: bool
    # Most steps name their own day; days are given in lines such as "Date: 3 May".
    own_days: bool
    labelled_days: bool
    listed: bool
    numbered: bool
    # There are no lists and no times, only short lines.
    bare: bool
    # Most timed lines have a line of description after them.
    described: bool
    moves: bool
    # Steps are mostly written with the time inside a plain line.
    prose: bool
    by_person: bool
    place_headings: frozenset[str]
    day_headings: tuple[Node, ...]
    items: int

    @classmethod
    def of(cls, root: Node) -> Shape:
        nodes = list(root.below())
        title = _title(nodes)
        body = [n for n in _outside_tips(root) if n is not title and not talk.is_chat(n.line.text)]
        timed = [
            node for node in body if gives_time(node) or (is_detail(node) and node.when.clocked)
        ]
        clocked = [node for node in timed if node.when.clocked or node.line.form == "table"]
        nested = {
            c
            for node in body
            if node.rest and (node.listed or node.when.clocked)
            for c in node.below()
        }
        items = [node for node in body if node.listed and node not in nested]
        plain = [node for node in body if node.line.form == "plain" and not node.headlike]
        headings = [node for node in body if node.headlike and node.children and not node.when]
        untimed = [
            n
            for n in (*items, *plain)
            if not n.when and not talk.is_sentence(n.line.text) and not is_detail(n)
        ]
        inner = [node for node in plain if node.when and not node.leads and not node.label]
        followed = sum(
            one.when.clocked and two.line.form == "plain" and not (two.when or two.line.after_gap)
            for one, two in pairwise(body)
        )
        short = [node for node in plain if not talk.is_sentence(node.line.text)]
        places = [node.rest.lower() for node in headings if is_place(node.rest)]
        is_timed = len(timed) > 1 or any(node.leads or node.line.form == "table" for node in timed)
        return cls(
            title=title,
            timed=is_timed,
            clocked=is_timed
            and bool(clocked)
            and (len(clocked) >= len(untimed) or 2 * followed > len(clocked)),
            dated=any(node.when.has_day for node in (*timed, *filter(None, [title]))),
            own_days=2 * sum(n.when.has_day and bool(n.rest) for n in timed) > len(timed),
            labelled_days=sum(node.label == "when" and node.when.has_day for node in body) > 1,
            listed=bool(items),
            numbered=sum(node.line.numbered for node in body) >= 3,
            bare=not is_timed and not items and len(short) >= 3 and 2 * len(short) > len(plain),
            described=2 * followed > len(clocked) > 1,
            moves=sum(has_route(n.line.text) or _lists_moves(n) for n in body) >= 2
            or any(map(_lists_moves, body)),
            prose=3 * len(inner) >= len({*timed, *inner}),
            by_person=any(is_known_name(n.rest) for n in headings)
            and all(could_be_name(n.rest) for n in headings[1:]),
            place_headings=frozenset(places if len(places) > 1 else ()),
            day_headings=tuple(n for n in headings if pattern(_DAY_WORD).search(n.rest)),
            items=len(items),
        )

    def is_usual(self, node: Node) -> bool:
        """Whether a plain line with a time somewhere inside is like the other steps."""
        return self.prose or (not node.line.after_gap and not talk.is_sentence(node.line.text))

    def counts_days(self, node: Node) -> bool:
        """Whether it is one of several headings such as "The night before" and "Race day"."""
        return len(self.day_headings) > 1 and node in self.day_headings

    def only_list_is_under(self, node: Node) -> bool:
        listed = sum(child.listed for child in node.children)
        return not self.timed and not talk.heads_tips(node.line.text) and listed == self.items > 0

    @staticmethod
    def window(when: When, *, sharing: bool) -> When:
        """A heading's times, for several steps that lie somewhere within them."""
        if when.start and when.end:
            start = (
                when.start.minute
                if when.end.minute > 12 * 60 and when.start.minute > 6 * 60
                else when.start.likely
            )
            return replace(when, start=None, end=None, part=Hours(start, when.end.likely))
        return when if sharing else replace(when, start=None, end=None)

    @staticmethod
    def is_summary(rows: tuple[Row, ...]) -> bool:
        """A table beside the plan, of sums or people: it has no times and no moves."""
        kinds = {field_of(cell).kind for cell in rows[0].cells}
        if any(is_when(cell) for row in rows[:5] for cell in row.cells):
            return (
                "title" not in kinds
                and any(pattern(r"total").search(c) for c in rows[0].cells)
                and not kinds & {"start", "who"}
                and len(rows[0].cells) <= 3
            )
        return not kinds & {"when", "start", "origin"} and not (
            "title" in kinds and kinds & {"who", "duration", "where"}
        )


def _lists_moves(node: Node) -> bool:
    return bool(node.line.rows) and {"from", "to"} <= {
        cell.lower() for cell in node.line.rows[0].cells
    }


def _outside_tips(node: Node) -> list[Node]:
    found = []
    for child in node.children:
        if not (
            child.children
            and not child.when
            and child.headlike
            and talk.heads_tips(child.line.text)
            and child.line.level != 1
        ):
            found += [child, *_outside_tips(child)]
    return found


def _title(nodes: list[Node]) -> Node | None:
    """The first line, unless it is written just like the steps or headings after it."""
    if len(nodes) < 2:
        return None
    first = nodes[0]
    if first.listed or first.line.numbered or first.line.form == "table" or first.label:
        return None

    def form(node: Node) -> tuple[object, ...]:
        when = node.when
        ranged = any(days.last for days in when.days) and bool(node.children)
        return node.line.form, node.line.level, node.leads, when.has_day, when.clocked, ranged

    if first.when and not first.rest:
        only = len(first.when.days) == 1 and first.when.days[0].first.dated
        return (
            first
            if only and not first.when.days[0].single and form(first) not in map(form, nodes[1:])
            else None
        )
    if first.leads and first.when.clocked and not first.when.has_day:
        return None
    alike = Counter(map(form, nodes[1:]))[form(first)]
    if first.when:
        set_apart = (
            nodes[1].line.after_gap
            and not first.leads
            and len(nodes) > 2
            and not nodes[2].line.after_gap
        )
        return first if not alike or set_apart else None
    if first.headlike:
        peers = [
            node
            for node in nodes[1:]
            if node.rank == first.rank and node.line.form == first.line.form
        ]
        return (
            first
            if first.line.level == 1 and not peers or not first.children or not peers
            else None
        )
    return first if nodes[1].line.after_gap or form(nodes[1]) != form(first) else None
