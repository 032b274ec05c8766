"""What is asked for, before it has been placed."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date

from planproof.plan.facts import Facts
from planproof.plan.plans import Plan
from planproof.plan.span import Span
from planproof.plan.steps import Step


@dataclass(frozen=True, slots=True)
class Task:
    """A step to be placed, with the choices that are open. A repeated task is one Task a time.

    The step's `start` and `end`, where given, are the ranges that they must lie in; its
    `duration` may be a range to choose from. Its `who` always take part.
    """

    step: Step
    # `need` of these people take part as well.
    choose_who: tuple[str, ...] = ()
    need: int = 1
    choose_where: tuple[str, ...] = ()
    optional: bool = False
    # Where a start would suit best, such as a drafted "afternoon". Any rule outweighs it.
    ideal_start: int | None = None
    # Nobody said how long it takes, so a rule about its length outweighs the step's.
    guessed_length: bool = False


@dataclass(frozen=True, kw_only=True)
class Request:
    """A request as it was read. With no tasks and no moves it is open: a model must draft it."""

    text: str = ""
    # The day on which it was read, from which "tomorrow" and "Saturday" were counted.
    today: date | None = None
    span: Span = field(default_factory=lambda: Span("clock"))
    tasks: tuple[Task, ...] = ()
    facts: Facts = field(default_factory=Facts)
    # The places between which a sequence of moves is wanted, in place of timed tasks.
    moves_between: tuple[str, ...] = ()
    # Parts of the text that state rules, in the user's words or as rule sentences.
    musts: tuple[str, ...] = ()
    prefers: tuple[str, ...] = ()
    # Tasks from a table overlap freely unless they share a person or a resource.
    from_table: bool = False
    # No last day was stated, so the span is a guess that may be lengthened.
    open_ended: bool = False
    # What the reader had to decide, and the parts of the text that it could not use.
    guesses: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()

    def as_plan(self) -> Plan:
        """The tasks as a plan of unplaced steps, for matching phrases to them."""
        steps = tuple(task.step for task in self.tasks)
        return Plan(name="request", steps=steps, span=self.span, facts=self.facts)
