"""From a template and the values of its blanks to a request, a task table and rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from planproof.explain import listed, quoted
from planproof.match import match
from planproof.plan import Plan, Step
from planproof.plan.days import write_minutes
from planproof.rules.spelling import write_quoted
from planproof.workflow.templates.blanks import Blank, BlankError
from planproof.workflow.templates.dates import write_date
from planproof.workflow.templates.files import RuleForm, TaskForm, Template
from planproof.workflow.templates.lists import Entry
from planproof.workflow.templates.table import Row, who_cell, write_table
from planproof.workflow.templates.values import Typed, read_values
from planproof.workflow.templates.wording import Wording
from planproof.workflow.workspace.value import File


@dataclass(frozen=True, slots=True)
class FilledRule:
    # Plain English, to be shown. It may hold the user's words, so it is never parsed.
    text: str
    # The rule sentence, which can be given wherever a rule can.
    reading: str


@dataclass(frozen=True, kw_only=True)
class Filled:
    """All that a workspace is started from."""

    template: str
    today: date
    request: str
    tasks: File
    must: tuple[FilledRule, ...]
    prefer: tuple[FilledRule, ...]
    # How each blank was read, for the user to look over.
    values: Mapping[str, str]
    notes: tuple[str, ...]


def fill_template(
    template: Template,
    values: Mapping[str, Typed],
    *,
    examples: bool = False,
    today: date | None = None,
) -> Filled:
    """Raises BlankError for the first blank that is wrong or missing.

    With `examples`, a blank that is not given takes its example, and a note says so.
    """
    today = today or date.today()
    read = read_values(template.blanks, values, today, examples)
    wording = Wording(read.by_name, read.currency)
    for name, expression in template.figures.items():
        wording = wording.knowing(**{name: wording.value(expression)})
    for check in template.checks:
        if not wording.value(check.holds):
            raise BlankError(check.blank, wording.write(check.problem, "shown"), check.advice)
    must, prefer = (list(_rules(forms, wording)) for forms in (template.must, template.prefer))
    people = (read.by_name[blank.name] for blank in template.blanks if blank.kind == "people")
    names = [one.name for some in people if isinstance(some, tuple) for one in some]
    must += _told_apart(list(dict.fromkeys(names)), [*must, *prefer])
    return Filled(
        template=template.name,
        today=today,
        request=wording.write(template.request, "read").strip(),
        tasks=File(name=f"{template.name}.csv", data=write_table(_rows(template.tasks, wording))),
        must=tuple(must),
        prefer=tuple(prefer),
        values={one.name: _shown(read.by_name[one.name], one, wording) for one in template.blanks},
        notes=read.notes,
    )


def _shown(value: object, blank: Blank, wording: Wording) -> str:
    if isinstance(value, tuple):
        return "; ".join(_shown(entry, blank, wording) for entry in value)
    if isinstance(value, Entry):
        length = value.minutes and write_minutes(value.minutes)
        # A person is off on all of their days, and a thing happens on one of its days.
        days = listed(map(str, value.days)) if blank.kind == "people" else value.days
        own = (length, value.price, days or None, value.time)
        details = ", ".join(wording.written(one, "shown") for one in own if one is not None)
        return f"{value.name} ({details})" if details else value.name
    return write_date(value) if isinstance(value, date) else wording.written(value, "shown")


def _rules(forms: Sequence[RuleForm], wording: Wording) -> Iterator[FilledRule]:
    for form in forms:
        for _, own in wording.repeats(form):
            yield FilledRule(own.write(form.says, "shown"), own.write(form.means, "sentence"))


def _told_apart(names: Sequence[str], rules: Sequence[FilledRule]) -> list[FilledRule]:
    """Names are matched by meaning, so a rule about "Sam" would bind "Sam Lee" too."""
    used = [name for name in names if any(write_quoted(name) in rule.reading for rule in rules)]
    plan = Plan(name="", steps=(Step(id="s", title="", who=tuple(names)),))
    rows = match(plan, [], [("person", name) for name in used]).names
    return [
        FilledRule(f"{quoted(name)} means nobody else", f"{said} means only {said}")
        for name in used
        if any(found.answer != (own == name) for own, found in rows["person", name].items())
        for said in [write_quoted(name)]
    ]


def _rows(forms: Sequence[TaskForm], wording: Wording) -> list[Row]:
    tasks = [(form, number, own) for form in forms for number, own in wording.repeats(form)]
    rows = []
    for form, number, own in tasks:
        after = [
            position
            for position, (other, others_number, _) in enumerate(tasks)
            if other.tag in form.after and (other.each != form.each or others_number == number)
        ]
        rows.append(Row(_cells(form, number, own), after))
    return rows


def _cells(form: TaskForm, number: int, wording: Wording) -> dict[str, str]:
    tags = [form.tag, *[f"{form.tag}-{number}"] * bool(form.each), *form.kinds]
    read = {
        "Duration": form.length,
        "Day": form.day,
        "Start": form.start,
        "Where": form.where,
        "Uses": form.uses,
        "Cost": form.cost,
        "Tags": "; ".join(tags),
    }
    people = wording.value(form.who) if form.who else ()
    names = [person.name if isinstance(person, Entry) else person for person in people]
    who = who_cell(names, wording.value(form.need) if form.need else None) if names else ""
    if who is None:
        problem = f"{listed(names)} cannot be told apart."
        raise BlankError(form.who, problem, "Give each person a plain name.")
    title = wording.write(form.title, "shown")
    cells = {heading: wording.write(text, "read") for heading, text in read.items()}
    return {"Task": title, "Who": who, **cells}
