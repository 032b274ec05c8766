"""A draft that failed, and which of its steps the checker blamed."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from planproof.draft.activities import Activity, key_words
from planproof.plan import Step, exactly

_ABOUT_MONEY = re.compile(r"[$€£¥₹]|\d [A-Z]{3}\b|\bcosts?\b")
_ABOUT_LENGTH = re.compile(r"\b(minutes?|hours?|lasts?)\b")


@dataclass(frozen=True)
class Feedback:
    """The steps of a draft, and the checker's explanations of what they break."""

    previous: tuple[Step, ...]
    violations: tuple[str, ...]

    @cached_property
    def _named(self) -> dict[str, set[str]]:
        """The titles in each violation. Longest first, so "Walk" is not found in "Walk to town"."""
        titles = sorted({step.title for step in self.previous}, key=len, reverse=True)
        pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, titles))})(?!\w)")
        return {text: set(pattern.findall(text)) & set(titles) for text in self.violations}

    @property
    def is_specific(self) -> bool:
        """Whether each violation names a step, so that replacing those steps could be enough."""
        return bool(self._named) and all(self._named.values())

    def about(self, title: str) -> list[str]:
        return [violation for violation, titles in self._named.items() if title in titles]

    def still_applies(self, new: Activity) -> bool:
        """A small model hands back what it was told to change, perhaps with a word added."""
        return not new.meal and any(
            key_words(step.title) <= key_words(new.title) and not _mends(new, step, text)
            for step in self.previous
            for text in self.about(step.title)
        )


def _mends(new: Activity, old: Step, violation: str) -> bool:
    if _ABOUT_MONEY.search(violation) and new.cost and old.cost:
        return new.cost.amount < old.cost.amount
    return bool(_ABOUT_LENGTH.search(violation)) and exactly(new.minutes) != old.duration
