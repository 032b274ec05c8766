"""What building and repairing share: the progress of a search, and how it ended."""

from __future__ import annotations

from collections.abc import Callable

from planproof import solve
from planproof.models import Progress
from planproof.plan.days import counted
from planproof.workflow.progress import Watcher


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
