"""Starting long work, following it and cancelling it."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterable
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter, Depends, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse

from planproof.plan import InputError
from planproof.server.desk import Open, Opened, TheDesk, ToChange
from planproof.server.jobs.running import ENDED, Running
from planproof.server.jobs.work import suppose
from planproof.server.views import jobs as views
from planproof.server.views.jobs import Event, Job
from planproof.server.views.workspaces import Changed
from planproof.store import StoreError
from planproof.workflow.workspace import Engines, Workspace
from planproof.workflow.workspace.value import MissingError

router = APIRouter(tags=["Jobs"])
everything = APIRouter(tags=["Jobs"])
# Seconds between looks at the jobs, which are in memory. Each tenth look is at the store too,
# since a terminal may change a workspace as well.
_TICK = 0.05


def _start(one: Open, kind: views.JobKind, **details: Any) -> Job:
    saved = one.saved()
    for plan_id in filter(None, (details.get("plan_id"), *details.get("plan_ids", ()))):
        saved.workspace.version(plan_id)
    return one.desk.jobs.start(kind, one.id, revision=saved.revision, **details)


@router.post("/make")
def make_plans(one: ToChange) -> Job:
    """Makes plans that keep the rules, or finds the conflict. Each is saved as it arrives."""
    return _start(one, "plan")


@router.post("/plans/{plan_id}/fix")
def fix_plan(one: ToChange, plan_id: str) -> Job:
    """Finds the smallest changes that make every Must hold."""
    return _start(one, "fix", plan_id=plan_id)


@router.post("/plans/{plan_id}/revise")
def revise_plan(one: ToChange, plan_id: str, body: views.Feedback) -> Job:
    """Makes a new version from the user's words."""
    return _start(one, "revise", plan_id=plan_id, text=body.text.strip())


@router.post("/judge")
def judge_plans(one: ToChange, body: views.ToJudge) -> Job:
    """Has the model judge the matters of taste."""
    return _start(one, "judge", plan_ids=body.plan_ids)


@router.post("/ask")
def ask(one: Opened, body: views.Asked) -> Job:
    """Answers a question from verdicts and solver runs. Nothing changes."""
    return _start(one, "ask", **body.model_dump())


@router.post("/what-if")
def what_if(one: Opened, body: views.Asked) -> Job:
    """Tries a delay, a looser rule or a wish. Nothing changes."""
    return _start(one, "what_if", **body.model_dump())


def _found(desk: TheDesk, job_id: str) -> Running:
    return desk.jobs.find(job_id)


Found: TypeAlias = Annotated[Running, Depends(_found)]


@router.post("/what-if/{job_id}/keep")
def keep_what_if(one: ToChange, running: Found) -> Changed:
    """Makes it so, if the workspace is still as it was."""
    shown = running.job.what_if
    if not (shown and shown.can_keep and running.order.workspace_id == one.id):
        raise InputError("There is nothing to keep.", "Try another what-if.")
    if one.saved().revision != running.order.revision:
        raise InputError("The workspace has changed since this was tried.", "Try it again.")
    tried_on = one.unchanged().workspace

    def keep(old: Workspace, engines: Engines) -> tuple[Workspace, str]:
        # It is tried anew after a restart, or if a job has saved in the last instant.
        made = running.supposed if old == tried_on else None
        made = made or suppose(old, running.order, engines).workspace or old
        return made.noting(), f"Kept a what-if: {shown.understood}"

    return one.change(keep)


@router.get("/jobs")
def list_jobs(one: Opened) -> list[Job]:
    """The latest 50, oldest first, with their answers."""
    one.desk.store.revision(one.id)
    return one.desk.jobs.latest(one.id)


@everything.get("/jobs/{job_id}")
async def get_job(
    desk: TheDesk, running: Found, wait: Annotated[float, Query(ge=0, le=60)] = 0
) -> Job:
    """It waits up to `wait` seconds for the job to end or to need the user."""
    for _ in range(round(wait / _TICK)):
        if running.job.state in (*ENDED, "waiting") or desk.is_closing:
            break
        await asyncio.sleep(_TICK)
    return running.job


@everything.post("/jobs/{job_id}/cancel")
def cancel_job(desk: TheDesk, job_id: str) -> Job:
    """What it has saved stays, and it saves nothing more."""
    return desk.jobs.cancel(job_id)


@everything.post("/jobs/{job_id}/reply")
def paste_reply(running: Found, body: views.Pasted) -> Job:
    """With the model `relay`: what the chat window answered to the job's prompt."""
    running.paste(body.text)
    return running.job


def _event(kind: str, **fields: object) -> Event:
    empty = dict.fromkeys(Event.model_fields)
    return Event.model_validate(empty | fields | {"type": kind})


@everything.get("/jobs/{job_id}/events", response_class=EventSourceResponse)
async def job_events(desk: TheDesk, running: Found) -> AsyncIterable[Event]:
    """The job as it is, and again whenever it changes, until it ends."""
    sent = None
    while not desk.is_closing and not (sent and sent.state in ENDED):
        if running.job is not sent:
            yield _event("job", job=(sent := running.job))
        await asyncio.sleep(_TICK)


def _existing(one: Opened) -> Open:
    one.desk.store.revision(one.id)
    return one


@router.get("/events", response_class=EventSourceResponse)
async def workspace_events(one: Annotated[Open, Depends(_existing)]) -> AsyncIterable[Event]:
    """Its revisions and the jobs under way, and then each change of them."""
    desk, ticks = one.desk, 0
    sent: dict[str, object] = {j.id: j for j in desk.jobs.in_memory(one.id) if j.state in ENDED}
    while not desk.is_closing:
        jobs = [job for job in desk.jobs.in_memory(one.id) if job is not sent.get(job.id)]
        if jobs or ticks % 10 == 0:
            # Read after the jobs and sent before them, so that their plans are in this revision.
            for event in await run_in_threadpool(_stored, one):
                if event != sent.get(event.type):
                    yield event
                sent[event.type] = event
        if "deleted" in sent:
            return
        for job in jobs:
            yield _event("job", job=job)
            sent[job.id] = job
        ticks += 1
        await asyncio.sleep(_TICK)


def _stored(one: Open) -> list[Event]:
    store = one.desk.store
    try:
        return [
            _event("workspace", revision=store.revision(one.id)),
            _event("layout", layout_revision=store.layout(one.id).revision),
        ]
    except MissingError:
        return [_event("deleted")]
    except StoreError:
        # It may only be locked for a moment, and any other request will report it.
        return []
