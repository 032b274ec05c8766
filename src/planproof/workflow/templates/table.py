"""A task table that reads back as it was written, whatever the user's words in it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from planproof.read.fields import field_of
from planproof.read.request.cells import fill
from planproof.read.request.items import Item
from planproof.read.request.reading import find_in
from planproof.read.values import is_blank


@dataclass(frozen=True)
class Row:
    # By heading.
    cells: Mapping[str, str]
    # The positions of the rows that it waits for.
    after: Sequence[int]


def is_plain_title(title: str) -> bool:
    """The reader of tables rewrites any cell that opens with a date such as 3/6/27."""
    return not re.match(r"[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}", title)


def who_cell(names: Sequence[str], need: int | None = None) -> str | None:
    """All these people, or `need` of them. None if no cell would be read as just that."""
    listed, wanted = "; ".join(names), min(need or len(names), len(names))
    # After "of", only semicolons divide names, so "Lee, Kim" stays one person.
    chosen = f"{wanted} of {listed}{';' * (len(names) == 1)}"
    for cell in (listed, chosen) if wanted == len(names) else (chosen,):
        item = Item()
        readable = fill(item, "who", field_of("Who"), cell, find_in("", date.today()))
        if readable and (*item.who, *item.choose_who) == tuple(names):
            is_plain = not any(is_blank(n) or _is_nobody_in_particular(n) for n in names)
            return cell if is_plain else None
    return None


def _is_nobody_in_particular(name: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:every|any|some)(?:one|body)|all|any|tb[acd]|[0-9 ]+", name))


def write_table(rows: Sequence[Row]) -> bytes:
    # After is matched against titles too, so no id may be one. And with the id first, a task
    # called "Total" is not taken for a sum.
    titles, prefix = {row.cells["Task"].casefold() for row in rows}, "t"
    while any(re.fullmatch(rf"{prefix}[0-9]+", title) for title in titles):
        prefix += "t"
    headings = dict.fromkeys(name for row in rows for name, cell in row.cells.items() if cell)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(["ID", *headings, "After"])
    for number, row in enumerate(rows, 1):
        after = "; ".join(f"{prefix}{other + 1}" for other in row.after)
        writer.writerow([f"{prefix}{number}", *(row.cells[name] for name in headings), after])
    return text.getvalue().encode()
