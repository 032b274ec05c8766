"""What people suppose: that a step is late, or that a rule were otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from planproof.feedback.forms import readings
from planproof.feedback.parts import plainly
from planproof.feedback.references import Reference
from planproof.plan import Length

Kind: TypeAlias = Literal["delay", "overrun", "without", "prefer", "limit"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Supposition:
    kind: Kind
    what: Reference | None = None
    length: Length | None = None
    # A rule's id, or words of its text.
    rule: str = ""
    # The rule's new limit, or its whole new wording.
    words: str = ""


_OPENING = re.compile(
    r"^(?:(?:what(?: happens| would happen)? if|suppos(?:e|ing)(?: that)?|say|imagine|if)\s+)?"
    r"(?:(?:we|i|you) )?",
    re.IGNORECASE,
)


def read_supposition(text: str) -> tuple[str, Iterator[Supposition]]:
    """The words without their "what if", which may be a wish, and their other readings."""
    plain = plainly(_OPENING.sub("", plainly(text)))
    return plain, (Supposition(**fields) for fields in readings("suppositions", plain))
