"""Profiles for one call of plan, check or repair, which stores nothing.

Rules are read in a workspace that lasts only for the call, since that is where a glossary applies.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from planproof.explain import listed, quoted
from planproof.formats.text import file_name, read_bytes
from planproof.plan import InputError, Plan, Request
from planproof.read import ListedRule
from planproof.rules import Matches, Rule
from planproof.workflow.defining import Rules, sources
from planproof.workflow.engines import Engines
from planproof.workflow.facts import match_rules
from planproof.workflow.results import CheckedPlan, Report
from planproof.workflow.reuse.clashes import clashes_among
from planproof.workflow.reuse.offers import Offer, Review
from planproof.workflow.reuse.profiles import Profile
from planproof.workflow.reuse.reviewing import outcome_of_clashes
from planproof.workflow.reuse.starting import layered
from planproof.workflow.rule_reader import (
    GIVE_RULES,
    MustsAndPrefers,
    ReadRules,
    RuleReader,
    Tasks,
    TaskTable,
)
from planproof.workflow.workspace.context import plan_of, request_of, rules_of
from planproof.workflow.workspace.defining import accept_rules, add_rules, switch_off
from planproof.workflow.workspace.files import Materials
from planproof.workflow.workspace.making import notes_on
from planproof.workflow.workspace.terms import glossary_of, matcher_for, with_defaults
from planproof.workflow.workspace.value import File, Version, Workspace

_OWN = "your rules"


@dataclass(frozen=True)
class WithProfiles(RuleReader):
    """Reads the rules that are given on top of these layers."""

    profiles: Sequence[Profile]

    def require_request(self, text: str, tasks: Tasks) -> None:
        if not (text.strip() or tasks or any(p.tasks or p.table for p in self.profiles)):
            raise InputError("There is no request, and no profile has tasks.", "Say what to plan.")

    def for_request(
        self, text: str, tasks: Tasks, rules: Rules, prefer: Rules, engines: Engines
    ) -> tuple[Request, ReadRules]:
        given = Materials(request=text, tasks=_file_of(tasks))
        made = self._read(given, (), (sources(rules), sources(prefer)), engines)
        return request_of(made), _InWorkspace(_rules(made), made)

    def for_plans(
        self, plans: Sequence[Plan], written: MustsAndPrefers, engines: Engines, *, required: bool
    ) -> ReadRules:
        made = self._read(Materials(), plans, written, engines)
        if required and not any(s.rule.hard and s.state == "on" for s in made.rules):
            raise InputError("There are no hard rules, in the profile or besides it.", GIVE_RULES)
        return _InWorkspace(_rules(made), made)

    def _read(
        self, given: Materials, plans: Sequence[Plan], rules: MustsAndPrefers, engines: Engines
    ) -> Workspace:
        """With every rule on, those of `rules` first. Its notes name no rule by an id."""
        brought = (Version(id=f"p{n}", plan=p, made_by="brought") for n, p in enumerate(plans, 1))
        base = Workspace(name="", versions=tuple(brought))
        made, left_out = layered(base, given, self.profiles, engines)
        made = accept_rules(made, [saved.id for saved in made.rules if saved.state == "proposed"])
        first = len(made.rules)
        for written, hard in zip(rules, (True, False), strict=True):
            texts = [one if isinstance(one, ListedRule) else one.text for one in written]
            made = add_rules(made, texts, engines, hard=hard)
        made, clashes = _settled(replace(made, rules=made.rules[first:] + made.rules[:first]))
        names = listed(quoted(profile.name) for profile in self.profiles)
        return made.noting(
            f"Used the profile{'s' * (len(self.profiles) > 1)} {names}.",
            *left_out,
            *clashes,
            *_glossed(made),
        )


@dataclass(frozen=True)
class _InWorkspace(ReadRules):
    workspace: Workspace

    def prepared(self, plan: Plan) -> tuple[Plan, list[str]]:
        return plan_of(self.workspace, plan), with_defaults(plan, glossary_of(self.workspace))[1]

    def matches(self, plan: Plan, binding: Sequence[Rule]) -> Matches:
        return match_rules(plan, binding, matcher_for(glossary_of(self.workspace)))

    def notes_on(self, request: Request) -> list[str]:
        return notes_on(request, self.workspace)

    def shown(self, report: Report) -> Report:
        """With the profiles' notes. Answers about matches go, as users see no rule in them."""
        answers = {rule.text for rule in rules_of(self.workspace) if not rule.id}

        def without_answers(checked: CheckedPlan) -> CheckedPlan:
            rules = (r for r in checked.rules if r.text not in answers or r.verdict != "holds")
            return replace(checked, rules=tuple(rules))

        notes = tuple(dict.fromkeys((*self.workspace.notes, *report.notes)))
        return replace(report, plans=tuple(map(without_answers, report.plans)), notes=notes)


def _file_of(tasks: Tasks) -> File | None:
    if isinstance(tasks, TaskTable):
        return File(name=tasks.name, data=tasks.text.encode())
    return File(name=file_name(Path(tasks)), data=read_bytes(Path(tasks))) if tasks else None


def _settled(workspace: Workspace) -> tuple[Workspace, list[str]]:
    """Where a profile and a rule given with it define one thing, the rule counts."""
    offers = [
        Offer(id=saved.id, kind="rule", source=source, text=saved.rule.text, value=saved)
        for saved in workspace.rules
        for source in [saved.words if saved.came_from == "profile" else _OWN]
        if saved.state == "on"
    ]
    own = {offer.id for offer in offers if offer.source == _OWN}
    clashes = [c for c in clashes_among(offers, workspace.today) if c.kind != "strength"]
    beaten = {one for clash in clashes if clash.exclusive for one in clash.between} - own
    review = Review(offers=tuple(offers), clashes=tuple(clashes))
    said = outcome_of_clashes(review, {offer.id for offer in offers} - beaten)
    return switch_off(workspace, sorted(beaten)), list(said)


def _glossed(workspace: Workspace) -> Iterator[str]:
    for saved in workspace.rules:
        if saved.read_with and saved.state == "on":
            yield f"{quoted(saved.rule.text)} is read by {listed(saved.read_with)}."


def _rules(workspace: Workspace) -> list[Rule]:
    return [replace(rule, id=None) for rule in rules_of(workspace)]
