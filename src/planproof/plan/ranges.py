"""Values that are only known to lie between two bounds."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple, TypeAlias

# Floats only ever stand for the two infinities, so arithmetic stays exact.
Number: TypeAlias = int | Fraction | float
INFINITY = math.inf


class Range(NamedTuple):
    """Every value from `low` to `high`, both included."""

    low: Number
    high: Number

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def bounded(self) -> bool:
        return self.low > -INFINITY and self.high < INFINITY

    def plus(self, other: Range) -> Range:
        return Range(self.low + other.low, self.high + other.high)

    def minus(self, other: Range) -> Range:
        return Range(self.low - other.high, self.high - other.low)

    def within(self, other: Range) -> Range:
        """This range, narrowed by a second thing known about the same value."""
        low, high = max(self.low, other.low), min(self.high, other.high)
        return Range(low, high) if low <= high else self


def exactly(value: Number) -> Range:
    return Range(value, value)


ANYTHING = Range(-INFINITY, INFINITY)
NOT_NEGATIVE = Range(0, INFINITY)
