"""A walk down the lines of a text, which gathers its steps."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from planproof.formats import Row
from planproof.plan import Source
from planproof.plan.written import SURE_CLOCK
from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.table.columns import is_header, is_when
from planproof.read.table.rows import read_rows
from planproof.read.text import roles, talk
from planproof.read.text.asides import Asides, is_directory, is_reference, is_summary
from planproof.read.text.clauses import split_steps
from planproof.read.text.context import Context
from planproof.read.text.details import Details
from planproof.read.text.facts import note_dates, read_group, read_starting_places
from planproof.read.text.gantt import read_diagrams
from planproof.read.text.ledger import account_for_times
from planproof.read.text.markup import text_lines
from planproof.read.text.recaps import fold_recaps
from planproof.read.text.shape import Shape, gives_time, is_detail
from planproof.read.text.tree import Node, build_tree
from planproof.read.when.scan import read_when
from planproof.read.when.written import ABOVE, NO_TIME, NOW, When

_CHOICE = r"(?m)^(?:#+ )?\**(?:plan|option|version) ((?-i:[A-D1-4]))\b"


def read_outline(reading: Reading) -> None:
    if pattern(r"(?m)^ {0,3}<(?:table|[uod]l|h[1-6]|details|summary)\b").search(reading.text):
        # selectolax is only loaded where there is HTML.
        from planproof.read.text.pages import without_html

        reading.text = without_html(reading.text, reading)
    if pattern(r"\{%-? *(?:else|elsif|elif)\b").search(reading.text):
        reading.guess("This is a template with {% if %} choices. Every choice was read as a step.")
    if len({*pattern(_CHOICE).findall(reading.text)}) > 1:
        reading.guess("These look like alternatives, and were read as one plan. Give each a file.")
    root, loose = build_tree(text_lines(reading.text, reading.file))
    _Walk(Shape.of(root), loose, reading).read(root)
    account_for_times(root, reading)
    read_diagrams(reading)


def _names_its_day(rows: tuple[Row, ...]) -> bool:
    """As "Saturday | Plan" does, with a rule under it and times under that."""
    if len(rows) < 2 or rows[1].line == rows[0].line + 1 or not (rows[0].cells and rows[1].cells):
        return False
    day, time = (read_when(row.cells[0])[0] for row in rows[:2])
    return day.has_day and not day.timed and time.clocked


class _Walk:
    def __init__(self, shape: Shape, loose: bool, reading: Reading) -> None:
        self._shape, self._loose, self._reading = shape, loose, reading
        self._details, self._asides = Details(reading), Asides(reading)
        # The day last named, for the lines after it that leave the day out.
        self._day = NO_TIME
        self._tables: list[list[Entry]] = []

    def read(self, root: Node) -> None:
        self._read_all(root, Context())
        self._details.settle()
        fold_recaps(self._tables, self._reading)
        self._asides.settle()

    def _read_all(self, parent: Node, context: Context) -> None:
        timed_forms = {
            n.line.form for n in parent.children if n.listed and n.rest and gives_time(n)
        }
        step: Entry | None = None
        for before, node in pairwise([parent, *parent.children]):
            if step and roles.continues(node, step, parent, self._shape):
                self._read_note(node, step, context)
            elif not (self._reading.entries and roles.is_signature(node, before)):
                doubtful = self._reading.roles.get(before.line.number) == "unread"
                follows = (step is not None or doubtful) and not (
                    node.line.after_gap or node.listed
                )
                step = self._read(node, context, follows or node.line.form in timed_forms)

    def _read(self, node: Node, context: Context, among_steps: bool) -> Entry | None:
        """The step that the line holds, if it holds one."""
        reading, shape, line = self._reading, self._shape, node.line
        opening = not reading.entries
        if line.rows:
            self._read_table(line.rows, context)
        elif opening and self._read_fact(node):
            reading.roles[line.number] = "note"
            self._read_all(node, context)
        elif node in (shape.title, shape.margins.subtitle) or (opening and roles.presents(node)):
            reading.roles[line.number] = "heading"
            note_dates(line.text, line.number, reading)
            self._read_all(node, context)
        elif talk.is_total(line.text) and not node.when.clocked:
            self._asides.read_total(line.text, line.number)
            self._asides.read_section(node, timed=shape.timed)
        elif node in shape.margins.remarks:
            self._read_remark(node, context)
        elif roles.heads_aside(node, shape, after_steps=not opening):
            reading.roles[line.number] = "heading"
            self._asides.read_section(node, timed=shape.timed)
        elif roles.heads_ideas(node, shape):
            reading.roles[line.number] = "heading"
            reading.roles.update({idea.line.number: "unread" for idea in node.children})
        elif roles.is_heading(node, context, shape):
            self._read_heading(node, context)
        elif roles.is_step(node, context, shape, among_steps=among_steps):
            return self._read_steps(node, context)
        else:
            self._read_other(node, among_steps or (context.expects_steps and not line.after_gap))
            self._read_all(node, context)
        return None

    def _read_fact(self, node: Node) -> bool:
        """Who is who, or where everyone starts."""
        reading, text = self._reading, node.line.text
        if node.when.has_day and self._shape.moves and not (node.when.clocked or node.listed):
            # The line gives the plan's day too, so it is still to be read for that.
            read_starting_places(text, reading)
        if node.when or node.line.numbered:
            return False
        if not self._shape.moves:
            alone = not (node.children or node.listed or self._day)
            return alone and self._shape.timed and read_group(text, reading)
        if not pattern(r"(?:start(?:ing)?|initial)(?: \w+)?:?").fullmatch(text):
            return read_starting_places(text, reading)
        for child in [child for child in node.children if not child.line.numbered]:
            if read_starting_places(child.line.text, reading, expected=True):
                reading.roles[child.line.number] = "note"
                node.children.remove(child)
        return True

    def _read_heading(self, node: Node, context: Context) -> None:
        reading, line = self._reading, node.line
        bare_time = node.when.clocked and not (node.rest or node.children)
        doubtful = bare_time or node in self._shape.interludes
        reading.roles[line.number] = "unread" if doubtful else "heading"
        if node.children:
            self._asides.keep_price(line.text, line.number)
        # "Here is the plan for 3–5 May:" gives the plan's days, and not those of each step.
        remark = not node.leads and talk.is_chat(line.text)
        if not reading.entries and (remark or not node.when.has_day):
            note_dates(line.text, line.number, reading)
        inner = context if remark else context.under_heading(node, self._shape, reading)
        if node.when.has_day and not remark:
            reading.state_days(inner.when, line.number)
            self._day = NO_TIME if node.children else When(inner.when.days)
        elif inner.undated or inner.who != context.who:
            self._day = NO_TIME
        self._read_all(node, inner)

    def _read_steps(self, node: Node, context: Context) -> Entry | None:
        reading, line = self._reading, node.line
        part = (
            pattern("morning|afternoon|evening|night").search(line.text) if node.when.part else None
        )
        untitled = f"{part[0]} shift" if part else "Shift" if context.who else context.section
        in_order = line.numbered or not (node.when.has_day or self._shape.has_clocks)
        step = None
        text = self._without_lead_in(line.text, line.number)
        titled = any(text.startswith(words) for words in line.bold if words)
        for own, words in split_steps(text, context.when, loose=self._loose, titled=titled):
            when = self._placed(own, context.when)
            words = pattern(r"^(?:(?-i:[A-Z])\w+ (?:is )?off[,;] )+(?=\w)").sub("", words)
            words = pattern(r"^(?:task|activity|event|what|title): (?=\w)").sub("", words)
            if talk.is_cancelled(words):
                reading.guess(f"Line {line.number} is marked as cancelled, and was left out.")
            if talk.is_cancelled(words) or (talk.is_resting(words) and not when.clocked):
                reading.state_days(when, line.number)
                reading.roles.setdefault(line.number, "note")
                continue
            step = Entry(
                Source(reading.file, line.number, line.raw),
                when=when,
                who=context.who,
                where=context.where,
                texts={"section": context.section} if context.section else {},
                parent=context.parent,
                listed=in_order and not context.who,
                undated=context.undated and not when.has_day,
            )
            # A label with nothing after it was left blank.
            words = (
                pattern(r"[,;|·]\s+\w+(?: \w+)?:$").sub("", words).rstrip(":")
                or untitled
                or line.text
            )
            self._details.read(step, words, bold=line.bold, fallback=untitled)
            reading.add(step)
        for child in node.children:
            if step:
                self._read_note(child, step, context)
            else:
                self._read(child, context, among_steps=False)
        return step

    def _without_lead_in(self, text: str, number: int) -> str:
        """A paragraph of steps may open with a sentence that only presents them."""
        first = pattern(r"([^:]+?\w{3}[.!]) (?=(?-i:[A-Z]))").match(text)
        if not (first and talk.presents_plan(first[1])):
            return text
        note_dates(first[1], number, self._reading)
        return text[first.end() :]

    def _placed(self, own: When, above: When) -> When:
        """A line with no day is on its heading's day, or else on the day last named."""
        if own.has_day and (own.days or not own.start or own.daily):
            # "Day before: bake" says nothing of the lines after it.
            ends = own.days and own.days[0].first.origin not in (None, NOW, ABOVE)
            self._day = NO_TIME if ends else When(own.below(above).days, daily=own.daily)
            return own.below(above)
        runs_on = own.timed or not (above.has_day or self._shape.own_days)
        if self._day and runs_on and not (above.days and above.days[0].single):
            above = replace(above, days=self._day.days, daily=self._day.daily)
        return own.below(above)

    def _read_note(self, node: Node, step: Entry, context: Context) -> None:
        """A line under a step is about it, unless it has a time of its own."""
        line, text = node.line, node.line.text
        # Under "6:00–6:30 Scales", "Positions 1–3" has no hours.
        written_out = [bool(pattern(SURE_CLOCK).search(t)) for t in (step.source.text, text)]
        lasts = node.when.start and node.when.end and written_out != [True, False]
        remark = step.when.clocked and not (node.leads or node.headlike or lasts)
        apart = not line.indent and (
            talk.is_total(text) or (line.after_gap and not node.listed and talk.is_chat(text))
        )
        aside = roles.heads_aside(node, self._shape, after_steps=True)
        if line.rows or apart or aside or (gives_time(node) and not remark):
            self._read(node, context.under_step(step), among_steps=False)
            return
        unplaced = not line.indent and pattern(r"(?:last|final) day\b").match(text)
        self._reading.roles[line.number] = "unread" if unplaced else "note"
        if node.when and is_detail(node) and node.label in ("", "when", "start"):
            replaces = step.when.inherited and node.when.has_day
            step.when = node.when.below(step.when) if replaces else step.when.plus(node.when)
            text = node.rest.partition(":")[2] if node.label else node.rest
        self._details.add(step, text)
        for child in node.children:
            self._read_note(child, step, context)

    def _read_remark(self, node: Node, context: Context) -> None:
        """Any time of its own is looked for at the end, when all the steps are known."""
        if self._reading.entries:
            self._asides.keep_price(node.line.text, node.line.number)
        else:
            note_dates(node.line.text, node.line.number, self._reading)
        self._read_all(node, context)

    def _read_other(self, node: Node, among_steps: bool) -> None:
        reading, line = self._reading, node.line
        if not reading.entries:
            note_dates(line.text, line.number, reading)
        if node.label == "when" and node.when.days:
            reading.roles[line.number] = "heading"
            self._day = When(node.when.days) if self._shape.labelled_days else NO_TIME
            return
        opens = node.label == "start" and node.when.clocked and not reading.entries
        if opens and self._shape.clocked and node.when.days and node.when.days[0].single:
            self._day = When(node.when.days)
        self._asides.read_line(node, among_steps=among_steps)

    def _read_table(self, rows: tuple[Row, ...], context: Context) -> None:
        reading = self._reading
        if is_summary(rows) and (reading.entries or self._shape.timed):
            self._asides.read_summary(rows)
            return
        if reading.entries and is_directory(rows[0].cells):
            reading.guess(f"The table at line {rows[0].line} was taken for a list of people.")
            self._asides.read_summary(rows)
            return
        # A page says which row heads a table: the one with a rule under it.
        unruled = reading.from_page and rows[1:] and rows[1].line == rows[0].line + 1
        headed = is_header(rows[0].cells) or not (unruled or any(map(is_when, rows[0].cells)))
        headed = headed or _names_its_day(rows)
        header, body = (rows[0], rows[1:]) if headed else (Row(0, ()), rows)
        reading.roles[header.line] = "heading"
        if (
            self._shape.has_clocks
            and reading.entries[2:]
            and is_reference(rows)
            and not context.expects_steps
        ):
            reading.roles.update({row.line: "unread" for row in body})
            return
        self._tables.append(
            read_rows(header, body, reading, context.when or self._day) if body else []
        )
        for entry in self._tables[-1]:
            entry.who, entry.where = entry.who or context.who, entry.where or context.where
            entry.undated = entry.undated or (context.undated and not entry.when.has_day)
            if context.section:
                entry.texts.setdefault("section", context.section)
