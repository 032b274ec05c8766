"""What building and repairing share: the bounds of a search, its progress, and how it ended."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias

from planproof import solve
from planproof.models import Progress
from planproof.plan import InputError
from planproof.plan.days import counted

MOST_PLANS = 20
Watcher: TypeAlias = Callable[[Progress], None]


def unwatched(_: Progress) -> None:
    """For callers that show no progress."""


def solving(watcher: Watcher, stage: str) -> Callable[[solve.Progress], None]:
    def report(progress: solve.Progress) -> None:
        found = counted(progress.plans_found, "plan")
        watcher(Progress(f"{stage}: {found} found; Ctrl-C keeps the best so far"))

    return report


def solver_notes(outcome: solve.Outcome, seconds: float) -> list[str]:
    """What the user should know of how a search ended."""
    stopped = "The search was stopped" if outcome.interrupted else f"Time ran out at {seconds:g} s"
    more = "Allow more time with --seconds."
    if outcome.status == "out of time":
        return [f"{stopped} before any plan was found. That does not mean there is none. {more}"]
    if outcome.stopped_early and not outcome.interrupted:
        return ["The search did not try every repair, so a smaller one may exist."]
    if outcome.status == "solved" and not outcome.optimal:
        return [f"{stopped}: this is the best found so far, and a better one may exist. {more}"]
    return []


def check_search(count: int, seconds: float) -> None:
    if not 1 <= count <= MOST_PLANS:
        raise InputError(f"{count} plans cannot be made.", f"Ask for 1 to {MOST_PLANS}.")
    if not 0 < seconds < math.inf:
        raise InputError(f"A search cannot take {seconds:g} seconds.", "Allow it more than 0.")
