"""Whole plans from a capable model. A first draft is a revision of a plan with no steps."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pydantic import model_validator

from planproof.draft.asking import Asking, read_prompt, seed_of, tagged
from planproof.draft.occasions import occasion_of
from planproof.draft.steps import Written, as_written, mistakes, rewritten
from planproof.models import Model, Question
from planproof.plan import Busy, Plan, Request, Span, Step
from planproof.plan.days import write_clock, write_minutes
from planproof.rules import Rule, core
from planproof.rules.patterns.calendars import KeepsClear

DRAFT_TEMPERATURE, REVISION_TEMPERATURE = 0.8, 0.2
_TOKENS_A_DAY, _FEWEST_TOKENS, _MOST_TOKENS = 1500, 4000, 16_000
_MOST_DAYS_NAMED = 42


def ask_for_plan(
    request: Request,
    musts: Sequence[Rule],
    prefers: Sequence[Rule],
    variant: int = 0,
    past: Sequence[str] = (),
) -> Asking[Plan]:
    span = request.span if request.span.kind != "order" else replace(request.span, kind="clock")
    emphasis = occasion_of(request.text).emphasis(variant, [request.text])
    task = read_prompt("whole-first.txt").format(number=variant + 1, emphasis=emphasis)
    empty = Plan(name="draft", steps=(), span=span, facts=request.facts)
    earlier = [tagged("past", past), read_prompt("whole-past.txt")] if past else []
    return _asking(empty, request, musts, prefers, [*earlier, task], DRAFT_TEMPERATURE)


def ask_for_revision(
    plan: Plan,
    request: Request,
    musts: Sequence[Rule],
    prefers: Sequence[Rule],
    *,
    feedback: str = "",
    problems: Sequence[str] = (),
    history: Sequence[str] = (),
) -> Asking[Plan]:
    """`feedback` is the user's, `problems` are the checker's, and `history` is what went before."""
    task = [
        tagged("plan", (_shown(step, plan.span) for step in plan.steps)),
        tagged("history", history),
        tagged("feedback", [feedback]),
        tagged("problems", problems),
        read_prompt("whole-again.txt"),
    ]
    return _asking(plan, request, musts, prefers, task, REVISION_TEMPERATURE)


def revise(
    plan: Plan,
    feedback: str,
    history: Sequence[str],
    request: Request,
    musts: Sequence[Rule],
    prefers: Sequence[Rule],
    model: Model,
) -> Plan:
    """The plan as a capable model changes it. What it leaves alone, and any pin, stays as it is."""
    asking = ask_for_revision(plan, request, musts, prefers, feedback=feedback, history=history)
    return asking.ask(model)


def _asking(
    plan: Plan,
    request: Request,
    musts: Sequence[Rule],
    prefers: Sequence[Rule],
    task: Sequence[str],
    temperature: float,
) -> Asking[Plan]:
    class Steps(Written):
        @model_validator(mode="after")
        def _usable(self) -> Steps:
            if wrong := list(mistakes(self, plan)):
                raise ValueError("; ".join(wrong))
            return self

    rules = [rule for rule in (*musts, *prefers) if rule.origin != "built-in"]
    phrases = list(core.phrases(tuple(rule.formula or rule.objective for rule in rules)))
    parts = [
        tagged("request", [request.text]),
        tagged("days", _days(plan.span)),
        tagged("facts", _facts(plan, musts)),
        tagged("tasks", (task.step.title for task in request.tasks)),
        tagged("rules", map(_rule, musts)),
        tagged("wishes", map(_rule, prefers)),
        tagged("phrases", phrases),
        *task,
    ]
    prompt = "\n".join(filter(None, parts))
    question = Question(
        read_prompt("whole.txt"),
        prompt,
        Steps,
        max_tokens=min(max(_TOKENS_A_DAY * plan.span.days, _FEWEST_TOKENS), _MOST_TOKENS),
        temperature=temperature,
        seed=seed_of(prompt),
    )
    return Asking(question, partial(rewritten, plan, phrases=phrases))


def _rule(rule: Rule) -> str:
    priority = "" if rule.hard else f" ({rule.strength} priority)"
    is_read = rule.sentence is not None and str(rule.sentence) != rule.text
    return f"- {rule.text}{priority}" + (f" | checked as: {rule.sentence}" if is_read else "")


def _days(span: Span) -> Iterator[str]:
    if span.kind == "order":
        yield "The plan has no days or times, only an order."
        return
    yield f"Days 1 to {span.days}." if span.days > 1 else "One day: day 1."
    if span.kind in ("dated", "weekdays"):
        named = range(0, span.days, 1 if span.days <= _MOST_DAYS_NAMED else 7)
        yield "; ".join(f"{day + 1} = {span.write_day(day)}" for day in named)
    if span.first_date:
        yield f"Day 1 is in {span.first_date.year}."
    if span.hours:
        yield f"Hours: {span.hours}"


def _facts(plan: Plan, rules: Sequence[Rule]) -> Iterator[str]:
    facts = plan.facts

    def when(minute: int) -> str:
        day, clock = plan.span.wall(minute)
        return f"day {day + 1} {write_clock(clock)}"

    if facts.people:
        yield f"People: {', '.join(facts.people)}"
    if facts.places:
        yield f"Places: {', '.join(facts.places)}"
    yield from (f"{group}: {', '.join(members)}" for group, members in facts.groups.items())
    yield from (f"{who} starts at {place}" for who, place in facts.starting_places.items())
    yield from (f"{who} is free from {when(at)}" for who, at in facts.starting_times.items())
    for (origin, destination), minutes in facts.travel.items():
        yield f"From {origin} to {destination} takes {write_minutes(minutes)}"
    # What an appointment is about is none of the model's business.
    for busy in (*facts.busy, *_events(rules)):
        if busy.end > 0 and busy.start < plan.span.end:
            yield f"{busy.who or 'Everyone'} is busy from {when(busy.start)} to {when(busy.end)}"
    for working in facts.working:
        yield f"Working hours: {working.hours} {', '.join(map(str, working.days))}"


def _events(rules: Sequence[Rule]) -> Iterator[Busy]:
    for rule in rules:
        if isinstance(clear := rule.sentence, KeepsClear):
            lead = clear.span.at(clear.lead)
            yield from (Busy(clear.who, one.start - lead, one.end - lead) for one in clear.events)


def _shown(step: Step, span: Span) -> str:
    besides = {"pinned": step.pinned, "notes": step.notes, "after": step.after}
    besides |= {"from": step.origin, "to": step.destination}
    fields = as_written(step, span).model_dump(exclude_none=True)
    return json.dumps(fields | {k: v for k, v in besides.items() if v}, ensure_ascii=False)
