"""Verdicts, changes and ways out of a conflict in plain words, made from fixed templates."""

from planproof.explain.changes import loosening, state_of
from planproof.explain.findings import Explanation, explain, measured
from planproof.explain.questions import Gap
from planproof.explain.wording import day_and_time, listed, quoted

__all__ = [
    "Explanation",
    "Gap",
    "day_and_time",
    "explain",
    "listed",
    "loosening",
    "measured",
    "quoted",
    "state_of",
]
