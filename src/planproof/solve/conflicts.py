"""Which hard rules cannot all hold."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from planproof.solve.linear import Literal
from planproof.solve.model import Model
from planproof.solve.search import Result, Search


def find_conflict(
    model: Model, switches: Mapping[int, Literal], search: Search
) -> tuple[tuple[int, ...], bool]:
    """Some rules that leave no solution, and whether every one of them is needed for that.

    A rule applies while its switch is on, and with all of them on there is no solution.
    """

    def only(rules: Sequence[int], share: float) -> Result:
        fork = model.fork()
        for rule, switch in switches.items():
            fork.require(switch if rule in rules else ~switch)
        return search.solve(fork, share=share)

    suspects = list(switches)
    blamed = search.blame(model, list(switches.values()))
    if blamed.impossible:
        suspects = [rule for rule in suspects if switches[rule] in blamed.core]
    # Tasks that do not fit are the deeper trouble, even where rules also clash.
    if suspects and only([], 0.3).impossible:
        return (), True
    minimal = True
    for rule in suspects[::-1]:
        if not search.seconds_left:
            return tuple(suspects), False
        others = [other for other in suspects if other != rule]
        without = only(others, 0.5)
        if without.impossible:
            suspects = others
        minimal = minimal and without.proved
    return tuple(suspects), minimal
