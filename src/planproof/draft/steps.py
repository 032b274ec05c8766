"""Steps as a capable model reads and writes them, and the plan that its reply gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, field_validator

from planproof.draft.asking import one_line
from planproof.draft.claims import claims_in, with_claims
from planproof.plan import DAY, INFINITY, Plan, Range, Span, Step, exactly, written
from planproof.plan.days import write_clock

MOST_MINUTES = 366 * DAY


def _words(text: str) -> str:
    if not 0 < len(line := one_line(text)) <= 200:
        raise ValueError("write 1 to 200 characters")
    return line


def _clock(text: str) -> str:
    clock = written.parse_clock(text)
    if clock is None or clock.minute >= DAY:
        raise ValueError("write a time of day from 00:00 to 23:59")
    return write_clock(clock.minute)


def _price(text: str) -> str:
    if written.parse_money(text) is None:
        raise ValueError('write one amount, such as "$40" or "120 CHF"')
    return text


Words = Annotated[str, AfterValidator(_words)]


class Amount(BaseModel):
    name: Words
    value: float = Field(allow_inf_nan=False)


class WrittenStep(BaseModel):
    id: str | None = None
    title: Words | None = None
    day: int | None = None
    start: Annotated[str, AfterValidator(_clock)] | None = None
    minutes: int | None = Field(None, ge=0, le=MOST_MINUTES)
    position: int | None = None
    who: list[Words] | None = None
    where: Words | None = None
    cost: Annotated[str, AfterValidator(_price)] | None = None
    amounts: list[Amount] | None = None
    tags: list[str] | None = None

    @field_validator("title", "start", "where", "cost", mode="before")
    @classmethod
    def _unless_blank(cls, given: object) -> object:
        return None if given == "" else given


class Written(BaseModel):
    steps: list[WrittenStep]
    drop: list[str] = Field(default_factory=list)


def as_written(step: Step, span: Span) -> WrittenStep:
    """What is vague is left out. The user's own text need not pass the checks on a reply."""
    day = clock = None
    if step.start and step.start.bounded:
        day, clock = span.wall(int(step.start.low))
    length = step.duration or (step.end.minus(step.start) if step.end and step.start else None)
    return WrittenStep.model_construct(
        id=step.id,
        title=step.title,
        day=None if day is None else day + 1,
        start=write_clock(clock) if clock is not None and step.start and step.start.exact else None,
        minutes=int(length.low) if length and length.exact else None,
        position=step.position,
        who=list(step.who) or None,
        where=step.where,
        cost=str(step.cost) if step.cost else None,
        amounts=[Amount.model_construct(name=k, value=float(v)) for k, v in step.numbers.items()]
        or None,
    )


def mistakes(reply: Written, plan: Plan) -> Iterator[str]:
    """What makes a reply unusable for this plan, in words for the model."""
    span, old = plan.span, {step.id: as_written(step, plan.span) for step in plan.steps}
    if not reply.steps and set(old) <= set(reply.drop):
        yield "the plan needs at least one step"
    timed = span.kind != "order" and all(step.start for step in old.values())
    for one in reply.steps:
        before, name = old.get(one.id or ""), one.title or one.id or "a step"
        if one.day is not None and not 1 <= one.day <= span.days:
            if before is None or before.day != one.day:
                yield f"{name}: day must be from 1 to {span.days}"
        elif before is None:
            needed = ["title", *("start", "minutes") * timed, *["day"] * (timed and span.days > 1)]
            if missing := [field for field in needed if getattr(one, field) is None]:
                yield f"{name}: a new step needs {' and '.join(missing)}"


