"""Matches for people and places that a plan does not have yet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from planproof.plan import Plan
from planproof.rules import core
from planproof.rules.core import NameKind
from planproof.rules.matches import Match, Matches, names_in
from planproof.rules.scene import Scene


def newcomers(
    scene: Scene, kind: NameKind, said: str, meant: Mapping[str, Sequence[str]]
) -> Sequence[str]:
    """Whom or where a name in a rule brings in, if it means none that the plan has.

    Among names with capitals, a word without one is for a kind of person, and not for someone.
    """
    own = names_in(scene.plan, kind)
    if any(scene.is_called(name, kind, said) is not False for name in own):
        return ()
    if kind == "person" and said.islower() and not any(name.islower() for name in own):
        return meant.get(said.casefold(), ())
    return meant.get(said.casefold(), (said,))


def as_told(matches: Matches, meant: Mapping[str, Sequence[str]]) -> Matches:
    """With the names that the user has given a phrase, whether or not the plan has them."""
    rows = {
        (kind, said): {**dict.fromkeys(meant.get(said.casefold(), ()), Match(True, "user")), **row}
        for (kind, said), row in matches.names.items()
    }
    return replace(matches, names=rows)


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
