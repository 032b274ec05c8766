"""A proposed activity, and how its title is compared with other words."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

import snowballstemmer

from planproof.plan import Money, Step, exactly

SHORTEST = 5

_MEAL = re.compile(r"\b(breakfast|lunch|dinner)\b", re.IGNORECASE)
# "Picnic lunch" is a meal, but "Cook dinner" and "Walk after lunch" are not.
_AROUND_A_MEAL = re.compile(
    r"\b(cook|prep|make|making|bake|buy|shop|plan|book|pack|order|clean|clear|wash|set\b|decorat"
    r"|after|before|pre-|post-)",
    re.IGNORECASE,
)
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an the and or of to at in on for with from by your our my some local s
        visit explore take go enjoy see have do get continue time session activity""",
    )
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Activity:
    title: str
    # Counted from 0, as on a span.
    day: int
    part: str
    minutes: int
    cost: Money | None = None
    place: str | None = None
    kind: str | None = None
    tags: tuple[str, ...] = ()
    # A rule asks for it, so it is not dropped to save time or money, nor cut below `shortest`.
    needed: bool = False
    shortest: int = SHORTEST

    @property
    def meal(self) -> str | None:
        found = _MEAL.search(self.title)
        if found is None or _AROUND_A_MEAL.search(self.title, endpos=found.start()):
            return None
        return found[1].lower()

    @property
    def spare(self) -> bool:
        return not (self.needed or self.meal)

    def as_step(self, step_id: str) -> Step:
        return Step(
            id=step_id,
            title=self.title,
            duration=exactly(self.minutes),
            where=self.place,
            cost=self.cost,
            texts={"kind": self.kind} if self.kind else {},
            tags=self.tags,
            unverified=("where",) * bool(self.place) + ("cost",) * bool(self.cost),
        )


@cache
def key_words(text: str) -> frozenset[str]:
    """The stems that tell one title from another."""
    words = re.findall(r"\w+", text.casefold())
    telling = [word for word in words if word not in _FILLER] or words
    return frozenset(snowballstemmer.stemmer("english").stemWords(telling) or [text])
