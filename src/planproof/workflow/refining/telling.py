"""Changes and verdicts in a sentence or two."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from planproof.explain import quoted
from planproof.explain.changes import change_in_words
from planproof.workflow.differences import VerdictChange
from planproof.workflow.results import Change

_MOST_TOLD = 6


def tell_changes(changes: Sequence[Change]) -> str:
    told = [change_in_words(c.step.title, c.before, c.after) for c in changes[:_MOST_TOLD]]
    more = [f"and {len(changes) - _MOST_TOLD} more"] * (len(changes) > _MOST_TOLD)
    return "; ".join(told + more) + "."


def tell_verdicts(verdicts: Iterable[VerdictChange]) -> list[str]:
    told = []
    for one in verdicts:
        name = f"{one.rule_id} ({quoted(one.text)})" if one.rule_id else quoted(one.text)
        now = "now holds." if one.after == "holds" else f"is now {one.after}. {one.explanation}"
        told.append(f"{name} {now}".strip())
    return told
