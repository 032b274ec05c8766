"""Long work, and the events that tell of it."""

from __future__ import annotations

from datetime import datetime
from typing import Literal, TypeAlias

from pydantic import Field

from planproof.server.views.base import Body, Line, Problem, Text, View
from planproof.server.views.plans import Change, Plan, VerdictChange

JobKind: TypeAlias = Literal[
    "plan", "fix", "revise", "judge", "ask", "what_if", "fetch_model", "test_model"
]
JobState: TypeAlias = Literal["queued", "running", "waiting", "done", "failed", "cancelled"]


class Reply(View):
    text: str
    understood: str
    """How the question was taken; empty if it was not understood."""
    rule_ids: list[str]
    step_ids: list[str]
    plan_id: str | None
    about: str | None
    """The step to pass as `about` with the next question."""


class WhatIf(View):
    understood: str
    lines: list[str]
    at_once: list[VerdictChange]
    """The verdicts that change if nothing else moves."""
    plan: Plan | None
    """What it would come to. It is not saved, so its id names nothing yet."""
    changes: list[Change]
    blamed: list[str]
    """The ids of the rules in the way."""
    can_keep: bool


class Trial(View):
    name: str
    capable: bool
    right: bool
    """Whether its answer to an easy question was right."""
    seconds: float


class Job(View):
    id: str
    kind: JobKind
    workspace_id: str | None
    plan_id: str | None
    """The plan that it is about."""
    text: str
    """The feedback, the question or the supposition; or the model's name."""
    started: datetime
    state: JobState
    """"waiting" is for the user to carry `prompt` to a chat window."""
    stage: str
    detail: str
    stages: list[str]
    """Those so far, oldest first."""
    done: int
    total: int | None
    """Bytes of a download."""
    prompt: str | None
    plan_ids: list[str]
    """The plans on offer that it has saved so far."""
    conflict: bool
    """It found that the Musts cannot all hold: see the workspace's `conflict`."""
    summary: str
    notes: list[str]
    reply: Reply | None
    what_if: WhatIf | None
    trial: Trial | None
    error: Problem | None


class Event(View):
    type: Literal["job", "workspace", "layout", "deleted"]
    job: Job | None
    revision: str | None
    """With "workspace": fetch it again unless you have this revision."""
    layout_revision: int | None


class Feedback(Body):
    text: Line = ""
    """With none, the plan is brought up to the rules."""


class ToJudge(Body):
    plan_ids: list[Line] = Field([], max_length=100)
    """With none, the candidates."""


class Asked(Body):
    text: Line
    plan_id: Line | None = None
    """With none, the picked plan or else the best."""
    about: Line | None = None
    """The step that "it" means."""


class Pasted(Body):
    text: Text
