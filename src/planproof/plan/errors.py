"""The errors that users meet. Each names the place and the way out."""

from __future__ import annotations


class PlanproofError(Exception):
    """Something the user can put right: what is wrong, where, and what to do."""

    def __init__(
        self, problem: str, advice: str = "", *, file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.advice = advice
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.line and f"line {self.line}") if part)
        return " ".join(part for part in (place and f"{place}:", self.problem, self.advice) if part)


class InputError(PlanproofError):
    """A file, request or rule that cannot be used as it is."""


class ModelError(PlanproofError):
    """A language model that is missing, out of reach or not answering usefully."""
