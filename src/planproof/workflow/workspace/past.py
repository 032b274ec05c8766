"""How the user's similar past plans inform a new one."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.explain import quoted
from planproof.plan import DAY, Length, Request
from planproof.read.request.words import key_words
from planproof.workflow.workspace.requests import lasting, unmeasured
from planproof.workflow.workspace.value import PastPlan


def as_before(request: Request, past: Sequence[PastPlan]) -> Request:
    """A task with no length takes as long as the same task did, if that was in hours or minutes."""
    open_titles = unmeasured(request) if past else set()
    titles = {key_words(t.step.title): t.step.title for t in request.tasks if not t.step.all_day}
    lengths, notes = dict[str, Length](), []
    for plan in past:
        for earlier, minutes in plan.steps:
            title = titles.get(key_words(earlier), "")
            if title in open_titles - lengths.keys() and minutes and minutes < DAY:
                lengths[title] = Length(minutes)
                notes.append(
                    f"No length was given for {quoted(title)}. "
                    f"Allowed {lengths[title]}, as in {quoted(plan.name)}."
                )
    return lasting(request, lengths, notes) if lengths else request


def described(past: Sequence[PastPlan]) -> list[str]:
    """One line for each."""

    def line(plan: PastPlan) -> str:
        steps = [
            f"{title} ({Length(minutes)})" if minutes else title for title, minutes in plan.steps
        ]
        parts = {"Request": [plan.request], "Steps": steps, "Rules": plan.rules}
        parts["How it went"] = plan.notes
        return " | ".join(f"{name}: {'; '.join(said)}" for name, said in parts.items() if said)

    return list(map(line, past))
