"""Whether a formula keeps its truth with fewer assumptions.

It only saves work. Without its assumptions a phrase may mean every step, and the evaluator would
try them all to tell false from unknown, which are alike here.
"""

from __future__ import annotations

from typing import NamedTuple

from planproof.check.evaluator import Evaluator
from planproof.rules import core
from planproof.rules.core import Each, Formula
from planproof.rules.verdicts import Bindings


class Sparing(NamedTuple):
    fewer: Evaluator
    usual: Evaluator

    def gives(self, wanted: bool, formula: Formula, env: Bindings) -> bool:
        """The same as `fewer.truth(formula, env) is wanted`."""
        match formula:
            case core.Note(body):
                return self.gives(wanted, body, env)
            case core.And(parts) | core.Or(parts):
                join = all if isinstance(formula, core.And) is wanted else any
                return join(self.gives(wanted, part, env) for part in parts)
            case core.Every(each, body) | core.Some(each, body):
                if isinstance(formula, core.Every) is wanted:
                    members = self.fewer.members.of(each, env, (body, not wanted))
                    return all(self.gives(wanted, body, {**env, each.var: v}) for v, _ in members)
                if each.domain == "steps":
                    return self._for_a_step(wanted, each, body, env)
        return self.fewer.truth(formula, env) is wanted

    def _for_a_step(self, wanted: bool, each: Each, body: Formula, env: Bindings) -> bool:
        """A step that is surely in the set with fewer assumptions is surely in it with all."""
        members = self.usual.members.of(each, env, (body, wanted))
        cases = ({**env, each.var: step} for step, sure in members if sure)
        return any(self.gives(True, each.where, c) and self.gives(wanted, body, c) for c in cases)
