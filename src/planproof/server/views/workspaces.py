"""Workspaces as a whole."""

from __future__ import annotations

from datetime import date, datetime
from typing import Literal, TypeAlias

from pydantic import Field

from planproof.read import DateOrder
from planproof.server.views.base import Body, Line, Text, Upload, View
from planproof.server.views.jobs import Job
from planproof.server.views.plans import Plan, VerdictChange, Version
from planproof.server.views.rules import Answered, Question, Rule

CommonSense: TypeAlias = Literal["hours", "meals", "overlap", "resources", "all"]


class About(View):
    version: str
    storm: bool
    """Whether Storm is installed, to give second verdicts."""
    model: str
    most_upload_bytes: int
    questions_to_ask: list[str]
    user: str | None
    """Who is signed in: "local" with the operator's token, and null if no token is needed."""
    may_change_models: bool


class Health(View):
    status: Literal["ok"]
    workers: int
    """How many processes are taking jobs, this one included if it does."""


class Example(View):
    name: str
    title: str
    summary: str
    request: str
    rules: list[str]
    prefer: list[str]


class Entry(View):
    """One thing that was done. Going back to it gives the workspace as it left it."""

    number: int
    action: str
    time: datetime


class Listed(View):
    id: str
    name: str
    last: Entry


class Settings(View):
    count: int
    seconds: float
    rounds: int
    repair: bool
    judge: bool
    stars: bool
    strict: bool
    sample: int | None
    no_defaults: list[CommonSense]


class Calendar(View):
    name: str
    who: str | None


class Term(View):
    term: str
    text: str
    reading: str


class ConflictRule(View):
    rule_id: str | None
    text: str
    reading: str


class WayOut(View):
    number: int
    text: str
    rule_id: str | None
    reading: str | None
    """The rule sentence to use instead; null if the rule has to go."""
    gives_up: str
    plan_id: str
    """The plan that it would give."""


class Conflict(View):
    """Musts that cannot all hold. With none, the tasks do not fit whatever the rules."""

    rules: list[ConflictRule]
    minimal: bool
    explanation: str
    ways_out: list[WayOut]


class Workspace(View):
    id: str
    name: str
    revision: str
    """To send with the next change."""
    request: str
    today: date
    tasks: str | None
    """The name of the table of tasks."""
    busy: list[Calendar]
    standing: list[str]
    """People and tasks from profiles, which are read as a part of the request."""
    glossary: list[Term]
    rules: list[Rule]
    plans: list[Version]
    """Oldest first."""
    candidates: list[str]
    """The plans on offer from the last operation that gave any, best first."""
    picked: str | None
    conflict: Conflict | None
    questions: list[Question]
    """About the candidates and the picked plan, those of Musts first."""
    answers: list[Answered]
    unused: list[str]
    """Words of the request that became neither a task nor a rule."""
    guesses: list[str]
    """What the reader of the request had to decide."""
    settings: Settings
    jobs: list[Job]
    """Those under way."""
    last: Entry
    can_undo: bool
    can_redo: bool


class Changed(View):
    """What every change answers with."""

    workspace: Workspace
    done: str | None
    """What was saved, in words; null if nothing changed."""
    notes: list[str]
    rule_ids: list[str]
    """The rules that it added."""
    plan: Plan | None
    """The version that it made, with the evaluator's verdicts."""
    verdicts: list[VerdictChange]
    """How that differs from the version that it was made from."""


class BusyUpload(Upload):
    who: Line | None = None
    """Whose busy times it holds; with none, everyone's."""


class NewWorkspace(Body):
    """Any of these may be given together."""

    name: Line | None = None
    """With none, one is made up."""
    request: Text = ""
    profiles: list[Line] = Field([], max_length=20)
    """References. Of layers that clash, the later counts, and a note says so."""
    example: Line | None = None
    plan: Upload | None = None
    date_order: DateOrder | None = None
    rules: Upload | None = None
    prefer: Upload | None = None
    tasks: Upload | None = None
    busy: list[BusyUpload] = Field([], max_length=50)


class RequestEdit(Body):
    """Only what is given changes."""

    request: Text | None = None
    tasks: Upload | None = None
    remove_tasks: bool = False
    busy: list[BusyUpload] = Field([], max_length=50)
    """Added. One with the name and owner of an earlier one takes its place."""
    remove_busy: list[Line] = Field([], max_length=50)
    """Names."""
    remove_standing: list[Text] = Field([], max_length=2000)
    """People and tasks that came from profiles."""


class SettingsEdit(Body):
    """Only what is given changes. Null switches `sample` off."""

    count: int = 3
    seconds: float = Field(10, le=3600)
    rounds: int = 3
    repair: bool = True
    judge: bool = True
    stars: bool = True
    strict: bool = False
    sample: int | None = Field(None, ge=0, le=2**31)
    no_defaults: tuple[CommonSense, ...] = ()


class Name(Body):
    name: Line


class Imported(Body):
    file: Upload
    name: Line | None = None
    """With none, its own, numbered if that is taken."""


class Token(Body):
    token: Line
