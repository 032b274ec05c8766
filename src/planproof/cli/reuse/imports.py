"""Verbs that take rules and commitments from files, after a review."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from planproof.cli.arguments import iso_date
from planproof.cli.reuse.reviews import TICKING, look_over
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.keeping import kept_file
from planproof.cli.workspace.verbs import Group, flag, takes
from planproof.formats.text import file_name, read_bytes
from planproof.plan import InputError
from planproof.workflow.reuse import review_calendar, review_rules

verbs = Group("Into a workspace, after a review")


@verbs.add(
    "rules",
    "Look over the rules of a spreadsheet or a text, and add what you tick.",
    takes("file", "FILE", "such as rules.xlsx", type=Path),
    flag("--soft", "they are preferences, unless the file says otherwise"),
    *TICKING,
    model=True,
)
def rules(desk: Desk, given: Namespace) -> None:
    file = kept_file(file_name(given.file), read_bytes(given.file))
    review = review_rules(desk.workspace, file, desk.engines, hard=not given.soft)
    again = ["import", "rules", str(given.file), *["--soft"] * given.soft]
    look_over(desk, given, review, f"Imported rules from {file.name}", again)


@verbs.add(
    "calendar",
    "Look over a calendar's commitments, and keep free the times that you tick.",
    takes("file", "FILE", "such as ana.ics", type=Path),
    takes("--who", "NAME", "whose it is; by default everyone's"),
    takes("--from", "DATE", "the first day to look at; by default the plan's", type=iso_date),
    takes("--to", "DATE", "the last day to look at", type=iso_date),
    takes("--zone", "NAME", "the plan's time zone, such as Europe/Oslo"),
    *TICKING,
)
def calendar(desk: Desk, given: Namespace) -> None:
    options = {name: getattr(given, name) for name in ("who", "from", "to", "zone")}
    first, last = options["from"], options["to"]
    if bool(first) != bool(last):
        raise InputError("Only one end of the days is given.", "Give both --from and --to.")
    file = kept_file(file_name(given.file), read_bytes(given.file), given.who)
    review = review_calendar(desk.workspace, file, days=first and (first, last), zone=given.zone)
    again = ["import", "calendar", str(given.file)]
    again += [
        word for name, value in options.items() if value for word in (f"--{name}", str(value))
    ]
    look_over(desk, given, review, f"Imported commitments from {file.name}", again)
