"""Rules from a spreadsheet and fixed commitments from a calendar, as reviews."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import PurePath

from planproof.explain import listed, quoted
from planproof.match import match
from planproof.plan import ALL_DAY, DAY, Busy, Date, DayRange, Hours, InputError, Plan, Span
from planproof.read import parse_rule_list
from planproof.read.listed.strengths import strength_of
from planproof.rules import Strength
from planproof.rules.matches import names_in
from planproof.rules.patterns import IsBusy
from planproof.rules.patterns.calendars import KeepsClear
from planproof.workflow.building import unplaced
from planproof.workflow.busy import BusyCalendar, with_busy
from planproof.workflow.defining import is_understood
from planproof.workflow.engines import Engines
from planproof.workflow.reuse.clashes import rule_of
from planproof.workflow.reuse.offers import Review
from planproof.workflow.reuse.profiles import KeptRule
from planproof.workflow.reuse.reviewing import reviewed, rule_offers
from planproof.workflow.workspace.context import request_of
from planproof.workflow.workspace.readings import plans_of
from planproof.workflow.workspace.value import File, SavedRule, Workspace

MOST_OFFERS = 500
_MARK = re.compile(r"(?:[(\[]([^()\[\]]+)[)\]]|\s[-–—]\s([a-z -]+))[.\s]*$", re.IGNORECASE)
_BY_MARK = 'A preference, by its mark. For a must, take the mark away or list it under "Must".'


def review_rules(
    workspace: Workspace, file: File, engines: Engines, *, hard: bool = True
) -> Review:
    """The rules of a spreadsheet or a text. A strength that it states wins over `hard`.

    A row that is not understood is not ticked: it may be a heading or a remark.
    """
    listed, name = parse_rule_list(file.data, file.name), PurePath(file.name).name
    _refuse_too_many(len(listed), "rules", "Split it.", file)
    usual: Strength = "hard" if hard else "medium"
    rules = [
        KeptRule(
            text=" ".join(one.source.text.split()),
            strength=one.strength or _marked(one.source.text) or usual,
        )
        for one in listed
    ]
    offers = rule_offers(workspace, rules, name, "file", plans_of(workspace), engines)
    for number, (offer, one) in enumerate(zip(offers, listed, strict=True)):
        if isinstance(saved := offer.value, SavedRule) and (rule := rule_of(offer)):
            placed = replace(saved, rule=replace(rule, source=one.source))
            is_usable = is_understood(rule) or not rule.hard or saved.ambiguity is not None
            is_softened = hard and not (one.strength or rule.hard) and _marked(one.source.text)
            remark = f"{_BY_MARK} {offer.remark}".strip() if is_softened else offer.remark
            offers[number] = replace(offer, value=placed, ticked=is_usable, remark=remark)
    return reviewed(workspace, offers)


def _marked(text: str) -> Strength | None:
    """An ending such as "(low)" counts as that word would in a column of its own."""
    found = _MARK.search(text[-40:])
    label = (found[1] or found[2]) if found else ""
    # These only stress a rule, so they must not make it soft.
    return None if re.search(r"(?i)important|strong", label) else strength_of(label)


def review_calendar(
    workspace: Workspace,
    file: File,
    *,
    days: tuple[date, date] | None = None,
    zone: str | None = None,
) -> Review:
    """Each commitment as a rule that keeps its time free, for `file.who` or else for everyone.

    `days` are the first and the last to look at; by default the request's or the picked plan's.
    An event's title is only in the remark and in the rule's `words`, which no model is shown.
    """
    plan = _dated(workspace, days)
    _refuse_stranger(file, plan)
    _, rules, notes = with_busy(plan, [BusyCalendar(file.name, file.data, file.who)], zone=zone)
    commitments = [
        (event, busy)
        for rule in rules
        if isinstance(clear := rule.sentence, KeepsClear)
        for event in clear.events
        for busy in _as_rules(
            event, clear, plan.span.days, file.who if clear.who or not plan.steps else None
        )
    ]
    _refuse_too_many(len(commitments), "commitments on these days", "Give fewer days.", file)
    name, kept = PurePath(file.name).name, [KeptRule(text=str(busy)) for _, busy in commitments]
    offers = rule_offers(workspace, kept, name, "calendar", (), None)
    for number, (offer, (event, _)) in enumerate(zip(offers, commitments, strict=True)):
        if isinstance(offer.value, SavedRule):
            titled = replace(offer.value, words=event.title or name)
            offers[number] = replace(offer, remark=event.title, value=titled)
    first, last = (plan.span.write_day(day) for day in (0, plan.span.days - 1))
    covered = f"Only {first if plan.span.days == 1 else f'{first} to {last}'} was looked at."
    return replace(reviewed(workspace, offers), notes=(*notes, covered))


def _refuse_stranger(file: File, plan: Plan) -> None:
    """A misspelt name would give rules that bind nobody for certain."""
    people = names_in(plan, "person")
    if file.who and people:
        found = match(plan, [], [("person", file.who)])
        if not any(found.name("person", file.who, name).answer for name in people):
            advice = f"Name {listed(people, 'or')}, or nobody to keep everyone clear of it."
            problem = f"Nobody in the plan is called {quoted(file.who)}."
            raise InputError(problem, advice, file=file.name)


def _dated(workspace: Workspace, days: tuple[date, date] | None) -> Plan:
    picked = [workspace.version(workspace.picked).plan] if workspace.picked else []
    plans = [unplaced(request_of(workspace)), *picked]
    if days:
        if not 0 <= (length := (days[1] - days[0]).days) <= 3660:
            problem = f"A calendar cannot be read from {days[0]} to {days[1]}."
            raise InputError(problem, "Give the earlier day first, and at most ten years.")
        named = next((plan for plan in plans if plan.steps), plans[0])
        span = Span("dated", length + 1, days[0], zone=named.span.zone)
        steps = tuple(replace(step, start=None, end=None) for step in named.steps)
        return replace(named, span=span, steps=steps)
    dated = sorted((plan for plan in plans if plan.span.first_date), key=lambda one: not one.steps)
    if not dated:
        advice = "Put the dates in the request, or give the first and last day to import."
        raise InputError("This workspace has no dates to look up in a calendar.", advice)
    return dated[0]


def _as_rules(event: Busy, clear: KeepsClear, days: int, who: str | None) -> Iterator[IsBusy]:
    """Its first and last part of a day, and the whole days between, within the days looked at."""
    span, names = clear.span, (who,) if who else ()

    def dated(day: int) -> Date:
        on = span.date_of(day) or date.min
        return Date(on.month, on.day, on.year)

    (first, start), (last, end) = span.wall(event.start), span.wall(event.end)
    parts = {
        day: Hours(start if day == first else 0, end if day == last else DAY)
        for day in range(max(first, clear.lead), min(last + bool(end), clear.lead + days))
    }
    whole = [day for day, hours in parts.items() if hours == ALL_DAY]
    for day, hours in parts.items():
        if hours != ALL_DAY:
            yield IsBusy(names, (dated(day),), hours)
        elif day == whole[0]:
            yield IsBusy(
                names, (DayRange(dated(day), dated(whole[-1])) if whole[1:] else dated(day),)
            )


def _refuse_too_many(count: int, what: str, advice: str, file: File) -> None:
    if count > MOST_OFFERS:
        problem = f"This has more than {MOST_OFFERS} {what}, which is too many to look over."
        raise InputError(problem, advice, file=file.name)
