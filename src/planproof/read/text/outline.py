"""Which lines of a text are steps, which are headings and notes, and which are only talk."""

from __future__ import annotations

from dataclasses import dataclass, replace

from planproof.formats import Row
from planproof.plan import Source
from planproof.plan.steps import LineRole
from planproof.plan.written import MONEY, parse_money
from planproof.read.entries import Entry, Reading, StatedDays
from planproof.read.names import could_be_name, is_known_name, is_place, is_verb
from planproof.read.patterns import pattern, words_of
from planproof.read.table.columns import is_header, is_when
from planproof.read.table.rows import read_rows
from planproof.read.text import talk
from planproof.read.text.clauses import split_steps
from planproof.read.text.details import Details
from planproof.read.text.facts import note_dates, read_group, read_starting_places, read_total
from planproof.read.text.markup import text_lines
from planproof.read.text.shape import Shape, gives_time, is_detail
from planproof.read.text.tree import Node, build_tree
from planproof.read.when.scan import read_when
from planproof.read.when.written import NO_TIME, Stretch, When, WrittenDay

_RESTING = r"off|day off|closed|free|nothing(?: planned| scheduled| on)?|none|n/a|no \w+(?: scheduled| planned)?"
_OTHER_DAY = (
    r"\b(?:(?:days?|night|evening|weeks?|months?|morning) (?:before|after|ahead|prior|out)|eve of"
    r"|(?:next|following|previous) (?:day|morning)|tomorrow|in advance|any ?time|unscheduled|before you)\b"
)


@dataclass(frozen=True, slots=True)
class _Context:
    """What the headings above a line say of it."""

    when: When = NO_TIME
    section: str = ""
    who: tuple[str, ...] = ()
    where: str | None = None
    undated: bool = False
    # The line is straight under a day, a time or a heading such as "To do".
    expects_steps: bool = False
    parent: Entry | None = None


def read_outline(reading: Reading) -> None:
    root, loose = build_tree(text_lines(reading.text))
    _Outline(root, loose, reading).read()


