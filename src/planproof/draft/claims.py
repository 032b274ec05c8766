"""What a model says that its steps are. It is kept among the plan's guesses, for the user to see.

A claim is about a title, so a step that is given another title loses it, and a copy keeps it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

from planproof.plan import Plan

Claims: TypeAlias = Mapping[tuple[str, str], bool]
"""Whether a phrase means the steps with a title."""

_VERBS = {True: "means", False: "does not mean"}
_TEXT = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"'
_CLAIM = re.compile(
    rf"The model says that ({_TEXT}) ({'|'.join(_VERBS.values())}) ({_TEXT}(?:, {_TEXT})*)\."
)


def claims_in(plan: Plan) -> Claims:
    return {
        (json.loads(found[1]), title): found[2] == _VERBS[True]
        for found in filter(None, map(_CLAIM.fullmatch, plan.guesses))
        for title in json.loads(f"[{found[3]}]")
    }


def with_claims(plan: Plan, claims: Claims) -> Plan:
    """With these and no others, less those about steps that it does not have."""
    titles = {step.title for step in plan.steps}
    groups: dict[tuple[str, bool], list[str]] = {}
    for (phrase, title), answer in claims.items():
        if title in titles:
            groups.setdefault((phrase, answer), []).append(_quoted(title))
    said = (
        f"The model says that {_quoted(phrase)} {_VERBS[answer]} {', '.join(meant)}."
        for (phrase, answer), meant in sorted(groups.items())
    )
    others = (guess for guess in plan.guesses if not _CLAIM.fullmatch(guess))
    return replace(plan, guesses=(*others, *said))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
