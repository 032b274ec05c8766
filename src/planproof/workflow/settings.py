"""How plans are made and checked."""

from __future__ import annotations

import math
from dataclasses import dataclass

from planproof.plan import InputError

MOST_PLANS = 20
MOST_ROUNDS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    # How many candidates to make, and the most seconds for one search by the solver.
    count: int = 3
    seconds: float = 10.0
    # How often a failed draft goes back to the model with its violations.
    rounds: int = MOST_ROUNDS
    # Whether the solver mends what is still broken after that.
    repair: bool = True
    # Whether a model judges matters of taste, and whether its stars are shown.
    judge: bool = True
    stars: bool = True
    # What rests on an assumption is unknown.
    strict: bool = False
    # With a seed, each soft rule is used only with a chance equal to its strictness.
    sample: int | None = None
    # Names of the common sense to leave out.
    no_defaults: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MOST_PLANS:
            raise InputError(f"{self.count} plans cannot be made.", f"Ask for 1 to {MOST_PLANS}.")
        if not 0 < self.seconds < math.inf:
            problem = f"A search cannot take {self.seconds:g} seconds."
            raise InputError(problem, "Allow it more than 0.")
        if not 0 <= self.rounds <= MOST_ROUNDS:
            problem = f"There cannot be {self.rounds} rounds of feedback."
            raise InputError(problem, f"Ask for 0 to {MOST_ROUNDS}.")