class _Outline:
    def __init__(self, root: Node, loose: bool, reading: Reading) -> None:
        self._root, self._loose, self._reading = root, loose, reading
        self._shape = Shape.of(root)
        self._details = Details(reading)
        # The day of the last step, for the lines after it that leave the day out.
        self._day = NO_TIME
        self._priced_asides: list[Node] = []
        self._counted_days = 0

    def read(self) -> None:
        self._read_all(self._root, _Context())
        self._details.settle()
        self._account_for_prices()

    def _role(self, node: Node, role: LineRole) -> None:
        self._reading.roles[node.line.number] = role

    def _read_all(self, parent: Node, context: _Context) -> None:
        nodes = parent.children
        # A list in which some items have times is a list of steps.
        timed_forms = {
            node.line.form for node in nodes if node.when and node.rest and not node.label
        }
        last: Entry | None = None
        for node in nodes:
            follows = last if not node.line.after_gap else None
            if follows and self._continues(node, follows, parent):
                self._note(node, follows, context)
                continue
            count = len(self._reading.entries)
            self._read(node, context, node.line.form in timed_forms, follows is not None)
            last = (
                self._reading.entries[-1]
                if self._reading.roles.get(node.line.number) == "step"
                and len(self._reading.entries) > count
                else None
            )

    def _continues(self, node: Node, step: Entry, parent: Node) -> bool:
        """Whether a line straight after a step is about that step."""
        if node.line.form != "plain" or talk.is_total(node.line.text):
            return False
        if is_detail(node) and not (node.when.has_day and not node.label):
            return not (node.when.clocked and step.when.clocked and not node.label)
        if node.when or node.headlike:
            return False
        described = step.when.clocked and (
            talk.is_sentence(node.line.text) or self._shape.described
        )
        return described or parent.when.clocked

    def _read(self, node: Node, context: _Context, among_steps: bool, follows_step: bool) -> None:
        text = node.line.text
        if node.line.form == "table":
            self._read_table(node.line.rows, context)
        elif talk.is_total(text) and not node.when.clocked and node is not self._shape.title:
            read_total(text, self._reading)
            self._role(node, "note")
            self._read_aside(node, tips=False)
        elif self._read_fact(node):
            self._role(node, "note")
        elif self._heads_aside(node):
            self._role(node, "heading")
            self._read_aside(node, tips=talk.heads_tips(text))
        elif self._is_heading(node):
            self._read_heading(node, context)
        elif self._is_step(node, context, among_steps, follows_step):
            self._read_step(node, context)
        else:
            self._read_other(node, follows_step)
            self._read_all(node, context)

    def _read_fact(self, node: Node) -> bool:
        reading, text = self._reading, node.line.text
        if node.when or node.line.numbered:
            return False
        if self._shape.moves and not reading.entries:
            if pattern(r"(?:start(?:ing)?|initial)(?: \w+)?:?").fullmatch(text):
                for child in node.children:
                    if not child.line.numbered and read_starting_places(
                        child.line.text, reading, expected=True
                    ):
                        self._role(child, "note")
                node.children = [c for c in node.children if c.line.number not in reading.roles]
                return False
            if read_starting_places(text, reading):
                self._read_all(node, _Context())
                return True
        return (
            not reading.entries
            and not node.children
            and self._shape.timed
            and not self._day
            and read_group(text, reading)
            and not node.listed
        )

    def _heads_aside(self, node: Node) -> bool:
        text = node.line.text
        if not node.children or node.when or node is self._shape.title or node.line.numbered:
            return False
        if not (talk.heads_tips(text) or talk.heads_notes(text)) or (
            node.listed and not text.endswith(":")
        ):
            return False
        steps = sum(child.leads and bool(child.when) for child in node.below())
        if (
            self._reading.entries
            and talk.heads_notes(text)
            and not any(c.when.clocked for c in node.below())
        ):
            return True
        tables = any(child.line.form == "table" for child in node.below())
        return steps < 2 and not tables and not (self._shape.only_list_is_under(node))

    def _read_aside(self, node: Node, *, tips: bool) -> None:
        for child in node.below():
            text = child.line.text
            if child.line.form == "table":
                self._read_summary(child.line.rows)
            elif talk.is_total(text):
                read_total(text, self._reading)
                self._role(child, "note")
            elif child.when.clocked and (child.leads or not tips) and not talk.is_chat(text):
                self._role(child, "unread")
            elif not tips and child.listed and pattern(MONEY).search(text):
                self._priced_asides.append(child)

    def _is_heading(self, node: Node) -> bool:
        if node is self._shape.title:
            return True
        if node.when and not node.rest:
            return True
        children = [child for child in node.children if not is_detail(child)]
        timed = any(gives_time(child) for child in node.below())
        if node.when.clocked:
            return timed and node.headlike and sum(map(gives_time, node.below())) > 1
        if timed:
            return node.headlike or node.listed or bool(node.when)
        if not node.headlike or node.line.numbered:
            return False
        if any(is_detail(child) and child.when for child in node.children):
            return False
        if node.when:
            nested = node.line.form == "plain" and all(child.line.indent for child in children)
            return any(child.listed for child in children) and not nested
        return bool(children) or not node.children

    def _read_heading(self, node: Node, context: _Context) -> None:
        reading, when, rest = self._reading, node.when, node.rest
        self._role(node, "heading")
        is_title = node is self._shape.title or (not node.leads and talk.is_chat(node.line.text))
        if is_title or not when.has_day:
            if not reading.entries:
                note_dates(node.line.text, node.line.number, reading)
            when = when if when.timed and not is_title else NO_TIME
        else:
            when = when.below(When(context.when.days))
            stated = [StatedDays(days, node.line.number, True) for days in when.days]
            reading.stated_days += stated
            self._day = When(when.days) if not node.children else NO_TIME
        steps = [
            child
            for child in node.children
            if not is_detail(child) and not talk.is_chat(child.line.text)
        ]
        if when.clocked and (len(steps) > 1 or any(map(gives_time, node.below()))):
            when = self._shape.window(when, sharing=not any(map(gives_time, node.below())))
        inner = replace(
            context,
            when=when.below(context.when) if not when.has_day or when.timed else when,
            expects_steps=bool(when) or talk.heads_to_dos(rest),
        )
        if not is_title:
            inner = self._under(node, inner)
        self._read_all(node, inner)

    def _under(self, node: Node, context: _Context) -> _Context:
        """What the words of a heading say of the steps below it: whose, where or on what day."""
        rest = pattern(r"['’]s (?:schedule|day|week|tasks|jobs|shifts|list)$|\s*\(.*\)$").sub(
            "", node.rest
        )
        if not node.when.has_day and not self._shape.dated and self._shape.counts_days(node):
            self._counted_days += 1
            day = WrittenDay(node.rest, number=self._counted_days)
            self._reading.guess(f'"{node.rest}" was taken for Day {self._counted_days}.')
            return replace(
                context, when=When((Stretch(day),)), expects_steps=True, section=node.rest
            )
        if not node.when.has_day and pattern(_OTHER_DAY).search(node.rest):
            self._day = NO_TIME
            return replace(
                context, when=NO_TIME, undated=True, expects_steps=True, section=node.rest
            )
        if not node.when and (
            is_known_name(rest) or (could_be_name(rest) and self._shape.by_person)
        ):
            self._day = NO_TIME
            return replace(context, who=(rest,), section=node.rest, expects_steps=True)
        if not node.when and is_place(rest) and rest.lower() in self._shape.place_headings:
            return replace(context, where=rest, section=node.rest)
        return replace(context, section=node.rest or context.section)

    def _is_step(
        self, node: Node, context: _Context, among_steps: bool, follows_step: bool
    ) -> bool:
        text, shape = node.line.text, self._shape
        if (
            node.leads
            and node.rest
            and not (talk.is_chat(text) and not node.when.clocked and not node.listed)
        ):
            return True
        if (
            talk.is_advice(text)
            or node.line.aside
            or (
                node.label not in ("", "title")
                and not node.line.numbered
                and not (node.when.clocked and context.when)
            )
        ):
            return False
        if talk.is_chat(text) and not (node.listed and (among_steps or node.line.numbered)):
            return False
        if any(is_detail(child) and child.when for child in node.children):
            return True
        if node.when:
            return (
                node.listed
                or node.headlike
                or bool(context.when and node.when.clocked and not talk.is_sentence(text))
                or shape.is_usual(node)
            )
        if node.listed or node.line.numbered:
            if context.expects_steps or (among_steps and node.listed):
                return True
            if shape.clocked or (shape.timed and not context.when):
                return False
            return node.line.numbered or not shape.numbered
        if node.headlike:
            return not shape.timed or bool(context.when)
        if context.expects_steps and not node.children:
            return (not shape.clocked or context.when.timed) and (
                follows_step or not node.line.after_gap or not shape.listed
            )
        return shape.bare and not talk.is_sentence(text)

    def _read_step(self, node: Node, context: _Context) -> None:
        reading, line = self._reading, node.line
        for when, words in split_steps(line.text, context.when, loose=self._loose):
            if when.has_day:
                self._day = When(when.below(When(context.when.days)).days, daily=when.daily)
            above = context.when
            if (
                not when.has_day
                and when.timed
                and self._day
                and not (above.days and above.days[0].single)
            ):
                above = replace(above, days=self._day.days)
            elif not when.has_day and self._day and not above.has_day and not self._shape.own_days:
                above = replace(above, days=self._day.days)
            when = when.below(above)
            if pattern(_RESTING).fullmatch(words.rstrip(".")) and not when.clocked:
                reading.stated_days += [StatedDays(days, line.number, True) for days in when.days]
                self._role(node, "note")
                continue
            entry = Entry(
                Source(reading.file, line.number, line.raw),
                when=when,
                who=context.who,
                where=context.where,
                parent=context.parent,
                listed=not context.who and (line.numbered or not node.when.has_day),
                undated=context.undated and not when.has_day,
            )
            if context.section:
                entry.texts["section"] = context.section
            part = (
                pattern(r"morning|afternoon|evening|night").search(line.text)
                if node.when.part
                else None
            )
            self._details.read(
                entry,
                words.rstrip(":") or line.text,
                bold=line.bold,
                fallback=f"{part[0]} shift" if part else context.section,
            )
            reading.add(entry)
            last = entry
        if self._reading.roles.get(line.number) == "step":
            for child in node.children:
                self._note(child, last, context)

    def _note(self, node: Node, step: Entry, context: _Context) -> None:
        """A line under a step is about it, unless it has a time of its own."""
        inner = replace(
            context,
            when=When(step.when.days, daily=step.when.daily),
            parent=step if step.when.end or not step.when.clocked else None,
            expects_steps=False,
        )
        text = node.line.text
        if node.line.form == "table" or gives_time(node) or self._heads_aside(node):
            self._read(node, inner, among_steps=False, follows_step=False)
            return
        if talk.is_total(text) and not node.line.indent:
            self._read(node, inner, among_steps=False, follows_step=False)
            return
        if not node.listed and node.line.after_gap and not node.line.indent and talk.is_chat(text):
            self._read_all(node, inner)
            return
        self._role(node, "note")
        if node.when and is_detail(node) and not node.label:
            step.when, text = _with_time(step.when, node.when), node.rest
        elif node.label in ("when", "start") and node.when:
            step.when = _with_time(step.when, node.when)
        if text:
            self._details.add(step, text)
        for child in node.children:
            self._note(child, step, context)

    def _read_other(self, node: Node, follows_step: bool) -> None:
        reading, text = self._reading, node.line.text
        if not reading.entries:
            note_dates(text, node.line.number, reading)
        if node.label == "when" and (day := read_when(text.partition(":")[2].strip())[0]).days:
            self._role(node, "heading")
            self._day = (
                When(day.days) if day.days[0].single and self._shape.labelled_days else NO_TIME
            )
        elif node.label and not reading.entries:
            self._role(node, "note")
        elif talk.is_chat(text) or node.line.aside or pattern(r"(?:\w+ )?tips?\b").match(text):
            return
        elif node.when.clocked:
            describes = pattern(r"\b(?:runs|hours|open|assum\w+|times?)\b").search(text)
            self._role(node, "chatter" if describes and not reading.entries else "unread")
        elif pattern(MONEY).search(text) and not pattern(r"budget|\bper\b|rate").search(text):
            self._priced_asides.append(node)
        elif not (talk.is_advice(text) or talk.is_sentence(text) or node.label or node.children):
            first = words_of(text)[:1]
            doing = node.listed and bool(first) and is_verb(first[0])
            if follows_step or (reading.entries and node.when.has_day) or doing:
                self._role(node, "unread")

    def _read_table(self, rows: tuple[Row, ...], context: _Context) -> None:
        reading = self._reading
        headed = is_header(rows[0].cells) or not any(map(is_when, rows[0].cells))
        if self._shape.is_summary(rows) and (reading.entries or self._shape.timed):
            self._read_summary(rows)
            return
        header, body = (rows[0], rows[1:]) if headed else (Row(0, ()), rows)
        reading.roles[header.line] = "heading"
        for entry in read_rows(header, body, reading, context.when or self._day) if body else ():
            entry.who, entry.where = entry.who or context.who, entry.where or context.where
            entry.undated = entry.undated or (context.undated and not entry.when.has_day)
            if context.section:
                entry.texts.setdefault("section", context.section)

    def _read_summary(self, rows: tuple[Row, ...]) -> None:
        for row in rows:
            text = " ".join(row.cells)
            self._reading.roles[row.line] = "note"
            if talk.is_total(text):
                read_total(text, self._reading)
            elif pattern(MONEY).search(text):
                self._priced_asides.append(
                    Node(replace(self._root.line, number=row.line, text=text))
                )

    def _account_for_prices(self) -> None:
        """Prices apart from the steps either sum the steps up, or are more to pay."""
        found = [pattern(MONEY).search(node.line.text) for node in self._priced_asides]
        prices = [parse_money(price[0]) for price in found if price]
        apart = sum(price.amount for price in prices if price)
        entries = self._reading.entries
        spent = sum(price.amount for e in entries if (price := e.cost or e.each))
        for node in self._priced_asides:
            self._role(
                node,
                "unread"
                if spent and apart > spent or (spent and len(prices) == 1 and apart != spent)
                else "note",
            )
        if apart and not spent and len(prices) > 1:
            self._reading.guess(
                "Prices are listed apart from the steps, and were not given to any."
            )


def _with_time(step: When, given: When) -> When:
    """A step's own line of days and times, in place of what its heading said."""
    if step.inherited and given.has_day:
        return given.below(step)
    return step.plus(given)
