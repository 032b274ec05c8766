"""A rule: the user's words, how they were read, and how strongly they are meant."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from planproof.plan import Source
from planproof.rules.core import Formula, Objective
from planproof.rules.sentence import Goal, Scope, Sentence, Statement

Strength: TypeAlias = Literal["fact", "critical", "hard", "default", "high", "medium", "low"]
"""Strongest first. The first three must hold, and only "hard" is ever offered for loosening.
A "default" is common sense: it gives way to those three, and to no preference."""

Priority: TypeAlias = Literal["high", "medium", "low"]
Origin: TypeAlias = Literal["typed", "parsed", "model", "built-in", "answer"]
"""An "answer" settles a match. It is used like any fact, but has no verdict of its own."""


@dataclass(frozen=True, kw_only=True)
class Rule:
    text: str
    # None: not understood.
    sentence: Sentence | None
    strength: Strength = "hard"
    # Among hard rules that conflict, the lower is offered for loosening first.
    priority: Priority = "medium"
    origin: Origin = "typed"
    confirmed: bool = False
    # Words that the sentence does not account for. With any, the rule can be broken but not hold.
    left_over: str = ""
    # How to reword a rule that was not fully understood.
    advice: str = ""
    source: Source = field(default_factory=Source)
    # Its name in a workspace, which its verdicts carry.
    id: str | None = None

    @property
    def hard(self) -> bool:
        return self.strength in ("fact", "critical", "hard")

    @cached_property
    def reading(self) -> str | None:
        return str(self.sentence) if self.sentence else None

    @cached_property
    def formula(self) -> Formula | None:
        return self.sentence.lower(Scope()) if isinstance(self.sentence, Statement) else None

    @cached_property
    def objective(self) -> Objective | None:
        return self.sentence.lower(Scope()) if isinstance(self.sentence, Goal) else None
