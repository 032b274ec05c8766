"""Making plans from a request."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from planproof import solve
from planproof.models import Model
from planproof.plan import Request
from planproof.rules import Rule
from planproof.workflow.attempts import Attempt
from planproof.workflow.building import Builder, Problem
from planproof.workflow.busy import Calendars, calendars_of, with_busy
from planproof.workflow.defaults import check_names
from planproof.workflow.defining import Rules
from planproof.workflow.drafting import draft_plans
from planproof.workflow.engines import Engines
from planproof.workflow.facts import given_rules, match_rules
from planproof.workflow.judging import finished, reranked
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.ranking import standing
from planproof.workflow.results import Report
from planproof.workflow.rule_reader import PLAIN, RuleReader, Tasks
from planproof.workflow.settings import MOST_ROUNDS, Settings


def plan(
    request: str = "",
    *,
    tasks: Tasks = None,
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
    reader: RuleReader = PLAIN,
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
    reader.require_request(request, tasks)
    with Engines(model, progress) as engines:
        checks = engines.verifier(strict, prism)
        asked, defined = reader.for_request(request, tasks, rules, prefer, engines)
        asked, clear, said = with_busy(asked, calendars_of(busy), start=start, zone=zone)
        binding, builder = [*defined.rules, *clear], Builder(checks, seconds, progress)
        if asked.tasks or asked.moves_between:
            report = builder.build(Problem.of(asked, binding, no_defaults), count)
        else:
            report = _drafted(asked, binding, engines.model, builder, settings)
        notes = (*defined.notes_on(asked), *said, *report.notes, *checks.notes)
        report = defined.shown(replace(report, notes=notes))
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
