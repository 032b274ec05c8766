"""What comes before what, and by how much."""

from __future__ import annotations

from dataclasses import dataclass, replace

from planproof.plan import Length
from planproof.rules import core
from planproof.rules.core import Comparison, Formula, Var
from planproof.rules.limits import Limit
from planproof.rules.ltl import Binary, Ltl, Unary
from planproof.rules.patterns.clock import edge_of
from planproof.rules.patterns.steps import AnyStep, Except
from planproof.rules.sentence import Gloss, Predicate, Scope, Statement, Steps


def gap(
    earlier: tuple[Var, str], later: tuple[Var, str], how: Comparison, length: Length
) -> Formula:
    """From where one step "starts" or "ends" to where another does."""
    by_date = length.unit != "minutes"
    return core.Gap(edge_of(*earlier, by_date), edge_of(*later, by_date), how, length)


def in_turn(first: Var, second: Var, within: Length | None = None) -> Formula:
    """The first ends by the time the second starts, and no longer before than `within`."""
    ends, starts = (first, "ends"), (second, "starts")
    soon = [] if within is None else [gap(ends, starts, "<=", within)]
    return core.all_of(gap(ends, starts, ">=", Length(0)), *soon)


@dataclass(frozen=True)
class Relative(Predicate):
    """Against each of the others ("any"), at least one ("some"), or, with neither word, against
    each of the others, of which there must be one."""

    form = (
        "{verb:starts|ends} [{limit:length_limit}] {side:before|after} [{which:any|some}]"
        " {other:steps} {other_verb:starts|ends}"
    )
    verb: str
    side: str
    other: Steps
    other_verb: str
    limit: Limit[Length] | None = None
    which: str | None = None

    def lower(self, step: Var, subject: Steps, scope: Scope) -> Formula:
        each = scope.others(self.other, step)
        fits = self._fits((step, self.verb), (each.var, self.other_verb))
        if self.which == "any":
            return core.Every(each, fits)
        if self.which == "some":
            when = "earlier" if self.side == "after" else "later"
            near = "" if self.limit is None else f" {self.limit} from it"
            return core.Note(core.Some(each, fits), (step, f" has no {when} {self.other}{near}"))
        needed = core.Some(scope.others(self.other, step), core.TRUE)
        words = (step, f" needs {self.other}, and the plan has none")
        return core.And((core.Note(needed, words), core.Every(each, fits)))

    def _fits(self, own: tuple[Var, str], other: tuple[Var, str]) -> Formula:
        earlier, later = (own, other) if self.side == "before" else (other, own)
        if self.limit is None:
            back_to_back = (earlier[1], later[1]) == ("ends", "starts")
            return gap(earlier, later, ">=" if back_to_back else ">", Length(0))
        parts = [gap(earlier, later, how, length) for how, length in self.limit.bounds]
        how, least = self.limit.bounds[0]
        if how in ("<", "<=") or (least.unit != "minutes" and not least.count):
            parts.insert(0, gap(earlier, later, ">=", Length(0)))
        return core.all_of(*parts)

    def gloss(self) -> Gloss:
        which = {
            "any": f"It applies to each {self.other}, and there need not be one.",
            "some": f"One {self.other} is enough, but there must be one.",
            None: f"It applies to each {self.other}, and there must be one.",
        }[self.which]
        then = f"{self.side} {self.other} {self.other_verb}"
        if self.limit is None:
            own = Gloss(
                "", f"{self.verb} 1 minute {then}", f"{self.verb} just as {then.split(' ', 1)[1]}"
            )
            if (self.verb == "ends") == (self.side == "before") and self.verb != self.other_verb:
                wrong = "after" if self.side == "before" else "before"
                late = f"{self.verb} 1 minute {wrong} {self.other} {self.other_verb}"
                own = Gloss("Back to back is allowed.", own.fails, late)
        else:
            own = self.limit.gloss(f"{self.verb} {{}} {then}")
        return replace(own, meaning=f"{own.meaning} {which}".strip())

    def as_ltl(self, subject: Ltl) -> Ltl | None:
        other, shape = self.other.as_ltl(), (self.verb, self.side, self.other_verb)
        if other is None or self.limit is not None or self.which == "some":
            return None
        if shape == ("ends", "before", "starts"):
            first, second = subject, other
            needed = Binary("->", Unary("F", subject), Unary("F", other))
        elif shape == ("starts", "after", "ends"):
            first, second = other, subject
            needed = Binary("W", Unary("!", subject), other)
        else:
            return None
        order = Unary("G", Binary("->", second, Unary("G", Unary("!", first))))
        return order if self.which == "any" else Binary("&", needed, order)


@dataclass(frozen=True)
class Comes(Statement):
    """Before or after every other step, or every other of a set."""

    form = "{steps:steps} comes {end:first|last} [among {among:steps}]"
    example = '"warm-up" comes first'
    steps: Steps
    end: str
    among: Steps | None = None

    def lower(self, scope: Scope) -> Formula:
        each = scope.steps(self.steps)
        step = each.var
        rest = scope.others(Except(self.among or AnyStep(), self.steps), step)
        among = [self.among.lower(step, scope)] if self.among else []
        if self.end == "first":
            ahead = gap((step, "starts"), (rest.var, "starts"), ">", Length(0))
        else:
            ahead = core.all_of(
                gap((rest.var, "starts"), (step, "starts"), ">", Length(0)),
                gap((rest.var, "ends"), (step, "ends"), ">=", Length(0)),
            )
        each = replace(each, where=core.all_of(each.where, *among))
        words = (f"No {self.steps} comes {self.end}",)
        return core.Note(core.Some(each, core.Every(rest, ahead)), words)

    def gloss(self) -> Gloss:
        side = "before" if self.end == "first" else "after"
        among = f" that is also a {self.among}" if self.among else ""
        return Gloss(
            f"There must be a {self.steps}{among}, and a tie is not {self.end}.",
            f"One that is {side} everything else.",
            "One that starts together with something else.",
        )


@dataclass(frozen=True)
class Predecessors(Statement):
    """Each step starts once those in its After or Predecessors column have ended."""

    form = example = "every step waits for its predecessors"

    def lower(self, scope: Scope) -> Formula:
        each, earlier = scope.steps(AnyStep()), scope.fresh("step")
        needed = core.Each(earlier, "steps", core.WaitsFor(each.var, earlier))
        return core.Every(each, core.Every(needed, in_turn(earlier, each.var)))

    def gloss(self) -> Gloss:
        return Gloss(
            "Back to back is allowed.",
            "A step that starts just as its predecessor ends.",
            "A step that starts a minute sooner.",
        )
