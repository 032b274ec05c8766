"""The commands, and their exit statuses."""

from __future__ import annotations

import json
import os
import re
import sys
import traceback
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from planproof import workflow
from planproof.cli import screens
from planproof.cli.arguments import parse
from planproof.cli.page import Page, harmless
from planproof.cli.progress import watching
from planproof.formats import read_text
from planproof.models import choose_model
from planproof.workflow.examples import example

STATUS = {"holds": 0, "broken": 1, "unknown": 3}
BAD_INPUT = 2
BUG = 70
INTERRUPTED = 130


def plan(given: Namespace) -> int:
    _refuse_file(given.text, "Give a request with --request FILE, or a table with --tasks FILE.")
    parts = [given.text, read_text(given.request) if given.request else ""]
    rules, prefer = given.rules, given.prefer
    if given.example is not None:
        shipped = example(given.example)
        parts.insert(0, shipped.request)
        rules, prefer = shipped.rules + rules, shipped.prefer + prefer
    with watching() as progress:
        report = workflow.plan(
            "\n\n".join(filter(None, parts)),
            tasks=given.tasks,
            rules=rules,
            prefer=prefer,
            count=given.n,
            seconds=given.seconds,
            model=given.model,
            no_defaults=given.no_default,
            strict=given.strict,
            prism=given.prism,
            progress=progress,
        )
    _print(report, given.json, lambda page: screens.made(page, report))
    return STATUS[report.verdict]


def check(given: Namespace) -> int:
    report = workflow.check(
        *given.plans,
        rules=given.rules,
        prefer=given.prefer,
        strict=given.strict,
        date_order=given.date_order,
        prism=given.prism,
    )
    _print(report, given.json, lambda page: screens.checked(page, report))
    return STATUS[report.verdict]


def repair(given: Namespace) -> int:
    with watching() as progress:
        report = workflow.repair(
            given.plans[0],
            rules=given.rules,
            prefer=given.prefer,
            count=given.n,
            seconds=given.seconds,
            strict=given.strict,
            date_order=given.date_order,
            prism=given.prism,
            progress=progress,
        )
    _print(report, given.json, lambda page: screens.repaired(page, report))
    return STATUS[report.verdict]


def translate(given: Namespace) -> int:
    for sentence in given.sentences:
        _refuse_file(sentence, "Give the rules themselves, each in quotes.")
    found = workflow.translate(*given.sentences)
    _print(found, given.json, lambda page: screens.translated(page, found))
    return STATUS["holds" if all(one.understood for one in found) else "unknown"]


def show(given: Namespace) -> int:
    report = workflow.show(given.plans[0], date_order=given.date_order)
    _print(report, given.json, lambda page: screens.shown(page, report.plans[0]))
    return 0


_COMMANDS = {"plan": plan, "check": check, "repair": repair, "translate": translate, "show": show}


def _refuse_file(text: str, advice: str) -> None:
    if re.fullmatch(r"\S+\.(?:txt|md|csv|tsv)", text):
        raise workflow.InputError(f'"{text}" is the name of a file.', advice)


def _print(
    result: workflow.Report | Sequence[workflow.Translation],
    as_json: bool,
    render: Callable[[Page], None],
) -> None:
    if as_json:
        text = json.dumps(workflow.as_json(result), indent=2)
    else:
        page = Page.for_terminal()
        render(page)
        text = page.text()
    try:
        # A terminal that lacks a character must not cost the user the result.
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding), flush=True)
    except BrokenPipeError:
        # The reader has had enough, as `head` does; the exit status must still be the verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run() -> NoReturn:
    given = parse(sys.argv[1:])
    try:
        # Only drafting uses a model, but a wrong name is a mistake with any command.
        choose_model(given.model or "none")
        status = _COMMANDS[given.command](given)
    except workflow.PlanproofError as error:
        print(f"planproof: {harmless(str(error))}", file=sys.stderr)
        status = BAD_INPUT
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception:
        # Python's own status for a crash is 1, which here would say that a rule is broken.
        traceback.print_exc()
        print("planproof: This is a bug. Please report it, with the lines above.", file=sys.stderr)
        status = BUG
    sys.exit(status)
