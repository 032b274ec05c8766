"""HTML as Markdown, with the merged cells of its tables spelled out."""

from __future__ import annotations

from planproof.formats.html import Cell, Cells, Page, parse_page
from planproof.plan.written import SURE_CLOCK, TO
from planproof.read.entries import Reading
from planproof.read.names import are_names, is_known_name
from planproof.read.patterns import pattern
from planproof.read.table.columns import columns_of, is_header, is_price
from planproof.read.table.grids import grid_columns
from planproof.read.text.markup import plain
from planproof.read.when.scan import leading_when, read_when

_LONGEST_CARD = 24


def page_text(html: str, reading: Reading) -> str:
    page = parse_page(html)
    reading.from_page = True
    _fold_cards(page)
    for text in page.left_out:
        if pattern(SURE_CLOCK).search(text):
            opening = " ".join(text.split())[:60]
            reading.guess(
                f'A hidden, struck-out or outer part of the page was left out: "{opening}".'
            )
    lines = (
        line
        for block in page.blocks
        for line in ([block] if isinstance(block, str) else _table(block))
    )
    return "\n".join(lines).strip("\n")


def without_html(text: str, reading: Reading) -> str:
    """Markdown with its HTML tables, lists and headings rewritten. The rest stays as it is."""
    parts, at = [], 0
    while opening := pattern(
        r"(?m)^ {0,3}(?:<details[^<>]*>)?<(table|[uod]l|h[1-6]|summary)\b[^>]*>"
    ).search(text, at):
        tag, end, depth = opening[1].lower(), opening.end(), 1
        while depth and (mark := pattern(rf"<(/?){tag}\b[^<>]*>").search(text, end)):
            depth, end = depth + (-1 if mark[1] else 1), mark.end()
        end = len(text) if depth else end
        block = text[opening.start() : end]
        shown = page_text(block, reading)
        parts += [text[at : opening.start()], shown, "\n" * (block.count("\n") - shown.count("\n"))]
        at = end
    return "".join([*parts, text[at:]])


def _fold_cards(page: Page) -> None:
    """A box with one time on a line of its own is one step, whichever line comes first."""
    cards: list[tuple[range, list[str]]] = []
    for box in page.boxes:
        blocks = page.blocks[box.start : box.stop] if len(box) <= _LONGEST_CARD else []
        lines = [line for line in blocks if isinstance(line, str)]
        if len(lines) == len(box) and (card := _card(list(filter(None, lines)))):
            while cards and cards[-1][0].start >= box.start:
                cards.pop()
            cards.append((box, card))
    for box, card in reversed(cards) if len(cards) > 1 else ():
        page.blocks[box.start : box.stop] = card


def _card(lines: list[str]) -> list[str]:
    whens = {line: leading_when(plain(_unmarked(line))) for line in lines}
    clocked = [line for line, (when, _) in whens.items() if when.clocked]
    days = [line for line, (when, rest) in whens.items() if when and not (rest or when.clocked)]
    headings = [line for line in lines if line.startswith("#")]
    if len(clocked) != 1 or whens[clocked[0]][1] or headings[1:] or {*headings} & {*days}:
        return []
    others = [line for line in lines if line not in (*clocked, *days)]
    title = next((line for line in (*headings, *others) if line in others), None)
    if title is None or (headings and whens[title][0]):
        return []
    opening = " · ".join(map(_unmarked, (*days, *clocked, title)))
    return [f"- {opening}", *(f"  - {_unmarked(line)}" for line in others if line != title)]


def _unmarked(line: str) -> str:
    return pattern(r"^\s*(?:#+|-|1\.) ").sub("", line).strip()


def _table(cells: Cells) -> list[str]:
    cells = [row for row in cells if any(cell.lines for cell in row)]
    above = []
    while len(cells) > 1 and len(filled := {cell for cell in cells[0] if cell.lines}) == 1:
        # A title right across the top.
        above += [f"**{_text(filled.pop()).replace('**', '')}**", ""]
        cells = cells[1:]
    header = [_text(cell) for cell in cells[0]]
    if cells[1:] and len(set(cells[0])) < len(header) and all(c.heads for c in cells[1] if c.lines):
        # Two rows of headings: "Monday" over "Hall" and "Studio".
        pairs = zip(header, map(_text, cells[1]), strict=True)
        header, cells = [_joined(*pair) for pair in pairs], cells[1:]
    headed = is_header([plain(name) for name in header])
    body = cells[1:] if headed else cells
    sample = [[plain(_text(cell)) for cell in row] for row in body[:60]]
    columns = columns_of([plain(name) for name in header], sample) if headed else []
    across = {columns.index(column) for column in grid_columns(columns)}
    rows, apart = [header] * headed, []
    for index, row in enumerate(body):
        texts = []
        for column, cell in enumerate(row):
            text, first = _text(cell), column == cell.column
            if column in across and cell.column in across and text:
                text = _in_grid(cell, body, index, column)
                heading = plain(header[column])
                shared = leading_when(heading)[0] or is_known_name(heading)
                if row.count(cell) > 1 and not shared:
                    # It is for every room at once, so it is in none of them.
                    hours = "" if leading_when(text)[0].clocked else _text(row[0])
                    apart += [f"- {hours} {text}"] if first and text else []
                    text = ""
            elif not first or (index and body[index - 1][column] is cell and is_price(plain(text))):
                # One price for several rows is paid once.
                text = ""
            texts.append(text)
        rows.append(texts)
    drawn = ["| " + " | ".join(text.replace("|", r"\|") for text in row) + " |" for row in rows]
    if headed or all(cell.heads or "**" in _text(cell) for cell in cells[0] if cell.lines):
        drawn.insert(1, "|" + " --- |" * len(header))
    return [*above, *drawn, *[""] * bool(apart), *apart]


def _joined(upper: str, lower: str) -> str:
    if upper == lower or not (upper and lower):
        return upper or lower
    return f"{upper} {lower}" if leading_when(plain(upper))[0] else lower


def _in_grid(cell: Cell, body: Cells, index: int, column: int) -> str:
    """A cell that covers several times of day is one step, from the first to the last."""
    times = [_text(row[0]) for row in body[index:] if row[column] is cell]
    if not read_when(plain(times[0]))[0].clocked:
        return _text(cell)
    if index and body[index - 1][column] is cell:
        return ""
    if len(times) == 1 or leading_when(plain(_text(cell)))[0].clocked:
        return _text(cell)
    start, last = (pattern(TO).split(plain(times[n])) for n in (0, -1))
    after = [plain(_text(row[0])) for row in body[index + len(times) :][:1]]
    ends = [end for end in (*last[1:], *after) if read_when(end)[0].clocked]
    return f"{start[0]}–{ends[0]} {_text(cell)}" if ends else _text(cell)


def _text(cell: Cell) -> str:
    """Items of a list are steps apart; other lines go on about the first."""
    alone = [read_when(plain(line)) for line in cell.lines[:3]]
    if len(alone) == 2 and all(when.start and not (when.end or rest) for when, rest in alone):
        return "–".join(cell.lines)
    if cell.lines[1:] and all(are_names(plain(_unmarked(line))) for line in cell.lines):
        return ", ".join(map(_unmarked, cell.lines))
    text = ""
    for line in cell.lines:
        words = _unmarked(line)
        listed = line.lstrip().startswith(("- ", "1. ")) or leading_when(plain(words))[0].clocked
        text += ("" if not text else "<br>" if listed else " · ") + words
    return text
