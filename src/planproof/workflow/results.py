"""What the operations give back. Front ends only render these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from planproof.explain import Gap
from planproof.judge.opinions import Flag, Taste
from planproof.plan import InputError, Plan, Step
from planproof.rules import Gloss, Strength, Verdict

Engine: TypeAlias = Literal["evaluator", "storm"]


@dataclass(frozen=True, kw_only=True)
class CheckedRule:
    """One rule against one plan."""

    text: str
    # The rule sentence; None if the text was not understood.
    reading: str | None
    hard: bool
    strength: Strength
    verdict: Verdict
    explanation: str = ""
    # The steps at fault.
    steps: tuple[Step, ...] = ()
    checked_by: tuple[Engine, ...] = ()
    assumptions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    # Each phrase of the reading, with the steps that it was taken to mean.
    matches: Mapping[str, tuple[Step, ...]] = field(default_factory=dict)
    # A goal is measured, so its verdict is always "unknown".
    is_goal: bool = False
    # For a rule that planproof added, the name that removes it.
    default: str | None = None
    # The rule's id in a workspace.
    id: str | None = None
    # What is missing, as questions that a workspace can take an answer to.
    gaps: tuple[Gap, ...] = ()
    # A model's view of a matter of taste. It is no proof, so the verdict stays "unknown".
    judged: Taste | None = None


@dataclass(frozen=True, kw_only=True)
class Change:
    """One step of a repair. `before` is empty for an added step, `after` for a dropped one."""

    step: Step
    kinds: tuple[str, ...]
    before: str
    after: str


@dataclass(frozen=True, kw_only=True)
class CheckedPlan:
    plan: Plan
    rules: tuple[CheckedRule, ...] = ()
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()
    # The plan's id in a workspace.
    id: str | None = None
    # A model's 1 to 5 for the preferences. A plan that breaks a hard rule has none.
    stars: int | None = None
    flags: tuple[Flag, ...] = ()
    # Its dates can be read two ways and it shows one of them, so this is why it cannot be saved.
    open_date: InputError | None = None

    @property
    def verdict(self) -> Verdict:
        """Of the hard rules together."""
        verdicts = {rule.verdict for rule in self.rules if rule.hard}
        return "broken" if "broken" in verdicts else "unknown" if "unknown" in verdicts else "holds"


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A way out of a conflict, with the plan that it gives."""

    text: str
    rule: str
    # The rule sentence to use instead; None if the rule has to go.
    reading: str | None
    plan: CheckedPlan
    # How the plan breaks the rule as it stands.
    gives_up: str


@dataclass(frozen=True, kw_only=True)
class Conflict:
    """Hard rules that cannot all hold. With none, the tasks do not fit whatever the rules."""

    rules: tuple[str, ...]
    # The rule sentence of each, since a misreading is a common cause.
    readings: tuple[str, ...]
    # Whether it is proved that without any one of them the others can hold.
    minimal: bool
    explanation: str
    suggestions: tuple[Suggestion, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Report:
    plans: tuple[CheckedPlan, ...]
    conflict: Conflict | None = None
    notes: tuple[str, ...] = ()
    # Whether the plans are alternatives, best first, of which only the first need hold.
    ranked: bool = False

    @property
    def verdict(self) -> Verdict:
        """Of the hard rules: in every plan that was given, or in the best plan that was made."""
        verdicts = {plan.verdict for plan in self.plans[: 1 if self.ranked else None]}
        if self.conflict or "broken" in verdicts:
            return "broken"
        return "holds" if verdicts == {"holds"} else "unknown"


@dataclass(frozen=True, kw_only=True)
class Translation:
    text: str
    reading: str | None
    gloss: Gloss | None = None
    ltl: str | None = None
    prism: str | None = None
    # Words that the reading does not account for, and how to reword them.
    left_over: str = ""
    advice: str = ""

    @property
    def understood(self) -> bool:
        return self.reading is not None and not self.left_over
