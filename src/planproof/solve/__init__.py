"""Building and repairing plans with CP-SAT. OR-Tools is loaded only when something is solved."""

from planproof.solve.building import build
from planproof.solve.encoder import supports
from planproof.solve.outcome import Candidate, Change, Outcome, Progress

__all__ = ["Candidate", "Change", "Outcome", "Progress", "build", "supports"]
