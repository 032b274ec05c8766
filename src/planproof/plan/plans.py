"""A plan: a span, steps and facts."""

from __future__ import annotations

from dataclasses import dataclass, field

from planproof.plan.errors import InputError
from planproof.plan.facts import Facts
from planproof.plan.money import Money
from planproof.plan.span import Span
from planproof.plan.steps import Line, Step
from planproof.plan.tables import SourceTable


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    steps: tuple[Step, ...]
    span: Span = field(default_factory=Span)
    facts: Facts = field(default_factory=Facts)
    # A total that the source states. It is a lower bound on the total.
    stated_total: Money | None = None
    # Every line of the source that is not blank, with what it was taken for.
    lines: tuple[Line, ...] = ()
    # What the reader had to decide, in sentences for the user.
    guesses: tuple[str, ...] = ()
    # The table that it was read from, as it was before any repair.
    table: SourceTable | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        ids = {step.id for step in self.steps}
        if len(ids) != len(self.steps):
            raise InputError("Two steps have the same id.", "Give each its own.", file=self.name)
        for step in self.steps:
            for other in (*step.after, *filter(None, [step.parent])):
                if other not in ids:
                    raise InputError(
                        f'"{step.title}" refers to "{other}", which is not a step.',
                        "Add that step or remove the reference.",
                        file=step.source.file or self.name,
                        line=step.source.line,
                    )

    @property
    def unread(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.role == "unread")