def rewritten(plan: Plan, reply: Written, phrases: Sequence[str]) -> Plan:
    """Only what the reply changes is changed, and never a pinned step."""
    steps = {step.id: step for step in plan.steps if step.pinned or step.id not in reply.drop}
    own, ids, touched = {step.id for step in plan.steps}, free_ids(plan), set[str]()
    claims: dict[tuple[str, str], set[bool]] = {}
    for one in reply.steps:
        if one.id in own and one.id in steps:
            step = steps[one.id]
        elif one.title:
            step = Step(id=next(ids), title=one.title, who=plan.facts.people)
        else:
            continue
        step = steps[step.id] = step if step.pinned else _changed(step, one, plan.span)
        touched.add(step.id)
        tags = {tag.strip('"').casefold() for tag in one.tags or ()}
        for phrase in phrases if one.tags is not None else ():
            claims.setdefault((phrase, step.title), set()).add(phrase.casefold() in tags)
    # Where two steps have one title, a yes for either keeps a ban from seeming to hold.
    revised = with_steps(plan, list(steps.values()), first=touched)
    return with_claims(revised, {**claims_in(plan), **{p: any(said) for p, said in claims.items()}})


def free_ids(plan: Plan) -> Iterator[str]:
    taken = {step.id for step in plan.steps}
    return (f"s{number}" for number in count(len(taken) + 1) if f"s{number}" not in taken)


def with_steps(plan: Plan, steps: Sequence[Step], first: set[str]) -> Plan:
    """In order, with no link to a step that is gone. Those in `first` win a shared position."""
    ids = {step.id for step in steps}
    linked = [
        replace(
            step,
            after=tuple(other for other in step.after if other in ids),
            parent=step.parent if step.parent in ids else None,
        )
        for step in steps
    ]
    if plan.span.kind == "order":
        linked.sort(
            key=lambda s: (INFINITY if s.position is None else s.position, s.id not in first)
        )
        positions = [step.position for step in linked]
        is_list = any(step.position is not None for step in plan.steps)
        if is_list and (None in positions or len(set(positions)) < len(positions)):
            linked = [replace(step, position=n) for n, step in enumerate(linked, positions[0] or 0)]
    elif all(step.start for step in linked):
        linked.sort(key=lambda step: step.start.low if step.start else 0)
    # A total that the source stated was for the steps that it had.
    same_costs = {s.id: s.cost for s in linked} == {s.id: s.cost for s in plan.steps}
    return replace(
        plan, steps=tuple(linked), stated_total=plan.stated_total if same_costs else None
    )


def _changed(step: Step, new: WrittenStep, span: Span) -> Step:
    old = as_written(step, span)
    if new.title and new.title != one_line(step.title):
        # Its labels were for what it used to be. A note stays, since it may be what breaks a rule.
        step = replace(step, title=new.title, tags=(), texts={})
    if new.who is not None:
        step = replace(step, who=tuple(new.who) or step.who)
    if new.where and new.where != old.where:
        step = replace(step, where=new.where, unverified=_also(step, "where"))
    if new.cost and new.cost != old.cost:
        step = replace(step, cost=written.parse_money(new.cost), unverified=_also(step, "cost"))
    if changed := [amount for amount in new.amounts or () if amount not in (old.amounts or ())]:
        given = {amount.name: Fraction(str(amount.value)) for amount in changed}
        step = replace(step, numbers={**step.numbers, **given})
    if span.kind == "order" and new.position is not None:
        step = replace(step, position=new.position)
    elif span.kind != "order" and (new.day or old.day, new.start or old.start) != (
        old.day,
        old.start,
    ):
        step = _moved(step, (new.day or old.day or 1) - 1, new.start or old.start, span)
    if new.minutes is not None and new.minutes != old.minutes:
        end = step.start.plus(exactly(new.minutes)) if step.start and step.start.exact else None
        all_day = step.all_day and new.minutes > 0 and new.minutes % DAY == 0
        step = replace(step, duration=exactly(new.minutes), end=end, all_day=all_day, pauses=False)
    return step


def _moved(step: Step, day: int, start: str | None, span: Span) -> Step:
    """It keeps its length. With no clock time, it is at some time on that day."""
    clock = written.parse_clock(start) if start else None
    if clock is None:
        whole = Range(span.at(day), span.at(day + 1) - 1)
        return replace(step, start=whole, end=whole.plus(exactly(1)), position=None)
    begins, length = exactly(span.at(day, clock.minute)), step.duration
    if step.start and step.end and step.start.exact:
        length = step.end.minus(step.start)
    return replace(
        step,
        start=begins,
        end=length and begins.plus(length),
        all_day=step.all_day and clock.minute == 0,
        position=None,
    )


def _also(step: Step, field: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*step.unverified, field)))
