"""Joining statements, and raw LTL."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from planproof.rules import core
from planproof.rules.core import Formula
from planproof.rules.ltl import Binary, BinaryOperator, Ltl, Unary
from planproof.rules.sentence import Gloss, Scope, Statement


@dataclass(frozen=True)
class Joined(Statement):
    fills = "statement"
    parts: tuple[Statement, ...]

    def looser(self, by: int) -> list[Any]:
        return [
            replace(self, parts=(*self.parts[:n], looser, *self.parts[n + 1 :]))
            for n, part in enumerate(self.parts)
            for looser in part.looser(by)
        ]

    def _meanings(self, lead: str) -> str:
        return " ".join(
            dict.fromkeys([lead, *(part.gloss().meaning for part in self.parts)])
        ).strip()


def _in_ltl(operator: BinaryOperator, parts: tuple[Statement, ...]) -> Ltl | None:
    forms = [form for part in parts if (form := part.as_ltl())]
    if len(forms) < len(parts):
        return None
    return reduce(lambda left, right: Binary(operator, left, right), forms)


@dataclass(frozen=True)
class And(Joined):
    """All of them."""

    form = "{parts:all_operands}"
    example = 'there is a "swim" and there is no "dive"'

    def lower(self, scope: Scope) -> Formula:
        return core.And(tuple(part.lower(scope) for part in self.parts))

    def gloss(self) -> Gloss:
        meaning = self._meanings("Every part must hold.")
        return Gloss(meaning, "A plan that keeps every part.", "A plan that breaks one part.")

    def as_ltl(self) -> Ltl | None:
        return _in_ltl("&", self.parts)


@dataclass(frozen=True)
class Or(Joined):
    """At least one of them."""

    form = "{parts:any_operands}"
    example = 'there is a "taxi" or there is a "bus"'

    def lower(self, scope: Scope) -> Formula:
        return core.Or(tuple(part.lower(scope) for part in self.parts))

    def gloss(self) -> Gloss:
        meaning = self._meanings("One part is enough, and more are allowed.")
        return Gloss(meaning, "A plan that keeps one part.", "A plan that breaks every part.")

    def as_ltl(self) -> Ltl | None:
        return _in_ltl("|", self.parts)


@dataclass(frozen=True)
class IfThen(Statement):
    """Holds if the condition is not met."""

    form, fills = "if {condition:operand} then {then:operand}", "statement"
    example = 'if there is a "hike" then there is a "picnic"'
    condition: Statement
    then: Statement

    def lower(self, scope: Scope) -> Formula:
        return core.If(self.condition.lower(scope), self.then.lower(scope))

    def looser(self, by: int) -> list[Any]:
        return [replace(self, then=looser) for looser in self.then.looser(by)]

    def gloss(self) -> Gloss:
        own = self.then.gloss()
        return replace(own, meaning=f"It holds unless {self.condition}. {own.meaning}".strip())

    def as_ltl(self) -> Ltl | None:
        return _in_ltl("->", (self.condition, self.then))


@dataclass(frozen=True)
class Not(Statement):
    """The opposite."""

    form = "not ( {statement:statement} )"
    example = 'not (there is a "zoo" and there is an "aquarium")'
    loosens_with_parts = False
    statement: Statement

    def lower(self, scope: Scope) -> Formula:
        words = (f"It is true that {self.statement}",)
        return core.Note(core.Not(self.statement.lower(scope)), words)

    def gloss(self) -> Gloss:
        own = self.statement.gloss()
        return Gloss("It holds exactly when the part in brackets is broken.", own.fails, own.passes)

    def as_ltl(self) -> Ltl | None:
        inner = self.statement.as_ltl()
        return inner and Unary("!", inner)


@dataclass(frozen=True)
class RawLtl(Statement):
    """Over the plan's moments. It stands alone: it is not joined or grouped."""

    fills = "alone"
    example = 'ltl: G("alarm" -> F tag:reset)'
    formula: Ltl

    def __str__(self) -> str:
        return f"ltl: {self.formula}"

    def lower(self, scope: Scope) -> Formula:
        return core.Temporal(self.formula)

    def gloss(self) -> Gloss:
        return Gloss(
            "Each start or end but the last opens a moment, and an atom is true while a matching"
            " step is under way. X needs a next moment; WX does not."
        )

    def as_ltl(self) -> Ltl:
        return self.formula
