"""The tools' work: text in, the command line's JSON out. `workflow` never gets a path from here."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from planproof import workflow
from planproof.mcp import tools
from planproof.mcp.advice import after_report, after_translating
from planproof.mcp.wording import in_tool_words, reworded
from planproof.plan import InputError, ModelError, Plan, Source
from planproof.workflow.defining import define
from planproof.workflow.json_form import Json
from planproof.workflow.planning import TaskTable
from planproof.workflow.saving import FORMATS

# The assistant is the model, whatever the user has chosen for the other commands.
_NO_MODEL = "none"


def answer(call: tools.Arguments) -> Json:
    """Raises an InputError that is worded for the assistant."""
    try:
        return _answer(call)
    except ModelError:
        raise InputError(
            "No tasks were found in the request, and planproof invents none.",
            'Think them up yourself and pass them as a table; see the reference topic "tasks".',
            file="tasks",
        ) from None
    except InputError as error:
        mistakes = "\n".join(_mistakes_in_rules(call))
        raise InputError(mistakes or in_tool_words(str(error))) from None


def _answer(call: tools.Arguments) -> Json:
    match call:
        case tools.Translate():
            texts = [text for _, text in _lines("rules", call.rules)]
            if not texts:
                raise InputError("There are no rules.", "Give at least one.", file="rules")
            found = workflow.translate(*texts, model=_NO_MODEL)
            return workflow.as_json(found) | {"next": after_translating(found)}
        case tools.Repair():
            options = _options(call) | {"count": call.count, "seconds": call.seconds}
            return _as_json(workflow.repair(_read(call), **options), tables=True)
        case tools.Check():
            return _as_json(workflow.check(_read(call), **_options(call)), tables=False)
        case tools.Plan():
            report = workflow.plan(
                call.request,
                tasks=TaskTable(_ended(call.tasks), "tasks") if call.tasks.strip() else None,
                count=call.count,
                seconds=call.seconds,
                no_defaults=call.no_defaults,
                **_options(call),
            )
            return _as_json(report, tables=True)
    raise TypeError(f"{type(call).__name__} needs no worker")


def _options(call: tools.Check | tools.Plan) -> dict[str, Any]:
    return {"rules": call.rules, "prefer": call.prefer, "strict": call.strict, "model": _NO_MODEL}


def _read(call: tools.Check) -> Plan:
    if not call.plan.strip():
        raise InputError("This is empty.", "Pass the plan's text.", file="plan")
    return workflow.parse_plan(_ended(call.plan), "plan", date_order=call.date_order)


def _ended(text: str) -> str:
    """A short last row with no line break means that a file was cut off. A message is whole."""
    return text.removesuffix("\n") + "\n"


def _as_json(report: workflow.Report, *, tables: bool) -> Json:
    """With `tables`, each plan comes as text too, for the assistant to edit and pass back."""
    result = reworded(workflow.as_json(report))
    write = FORMATS[".csv"].write
    for checked, plan in zip(report.plans, result["plans"], strict=True):
        if tables and write:
            data, left_out = write(checked.plan)
            plan["table"] = data.decode("utf-8-sig").replace("\r\n", "\n")
            plan["notes"] += map(in_tool_words, left_out)
    return {"verdict": result["verdict"], "next": after_report(report)} | result


def _lines(argument: str, rules: list[str]) -> Iterator[tuple[str, str]]:
    for index, item in enumerate(rules):
        for line in filter(None, map(str.strip, item.splitlines())):
            yield tools.place_of(argument, index), line


def _mistakes_in_rules(call: tools.Arguments) -> Iterator[str]:
    """All of them and with their places, where `workflow` stops at the first."""
    for argument in ("rules", "prefer"):
        for place, text in _lines(argument, getattr(call, argument, [])):
            try:
                define(Source(place, text=text), "hard", ())
            except InputError as error:
                yield f"{error}\n    {text}"
