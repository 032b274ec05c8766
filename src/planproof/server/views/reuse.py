"""Templates, profiles, reviews, and what is remembered."""

from __future__ import annotations

from datetime import date, datetime

from pydantic import Field

from planproof.rules import Strength
from planproof.server.views.base import Body, Line, Text, Upload, View
from planproof.server.views.workspaces import BusyUpload
from planproof.workflow.reuse.memory import ItemKind
from planproof.workflow.reuse.offers import ClashKind, OfferKind, Status
from planproof.workflow.templates.blanks import Kind


class Blank(View):
    name: str
    kind: Kind
    question: str
    example: str
    optional: bool
    limits: str
    among: str | None
    """The blank among whose people these must be."""


class Template(View):
    name: str
    title: str
    summary: str
    blanks: list[Blank]


class Filling(Body):
    values: dict[Line, Text] = Field({}, max_length=100)
    """What was typed, by the name of its blank."""
    name: Line | None = None
    """Of the workspace. With none, it is the template's title."""


class Filled(View):
    values: dict[str, str]
    """How each blank was read."""
    must: list[str]
    prefer: list[str]
    notes: list[str]


class KeptRule(View):
    text: str
    strength: Strength
    reading: str | None
    """The rule sentence, if one was confirmed."""


class Contents(View):
    people: list[str]
    tasks: list[str]
    table: str
    """A table of tasks, as CSV."""
    rules: list[KeptRule]
    glossary: list[str]
    answers: list[str]


class Profile(View):
    reference: str
    """What the other routes know it by: its name, or OWNER/NAME."""
    name: str
    revision: str
    time: datetime
    owner: str | None
    """Who shared it; null for one's own, which alone can be changed."""
    shared_with: list[str]
    shared_with_team: bool
    contents: Contents | None
    unreadable: str | None
    """Why it has no contents."""


class SavedProfile(View):
    profile: Profile
    notes: list[str]
    """What was left out, and why."""


class NewProfile(Body):
    name: Line
    tasks: bool = False
    """Whether to keep the tasks too."""
    replace: bool = False
    """Whether it may take the place of one's own profile of this name."""


class ProfileUpload(Body):
    file: Upload
    name: Line | None = None
    """With none, the one in the file."""
    replace: bool = False


class Sharing(Body):
    reference: Line
    user: Line | None = None
    """With none, the whole team."""
    shared: bool = True


class ToReview(Body):
    """Give one of `profiles`, `rules`, `calendar` and `past`."""

    profiles: list[Line] = Field([], max_length=20)
    """References. Of layers that clash, the later is ticked."""
    rules: Upload | None = None
    hard: bool = True
    """For those of `rules` that state no strength."""
    calendar: BusyUpload | None = None
    first_day: date | None = None
    last_day: date | None = None
    """Of `calendar`. With neither, the plan's."""
    past: Line | None = None
    """The id of a similar plan."""


class ToApply(ToReview):
    """What was reviewed, and what was chosen."""

    take: list[Line] = Field([], max_length=10_000)
    """Ids of new offers."""
    drop: list[Line] = Field([], max_length=10_000)
    """Ids of the workspace's own, to take out or switch off. All others stay."""


class Offer(View):
    id: str
    kind: OfferKind
    source: str
    text: str
    reading: str | None
    strength: Strength | None
    status: Status
    """"present" is there already, and "own" is the workspace's side of a clash."""
    ticked: bool
    remark: str


class Clash(View):
    kind: ClashKind
    between: list[str]
    explanation: str
    exclusive: bool
    """Whether they cannot all be ticked."""


class Review(View):
    offers: list[Offer]
    clashes: list[Clash]
    notes: list[str]


class Terms(Body):
    texts: list[Line] = Field(min_length=1, max_length=500)


class Said(Body):
    text: Text


class Similar(View):
    id: str
    workspace_id: str
    name: str
    day: date
    request: str
    shared: list[str]
    """The words that it has in common with the request."""
    steps: list[str]
    rules: list[KeptRule]
    notes: list[str]
    """How it went."""


class Proposal(View):
    id: str
    question: str
    evidence: list[str]
    change: str
    """The rule, or the entry for the glossary."""
    strength: Strength | None
    """Null for an entry for the glossary."""


class Remembered(View):
    id: str
    kind: ItemKind
    text: str
    workspace: str | None
    """The name of the one that it came from."""


class Forgetting(Body):
    ids: list[Line] = Field(min_length=1, max_length=10_000)
