"""The past workspaces that this one resembles."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.plan.days import counted
from planproof.workflow.reuse import Similar

_MOST_RULES = 5


def similar(desk: Desk, found: Sequence[Similar], *, in_full: bool = False) -> None:
    """Each with how it went, and those of its rules that have not been shown."""
    page, takeable = desk.page, []
    seen = {saved.rule.text.casefold() for saved in desk.workspace.rules}
    if found:
        page.heading("Similar past plans")
    for one in found:
        past = one.past
        page.write(f"{past.name} ({past.day}), with the same words: {', '.join(one.shared)}", 2)
        if in_full and past.request:
            page.labelled("    Request", past.request, 13)
        for note in one.notes:
            page.labelled("    Noted", note, 13)
        rules = [rule for rule in past.rules if rule.text.casefold() not in seen]
        shown = rules if in_full else rules[:_MOST_RULES]
        for rule in shown:
            page.labelled(f"    {'must' if rule.strength == 'hard' else 'prefer'}", rule.text, 13)
        if len(shown) < len(rules):
            page.write(f"and {counted(len(rules) - len(shown), 'more rule')}", 13)
        seen |= {rule.text.casefold() for rule in rules}
        takeable += [past.name] * bool(rules)
    for name in takeable:
        desk.asides.append(
            Hint(f"take {shlex.quote(name)}", f"look over the rules of {name:.20}", "memory")
        )
