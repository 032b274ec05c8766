"""Making plans from a request."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from planproof import solve
from planproof.models import Model
from planproof.plan import InputError, Request, Source
from planproof.read.request import read_request
from planproof.read.tasks import parse_tasks, read_tasks
from planproof.rules import Rule
from planproof.workflow.attempts import Attempt
from planproof.workflow.building import Builder, Problem, reading_notes, unplaced
from planproof.workflow.busy import Calendars, calendars_of, with_busy
from planproof.workflow.defaults import check_names
from planproof.workflow.defining import Rules, define_all, sources
from planproof.workflow.drafting import draft_plans
from planproof.workflow.engines import Engines
from planproof.workflow.facts import given_rules, match_rules
from planproof.workflow.judging import finished, reranked
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.ranking import standing
from planproof.workflow.results import Report
from planproof.workflow.settings import MOST_ROUNDS, Settings


@dataclass(frozen=True)
class TaskTable:
    """A table of tasks that is in no file. `name` is what messages call it."""

    text: str
    name: str


def plan(
    request: str = "",
    *,
    tasks: TaskTable | Path | str | None = None,
    rules: Rules = (),
    prefer: Rules = (),
    count: int = 3,
    seconds: float = 10.0,
    model: str | None = None,
    rounds: int = MOST_ROUNDS,
    repair: bool = True,
    no_defaults: Collection[str] = (),
    strict: bool = False,
    prism: Path | str | None = None,
    busy: Calendars = (),
    start: date | None = None,
    zone: str | None = None,
    judge: bool = True,
    stars: bool = True,
    progress: Watcher = unwatched,
) -> Report:
    """Up to `count` checked plans, best first, or the conflict that rules them out.

    `tasks` is the path of a task table. A request that lists no tasks is drafted by `model`.
    `seconds` bounds each search. `no_defaults` names the common sense to leave out.
    A draft that fails goes back to the model up to `rounds` times, and then to `repair`.
    """
    settings = Settings(
        count=count,
        seconds=seconds,
        rounds=rounds,
        repair=repair,
        no_defaults=tuple(no_defaults),
        judge=judge,
        stars=stars,
    )
    check_names(no_defaults)
    if not request.strip() and tasks is None:
        advice = "Say what to plan, or give a table of tasks with --tasks."
        raise InputError("There is no request.", advice)
    with Engines(model, progress) as engines:
        checks = engines.verifier(strict, prism)
        asked = read_request(request)
        if isinstance(tasks, TaskTable):
            asked = parse_tasks(tasks.text, tasks.name, asked)
        elif tasks is not None:
            asked = read_tasks(tasks, asked)
        musts = sources(rules) + [Source("the request", text=text) for text in asked.musts]
        prefers = sources(prefer) + [Source("the request", text=text) for text in asked.prefers]
        defined = define_all(musts, prefers, [unplaced(asked)], engines)
        asked, clear, said = with_busy(asked, calendars_of(busy), start=start, zone=zone)
        defined += clear
        builder = Builder(checks, seconds, progress)
        if asked.tasks or asked.moves_between:
            report = builder.build(Problem.of(asked, defined, no_defaults), count)
        else:
            report = _drafted(asked, defined, engines.model, builder, settings)
        report = replace(report, notes=(*reading_notes(asked), *said, *report.notes, *checks.notes))
        return reranked(finished(report, request, engines, settings))


def _drafted(
    request: Request,
    rules: Sequence[Rule],
    model: Model | None,
    builder: Builder,
    settings: Settings,
) -> Report:
    attempts: list[Attempt] = []
    notes = draft_plans(
        request, rules, model, builder.checks, settings, attempts.extend, builder.watcher
    )
    offered = sorted((one for one in attempts if one.offered), key=lambda a: standing(a.checked))
    plans = []
    for number, one in enumerate(offered, 1):
        binding = [*rules, *one.defaults]
        matches = match_rules(one.plan, [*binding, *given_rules(one.plan)])
        checked = builder.verify(solve.Candidate(one.plan, matches), binding, f"Plan {number}")
        plans.append(replace(checked, notes=(one.note, *checked.notes)))
    return Report(plans=tuple(plans), notes=tuple(notes), ranked=True)
