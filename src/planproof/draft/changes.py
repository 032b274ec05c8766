"""A small model's revision: which steps go, and which activities come."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from planproof.draft.activities import Activity, key_words
from planproof.draft.asking import Asking, read_prompt, seed_of, tagged
from planproof.draft.occasions import occasion_of
from planproof.draft.parts import MEALS, PARTS, open_hours, open_parts
from planproof.draft.prompt import price_form
from planproof.draft.reply import Form, Line, list_of, object_of, read_line, with_schema
from planproof.draft.steps import free_ids, with_steps
from planproof.draft.tasks import as_tasks
from planproof.draft.tidy import sane
from planproof.models import Model, Question
from planproof.plan import Plan, Request, Step, Task, exactly

MOST_CHANGES = 3
# The embedded model has room for no more beside its examples.
MOST_STEPS_SHOWN = 80


class Addition(BaseModel):
    day: int = 1
    part: str = "afternoon"
    activity: Line


class Changes(BaseModel):
    drop: list[str] = Field(default_factory=list)
    add: list[Addition] = Field(default_factory=list)


def propose_changes(
    plan: Plan, feedback: str, request: Request, model: Model
) -> tuple[tuple[str, ...], tuple[Task, ...]]:
    """The ids of the steps to drop, never a pinned one, and the tasks to add."""
    span, hours = plan.span, open_hours(plan.span, ())
    labels = [(_label(step, plan), step) for step in plan.steps[:MOST_STEPS_SHOWN]]
    price = price_form(f"cost {step.cost}" for step in plan.steps if step.cost)
    line = Form(days=(), filled=0, counts={}, price=price).line("afternoon")
    addition = {
        "day": {"type": "integer", "minimum": 1, "maximum": span.days},
        "part": {"type": "string", "enum": open_parts(hours)},
        "activity": line,
    }
    loose = list(dict.fromkeys(label for label, step in labels if not step.pinned))
    gone: dict[str, Any] = {"type": "string", "enum": loose or [""]}
    parts = {"drop": gone, "add": object_of(addition)}
    schema = object_of({name: list_of(item, 0, MOST_CHANGES) for name, item in parts.items()})

    def read(answer: Changes) -> tuple[tuple[str, ...], tuple[Task, ...]]:
        drop = tuple(step.id for label, step in labels if label in answer.drop and not step.pinned)
        there = {(_day(step, plan), key_words(step.title)) for step in plan.steps}
        added: list[Activity] = []
        for one in answer.add:
            part = one.part if one.part in PARTS and one.part not in MEALS else "afternoon"
            new = read_line(one.activity, min(max(one.day, 1), span.days) - 1, part)
            if (new.day, key_words(new.title)) not in there:
                there.add((new.day, key_words(new.title)))
                added.append(sane(new, occasion_of(request.text)))
        tasks = as_tasks(added, replace(request, span=span, facts=plan.facts), hours)
        named = zip(tasks, free_ids(plan), strict=False)
        return drop, tuple(replace(task, step=replace(task.step, id=id_)) for task, id_ in named)

    prompt = _prompt(request.text, [label for label, _ in labels], feedback)
    question = Question(
        read_prompt("changes.txt"),
        prompt,
        with_schema(Changes, schema),
        examples=_examples(price),
        max_tokens=500,
        seed=seed_of(prompt),
    )
    return Asking(question, read).ask(model)


def with_changes(plan: Plan, drop: Collection[str], add: Sequence[Task]) -> Plan:
    """Each task goes into the free time nearest to where it would suit. No other step moves."""
    steps = [step for step in plan.steps if step.pinned or step.id not in drop]
    for task in add:
        steps.append(_put(task, steps, plan))
    return with_steps(plan, steps, first=set())


def _put(task: Task, others: Sequence[Step], plan: Plan) -> Step:
    step, span = task.step, plan.span
    if span.kind == "order" or task.ideal_start is None or step.duration is None:
        return replace(step, start=None)
    ideal, length = task.ideal_start, step.duration.low
    day, hours = span.day_of(ideal), open_hours(span, ())
    taken = [(s.start.low, s.end.high) for s in others if s.start and s.end and s.start.exact]
    starts = [ideal, *(edge for low, high in taken for edge in (high, low - length))]
    free = [
        start
        for start in starts
        if span.at(day, hours.start) <= start <= span.at(day, hours.end) - length
        and not any(low < start + length and start < high for low, high in taken)
    ]
    start = min(free, key=lambda start: abs(float(start - ideal)), default=ideal)
    return replace(step, start=exactly(start), end=exactly(start + length))


def _day(step: Step, plan: Plan) -> int:
    return plan.span.day_of(int(step.start.low)) if step.start and step.start.bounded else 0


def _label(step: Step, plan: Plan) -> str:
    title = " ".join(step.title.replace("<", " ").replace(">", " ").split())
    return f"Day {_day(step, plan) + 1}: {title}"


def _prompt(request: str, labels: Sequence[str], feedback: str) -> str:
    parts = tagged("request", [request]), tagged("plan", labels), tagged("feedback", [feedback])
    return "\n".join(filter(None, parts))


def _examples(price: str | None) -> list[tuple[str, str]]:
    examples = []
    for one in json.loads(read_prompt("changes.json")):
        for added in one["reply"]["add"]:
            priced = f", {price.format(10)})" if price else ")"
            added["activity"] = added["activity"].removesuffix(")") + priced
        prompt = _prompt(one["request"], one["plan"], one["feedback"])
        examples.append((prompt, json.dumps(one["reply"], ensure_ascii=False)))
    return examples
