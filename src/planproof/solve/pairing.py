"""One-to-one pairing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from planproof.rules.core import Paired
from planproof.solve.linear import NO, YES, Literal, count
from planproof.solve.model import Model

if TYPE_CHECKING:
    from planproof.solve.encoder import Bindings, Encoder, Value


def paired(encoder: Encoder, formula: Paired, bindings: Bindings, wanted: bool) -> Literal:
    model, left, right = encoder.model, formula.left, formula.right
    needs, options = [], []
    for one, member in encoder.members(left, bindings, not wanted):
        inner = {**bindings, left.var: one}
        fitting = {
            other: model.both(
                exists, encoder.truth(formula.fits, {**inner, right.var: other}, wanted)
            )
            for other, exists in encoder.members(right, inner, wanted)
        }
        needs.append(member)
        options.append({other: fits for other, fits in fitting.items() if fits != NO})
    if not needs:
        return YES
    key = ("paired", wanted, *needs, *(tuple(fitting.items()) for fitting in options))
    if wanted:
        return model.once(key, lambda: _matching(model, needs, options))
    return ~model.once(key, lambda: _shortage(model, needs, options))


def _matching(model: Model, needs: list[Literal], options: list[dict[Value, Literal]]) -> Literal:
    """A literal that implies that each need has an option of its own."""
    takers: dict[Value, list[Literal]] = {}
    served = []
    for need, fitting in zip(needs, options, strict=True):
        picks = []
        for option, fits in fitting.items():
            picks.append(model.boolean())
            model.require(~picks[-1], fits)
            takers.setdefault(option, []).append(picks[-1])
        served.append(model.either(~need, *picks))
    for picks in takers.values():
        model.require_at_most(count(picks), 1)
    return model.all_of(served)


def _shortage(model: Model, needs: list[Literal], options: list[dict[Value, Literal]]) -> Literal:
    """A literal that implies that some needs have fewer options between them than they number.

    By Hall's theorem that is so exactly when they cannot be paired.
    """
    crowd = [model.both(need, model.boolean()) for need in needs]
    users: dict[Value, list[Literal]] = {}
    for member, fitting in zip(crowd, options, strict=True):
        for option, fits in fitting.items():
            users.setdefault(option, []).append(model.both(member, fits))
    return ~model.at_most(count(crowd), count(model.any_of(ways) for ways in users.values()))
