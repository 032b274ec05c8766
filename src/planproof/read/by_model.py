"""Lines that could not be read, given to a model. It can add steps, and do nothing else."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from importlib.resources import files
from itertools import count

from planproof.formats import tidy_text
from planproof.models import Model, Question
from planproof.plan import (
    Date,
    DayNumber,
    InputError,
    Line,
    ModelError,
    Plan,
    Source,
    Span,
    Weekday,
)
from planproof.plan.days import Day, counted
from planproof.read.assemble import assemble, make_steps
from planproof.read.entries import Entry, Reading
from planproof.read.patterns import pattern
from planproof.read.text import talk
from planproof.read.text.facts import note_dates
from planproof.read.when.calendar import Placed
from planproof.read.when.clocks import settle_clocks
from planproof.read.when.timing import Timing, timings
from planproof.read.when.written import DateOrder, WrittenDay

MOST_LINES = 20
_LONGEST_LINE = 1_500


def with_model(plan: Plan, model: Model, *, today: date | None = None) -> Plan:
    """The plan with the steps that the model finds in its unread lines.

    Their days are those of the plan, so `today` changes nothing.
    """
    if not plan.unread:
        return plan
    reading = Reading(plan.name, "")
    found = _ask(plan.unread, model, reading)
    span = plan.span
    if span.kind == "order" and not any(step.start for step in plan.steps):
        span = Span("clock")
    occasions: list[tuple[Entry, Timing]] = []
    for number, entries in list(found.items()):
        if placed := _placed(entries, span, reading):
            occasions += placed
        else:
            del found[number]
    taken = {step.id for step in plan.steps}
    ids = (f"s{n}" for n in count(len(taken) + 1) if f"s{n}" not in taken)
    added = [replace(step, id=next(ids)) for step in make_steps(occasions, reading)]
    plan = replace(
        plan,
        steps=(*plan.steps, *added),
        span=span if any(step.start for step in added) else plan.span,
        guesses=(*plan.guesses, *dict.fromkeys(reading.guesses)),
    )
    return _marked(plan, found, model)


def parse_with_model(
    text: str,
    name: str,
    model: Model,
    *,
    today: date | None = None,
    date_order: DateOrder | None = None,
) -> Plan:
    """For running prose: the `text` of a NoStepsError. It is raised again if none is found."""
    reading = Reading(name, _unwrapped(tidy_text(text)))
    for line in reading.lines():
        if line.text.startswith("#"):
            reading.roles[line.number] = "heading"
            note_dates(line.text, line.number, reading)
        elif not _is_only_chat(line.text):
            reading.roles[line.number] = "unread"
    found = _ask([line for line in reading.lines() if line.role == "unread"], model, reading)
    for entries in found.values():
        for entry in entries:
            reading.add(entry)
    try:
        return _marked(assemble(reading, today or date.today(), date_order), found, model)
    except InputError as error:
        if not found:
            error.problem = " ".join(
                [error.problem, *(reading.guesses or ["Nor did the model find any."])]
            )
        raise


def _unwrapped(text: str) -> str:
    """A sentence that runs over several lines is moved to the first."""
    lines, first = text.split("\n"), 0
    for index, line in enumerate(lines):
        open_ended = pattern(r"[\w,]$").search(lines[first][-1:]) and lines[first][0] != "#"
        if index and line.strip() and open_ended and len(lines[first]) > 50:
            lines[first], lines[index] = f"{lines[first]} {line.strip()}", ""
        else:
            first = index
    return "\n".join(lines)


def _is_only_chat(text: str) -> bool:
    return talk.is_chat(text) and not pattern(r"[0-9]|day\b|[.!?] \w").search(text)


def _ask(lines: Sequence[Line], model: Model, reading: Reading) -> dict[int, list[Entry]]:
    """The steps of each line that the model has read in full."""
    # Pydantic is slow to import.
    from planproof.read.quoted import QuotedSteps, entries_of, words_shown

    prompts = files("planproof.read") / "prompts"
    instructions = (prompts / "steps.txt").read_text(encoding="utf-8").strip()
    examples = [
        (json.dumps(example["line"]), json.dumps({"steps": example["steps"]}))
        for example in json.loads((prompts / "steps.json").read_text(encoding="utf-8"))
    ]
    asked = [line for line in lines if len(line.text) <= _LONGEST_LINE][:MOST_LINES]
    if len(asked) < len(lines):
        reading.guess(
            f"{counted(len(lines) - len(asked), 'unread line')} did not go to the model, which is"
            f" given at most {MOST_LINES}, of up to {_LONGEST_LINE:,} characters."
        )
    questions = [
        Question(
            instructions,
            json.dumps(words_shown(line.text), ensure_ascii=False),
            QuotedSteps,
            examples,
            max_tokens=300 + 2 * len(line.text),
        )
        for line in asked
    ]
    found = {}
    for line, answer in zip(asked, model.ask_all(questions) if questions else (), strict=True):
        if isinstance(answer, ModelError):
            reading.guess(f"The model could not help with unread lines. {answer}")
        elif entries := entries_of(answer, Source(reading.file, line.number, line.text), reading):
            found[line.number] = entries
    return found


def _placed(entries: list[Entry], span: Span, reading: Reading) -> list[tuple[Entry, Timing]]:
    """Empty unless each is plainly on one of the plan's days, or names no day."""
    own = Reading(reading.file, "", entries)
    placed = []
    for entry, clocks in zip(entries, settle_clocks(own), strict=True):
        when = entry.when
        days = [None if last else _day_on(first, span) for first, last in when.days]
        if None in days or when.end_day or when.offset or (when and span.kind == "order"):
            return []
        runs = Placed([(day, day) for day in days if day is not None])
        try:
            placed += [(entry, timing) for timing in timings(entry, runs, clocks, span, own)]
        except InputError:
            return []
    reading.guesses += own.guesses
    return placed


def _day_on(written: WrittenDay, span: Span) -> int | None:
    day: Day
    if written.figures or written.origin is not None:
        return None
    if written.month and written.day:
        try:
            day = Date(written.month, written.day, written.year)
        except ValueError:
            return None
    elif written.number is not None:
        day = DayNumber(written.number)
    elif written.weekday is not None and not written.day:
        day = Weekday(written.weekday)
    else:
        return None
    days = span.find(day) or []
    return days[0] if len(days) == 1 and 0 <= days[0] < span.days else None


def _marked(plan: Plan, found: dict[int, list[Entry]], model: Model) -> Plan:
    lines = (
        replace(line, role="step", by_model=True) if line.number in found else line
        for line in plan.lines
    )
    guesses = (
        f"Line {number} was read by the model ({model.name}), as "
        + " and ".join(f'"{entry.title}"' for entry in entries)
        + "."
        for number, entries in found.items()
    )
    return replace(plan, lines=tuple(lines), guesses=(*plan.guesses, *guesses))
