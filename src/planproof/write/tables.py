"""A plan as a table that reads back to the same plan: CSV, a workbook or Markdown."""

from __future__ import annotations

from planproof.formats import Row
from planproof.formats.workbook_cells import format_for
from planproof.plan import Plan
from planproof.write.cells import about_rows, step_rows
from planproof.write.sheets import Sheet, csv_bytes, markdown_bytes, workbook_bytes

_TYPED = ("ID", "Order", "Day", "Start", "End day", "End", "Cost")


def as_csv(plan: Plan) -> bytes:
    return csv_bytes(standard_sheets(plan))


def as_xlsx(plan: Plan) -> bytes:
    return workbook_bytes(standard_sheets(plan))


def as_markdown(plan: Plan) -> bytes:
    return markdown_bytes(standard_sheets(plan))


def left_out(plan: Plan) -> tuple[str, ...]:
    """What a table cannot hold of this plan, in sentences for the user."""
    facts = plan.facts
    held = {
        "travel times": facts.travel,
        "allowed routes": facts.links is not None,
        "busy times": facts.busy,
        "pay rates": facts.pay,
        "starting times": facts.starting_times,
    }
    lost = ", ".join(name for name, given in held.items() if given)
    advice = "State them as rules when you check it, or write the plan as JSON."
    return (f"A table does not hold the plan's {lost}. {advice}",) if lost else ()


def standard_sheets(plan: Plan) -> list[Sheet]:
    header, *steps = step_rows(plan)
    typed = [heading in _TYPED or heading.endswith("(number)") for heading in header]
    rows = [Row(1, header)]
    for line, cells in enumerate(steps, 2):
        formats = (
            format_for(cell) if is_typed else ""
            for cell, is_typed in zip(cells, typed, strict=True)
        )
        rows.append(Row(line, cells, formats=tuple(formats)))
    about = [Row(line, (*cells, "")[:3]) for line, cells in enumerate(about_rows(plan), 1)]
    return [Sheet("Plan", rows), Sheet("About", about)]
