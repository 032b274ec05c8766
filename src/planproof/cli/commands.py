"""The commands, and their exit statuses."""

from __future__ import annotations

import json
import re
import sys
import traceback
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from planproof import workflow
from planproof.cli import screens
from planproof.cli.arguments import WITH_VERBS, module_of, parse
from planproof.cli.page import Page, harmless, say
from planproof.cli.progress import watching
from planproof.formats import read_text
from planproof.workflow.examples import example
from planproof.workflow.progress import Watcher
from planproof.workflow.rule_reader import PLAIN, RuleReader
from planproof.workflow.saving import check_destination

STATUS = {"holds": 0, "broken": 1, "unknown": 3}
BAD_INPUT = 2
BUG = 70
INTERRUPTED = 130


def plan(given: Namespace) -> int:
    refuse_file(given.text, "Give a request with --request FILE, or a table with --tasks FILE.")
    parts = [given.text, read_text(given.request) if given.request else ""]
    if given.example is not None:
        shipped = example(given.example)
        parts.insert(0, shipped.request)
        given.rules, given.prefer = shipped.rules + given.rules, shipped.prefer + given.prefer

    def make(progress: Watcher) -> workflow.Report:
        return workflow.plan(
            "\n\n".join(filter(None, parts)),
            tasks=given.tasks,
            count=given.n,
            seconds=given.seconds,
            rounds=given.rounds,
            repair=not given.no_repair,
            no_defaults=given.no_default,
            progress=progress,
            **_checking(given),
        )

    try:
        return STATUS[_run(given, make, screens.made).verdict]
    except workflow.ModelError:
        from planproof.cli.model_commands import offer_download

        if not offer_download(given.model):
            raise
        return STATUS[_run(given, make, screens.made).verdict]


def check(given: Namespace) -> int:
    def make(progress: Watcher) -> workflow.Report:
        return workflow.check(
            *given.plans, date_order=given.date_order, progress=progress, **_checking(given)
        )

    return STATUS[_run(given, make, screens.checked).verdict]


def repair(given: Namespace) -> int:
    def make(progress: Watcher) -> workflow.Report:
        return workflow.repair(
            given.plans[0],
            count=given.n,
            seconds=given.seconds,
            date_order=given.date_order,
            progress=progress,
            **_checking(given),
        )

    return STATUS[_run(given, make, screens.repaired).verdict]


def translate(given: Namespace) -> int:
    for sentence in given.sentences:
        refuse_file(sentence, "Give the rules themselves, each in quotes.")
    found = workflow.translate(*given.sentences, model=given.model)
    _print(found, given.json, lambda page: screens.translated(page, found))
    return STATUS["holds" if all(one.understood for one in found) else "unknown"]


def show(given: Namespace) -> int:
    def make(progress: Watcher) -> workflow.Report:
        return workflow.show(
            given.plans[0], date_order=given.date_order, model=given.model, progress=progress
        )

    _run(given, make, screens.shown)
    return 0


def with_verbs(given: Namespace) -> int:
    if given.command == "workspace":
        from planproof.cli import workspace

        return workspace.main(given.rest)
    from planproof.cli import reuse

    return reuse.main(given.command, given.rest)


_COMMANDS = {command.__name__: command for command in (plan, check, repair, translate, show)}
_COMMANDS |= dict.fromkeys(WITH_VERBS, with_verbs)


def _reader(given: Namespace) -> RuleReader:
    """Profiles load much that a plain check does not."""
    if not given.profile:
        return PLAIN
    from planproof.cli.layers import layers
    from planproof.workflow.reuse.at_once import WithProfiles

    return WithProfiles(layers(given.profile))


def _checking(given: Namespace) -> dict[str, Any]:
    """The options that plan, check and repair share."""
    names = ("rules", "prefer", "strict", "prism", "busy", "start", "zone", "model")
    options = {name: getattr(given, name) for name in names} | {"reader": _reader(given)}
    return options | {"judge": not given.no_judge, "stars": not given.no_stars}


def _run(
    given: Namespace,
    make: Callable[[Watcher], workflow.Report],
    render: Callable[[Page, workflow.Report], None],
) -> workflow.Report:
    """Makes a report, saves it and prints it. It is printed even if it cannot be saved."""
    for path in given.output:
        _refuse_overwriting(path, given)
        check_destination(path, zone=given.zone)
    with watching() as progress:
        report = make(progress)
    notes: list[str] = []
    try:
        for path in given.output:
            notes += workflow.save(report, path, start=given.start, zone=given.zone)
            notes.append(f"Saved {path}.")
    finally:
        report = replace(report, notes=(*report.notes, *notes))
        _print(report, given.json, lambda page: render(page, report))
    return report


def _refuse_overwriting(output: Path, given: Namespace) -> None:
    """What a plan was read from may hold more than the plan, such as other sheets or chatter."""
    options = vars(given)
    read = [path for name in ("plans", "rules", "prefer") for path in options.get(name, ())]
    read += filter(None, (options.get("tasks"), options.get("request")))
    read += [Path(calendar.rpartition("=")[2]) for calendar in options.get("busy", ())]
    read += map(Path, options.get("profile", ()))
    if output.exists() and any(path.exists() and path.samefile(output) for path in read):
        advice = "Save under another name, so that your own file stays as it is."
        raise workflow.InputError("This file is also being read.", advice, file=str(output))


def refuse_file(text: str, advice: str) -> None:
    if re.fullmatch(r"\S+\.(?:txt|md|csv|tsv|xlsx|ods)", text):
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
    say(text)


def run() -> NoReturn:
    given = parse(sys.argv[1:])
    try:
        module = module_of(given.command)
        status = module.run(given) if module else _COMMANDS[given.command](given)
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
