"""Finite-trace LTL on big integers: one bit a moment, the last moment in the lowest bit."""

from __future__ import annotations

from typing import NamedTuple, assert_never

from planproof.rules import Scene
from planproof.rules.kleene import Truth
from planproof.rules.ltl import Atom, Binary, Fixed, Ltl, Unary
from planproof.rules.moments import Trace


class Moments(NamedTuple):
    """Those at which a formula is surely true, and those at which it may be."""

    sure: int
    possible: int


def holds_at_start(formula: Ltl, trace: Trace, scene: Scene) -> Truth:
    sure, possible = Labeller(trace, scene).moments(formula)
    first = 1 << (trace.length - 1)
    return True if sure & first else None if possible & first else False


class Labeller:
    def __init__(self, trace: Trace, scene: Scene) -> None:
        self.trace = trace
        self.scene = scene
        self.all = (1 << trace.length) - 1
        self._atoms: dict[Atom, Moments] = {}

    def moments(self, formula: Ltl) -> Moments:
        match formula:
            case Atom():
                if formula not in self._atoms:
                    self._atoms[formula] = self._atom(formula)
                return self._atoms[formula]
            case Fixed(value):
                return Moments(self.all * value, self.all * value)
            case Unary(operator, body):
                return self._unary(operator, self.moments(body))
            case Binary(operator, left, right):
                return self._binary(operator, self.moments(left), self.moments(right))
        assert_never(formula)

    def _atom(self, atom: Atom) -> Moments:
        sure = possible = 0
        is_meant = self.scene.has_tag if atom.is_tag else self.scene.means
        for step, first, stop in self.trace.under_way:
            meant = is_meant(step, atom.text)
            if meant is not False:
                bits = ((1 << (stop - first)) - 1) << (self.trace.length - stop)
                sure, possible = sure | bits if meant else sure, possible | bits
        return Moments(sure, possible)

    def _not(self, a: Moments) -> Moments:
        return Moments(self.all ^ a.possible, self.all ^ a.sure)

    def _unary(self, operator: str, a: Moments) -> Moments:
        if operator == "!":
            return self._not(a)
        if operator in ("X", "WX"):
            return Moments(*((bits << 1) & self.all | (operator == "WX") for bits in a))
        if operator == "F":
            return Moments(*(_until(self.all, bits) for bits in a))
        return self._not(self._unary("F", self._not(a)))

    def _binary(self, operator: str, a: Moments, b: Moments) -> Moments:
        match operator:
            case "&":
                return Moments(a.sure & b.sure, a.possible & b.possible)
            case "|":
                return Moments(a.sure | b.sure, a.possible | b.possible)
            case "->":
                return self._binary("|", self._not(a), b)
            case "<->":
                return self._binary("&", self._binary("->", a, b), self._binary("->", b, a))
            case "U":
                return Moments(_until(a.sure, b.sure), _until(a.possible, b.possible))
            case "W":
                return self._binary("|", self._binary("U", a, b), self._unary("G", a))
        return self._not(self._binary("U", self._not(a), self._not(b)))


def _until(a: int, b: int) -> int:
    """An adder's carry does it: `b` starts one, and `a` passes it on to the moment before."""
    either = a | b
    return ((either + b) ^ either ^ b) >> 1
