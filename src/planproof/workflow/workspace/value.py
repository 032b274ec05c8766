"""A workspace: one thing being planned, with its rules, its plans and the user's answers.

It is a value. Each operation takes one and gives a new one, and `store` keeps them.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Literal, TypeAlias

from planproof.explain import Gap
from planproof.judge.opinions import Opinion
from planproof.plan import InputError, Plan
from planproof.rules import Rule, Strength, Verdict
from planproof.rules.readings import Ambiguity
from planproof.translate.examples import Example
from planproof.workflow.settings import Settings

RuleState: TypeAlias = Literal["proposed", "on", "off"]
"""Only a rule that is on applies. A proposed one waits for the user's tick."""
CameFrom: TypeAlias = Literal[
    "user", "request", "suggestion", "feedback", "profile", "file", "calendar", "history"
]
MadeBy: TypeAlias = Literal[
    "brought", "built", "drafted", "repaired", "revised", "edited", "loosened"
]


class MissingError(InputError):
    """An id that names nothing."""


@dataclass(frozen=True, kw_only=True)
class SavedRule:
    # "r1", "r2", ...; never used again after a deletion.
    id: str
    # The text, its reading and its strength.
    rule: Rule
    state: RuleState = "on"
    # 0 to 100, and 100 exactly when the rule is hard. It always agrees with `rule.strength`.
    strictness: int = 100
    came_from: CameFrom = "user"
    # The words of the request or the feedback that it came from, or why it was suggested.
    words: str = ""
    # A question about its reading that the user has not answered yet.
    ambiguity: Ambiguity | None = None
    # Whether the user has changed its text, its reading or its strength.
    edited: bool = False
    # What its reading owes to the glossary or to earlier confirmations, in words for the user.
    read_with: tuple[str, ...] = ()
    # Its words before the user first corrected them, and its strength before they changed it.
    first_text: str = ""
    first_strength: Strength | None = None

    @cached_property
    def with_id(self) -> Rule:
        """Always the same object, so that its sentence is lowered only once."""
        return replace(self.rule, id=self.id)


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """How one rule fared when a version was made. The rule may have changed since."""

    # None for a rule that planproof added.
    rule_id: str | None
    text: str
    hard: bool
    verdict: Verdict
    explanation: str


@dataclass(frozen=True, kw_only=True)
class Version:
    """One plan. It never changes: a repair, a revision or an edit is a new version of it."""

    # "p1", "p2", ...
    id: str
    plan: Plan
    made_by: MadeBy
    parent: str | None = None
    # Versions that one operation made share a number, counted from 1.
    batch: int = 1
    # False for an attempt on the way to a better one, and for the preview of a way out.
    offered: bool = True
    # How often it had gone back to the model.
    round: int = 0
    # What the user asked for, if it is a revision.
    feedback: str = ""
    # What this and earlier feedback asked of single steps, which later revisions keep.
    asked: tuple[Rule, ...] = ()
    model: str | None = None
    # The common sense that it was made under.
    defaults: tuple[Rule, ...] = ()
    records: tuple[Record, ...] = ()
    opinion: Opinion | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """What the user said about an unknown. It serves every plan with a step of this title."""

    gap: Gap
    # As typed: "yes", "$40", "45 min". An unread line is answered "no": it is not a step.
    value: str


