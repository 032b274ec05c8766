"""The questions that can be asked about a plan."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from planproof.feedback.forms import readings
from planproof.feedback.parts import plainly
from planproof.feedback.references import Reference, When

Kind: TypeAlias = Literal[
    "why", "why not", "hardest", "verdict", "faults", "ranking", "changes", "when", "who", "where",
    "cost", "length",
]  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    kind: Kind
    what: Reference | None = None
    when: When | None = None
    name: str = ""
    # A rule's id or words of its text; a plan's id; and for "why not", the change as a wish.
    rule: str = ""
    plan: str = ""
    words: str = ""


_WHETHER = re.compile(r"(?:can|could|would|is it possible|(?:how|what) about)\b", re.IGNORECASE)
_DENIED = re.compile(r"(?i)why (?:is|are|can|does|was) (.+?) not (?:be )?(.+)")


def read_query(text: str) -> Iterator[Query]:
    plain = plainly(text)
    if denied := _DENIED.fullmatch(plain):
        yield Query(kind="why not", words=" ".join(denied.groups()))
    yield from (Query(**fields) for fields in readings("questions", plain))
    if _WHETHER.match(text.strip()):
        yield Query(kind="why not", words=re.sub(r"(?i)^would (.*) work\b", r"\1", plain))
