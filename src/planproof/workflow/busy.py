"""Calendars of busy times, as rules that a plan must keep."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from os import PathLike
from pathlib import Path, PurePath
from typing import TypeAlias, TypeVar

from planproof.explain import listed
from planproof.formats.dating import dated_span, zone_named
from planproof.formats.text import file_name, read_bytes
from planproof.match import match
from planproof.plan import InputError, Plan, Request, Source, Span
from planproof.plan.days import counted
from planproof.read.busy import read_busy
from planproof.rules import Rule
from planproof.rules.core import NameKind
from planproof.rules.matches import names_in
from planproof.rules.patterns.calendars import WHOLE_DAY, KeepsClear
from planproof.rules.timeline import Timeline

_Subject = TypeVar("_Subject", Plan, Request)
# A span that was only guessed may grow to four times its length and this many days more.
_GROWTH = 400


@dataclass(frozen=True, slots=True)
class BusyCalendar:
    """An ICS file, and whose it is (None: everyone's)."""

    name: str
    data: bytes = field(repr=False)
    who: str | None = None


Calendars: TypeAlias = Iterable[BusyCalendar | PathLike[str] | str]
"""Paths of ICS files. A text may be "NAME=FILE", for the busy times of one person or group."""


def calendars_of(given: Calendars) -> list[BusyCalendar]:
    def read(one: PathLike[str] | str) -> BusyCalendar:
        path, who = Path(one), ""
        if isinstance(one, str) and "=" in one and not os.path.exists(one):  # noqa: PTH110
            who, _, rest = one.partition("=")
            # A shell leaves "~" alone after "=".
            path = Path(os.path.expanduser(rest))  # noqa: PTH111
        return BusyCalendar(file_name(path), read_bytes(path), who.strip() or None)

    given = [given] if isinstance(given, str | PathLike) else given
    return [one if isinstance(one, BusyCalendar) else read(one) for one in given]


def with_busy(
    subject: _Subject,
    calendars: Sequence[BusyCalendar],
    *,
    start: date | None = None,
    zone: str | None = None,
) -> tuple[_Subject, list[Rule], list[str]]:
    """The plan or request with dates, a rule for each calendar, and notes for the user.

    `start` dates a plan that has no dates, and `zone` is where a plan with no time zone is. The
    events are in the rules and not among the facts, so a saved plan does not give them away.
    """
    if not calendars:
        return subject, [], []
    span = dated_span(subject.span, start, subject.name if isinstance(subject, Plan) else None)
    subject = replace(subject, span=span)
    plan = subject if isinstance(subject, Plan) else _unplaced(subject)
    may_grow = isinstance(subject, Request) and subject.open_ended
    rules, notes = _rules(plan, calendars, zone and zone_named(zone), may_grow)
    return subject, rules, notes


def _rules(
    plan: Plan, calendars: Sequence[BusyCalendar], zone: str | None, may_grow: bool
) -> tuple[list[Rule], list[str]]:
    span, days = plan.span, Timeline(plan, assume_ends=False).days
    covered = replace(span, first_date=span.date_of(days.start), days=len(days))
    furthest = replace(covered, days=4 * covered.days + _GROWTH) if may_grow else covered
    rules, notes = list[Rule](), list[str]()
    for calendar in calendars:
        name, who = PurePath(calendar.name).name, _person(calendar, plan)
        events, remarks = read_busy(calendar.data, calendar.name, furthest, who, zone)
        clear = KeepsClear(name, who, covered, events, -days.start)
        whose = f"{calendar.who}'s" if calendar.who else "the"
        text = f"Keep clear of {whose} busy times in {name}"
        rules.append(Rule(text=text, sentence=clear, strength="fact", source=Source(calendar.name)))
        notes += [_count(clear, plan), *remarks]
    return rules, notes


def for_span(rules: Sequence[Rule], span: Span) -> list[Rule]:
    """The same rules, with calendars that reach to the end of a span that has been lengthened."""

    def longer(rule: Rule) -> Rule:
        clear = rule.sentence
        if not isinstance(clear, KeepsClear):
            return rule
        covered = replace(clear.span, days=clear.lead + span.days + 2)
        return replace(rule, sentence=replace(clear, span=covered))

    return list(map(longer, rules))


def _unplaced(request: Request) -> Plan:
    # That module loads the solver, which checking must not wait for.
    from planproof.workflow.building import unplaced

    return unplaced(request)


def _person(calendar: BusyCalendar, plan: Plan) -> str | None:
    """In a plan that names nobody, every step is theirs. A misspelt name would check nothing."""
    people = names_in(plan, "person")
    if calendar.who is None or not people:
        return None
    asked: tuple[NameKind, str] = "person", calendar.who
    found = match(plan, [], [asked])
    if all(found.name(*asked, name).answer is False for name in people):
        raise InputError(
            f'Nobody in the plan is called "{calendar.who}".',
            f"Name {listed(people, 'or')}, or give the file alone to keep everyone clear of it.",
            file=calendar.name,
        )
    return calendar.who


def _count(clear: KeepsClear, plan: Plan) -> str:
    opens, closes = (clear.span.at(clear.lead + day) for day in (0, plan.span.days))
    events = [event for event in clear.events if event.start < closes and event.end > opens]
    said = f"{clear.calendar} has {counted(len(events), 'busy event')} on the plan's days."
    short = any(event.end - event.start < WHOLE_DAY for event in events)
    return (
        f"{said} {clear.gloss().meaning}" if short and any(s.all_day for s in plan.steps) else said
    )
