"""What a rule asks for and what it limits, read from the shape of its formula."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from planproof.rules import core
from planproof.rules.core import Each, Formula


def signed(node: object, helps: bool = True) -> Iterator[tuple[object, bool]]:
    """Every part of a formula, with whether more of it helps the formula to hold.

    A part that must be just so comes both ways.
    """
    yield node, helps
    parts: list[tuple[object, bool]]
    match node:
        case core.Not(body):
            parts = [(body, not helps)]
        case core.If(first, second) | core.Every(first, second):
            parts = [(first, not helps), (second, helps)]
        case core.Paired(left, right, fits):
            parts = [(left, not helps), (right, helps), (fits, helps)]
        case core.Compare(small, "<" | "<=", large) | core.Compare(large, ">" | ">=", small):
            parts = [(small, not helps), (large, helps)]
        case core.Compare(one, _, other):
            parts = [(side, way) for side in (one, other) for way in (True, False)]
        case core.Load(each, _, comparison):
            parts = [(each, helps == (comparison == ">="))]
        case core.Scaled(term, factor):
            parts = [(term, helps == (factor >= 0))]
        case tuple():
            parts = [(part, helps) for part in node]
        case _:
            own = fields(node) if is_dataclass(node) else ()
            parts = [(getattr(node, field.name), helps) for field in own]
    for part, way in parts:
        yield from signed(part, way)


def sets_of_steps(node: object, *, needed: bool, helps: bool = True) -> list[Each]:
    """The sets of which a formula needs members, or those whose members it limits."""
    return [
        part
        for part, way in signed(node, helps)
        if isinstance(part, Each)
        and way == needed
        and (part.domain == "steps" or isinstance(part.domain, core.Neighbours))
    ]


def needed_kinds(formula: Formula) -> list[core.Means | core.HasTag]:
    """The phrases and tags of the steps that a formula may need more of."""
    needed = {each.var for each in sets_of_steps(formula, needed=True)}
    return [
        part
        for part, helps in signed(formula)
        if isinstance(part, core.Means | core.HasTag) and helps and part.step in needed
    ]


def triggers(formula: Formula) -> list[Each]:
    """The sets of steps that call for some other step, as dinner does for medication."""
    found = []
    for part, helps in signed(formula):
        match part:
            case (
                core.Every(cause, effect) | core.If(cause, effect) | core.Paired(cause, effect)
            ) if helps and sets_of_steps(effect, needed=True):
                found += sets_of_steps(cause, needed=False, helps=False)
    return found
