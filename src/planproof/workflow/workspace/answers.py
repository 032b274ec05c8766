"""The user's answers to unknowns, put into plans and rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.explain import Gap
from planproof.plan import Plan, Request, Step
from planproof.rules import Rule
from planproof.rules.patterns import Meaning
from planproof.workflow.step_fields import with_field, yes_or_no
from planproof.workflow.workspace.value import Answer


def as_rules(answers: Sequence[Answer]) -> list[Rule]:
    sentences = [
        Meaning(a.gap.about, "means" if yes_or_no(a.value) else "does not mean", (a.gap.title,))
        for a in answers
        if a.gap.kind == "match"
    ]
    return [Rule(text=str(s), sentence=s, strength="fact", origin="answer") for s in sentences]


def answered_plan(plan: Plan, answers: Sequence[Answer]) -> Plan:
    if not answers:
        return plan
    no_steps = {answer.gap.title for answer in answers if answer.gap.kind == "unread"}
    lines = tuple(
        replace(line, role="chatter")
        if line.role == "unread" and line.text.strip() in no_steps
        else line
        for line in plan.lines
    )
    steps = tuple(_answered(step, plan, answers) for step in plan.steps)
    return replace(plan, steps=steps, lines=lines)


def answered_request(request: Request, answers: Sequence[Answer]) -> Request:
    plan = request.as_plan()
    tasks = tuple(replace(t, step=_answered(t.step, plan, answers)) for t in request.tasks)
    return replace(request, tasks=tasks)


def _answered(step: Step, plan: Plan, answers: Sequence[Answer]) -> Step:
    for answer in answers:
        gap = answer.gap
        if gap.title.casefold() == step.title.casefold() and _lacks(step, answer):
            step = with_field(step, plan, field_of(gap), answer.value)
    return step


def field_of(gap: Gap) -> str:
    return {"place": "where", "number": gap.about}.get(gap.kind, gap.kind)


def _lacks(step: Step, answer: Answer) -> bool:
    """An answer fills a blank or a range. It never overrules what a plan states."""
    match answer.gap.kind:
        case "cost":
            return step.cost is None or not step.cost.range.exact
        case "duration":
            return not any(known and known.exact for known in (step.duration, step.end))
        case "who":
            return not step.who
        case "place":
            return step.where is None and step.destination is None
        case "number":
            return answer.gap.about.casefold() not in map(str.casefold, (*step.numbers, *step.uses))
    return False
