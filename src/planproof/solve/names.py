"""Matches for people and places that a plan does not have yet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from planproof.plan import Plan
from planproof.rules import core
from planproof.rules.core import NameKind
from planproof.rules.matches import Match, Matches, names_in


def with_names(
    matches: Matches, plan: Plan, rules: object, offered: Mapping[NameKind, Sequence[str]]
) -> Matches:
    """A rule that names one person or place exactly does not mean the others on offer."""
    rows = dict(matches.names)
    for kind, said in core.names(rules):
        known = [*offered.get(kind, ()), *names_in(plan, kind)]
        row = rows.get((kind, said), {})
        exact = said.casefold() in (name.casefold() for name in known)
        if offered.get(kind) and (exact or any(match.answer for match in row.values())):
            rows[kind, said] = {
                **dict.fromkeys(known if exact else offered[kind], Match(False)),
                **row,
            }
    return replace(matches, names=rows)
