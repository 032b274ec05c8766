"""A finding in words: the verdict's reason, its steps and the questions that it leaves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from planproof.explain.faults import describe
from planproof.explain.questions import Gap, gaps, questions, reason
from planproof.explain.wording import sentence, write_figure, write_moment
from planproof.plan import Range, Step
from planproof.rules import Finding, Scene, Witness, core
from planproof.rules.whereabouts import stops_of

_MOST_FAULTS = 3


@dataclass(frozen=True, slots=True)
class Explanation:
    text: str
    steps: tuple[Step, ...] = ()
    questions: tuple[str, ...] = ()
    gaps: tuple[Gap, ...] = ()


def explain(finding: Finding, scene: Scene) -> Explanation:
    if finding.verdict == "unknown":
        doubts = finding.doubts
        return Explanation(reason(doubts), (), questions(doubts, scene), gaps(doubts, scene))
    if finding.verdict == "holds":
        if finding.untriggered:
            return Explanation("It holds only because nothing in the plan triggers it.")
        return Explanation(_slack(finding.margin, scene) if finding.margin else "")
    # Two steps that clash are found once from each side.
    distinct: dict[object, Witness] = {}
    for witness in finding.witnesses:
        pair = frozenset(step.id for step in witness.steps)
        symmetric = isinstance(witness.formula, core.Overlap)
        distinct.setdefault(pair if symmetric else id(witness), witness)
    faults = list(dict.fromkeys(describe(witness, scene) for witness in distinct.values()))
    if len(faults) > _MOST_FAULTS + 1:
        # The evaluator stops looking after some number of them.
        faults[_MOST_FAULTS:] = [f"There are at least {len(faults) - _MOST_FAULTS} more faults."]
    steps = {step.id: step for one in finding.witnesses for step in _at_fault(one, scene)}
    return Explanation(" ".join(faults), tuple(steps.values()))


def _at_fault(witness: Witness, scene: Scene) -> Sequence[Step]:
    """Where people are left wrongly, it is the moves that left them so."""
    numbers = [value for value in witness.bindings.values() if isinstance(value, int)]
    if witness.steps or not numbers:
        return witness.steps
    stops = stops_of(scene) or []
    return [step for n in numbers for stop in stops[n : n + 1] for step in stop.after]


def _slack(margin: Witness, scene: Scene) -> str:
    compare, found, limit = margin.formula, margin.found, margin.limit
    if not (isinstance(compare, core.Compare) and found and limit and found.exact and limit.exact):
        return ""
    name = margin.note.words[0] if margin.note else "the count"
    spare = max(limit.low - found.low, found.low - limit.low)
    figure, room = (write_figure(value, compare.left, scene) for value in (found.low, spare))
    return sentence(f"{name} is {figure}" + (f", with {room} to spare" if spare else ""))


def measured(objective: core.Objective, value: Range, scene: Scene) -> str:
    """What a goal comes to in a plan."""
    term = objective.term
    if not value.exact:
        return "The plan lacks the data to measure it."
    if isinstance(term, core.Total) and isinstance(term.term, core.Time):
        if term.kind == "sum":
            return "A goal is measured, and is neither kept nor broken."
        edge = "finishes" if term.kind == "most" else "starts"
        return f"The plan {edge} at {write_moment(int(value.low), scene.plan.span)}."
    figure = write_figure(value.low, term, scene)
    largest = term.left if isinstance(term, core.Plus) else None
    if isinstance(largest, core.Total) and largest.each.domain != "steps":
        return f"The largest share and the smallest differ by {figure}."
    return f"It comes to {figure}."
