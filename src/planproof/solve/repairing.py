"""The smallest change to a plan that makes its hard rules hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from planproof.plan import Plan
from planproof.rules.matches import Matches
from planproof.rules.rule import Rule
from planproof.rules.scene import Scene
from planproof.solve.attempts import Attempt, Attempts, Table, is_large
from planproof.solve.changes import otherwise, repaired
from planproof.solve.conflicts import find_conflict
from planproof.solve.diagnosis import Diagnosis, diagnose, name_of
from planproof.solve.encoder import Encoder
from planproof.solve.levels import Rulebook, breaches, require, sort_rules
from planproof.solve.linear import ZERO, Linear, Literal, count, is_true, total
from planproof.solve.model import Model
from planproof.solve.outcome import Candidate, Outcome, Progress
from planproof.solve.routes import known_travel
from planproof.solve.search import OutOfTimeError, Result, Search, Solution
from planproof.solve.signs import triggers
from planproof.solve.sizes import A_WEEK, counts_of_changes, extent_of_changes, in_order, is_changed


def repair(
    plan: Plan,
    rules: Sequence[Rule],
    matches: Matches,
    *,
    count: int = 3,
    seconds: float = 10.0,
    progress: Callable[[Progress], None] | None = None,
    any_plan: bool = False,
) -> Outcome:
    """Up to `count` repairs, smallest first, within `seconds`.

    A plan that breaks no hard rule comes back as it is, with no changes. With `any_plan`, just
    one repair, not the smallest, and no conflict.
    """
    search, book = Search(seconds, progress), sort_rules(rules)
    outcome = search.last_of(_outcomes(plan, book, matches, search, count, any_plan))
    return replace(outcome, unsupported=book.unsupported)


def _outcomes(
    plan: Plan, book: Rulebook, matches: Matches, search: Search, wanted: int, any_plan: bool
) -> Iterator[Outcome]:
    diagnosis = diagnose(plan, book.hard, matches, search)
    if not diagnosis.broken:
        yield Outcome(status="solved", candidates=(Candidate(plan, matches),), optimal=True)
        return
    attempts = list(Attempts(Scene(plan, matches), book.hard, diagnosis))
    yield from _Repairing(plan, book, diagnosis, search).outcomes(attempts, wanted, any_plan)


@dataclass(frozen=True)
class _Posed:
    """A table with the rules on it."""

    table: Table
    # Counts, the gravest first: those that no alternative may do worse on, and then the others.
    firm: list[Linear]
    counts: list[Linear]
    # How often defaults and preferences are broken. It only breaks ties.
    unkept: Linear = ZERO
    # The model with a switch for each rule in place of the rule, to look for a conflict in.
    switched: tuple[Model, dict[int, Literal]] | None = None

    @property
    def model(self) -> Model:
        return self.table.board.model


@dataclass(frozen=True)
class _Repairing:
    plan: Plan
    book: Rulebook
    diagnosis: Diagnosis
    search: Search

    def outcomes(
        self, attempts: Sequence[Attempt], wanted: int, any_plan: bool
    ) -> Iterator[Outcome]:
        """Each is better than the last, so the search may be stopped at any time."""
        ruled_out, optimal, kept = True, False, None
        for attempt in attempts:
            if kept and not attempt.whole:
                continue
            # With a repair in hand, the search for a smaller one gets only a little time.
            share = 0.2 if kept else 0.85 if attempt is attempts[-1] else 0.3
            posed = self._pose(attempt)
            result = self._fewest(posed, posed.model, share)
            if result.solution is not None and self._keep_triggers(posed, result.solution):
                result = self._fewest(posed, posed.model, share)
            if result.solution is not None and (result.proved or not kept):
                kept = attempt, posed, result.solution
                optimal = ruled_out and attempt.whole and result.proved
                first = repaired(self.plan, posed.table, result.solution)
                yield Outcome(status="solved", candidates=(first,))
            ruled_out = ruled_out and (result.impossible or not attempt.whole)
            if kept and (any_plan or is_large(self.plan) or not ruled_out):
                break
        if kept:
            if not any_plan:
                yield from self._polished(*kept, attempts[-1], wanted, optimal)
        elif result.impossible and posed.switched:
            conflict, minimal = (
                ((), False) if any_plan else find_conflict(*posed.switched, self.search)
            )
            yield Outcome(status="impossible", conflict=conflict, minimal=minimal)

    def _polished(
        self,
        attempt: Attempt,
        posed: _Posed,
        solution: Solution,
        freest: Attempt,
        wanted: int,
        optimal: bool,
    ) -> Iterator[Outcome]:
        """The repair made as slight as it can be, and then its alternatives."""
        for level in posed.firm:
            posed.model.require_at_most(level, level.value(solution))
        found = [self._nearest(posed, posed.model, solution, widely=not is_large(self.plan))]
        yield Outcome(status="solved", candidates=tuple(found), optimal=optimal)
        # When moving alone gives no more alternatives, changes that drop nothing may.
        freer = attempt.strict and attempt.whole
        while len(found) < wanted:
            if other := self._alternative(posed, found, 0.8 / (wanted - len(found))):
                found.append(other)
                yield Outcome(status="solved", candidates=tuple(found), optimal=optimal)
            elif freer:
                posed, freer = self._pose(freest), False
                posed.model.require_at_most(total(posed.firm), 0)
            else:
                return

    def _fewest(self, posed: _Posed, model: Model, share: float) -> Result:
        return self.search.fewest(model, in_order(model, [*posed.firm, *posed.counts]), share)

    def _nearest(
        self, posed: _Posed, model: Model, solution: Solution, *, widely: bool
    ) -> Candidate:
        """Of the repairs with these counts, the one whose changes are the slightest."""
        table, fork = posed.table, model.fork()
        for level in posed.counts:
            fork.require_at_most(level, level.value(solution))
        changed = [edit for edit in table.edits if is_changed(edit, solution)]
        # First the same steps, which is quick, and then, if `widely`, any of those at fault.
        at_fault = self.diagnosis.suspects if widely else {}
        suspects = [edit for edit in table.edits if edit.slot.step.id in at_fault]
        best = None
        for free in dict.fromkeys([frozenset(changed), frozenset(changed + suspects)]):
            narrow = fork.fork()
            size = extent_of_changes(narrow, table, free, solution) + posed.unkept * A_WEEK
            if best is not None:
                narrow.require_at_most(size, best - Fraction(1, 1000))
            result = self.search.solve(narrow, minimise=size, share=0.5, brief=best is not None)
            if result.solution is not None:
                solution, best = result.solution, size.value(result.solution)
        return repaired(self.plan, table, solution)

    def _alternative(
        self, posed: _Posed, found: Sequence[Candidate], share: float
    ) -> Candidate | None:
        fork = posed.model.fork()
        for earlier in found:
            fork.require(*otherwise(fork, posed.table, earlier.changes))
        result = self._fewest(posed, fork, share)
        # One that is not known to be the smallest of its kind may change steps for nothing.
        if result.solution is None or not result.proved:
            return None
        return self._nearest(posed, fork, result.solution, widely=False)

    def _pose(self, attempt: Attempt) -> _Posed:
        table, diagnosis = attempt.lay_out(), self.diagnosis
        board, model = table.board, table.board.model
        hopeful, cautious = (Encoder(board, self.search, hopeful=way) for way in (True, False))
        if attempt.strict:
            # The broken rules come first, as they may show at once that this attempt is hopeless.
            for index in sorted(self.book.hard, key=lambda index: index not in diagnosis.broken):
                require(hopeful if index in diagnosis.unknown else cautious, self.book.hard[index])
                if model.hopeless:
                    return _Posed(table, [], [])
        if diagnosis.travel_works:
            model.require(model.all_of(known_travel(hopeful)))
        lapses, counts = count(table.lapses(attempt.strict)), counts_of_changes(table)
        wishes = [rule.formula for rule in self.book.wishes if rule.formula]
        unkept = breaches(hopeful, [*self.book.defaults, *wishes])
        if attempt.strict:
            return _Posed(table, [], counts, unkept)
        switches = {index: model.boolean() for index in self.book.hard}
        for index, formula in self.book.hard.items():
            require(hopeful, formula, switches[index])
        firm = [self._unproved(cautious), lapses]
        if not table.of_moves:
            dropped = count(~slot.present for slot in board.slots if not slot.spare)
            firm.insert(0, dropped)
        switched = model.fork(), switches
        model.require(model.all_of(switches.values()))
        return _Posed(table, firm, counts, unkept, switched)

    def _unproved(self, cautious: Encoder) -> Linear:
        """How many rules, and parts of rules, become or stay unknown that need not."""
        model, diagnosis, found = cautious.model, self.diagnosis, []
        for index, formula in self.book.hard.items():
            if index not in diagnosis.unknown:
                parts = [(name_of(c), model.any_of(c.literals)) for c in cautious.clauses(formula)]
                found.append(~model.all_of(holds for _, holds in parts))
                found += [~holds for name, holds in parts if name not in diagnosis.unsettled]
        return count(found)

    def _keep_triggers(self, posed: _Posed, solution: Solution) -> bool:
        """A step that calls for another is dropped only in a repair that drops no more steps than
        the rules that call for nothing need anyway. Says whether that rules out this solution."""
        if posed.switched is None or posed.table.of_moves:
            return False
        (switched, switches), slots = posed.switched, posed.table.board.slots
        kept = [slot.present for slot in slots if slot.step.id in self.diagnosis.triggers]
        dropped = posed.firm[0]
        lost, most = not all(is_true(present, solution) for present in kept), 0
        if lost:
            fork = switched.fork()
            for index, switch in switches.items():
                fork.require(~switch if triggers(self.book.hard[index]) else switch)
            anyway = self.search.fewest(fork, dropped, 0.4)
            if anyway.solution is None:
                raise OutOfTimeError
            most = int(dropped.value(anyway.solution))
        for model in (posed.model, switched):
            for present in kept:
                model.require_at_most(dropped, most, ~present)
        return lost and dropped.value(solution) > most
