"""Making plans from a request."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from planproof.models import HOW_TO_GET_A_MODEL, choose_model
from planproof.plan import InputError, ModelError, Source
from planproof.read.request import read_request
from planproof.read.tasks import read_tasks
from planproof.workflow.building import Builder, Problem, unplaced
from planproof.workflow.defaults import check_names
from planproof.workflow.defining import Rules, define_all, sources
from planproof.workflow.drafting import Drafter
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.results import Report
from planproof.workflow.settings import Settings
from planproof.workflow.verifying import verifier


def plan(
    request: str = "",
    *,
    tasks: Path | str | None = None,
    rules: Rules = (),
    prefer: Rules = (),
    count: int = 3,
    seconds: float = 10.0,
    model: str | None = None,
    no_defaults: Collection[str] = (),
    strict: bool = False,
    prism: Path | str | None = None,
    progress: Watcher = unwatched,
) -> Report:
    """Up to `count` checked plans, best first, or the conflict that rules them out.

    `tasks` is the path of a task table. A request that lists no tasks is drafted by `model`.
    `seconds` bounds each search. `no_defaults` names the common sense to leave out.
    """
    Settings(count=count, seconds=seconds)
    check_names(no_defaults)
    if not request.strip() and tasks is None:
        advice = "Say what to plan, or give a table of tasks with --tasks."
        raise InputError("There is no request.", advice)
    chosen = choose_model(model, progress)
    with verifier(strict, prism) as checks:
        asked = read_request(request)
        asked = asked if tasks is None else read_tasks(tasks, asked)
        musts = sources(rules) + [Source("the request", text=text) for text in asked.musts]
        prefers = sources(prefer) + [Source("the request", text=text) for text in asked.prefers]
        defined = define_all(musts, prefers, [unplaced(asked)])
        builder = Builder(checks, seconds, progress)
        if asked.tasks or asked.moves_between:
            report = builder.build(Problem.of(asked, defined, no_defaults), count)
        elif chosen is None:
            raise ModelError(
                "This request lists no tasks, so a language model has to draft them.",
                f"{HOW_TO_GET_A_MODEL} Or list the tasks yourself, as in "
                '"On Saturday: mow the lawn (45 min), call the bank (15 min)".',
            )
        else:
            with chosen:
                report = Drafter(builder, chosen, asked, defined, no_defaults).draft(count)
        unused = [f'Not used from the request: "{text}"' for text in asked.unused]
        return replace(report, notes=(*asked.guesses, *unused, *report.notes, *checks.notes))
