"""How plan, check and repair read their rules. Profiles have a reader of their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from planproof.plan import InputError, Plan, Request, Source
from planproof.rules import Matches, Rule
from planproof.workflow.defining import Rules, Written, define_all, sources
from planproof.workflow.engines import Engines
from planproof.workflow.facts import match_rules, with_facts
from planproof.workflow.results import Report


@dataclass(frozen=True)
class TaskTable:
    """A table of tasks that is in no file. `name` is what messages call it."""

    text: str
    name: str


Tasks: TypeAlias = TaskTable | Path | str | None
MustsAndPrefers: TypeAlias = tuple[Sequence[Written], Sequence[Written]]
GIVE_RULES = 'Give at least one with --rules, such as "nothing before 9am".'


@dataclass(frozen=True)
class ReadRules:
    """The rules of one call, and what they do to its plans and its report."""

    rules: Sequence[Rule]

    def prepared(self, plan: Plan) -> tuple[Plan, list[str]]:
        """The plan as it is checked, and notes on what was filled in."""
        return with_facts(plan, self.rules), []

    def matches(self, plan: Plan, binding: Sequence[Rule]) -> Matches:
        return match_rules(plan, binding)

    def notes_on(self, request: Request) -> list[str]:
        # It loads the solver, which checking does without.
        from planproof.workflow.building import reading_notes

        return reading_notes(request)

    def shown(self, report: Report) -> Report:
        return report


class RuleReader:
    """Reads the rules that are given, and no others."""

    def require_request(self, text: str, tasks: Tasks) -> None:
        if not text.strip() and tasks is None:
            advice = "Say what to plan, or give a table of tasks with --tasks."
            raise InputError("There is no request.", advice)

    def for_request(
        self, text: str, tasks: Tasks, rules: Rules, prefer: Rules, engines: Engines
    ) -> tuple[Request, ReadRules]:
        # Checking must start quickly, and needs none of these.
        from planproof.read.request import read_request
        from planproof.read.tasks import parse_tasks, read_tasks
        from planproof.workflow.building import unplaced

        asked = read_request(text)
        if isinstance(tasks, TaskTable):
            asked = parse_tasks(tasks.text, tasks.name, asked)
        elif tasks is not None:
            asked = read_tasks(tasks, asked)
        musts = sources(rules) + [Source("the request", text=one) for one in asked.musts]
        prefers = sources(prefer) + [Source("the request", text=one) for one in asked.prefers]
        return asked, ReadRules(define_all(musts, prefers, [unplaced(asked)], engines))

    def for_plans(
        self, plans: Sequence[Plan], written: MustsAndPrefers, engines: Engines, *, required: bool
    ) -> ReadRules:
        """With `required`, there must be a hard rule."""
        musts, prefers = written
        if required and not musts:
            raise InputError("There are no rules.", GIVE_RULES)
        return ReadRules(define_all(musts, prefers, plans, engines))


PLAIN = RuleReader()
