"""The commands, and their exit statuses."""

import json
import os
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from planproof import workflow
from planproof.cli import options, screens
from planproof.cli.page import Page, harmless
from planproof.cli.progress import watching
from planproof.formats import read_text
from planproof.models import choose_model
from planproof.read import DateOrder
from planproof.workflow.examples import example as shipped_example

STATUS = {"holds": 0, "broken": 1, "unknown": 3}
BAD_INPUT = 2
BUG = 70
INTERRUPTED = 130

app = typer.Typer(
    help="Plans that provably keep rules said in plain English.",
    epilog="Exit status: 0 every hard rule holds; 1 one is broken, or they conflict; "
    "2 bad input; 3 nothing is broken but something is unknown.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def plan(
    text: Annotated[str, Argument(metavar="REQUEST", help="What to plan, in English.")] = "",
    request: Annotated[Path | None, Option(metavar="FILE", help="The request, in a file.")] = None,
    tasks: Annotated[Path | None, Option(metavar="FILE", help="A table of tasks.")] = None,
    example: Annotated[
        str | None, Option(metavar="NAME", help="dinner-party, escort, venice, wedding or week.")
    ] = None,
    rules: options.OptionalRules = None,
    prefer: options.Prefer = None,
    count: options.Count = 3,
    seconds: options.Seconds = 10,
    no_default: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Leave out hours, meals, overlap, resources or all."),
    ] = None,
    strict: options.Strict = False,
    prism: options.Prism = None,
    as_json: options.Json = False,
    model: options.Model = None,
) -> None:
    """Make plans that keep the rules, best first."""
    _refuse_file(text, "Give a request with --request FILE, or a table with --tasks FILE.")
    parts = [text, read_text(request) if request else ""]
    if example is not None:
        shipped = shipped_example(example)
        parts.insert(0, shipped.request)
        rules, prefer = [*shipped.rules, *(rules or ())], [*shipped.prefer, *(prefer or ())]
    with watching() as progress:
        report = workflow.plan(
            "\n\n".join(filter(None, parts)),
            tasks=tasks,
            rules=rules or (),
            prefer=prefer or (),
            count=count,
            seconds=seconds,
            model=model,
            no_defaults=no_default or (),
            strict=strict,
            prism=prism,
            progress=progress,
        )
    _print(report, as_json, lambda page: screens.made(page, report))
    raise typer.Exit(STATUS[report.verdict])


@app.command()
def check(
    plans: Annotated[list[Path], Argument(metavar="PLAN...", help="Plan files; - is the input.")],
    rules: options.Rules,
    prefer: options.Prefer = None,
    strict: options.Strict = False,
    date_order: options.DateOrder = None,
    prism: options.Prism = None,
    as_json: options.Json = False,
    model: options.Model = None,
) -> None:
    """Check plans against rules, and show what is broken first."""
    _check_name(model)
    report = workflow.check(
        *plans,
        rules=rules,
        prefer=prefer or (),
        strict=strict,
        date_order=_order(date_order),
        prism=prism,
    )
    _print(report, as_json, lambda page: screens.checked(page, report))
    raise typer.Exit(STATUS[report.verdict])


@app.command()
def repair(
    plan: Annotated[Path, Argument(metavar="PLAN", help="The plan file; - is the input.")],
    rules: options.Rules,
    prefer: options.Prefer = None,
    count: options.Count = 3,
    seconds: options.Seconds = 10,
    strict: options.Strict = False,
    date_order: options.DateOrder = None,
    prism: options.Prism = None,
    as_json: options.Json = False,
    model: options.Model = None,
) -> None:
    """Find the smallest change that makes every hard rule hold."""
    _check_name(model)
    with watching() as progress:
        report = workflow.repair(
            plan,
            rules=rules,
            prefer=prefer or (),
            count=count,
            seconds=seconds,
            strict=strict,
            date_order=_order(date_order),
            prism=prism,
            progress=progress,
        )
    _print(report, as_json, lambda page: screens.repaired(page, report))
    raise typer.Exit(STATUS[report.verdict])


@app.command()
def translate(
    sentences: Annotated[list[str], Argument(metavar="SENTENCE...", help="Each rule in quotes.")],
    as_json: options.Json = False,
    model: options.Model = None,
) -> None:
    """Show how rules are read, with their LTL and PRISM forms."""
    _check_name(model)
    for sentence in sentences:
        _refuse_file(sentence, "Give the rules themselves, each in quotes.")
    found = workflow.translate(*sentences)
    _print(found, as_json, lambda page: screens.translated(page, found))
    raise typer.Exit(STATUS["holds" if all(one.understood for one in found) else "unknown"])


@app.command()
def show(
    plan: Annotated[Path, Argument(metavar="PLAN", help="The plan file; - is the input.")],
    date_order: options.DateOrder = None,
    as_json: options.Json = False,
    model: options.Model = None,
) -> None:
    """Print a plan as it was read."""
    _check_name(model)
    report = workflow.show(plan, date_order=_order(date_order))
    _print(report, as_json, lambda page: screens.shown(page, report.plans[0]))


def _refuse_file(text: str, advice: str) -> None:
    if re.fullmatch(r"\S+\.(?:txt|md|csv|tsv)", text):
        raise workflow.InputError(f'"{text}" is the name of a file.', advice)


def _check_name(model: str | None) -> None:
    """Only drafting uses a model, but a wrong name is a mistake with any command."""
    choose_model(model or "none")


def _order(order: options.Order | None) -> DateOrder | None:
    return None if order is None else "dmy" if order is options.Order.dmy else "mdy"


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
        typer.echo(text.encode(encoding, "replace").decode(encoding))
    except BrokenPipeError:
        # The reader has had enough, as `head` does; the exit status must still be the verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> NoReturn:
    try:
        app()
    except workflow.PlanproofError as error:
        typer.echo(f"planproof: {harmless(str(error))}", err=True)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception:
        # Python's own status for a crash is 1, which here would say that a rule is broken.
        traceback.print_exc()
        typer.echo("planproof: This is a bug. Please report it, with the lines above.", err=True)
        sys.exit(BUG)
    sys.exit(0)
