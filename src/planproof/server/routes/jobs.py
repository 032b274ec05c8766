"""Starting long work, following it and cancelling it."""

from __future__ import annotations

from collections.abc import AsyncIterable
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter, Depends, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse

from planproof.plan import InputError
from planproof.server.desk import Open, Opened, TheDesk, ToChange
from planproof.server.jobs.running import ENDED
from planproof.server.jobs.work import suppose
from planproof.server.views import jobs as views
from planproof.server.views.jobs import Event, Job
from planproof.server.views.workspaces import Changed
from planproof.workflow.workspace import Engines, Workspace
from planproof.workflow.workspace.value import MissingError

router = APIRouter(tags=["Jobs"])
everything = APIRouter(tags=["Jobs"])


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


def _found(desk: TheDesk, job_id: str) -> Job:
    return desk.jobs.find(job_id)


Found: TypeAlias = Annotated[Job, Depends(_found)]


@router.post("/what-if/{job_id}/keep")
def keep_what_if(one: ToChange, job: Found) -> Changed:
    """Makes it so, if the workspace is still as it was."""
    shown, order = job.what_if, one.desk.jobs.order(job.id)
    revision = one.saved().revision
    if not (shown and shown.can_keep and order.workspace_id == one.id):
        raise InputError("There is nothing to keep.", "Try another what-if.")
    if revision != order.revision:
        raise InputError("The workspace has changed since this was tried.", "Try it again.")
    tried_on = one.unchanged().workspace

    def keep(old: Workspace, engines: Engines) -> tuple[Workspace, str]:
        # It is tried anew if a job has saved in the last instant.
        made = one.desk.store.aside(job.id, one.id) if old == tried_on else None
        made = made or suppose(old, order, engines).workspace or old
        return made.noting(), f"Kept a what-if: {shown.understood}"

    return one.change(keep)


@router.get("/jobs")
def list_jobs(one: Opened) -> list[Job]:
    """The latest 50, oldest first, with their answers."""
    return one.desk.jobs.latest(one.id)


@everything.get("/jobs/{job_id}")
async def get_job(
    desk: TheDesk, job_id: str, wait: Annotated[float, Query(ge=0, le=60)] = 0
) -> Job:
    """It waits up to `wait` seconds for the job to end or to need the user."""
    find = partial(desk.jobs.find, job_id)
    async with aclosing(desk.watcher.follow(find, wait)) as states:
        async for job in states:
            if job.state in (*ENDED, "waiting"):
                return job
    return await run_in_threadpool(desk.watcher.read, find)


@everything.post("/jobs/{job_id}/cancel")
def cancel_job(desk: TheDesk, job_id: str) -> Job:
    """What it has saved stays, and it saves nothing more."""
    return desk.jobs.cancel(job_id)


@everything.post("/jobs/{job_id}/reply")
def paste_reply(desk: TheDesk, job: Found, body: views.Pasted) -> Job:
    """With the model `relay`: what the chat window answered to the job's prompt."""
    return desk.jobs.paste(job.id, body.text)


def _event(kind: str, **fields: object) -> Event:
    empty = dict.fromkeys(Event.model_fields)
    return Event.model_validate(empty | fields | {"type": kind})


@everything.get("/jobs/{job_id}/events", response_class=EventSourceResponse)
async def job_events(desk: TheDesk, first: Found) -> AsyncIterable[Event]:
    """The job as it is, and again whenever it changes, until it ends."""
    sent = None
    async for job in desk.watcher.follow(partial(desk.jobs.find, first.id)):
        if job != sent:
            yield _event("job", job=(sent := job))
        if job.state in ENDED:
            return


@router.get("/events", response_class=EventSourceResponse)
async def workspace_events(one: Opened) -> AsyncIterable[Event]:
    """Its revisions and the jobs under way, and then each change of them."""
    sent: dict[str, Event] = {}
    mark = None

    def news() -> tuple[list[Event], int | None]:
        jobs, next_mark = one.desk.jobs.since(one.id, mark)
        try:
            # Read after the jobs and sent before them, so that their plans are in this revision.
            revision, layout = one.desk.store.marks(one.id)
        except MissingError:
            return [_event("deleted")], None
        own = [_event("workspace", revision=revision), _event("layout", layout_revision=layout)]
        return [*own, *(_event("job", job=job) for job in jobs)], next_mark

    async for found in one.desk.watcher.follow(news):
        events, mark = found
        for event in events:
            about = event.job.id if event.job else event.type
            if event != sent.get(about):
                yield event
            sent[about] = event
        if "deleted" in sent:
            return
