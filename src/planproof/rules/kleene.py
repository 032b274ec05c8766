"""Three-valued logic. None is unknown: true for some ways of filling the gaps, or not shown."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias, assert_never

from planproof.plan import Range
from planproof.rules.core import Comparison

Truth: TypeAlias = bool | None


def negate(truth: Truth) -> Truth:
    return None if truth is None else not truth


def every(truths: Iterable[Truth]) -> Truth:
    result: Truth = True
    for truth in truths:
        if truth is False:
            return False
        if truth is None:
            result = None
    return result


def some(truths: Iterable[Truth]) -> Truth:
    result: Truth = False
    for truth in truths:
        if truth:
            return True
        if truth is None:
            result = None
    return result


def both(one: Truth, other: Truth) -> Truth:
    return False if one is False or other is False else one and other


def compare(left: Range, comparison: Comparison, right: Range) -> Truth:
    match comparison:
        case "<=":
            return True if left.high <= right.low else False if left.low > right.high else None
        case "<":
            return True if left.high < right.low else False if left.low >= right.high else None
        case ">=":
            return compare(right, "<=", left)
        case ">":
            return compare(right, "<", left)
        case "==":
            return both(compare(left, "<=", right), compare(right, "<=", left))
    assert_never(comparison)
