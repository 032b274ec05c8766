"""What the user looks over before anything from elsewhere enters a workspace."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from planproof.rules import Strength
from planproof.workflow.workspace.value import Answer, File, SavedRule

OfferKind: TypeAlias = Literal["rule", "term", "answer", "people", "task", "table"]
Status: TypeAlias = Literal["new", "present", "own"]
""""present": the workspace or an earlier layer has it already, so there is nothing to tick.
"own": it is the workspace's, and is listed because something clashes with it."""
ClashKind: TypeAlias = Literal["defined differently", "figure", "strength", "cannot both hold"]

THIS_WORKSPACE = "this workspace"


def short_id(letter: str, *parts: object) -> str:
    """The same for the same content, so that it can be shown now and used in a later command."""
    text = "\n".join(map(str, parts))
    return letter + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


@dataclass(frozen=True, kw_only=True)
class Offer:
    id: str
    kind: OfferKind
    # The profile, file or workspace that it comes from.
    source: str
    text: str
    # How it is read; None if it is not understood, or needs no reading.
    reading: str | None = None
    # Of a rule.
    strength: Strength | None = None
    status: Status = "new"
    # Whether it is taken, or an own one is kept, unless the user says otherwise.
    ticked: bool = True
    # What to know before ticking it.
    remark: str = ""
    value: SavedRule | Answer | File | str = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Clash:
    kind: ClashKind
    # Ids of offers.
    between: tuple[str, ...]
    explanation: str

    @property
    def exclusive(self) -> bool:
        """Whether they cannot all be ticked. Rules can, though that may leave no plan."""
        return self.kind == "defined differently"


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    offers: tuple[Offer, ...]
    clashes: tuple[Clash, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(offer.id for offer in self.offers if offer.ticked)
