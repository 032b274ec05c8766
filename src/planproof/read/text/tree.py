"""Lines nested under the headings and bullets that they belong to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from planproof.read.fields import field_of
from planproof.read.names import could_be_name, is_known_name, is_place
from planproof.read.patterns import pattern
from planproof.read.text.days import spell_days
from planproof.read.text.hours import label_legs, spell_bare_hours, spell_told_times
from planproof.read.text.markup import TextLine
from planproof.read.text.talk import heads_notes, heads_tips, is_chat, is_sentence
from planproof.read.when.scan import inner_when, leading_when
from planproof.read.when.written import NO_TIME, WEEK_END, Stretch, When, WrittenDay

# A line is nested under the nearest line above it that has a lower rank. "#" headings are 10 to 60.
_WIDE, _DAY, _SECTION, _TIME, _BODY = 65, 70, 80, 90, 100
_DEEPEST = 12


@dataclass(slots=True, eq=False)
class Node:
    line: TextLine
    when: When = NO_TIME
    # The words of the line without its days and times.
    rest: str = ""
    # Whether the days or times open the line.
    leads: bool = False
    # The kind of field that it opens with, as in "Time: 9am"; "" for none.
    label: str = ""
    rank: int = 0
    children: list[Node] = field(default_factory=list)

    @property
    def listed(self) -> bool:
        return self.line.form in ("bullet", "number")

    @property
    def headlike(self) -> bool:
        return self.rank < _BODY

    def below(self) -> Iterator[Node]:
        for child in self.children:
            yield child
            yield from child.below()


def build_tree(lines: list[TextLine]) -> tuple[Node, bool]:
    """The root, and whether times such as "9-5" and "0930" count in this text."""
    label_legs(lines)
    spell_told_times(lines)
    spell_days(lines)
    spell_bare_hours(lines)
    loose = _has_loose_times(lines)
    nodes = [_node(line, loose) for line in lines]
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        node.rank = _rank(node, following)
    for node in _bare_headings(nodes):
        node.rank = _SECTION
    root = Node(TextLine(0, "", "", "heading"))
    stack = [root]
    for node in nodes:
        while (
            stack[-1].rank >= node.rank or len(stack) > _DEEPEST or stack[-1].line.form == "table"
        ):
            stack.pop()
        while _is_beside(node, stack[-1]):
            stack.pop()
        if node.line.after_gap and not node.listed and node.rank >= _BODY:
            # After a blank line, an unindented paragraph has left a list of tips.
            while stack[-1].rank == _SECTION and stack[-1].children and _is_aside(stack[-1]):
                stack.pop()
        if node.line.after_rule and not (node.when or node.listed or node.line.rows):
            # A rule across the page closes the day above it.
            while stack[-1].when and stack[-1].children and stack[-1].line.level != 1:
                stack.pop()
        stack[-1].children.append(node)
        stack.append(node)
    return root, loose


def _bare_headings(nodes: list[Node]) -> list[Node]:
    """Places or people, each straight above its own times, with nothing to mark them out."""
    timed = [index for index, node in enumerate(nodes) if node.leads and node.when.clocked]
    above = [nodes[index - 1] for index in timed if index and not nodes[index].line.after_gap]
    found = [
        node
        for node in above
        if node.line.form == "plain"
        and not (node.when or node.line.indent)
        and (is_place(node.rest) or is_known_name(node.rest))
    ]
    return found if 1 < len(found) < len(timed) and found[0] is above[0] else []


def _is_beside(node: Node, above: Node) -> bool:
    """The line "Tue 3pm dentist" is no part of "Mon: order the cake"."""
    days = above.when.days
    if above.line.form != "plain" or not (above.rest and above.leads and days):
        return False
    if not (days[0].single or (node.when.days and _is_beyond(node.when.days[0].first, days[0]))):
        return False
    return (
        node.leads
        and node.when.has_day
        and node.line.indent <= above.line.indent
        and not node.listed
    )


def _is_beyond(day: WrittenDay, days: Stretch) -> bool:
    """Whether a day plainly lies outside a range, which is then no heading over it."""
    first, last = days
    if last is None or last == WEEK_END:
        return False
    for part in ("number", "day", "weekday"):
        low, own, high = (getattr(one, part) for one in (first, day, last))
        if None not in (low, own, high):
            return not (low <= own <= high if low <= high else own >= low or own <= high)
    return False


def _is_aside(node: Node) -> bool:
    return heads_tips(node.line.text) or heads_notes(node.line.text)


def _has_loose_times(lines: list[TextLine]) -> bool:
    """One line that opens with "9-11" is a count; a good share of them are times."""
    figured = [line.text for line in lines if pattern("[0-9]").search(line.text)][:200]
    # The figures of a date say nothing either way.
    figured = [text for text in figured if _has_more_figures(text)]
    timed = [
        text
        for text in figured
        if leading_when(text, loose=True)[0].clocked
        or inner_when(text, NO_TIME, loose=True)[0].end
        or inner_when(text, NO_TIME)[0].clocked
    ]
    return len(timed) >= 2 and 2 * len(timed) >= len(figured)


def _has_more_figures(text: str) -> bool:
    when, rest = leading_when(text)
    return when.clocked or any(map(str.isdigit, rest))


def _node(line: TextLine, loose: bool) -> Node:
    when, rest = leading_when(line.text, loose=loose)
    inner, rest = inner_when(rest, when, loose=loose)
    labelled = pattern(r"([^\d:(\[,|·–—]{1,30}):\s").match(line.text) if not when else None
    kind = field_of(labelled[1]).kind if labelled and " - " not in labelled[1] else "other"
    label = "" if kind == "other" else kind
    return Node(line, when.plus(inner), rest.rstrip(":"), bool(when), label)


def _rank(node: Node, following: Node | None) -> int:
    line, when = node.line, node.when
    if line.form == "heading":
        return 10 * line.level + (when.timed and not when.has_day)
    if line.rows:
        return _BODY + 1
    body = _BODY + 3 * line.indent
    if node.listed:
        # Bullets straight after a numbered line are about it, indented or not.
        return body + (1 if line.numbered else 2)
    capitals = line.text.isupper() and line.after_gap and not when.clocked
    marked = line.form == "bold" or line.text.endswith(":") or capitals
    if when:
        return _timed_rank(node, following, marked) or body
    if following is None:
        return _SECTION if marked else body
    short = len(line.text.split()) <= 5 and not (is_sentence(line.text) or line.indent)
    opens_block = line.after_gap and not following.line.after_gap and _differs(following)
    if not (marked or (short and opens_block)):
        return body
    if following.when.has_day and following.listed:
        return _DAY
    over_days = following.leads and following.when.has_day and not following.rest
    return _WIDE if over_days and (could_be_name(node.rest) or is_place(node.rest)) else _SECTION


def _timed_rank(node: Node, following: Node | None, marked: bool) -> int | None:
    line, when = node.line, node.when
    if node.rest and not marked and when.days and when.days[0].first.shift is not None:
        return None
    if when.has_day and not when.timed:
        if node.leads and not node.rest:
            return _DAY if all(days.single for days in when.days) else _DAY - 1
        if node.leads:
            return _DAY if marked or not line.indent else None
        # As "Outbound: 12 June" is, with the times straight under it.
        over_times = following and following.when.clocked and not following.when.has_day
        labels = pattern(r"\w+(?: \w+)?:").match(line.text) and not node.label
        if labels and over_times and following and not following.line.after_gap:
            return _DAY if len(node.rest.split()) <= 2 else None
        # So is "Round 2 – 6 March", where it opens a block.
        opens = over_times and following and following.leads and not following.line.after_gap
        if opens and line.after_gap and len(node.rest.split()) <= 3 and not node.label:
            return _DAY
        if marked and not is_chat(line.text):
            return _DAY
    # "Mon 9-5" is a shift, and a time under a title is that title's.
    titled = line.after_gap and following and not (following.when or following.line.after_gap)
    shift = when.end and when.has_day and not (marked or titled)
    if not (node.rest or line.indent or shift or _is_time_of_line_above(node, following)):
        return _DAY if when.has_day else _TIME - (not when.clocked)
    return _TIME if marked else None


def _differs(following: Node) -> bool:
    return (
        following.listed
        or bool(following.when)
        or bool(following.label)
        or following.line.form == "table"
    )


def _is_time_of_line_above(node: Node, following: Node | None) -> bool:
    """In a block of "Keynote / 9:00 / Main hall" the time is no heading."""
    alone = following is None or following.line.after_gap or is_place(following.line.text)
    return node.when.clocked and not node.line.after_gap and alone
