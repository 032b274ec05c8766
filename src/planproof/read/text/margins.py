"""The lines above and below a regular timetable, which are about the plan more often than in it."""

from __future__ import annotations

from typing import NamedTuple

from planproof.read.names import is_verb
from planproof.read.patterns import pattern, words_of
from planproof.read.table.columns import is_when
from planproof.read.text import talk
from planproof.read.text.tree import Node
from planproof.read.when.scan import read_when

_LABEL = (
    r"[^\d:]{0,30}\b(?:window|deadline|times?|total|duration|estimated?|completion|cut-?off|by"
    r"|why|check|summary|commitments|constraints)\b[^\d:]{0,20}:\s"
    r"|next \w+(?: \w+)?[:,]? (?:on )?[0-9]"
)
_STATEMENT = (
    r"^(?:if|unless|no need)\b|^\(.*\)$|https?://"
    r"|\b(?:assum\w+|clos(?:es|ed)|shuts?|sun(?:rise|set)|(?:office|opening) hours"
    r"|(?<!doors )(?<!gates )opens|(?:is|are) (?:\w+ed|out|away|off|free|shut)"
    r"|last (?:train|bus|ferry|tram|entry|orders)|(?:creat|export|generat|print)ed)\b"
)
# With a day of its own, such a line is one more thing to do.
_URGING = r"^(?:don['’]t|remember|bring)\b|\b(?:needs? to|must)\b"


class Margins(NamedTuple):
    lines: frozenset[Node] = frozenset()
    # Those that plainly say something about the plan: "Deadline: 5pm", "The gym closes at 9".
    remarks: frozenset[Node] = frozenset()
    # A line under the title that gives the plan's day, and perhaps its place.
    subtitle: Node | None = None

    @classmethod
    def of(cls, nodes: list[Node], title: Node | None) -> Margins:
        nodes = [node for node in nodes if node is not title]
        subtitle = nodes[0] if title and nodes and _is_subtitle(nodes[0], nodes[1:]) else None
        body = [n for n, node in enumerate(nodes) if node is not subtitle and _weight(node)]
        if sum(_weight(nodes[n]) for n in body) < 3:
            return cls()
        above = nodes[: body[0]]
        below = nodes[body[-1] + 1 + sum(1 for _ in nodes[body[-1]].below()) :]
        # What runs straight on from the last step may be one more.
        ends = (n for n, node in enumerate(below) if node.line.after_gap)
        below = below[0 if nodes[body[-1]].line.rows else next(ends, len(below)) :]
        lines = [n for n in (*above, *below) if not (n.listed or n.line.rows or n.line.level)]
        return cls(frozenset(lines), frozenset(filter(_is_remark, lines)), subtitle)


def _weight(node: Node) -> int:
    """How many lines of the timetable it is."""
    if node.line.rows:
        return sum(any(map(is_when, row.cells)) for row in node.line.rows[:5])
    if node.listed or (node.leads and (node.when.clocked or node.line.text[0] != "(")):
        return 1
    worded = node.label or talk.is_sentence(node.line.text)
    return int(node.when.clocked and not (worded or _is_remark(node)))


def _is_remark(node: Node) -> bool:
    text = node.line.text
    if node.children and not node.when:
        return False
    if pattern(_URGING).search(text):
        return not node.when.has_day
    return node.line.aside or bool(pattern(_LABEL).match(text) or pattern(_STATEMENT).search(text))


def _is_subtitle(node: Node, later: list[Node]) -> bool:
    if not (node.when.days and node.rest) or node.listed or node.line.level or node.label:
        return False
    if not (later and later[0].line.after_gap) or (
        node.headlike and any(map(_weight, node.below()))
    ):
        return False
    first = "".join(words_of(node.rest)[:1])
    if not node.when.days[0].first.dated or (is_verb(first) and node.line.form == "plain"):
        return False
    days = [other for other in later if other.when.has_day and not talk.is_chat(other.line.text)]
    if len(node.when.days) == 1 and node.when.days[0].single:
        step = node.when.clocked and node.leads and not (node.line.aside or _covers(node, later))
        return not (step or any(other.leads for other in days))
    return all(stretch.single for other in days for stretch in other.when.days)


def _covers(node: Node, later: list[Node]) -> bool:
    """Whether its hours are those of the whole plan."""
    start, end = node.when.start, node.when.end
    whens = [other.when for other in later if other.leads]
    whens += [read_when(c)[0] for n in later[:3] for row in n.line.rows[:5] for c in row.cells[:1]]
    times = [when.start.likely for when in whens if when.start]
    return bool(start and end and sum(start.likely <= at < end.likely for at in times) > 1)