@dataclass(frozen=True, slots=True, kw_only=True)
class WayOut:
    text: str
    # None for a rule that planproof added; `default` then names it.
    rule_id: str | None
    default: str | None = None
    # The rule sentence to use instead; None if the rule has to go.
    reading: str | None
    gives_up: str
    # The plan that it would give.
    plan_id: str


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedConflict:
    rules: tuple[str, ...]
    readings: tuple[str, ...]
    minimal: bool
    explanation: str
    ways_out: tuple[WayOut, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class File:
    """A file as it was given, so that the workspace needs nothing outside itself."""

    name: str
    data: bytes = field(repr=False)
    # Whose busy times a calendar holds; None: everyone's.
    who: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class PastPlan:
    """A similar plan of the user's, as far as it can inform a draft."""

    name: str
    request: str
    # Each title with its minutes, if they are known.
    steps: tuple[tuple[str, int | None], ...] = ()
    rules: tuple[str, ...] = ()
    # How it went.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Recalled:
    """What the user's other workspaces lend to an operation."""

    examples: tuple[Example, ...] = ()
    # The most similar first.
    plans: tuple[PastPlan, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Workspace:
    name: str
    request: str = ""
    # The day from which "tomorrow" and "Saturday" are counted, however much later it is opened.
    today: date = field(default_factory=date.today)
    tasks: File | None = None
    busy: tuple[File, ...] = ()
    rules: tuple[SavedRule, ...] = ()
    # How many rules there have ever been, which gives the next id.
    rules_made: int = 0
    # The texts of proposals that the user deleted or reworded, which are not proposed again.
    dismissed: tuple[str, ...] = ()
    versions: tuple[Version, ...] = ()
    # How many plans are now only in its history. Their ids are not used again.
    plans_undone: int = 0
    picked: str | None = None
    answers: tuple[Answer, ...] = ()
    settings: Settings = field(default_factory=Settings)
    # Why the last search found no plan. Changing a rule clears it.
    conflict: SavedConflict | None = None
    # What the last operation has to tell the user.
    notes: tuple[str, ...] = ()
    # Entries as typed, such as "the morning is 7 to 11".
    glossary: tuple[str, ...] = ()
    # People and tasks from profiles, which are read as a part of the request.
    standing: tuple[str, ...] = ()
    # It is never stored, so that what the user has planproof forget lives on in no workspace.
    recalled: Recalled = field(default=Recalled(), compare=False, repr=False)

    def rule(self, rule_id: str) -> SavedRule:
        for saved in self.rules:
            if saved.id == rule_id:
                return saved
        raise _missing("rule", rule_id, (saved.id for saved in self.rules))

    def version(self, plan_id: str) -> Version:
        for version in self.versions:
            if version.id == plan_id:
                return version
        raise _missing("plan", plan_id, (version.id for version in self.versions))

    def lineage(self, plan_id: str) -> tuple[Version, ...]:
        """A version and those that it was made from, oldest first."""
        line, by_id = [self.version(plan_id)], {version.id: version for version in self.versions}
        while parent := line[-1].parent:
            line.append(by_id[parent])
        return tuple(reversed(line))

    def before(self, plan_id: str) -> Version | None:
        """What the user would compare it with, which is never an attempt that was not offered."""
        return next((own for own in self.lineage(plan_id)[-2::-1] if own.offered), None)

    @property
    def candidates(self) -> tuple[Version, ...]:
        """The plans on offer from the last operation that gave any."""
        offered = [version for version in self.versions if version.offered]
        return tuple(version for version in offered if version.batch == offered[-1].batch)

    @property
    def next_plan_id(self) -> str:
        return f"p{len(self.versions) + self.plans_undone + 1}"

    @property
    def next_batch(self) -> int:
        return max((version.batch for version in self.versions), default=0) + 1

    @property
    def next_rule_id(self) -> str:
        return f"r{self.rules_made + 1}"

    def with_rule(self, saved: SavedRule) -> Workspace:
        """With this rule in place of the one with its id, or else added."""
        if all(own.id != saved.id for own in self.rules):
            rules = (*self.rules, saved)
            return replace(self, rules=rules, rules_made=self.rules_made + 1, conflict=None)
        rules = tuple(saved if own.id == saved.id else own for own in self.rules)
        return replace(self, rules=rules, conflict=None)

    def with_version(self, version: Version) -> Workspace:
        """With this version in place of the one with its id, or else added."""
        if all(own.id != version.id for own in self.versions):
            return replace(self, versions=(*self.versions, version))
        versions = tuple(version if own.id == version.id else own for own in self.versions)
        return replace(self, versions=versions)

    def noting(self, *notes: str) -> Workspace:
        """Every operation ends with this, so that no note outlives the one that made it."""
        return replace(self, notes=tuple(dict.fromkeys(filter(None, notes))))


def _missing(kind: str, wanted: str, ids: Iterable[str]) -> MissingError:
    known = list(ids)
    some = ", ".join(known) if len(known) <= 12 else f"{known[0]} to {known[-1]}"
    advice = f"Use one of: {some}." if known else f"It has no {kind}s yet."
    return MissingError(f'There is no {kind} "{wanted}" in this workspace.', advice)
