"""Lines that are no steps. Any of them that might yet be one is marked as unread."""

from __future__ import annotations

from decimal import Decimal

from planproof.formats import Row
from planproof.plan.written import MONEY, parse_money
from planproof.read.entries import Reading
from planproof.read.fields import field_of
from planproof.read.names import is_known_name, is_verb
from planproof.read.patterns import pattern, words_of
from planproof.read.table.columns import is_when
from planproof.read.text import talk
from planproof.read.text.facts import read_total
from planproof.read.text.tree import Node

# In the opening lines, these speak of the whole plan's hours.
_WHOLE_PLAN = r"\b(?:runs|hours|open|assum\w+|times?|window|sunset)\b"


def is_summary(rows: tuple[Row, ...]) -> bool:
    """A table beside the plan, of sums or people."""
    header = rows[0].cells
    kinds = {field_of(cell).kind for cell in header}
    if any(is_when(cell) for row in rows[:5] for cell in row.cells):
        sums = any(pattern("total").search(cell) for cell in header)
        return sums and len(header) <= 3 and not kinds & {"title", "start", "who"}
    tasks = "title" in kinds and kinds & {"who", "duration", "where"}
    return not (tasks or kinds & {"when", "start", "origin"})


def is_directory(header: tuple[str, ...]) -> bool:
    """A table of people, whose hours say when they can be reached."""
    reached = any(map(pattern(r"(?:tele)?phone|mobile|e-?mail|availab").match, header))
    planned = pattern(r"shift|task|job|duty|activity|start|from|due|date|day|time|when")
    return reached and not any(is_when(cell) or planned.search(cell) for cell in header)


def is_reference(rows: tuple[Row, ...]) -> bool:
    """A table of things and lengths alone may be of steps, or of how long things keep."""
    kinds = {field_of(cell).kind for cell in rows[0].cells}
    timed = any(is_when(cell) for row in rows[:5] for cell in row.cells)
    return not timed and kinds <= {"title", "duration", "other", "notes"}


def _tells_to_do(node: Node) -> bool:
    return node.listed and any(map(is_verb, words_of(node.line.text)[:1]))


class Asides:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        # The prices that stand apart from the steps, by line.
        self._prices: dict[int, Decimal] = {}

    def read_section(self, heading: Node, *, timed: bool) -> None:
        """In a plan that is not `timed`, a step looks just like a remark."""
        tips = talk.heads_tips(heading.line.text)
        for node in heading.below():
            line = node.line
            if line.rows:
                self.read_summary(line.rows)
            elif talk.is_total(line.text):
                self.read_total(line.text, line.number)
            elif (
                node.when.clocked and (node.leads or not tips) and not talk.is_chat(line.text)
            ) or (not (tips or timed or talk.is_sentence(line.text)) and _tells_to_do(node)):
                self._reading.roles[line.number] = "unread"
            elif node.listed and not tips:
                self.keep_price(line.text, line.number)

    def read_summary(self, rows: tuple[Row, ...]) -> None:
        for row in rows:
            text = " ".join(row.cells)
            self._reading.roles[row.line] = "note"
            if talk.is_total(text):
                self.read_total(text, row.line)
            else:
                self.keep_price(text, row.line)

    def read_total(self, text: str, line: int) -> None:
        read_total(text, self._reading)
        self._reading.roles[line] = "note"

    def read_line(self, node: Node, *, among_steps: bool) -> None:
        reading, text, line = self._reading, node.line.text, node.line.number
        if node.label and not reading.entries:
            reading.roles[line] = "note"
        elif node.line.aside or pattern(r"(?:\w+ )?tips?\b|sunrise\b.*\bsunset\b").match(text):
            return
        elif talk.is_chat(text):
            if reading.entries and not talk.is_hedged(text):
                self.keep_price(text, line)
        elif node.when.clocked or (node.when.timed and is_known_name(text.split()[0])):
            if reading.entries or not pattern(_WHOLE_PLAN).search(text):
                reading.roles[line] = "unread"
        elif node.listed and node.when.has_day and among_steps and not talk.is_advice(text):
            reading.roles[line] = "unread"
        elif pattern(MONEY).search(text):
            self.keep_price(text, line)
        elif not (talk.is_advice(text) or talk.is_sentence(text) or node.label or node.children):
            dated = reading.entries and (node.when.has_day or node.when.part)
            if among_steps or dated or _tells_to_do(node):
                reading.roles[line] = "unread"

    def keep_price(self, text: str, line: int) -> None:
        found = pattern(MONEY).search(text)
        price = parse_money(found[0]) if found else None
        if price and pattern(r"(?:\bper |\ba |/ ?)night\b").search(text):
            # A stay is seldom among the steps, and what it comes to is not said.
            self._reading.roles[line] = "unread"
        elif price and not pattern(r"budget|\bper\b|rate|left|remain|under").search(text):
            self._prices[line] = price.amount

    def settle(self) -> None:
        """Prices apart from the steps either sum the steps up, or may be more to pay."""
        reading, apart = self._reading, sum(self._prices.values())
        spent = sum(price.amount for e in reading.entries if (price := e.cost or e.each))
        more = spent and (apart > spent or (len(self._prices) == 1 and apart != spent))
        for line in self._prices:
            reading.roles[line] = "unread" if more else reading.roles.get(line, "note")
        if len(self._prices) > 1 and not spent:
            reading.guess("Prices are listed apart from the steps, and were not given to any.")
