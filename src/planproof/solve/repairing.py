"""The smallest change to a plan that makes its hard rules hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from planproof.plan import Plan
from planproof.rules.matches import Matches
from planproof.rules.rule import Rule
from planproof.rules.scene import Scene
from planproof.solve.attempts import Attempt, Attempts, Table, is_list_of_moves
from planproof.solve.changes import otherwise, repaired
from planproof.solve.conflicts import find_conflict
from planproof.solve.diagnosis import Diagnosis, diagnose, name_of
from planproof.solve.encoder import Encoder
from planproof.solve.levels import Rulebook, breaches, optimise, require, sort_rules
from planproof.solve.linear import Linear, Literal, count, total
from planproof.solve.model import Model
from planproof.solve.outcome import Candidate, Outcome, Progress
from planproof.solve.routes import known_travel
from planproof.solve.search import Result, Search, Solution
from planproof.solve.signs import triggers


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
    # What no alternative may do worse on, and then the size of the repair.
    firm: list[Linear]
    size: list[Linear]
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
        search, ruled_out = self.search, True
        for attempt in attempts:
            posed, last = self._pose(attempt), attempt is attempts[-1]
            first = self._first(posed, 1 if last else 0.3)
            if first.solution is not None:
                break
            ruled_out = ruled_out and (first.proved or not attempt.whole)
        else:
            if first.proved and posed.switched:
                conflict, minimal = (
                    ((), False) if any_plan else find_conflict(*posed.switched, search)
                )
                yield Outcome(status="impossible", conflict=conflict, minimal=minimal)
            return
        yield Outcome(status="solved", candidates=(self._read(posed, first.solution),))
        if any_plan:
            return
        firm = optimise(posed.model, posed.firm, first.solution, search, 0.5)
        share = 0.97 if wanted == 1 else 0.7
        best = optimise(posed.model.fork(), posed.size, firm.solution, search, share)
        optimal = ruled_out and attempt.whole and firm.proved and best.proved
        found = [self._read(posed, best.solution)]
        yield Outcome(status="solved", candidates=tuple(found), optimal=optimal)
        # When this kind of repair runs out, the freest that drops nothing may have more.
        freer = [a for a in attempts[attempts.index(attempt) + 1 :] if a.strict and a.whole]
        freer = freer[-1:] if attempt.whole else []
        while len(found) < wanted:
            if other := self._alternative(posed, found, 0.9 / (wanted - len(found))):
                found.append(other)
                yield Outcome(status="solved", candidates=tuple(found), optimal=optimal)
            elif freer:
                posed = self._pose(freer.pop())
            else:
                return

    def _first(self, posed: _Posed, share: float) -> Result:
        if posed.model.hopeless:
            return Result(None, proved=True)
        return self.search.solve(posed.model, share=share)

    def _read(self, posed: _Posed, solution: Solution) -> Candidate:
        return repaired(self.plan, posed.table, solution)

    def _alternative(
        self, posed: _Posed, found: Sequence[Candidate], share: float
    ) -> Candidate | None:
        fork = posed.model.fork()
        for earlier in found:
            fork.require(*otherwise(fork, posed.table, earlier.changes))
        if fork.hopeless:
            return None
        solution = self.search.solve(fork, share=share / 2).solution
        if solution is None:
            return None
        return self._read(posed, optimise(fork, posed.size, solution, self.search, share).solution)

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
        lapses, size = count(table.lapses(attempt.strict)), self._size(table, hopeful)
        if attempt.strict:
            return _Posed(table, [], size)
        switches = {index: model.boolean() for index in self.book.hard}
        for index, formula in self.book.hard.items():
            require(hopeful, formula, switches[index])
        firm = [self._unproved(cautious), lapses]
        if not is_list_of_moves(self.plan):
            dropped = count(~slot.present for slot in board.slots if not slot.spare)
            self._keep_triggers(table, switches, dropped)
            firm.insert(0, dropped)
        switched = model.fork(), switches
        model.require(model.all_of(switches.values()))
        return _Posed(table, firm, size, switched)

    def _unproved(self, cautious: Encoder) -> Linear:
        """How many rules, and parts of rules, become or stay unknown that need not."""
        model, diagnosis, found = cautious.model, self.diagnosis, []
        for index, formula in self.book.hard.items():
            if index not in diagnosis.unknown:
                parts = [(name_of(c), model.any_of(c.literals)) for c in cautious.clauses(formula)]
                found.append(~model.all_of(holds for _, holds in parts))
                found += [~holds for name, holds in parts if name not in diagnosis.unsettled]
        return count(found)

    def _keep_triggers(self, table: Table, switches: dict[int, Literal], dropped: Linear) -> None:
        """A step that calls for another is dropped only in a repair that drops no more steps than
        the rules that call for nothing need anyway."""
        model, ids = table.board.model, self.diagnosis.triggers
        lost = model.any_of(~slot.present for slot in table.board.slots if slot.step.id in ids)
        if not ids:
            return
        fork = model.fork()
        for index, switch in switches.items():
            fork.require(~switch if triggers(self.book.hard[index]) else switch)
        anyway = self.search.solve(fork, minimise=dropped, share=0.25)
        if not anyway.impossible:
            model.require_at_most(
                dropped, dropped.value(anyway.solution) if anyway.solution else 0, lost
            )

    def _size(self, table: Table, hopeful: Encoder) -> list[Linear]:
        """From the gravest kind of change to the slightest. Preferences only break ties."""
        model, edits = table.board.model, table.edits
        own = [edit for edit in edits if not edit.slot.spare]
        added = count(edit.slot.present for edit in edits if edit.slot.spare)
        wishes = [rule.formula for rule in self.book.wishes if rule.formula]
        unkept = breaches(hopeful, [*self.book.defaults, *wishes])
        if is_list_of_moves(self.plan):
            dropped = count(~edit.slot.present for edit in own)
            return [added + dropped, unkept, added, total(edit.new_people for edit in edits)]
        return [
            added,
            count(~model.equal(edit.growth, 0) for edit in own),
            total(model.distance(edit.growth, 0) for edit in edits),
            count(~model.at_most(edit.new_people + edit.new_place, 0) for edit in own),
            total(edit.new_people + edit.new_place for edit in edits),
            count(edit.moved for edit in own),
            unkept,
            total(edit.distance for edit in edits),
        ]
