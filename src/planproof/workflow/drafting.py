"""Plans for an open request: a model drafts, violations go back to it, and the solver repairs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from planproof import draft, solve
from planproof.explain import listed, quoted
from planproof.models import HOW_TO_GET_A_MODEL, Model, Progress
from planproof.plan import ModelError, Plan, Request
from planproof.plan.days import counted
from planproof.rules import Rule
from planproof.rules.patterns.calendars import KeepsClear
from planproof.workflow.attempts import Attempt, Candidate, Examiner
from planproof.workflow.building import Builder, unplaced
from planproof.workflow.facts import match_rules, with_facts
from planproof.workflow.placing import Placer
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.results import CheckedRule
from planproof.workflow.searching import solver_notes, solving
from planproof.workflow.settings import Settings
from planproof.workflow.verifying import Verifier

Receiver: TypeAlias = Callable[[list[Attempt]], None]
"""Gets the attempts at one candidate, oldest first. Exactly one of them is offered."""

_UNVERIFIED = 'The activities, prices and places come from the model "{}" and are not verified.'


def draft_plans(
    request: Request,
    rules: Sequence[Rule],
    model: Model | None,
    checks: Verifier,
    settings: Settings,
    receive: Receiver,
    watcher: Watcher = unwatched,
    past: Sequence[str] = (),
) -> list[str]:
    """Hands over each candidate as soon as it is finished, and gives the notes for the user.

    A failing model, or Ctrl-C, is raised only if there is no plan at all. `past` describes
    similar plans of the user's to a capable model; a small one would copy them.
    """
    if model is None:
        raise ModelError(
            "This request lists no tasks, so a language model has to draft them.",
            f"{HOW_TO_GET_A_MODEL} Or list the tasks yourself, as in "
            '"On Saturday: mow the lawn (45 min), call the bank (15 min)".',
        )
    request = replace(request, facts=with_facts(unplaced(request), rules).facts)
    examiner = Examiner(checks, request, rules, settings.no_defaults)
    run = _Run(examiner, model, settings, watcher, receive, past=past)
    candidates = [Candidate(variant) for variant in range(settings.count)]
    # A small model is slow, so the rounds of its first plan must not wait for the other drafts.
    for together in [candidates] if model.capable else [candidates[:1], candidates[1:]]:
        if run.trouble is None:
            run.carry_through(together)
    notes = [_UNVERIFIED.format(model.name)]
    if run.trouble and not run.finished:
        raise run.trouble
    if run.trouble:
        notes.append(
            f"Drafting stopped after {counted(run.finished, 'plan')}. {run.trouble}".strip()
        )
    return notes


def improve(
    plan: Plan,
    request: Request,
    rules: Sequence[Rule],
    model: Model | None,
    checks: Verifier,
    settings: Settings,
    *,
    feedback: str = "",
    brought: bool = False,
    watcher: Watcher = unwatched,
) -> Iterator[Attempt]:
    """A revised plan, then what rounds of feedback and repair make of it. One is offered.

    Only a capable model gets rounds, and it is reminded of the user's `feedback` in each. A plan
    that was `brought` gets no common sense added.
    """
    examiner = Examiner(checks, request, rules, settings.no_defaults, brought)
    attempts: list[Attempt] = []
    capable = model if model and model.capable else None
    run = _Run(examiner, capable, settings, watcher, attempts.extend, feedback)
    candidate = Candidate()
    candidate.add(examiner.attempt(plan, "revised"), None)
    run.carry_through([candidate])
    stopped = f"The rounds of feedback stopped early. {run.trouble}".strip() if run.trouble else ""
    for one in attempts:
        yield replace(one, remark=f"{one.remark} {stopped}".strip()) if one.offered else one


@dataclass
class _Run:
    examiner: Examiner
    model: Model | None
    settings: Settings
    watcher: Watcher
    receive: Receiver
    feedback: str = ""
    past: Sequence[str] = ()
    waiting: list[Candidate] = field(default_factory=list)
    finished: int = 0
    trouble: ModelError | KeyboardInterrupt | None = None
    # The latest outline of each variant, for the solver's last resort.
    outlines: dict[int, draft.Outline] = field(default_factory=dict)

    def carry_through(self, candidates: Sequence[Candidate]) -> None:
        """A round of all those that still fail is one stage."""
        self.waiting = list(candidates)
        try:
            for settled in [one for one in candidates if not self._goes_back(one)]:
                self._finish(settled)
            while self.waiting and self.model:
                self._stage(self.model, list(self.waiting))
        except KeyboardInterrupt as interrupt:
            self.trouble = interrupt
            for unfinished in list(self.waiting):
                self._hand_over(unfinished)

    def _goes_back(self, candidate: Candidate) -> bool:
        if not candidate.attempts:
            return True
        if candidate.variant in self.outlines and candidate.is_stuck:
            # A small model's round is slow, and seldom helps after one that did not.
            return False
        has_rounds = self.model is not None and candidate.round < self.settings.rounds
        return has_rounds and bool(candidate.best.failing or not candidate.best.plan.steps)

    def _finish(self, candidate: Candidate) -> None:
        may_repair = candidate.attempts and self.settings.repair
        self._hand_over(candidate, self._repair(candidate) if may_repair else "")

    def _hand_over(self, candidate: Candidate, remark: str = "") -> None:
        self.waiting.remove(candidate)
        if candidate.attempts:
            self.finished += 1
            self.receive(list(map(self.examiner.with_claims_in_use, candidate.finished(remark))))

    def _stage(self, model: Model, candidates: Sequence[Candidate]) -> None:
        for candidate in candidates:
            candidate.round += bool(candidate.attempts)
        self.watcher(Progress(self._doing(candidates)))
        askings = list(map(self._asking, candidates))

        def arrived(index: int, answer: object) -> None:
            candidate = candidates[index]
            try:
                self._take(candidate, askings[index].made_of(answer))
                if self._goes_back(candidate):
                    return
            except ModelError as error:
                self.trouble = error
            self._finish(candidate)

        model.ask_all([one.question for one in askings], arrived)

    def _doing(self, candidates: Sequence[Candidate]) -> str:
        first = candidates[0]
        which = f"plan {first.variant + 1} of {self.settings.count}"
        which = counted(len(candidates), "plan") if candidates[1:] else which
        doing = "Revising the plan" if self.feedback else f"Drafting {which}"
        return doing + (f", round {first.round} of feedback" if first.round else "")

    def _asking(self, candidate: Candidate) -> draft.Asking[Plan | draft.Outline]:
        request = self.examiner.request
        rules = [rule for rule in self.examiner.rules if rule.origin != "answer"]
        musts, prefers = [r for r in rules if r.hard], [r for r in rules if not r.hard]
        last = candidate.attempts[-1] if candidate.attempts else None
        problems = tuple(map(self._problem, last.failing)) if last else ()
        if not (self.model and self.model.capable):
            feedback = draft.Feedback(last.plan.steps, problems) if last else None
            matcher = self._placer.match if self.settings.repair else None
            return draft.ask_for_outline(
                request, musts, prefers, candidate.variant, feedback, matcher
            )
        if last is None:
            return draft.ask_for_plan(request, musts, prefers, candidate.variant, self.past)
        history = [f"The user asked for: {self.feedback}"] if self.feedback else []
        history += [
            f"Attempt {number} failed: {self._problem(rule)}"
            for number, earlier in enumerate(candidate.attempts[:-1], 1)
            for rule in earlier.failing
        ]
        return draft.ask_for_revision(
            last.plan, request, musts, prefers, problems=problems, history=history
        )

    def _problem(self, rule: CheckedRule) -> str:
        calendars = {r.text for r in self.examiner.rules if isinstance(r.sentence, KeepsClear)}
        if rule.text in calendars:
            # Its explanation names the appointments, which are none of the model's business.
            return f"{rule.text}: move {', '.join(step.title for step in rule.steps)}."
        asked = [gap.question for gap in rule.gaps] or rule.questions
        return " ".join((f"{rule.text}:", rule.explanation, *asked))

    def _take(self, candidate: Candidate, made: Plan | draft.Outline) -> None:
        last = candidate.attempts[-1] if candidate.attempts else None
        if isinstance(made, Plan):
            candidate.add(self.examiner.attempt(made, last.made_by if last else "drafted"), last)
            return
        given = candidate.add(self.examiner.attempt(made.as_given(), "drafted"), last)
        # An outline has no clock times, and the solver mends in a second what takes its model many.
        if self.settings.repair:
            self.outlines[candidate.variant] = made
            if placed := self._placer.place(made):
                candidate.add(placed, given)

    @property
    def _placer(self) -> Placer:
        builder = Builder(self.examiner.checks, self.settings.seconds, self.watcher)
        return Placer(builder, self.examiner)

    def _repair(self, candidate: Candidate) -> str:
        """Adds the repair of the best attempt, if that needs one. Says why, if there is none."""
        best = candidate.best
        if best.failing and (outline := self.outlines.get(candidate.variant)):
            if trimmed := self._placer.place(outline, last_resort=True):
                candidate.add(trimmed, candidate.attempts[-1])
            return ""
        if best.checked.verdict != "broken":
            return ""
        rules, seconds = self.examiner.binding(best.plan, best.defaults), self.settings.seconds
        watch = solving(self.watcher, "Repairing")
        matches = match_rules(best.plan, rules)
        outcome = solve.repair(best.plan, rules, matches, count=1, seconds=seconds, progress=watch)
        for found in outcome.candidates:
            repaired = self.examiner.attempt(found.plan, "repaired", best.defaults)
            candidate.add(replace(repaired, remark=_changes(found)), best)
        if outcome.interrupted:
            raise KeyboardInterrupt
        if outcome.status == "impossible":
            blamed = listed(quoted(rules[index].text) for index in outcome.conflict)
            return f"No repair of these steps keeps {blamed or 'the rules'}."
        return "" if outcome.candidates else " ".join(solver_notes(outcome, seconds))


def _changes(found: solve.Candidate) -> str:
    titles: dict[str, list[str]] = {}
    for change in found.changes:
        if step := change.after or change.before:
            titles.setdefault(change.kind, []).append(step.title)
    return "It " + "; ".join(f"{kind} {listed(own)}" for kind, own in titles.items()) + "."
