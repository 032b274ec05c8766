"""Planning, checking and repairing with profiles, in one call that stores nothing.

Rules are read in a workspace that lasts only for the call, since that is where a glossary applies.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TypeAlias

from planproof.explain import listed, quoted
from planproof.formats.text import file_name, read_bytes
from planproof.plan import InputError, Plan
from planproof.read import DateOrder, ListedRule
from planproof.rules import Rule
from planproof.workflow.building import Builder, Problem
from planproof.workflow.busy import Calendars, calendars_of, with_busy
from planproof.workflow.defaults import check_names
from planproof.workflow.defining import Rules, Written, sources
from planproof.workflow.engines import Engines
from planproof.workflow.facts import match_rules
from planproof.workflow.judging import finished, reranked
from planproof.workflow.loading import PlanSource, load, load_each_way
from planproof.workflow.open_dates import either_way
from planproof.workflow.planning import _drafted
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.repairing import Repairer
from planproof.workflow.results import CheckedPlan, Report
from planproof.workflow.reuse.clashes import clashes_among
from planproof.workflow.reuse.offers import Offer, Review
from planproof.workflow.reuse.profiles import Profile
from planproof.workflow.reuse.reviewing import outcome_of_clashes
from planproof.workflow.reuse.starting import layered
from planproof.workflow.settings import MOST_ROUNDS, Settings
from planproof.workflow.workspace.context import plan_of, request_of, rules_of
from planproof.workflow.workspace.defining import accept_rules, add_rules, switch_off
from planproof.workflow.workspace.files import Materials
from planproof.workflow.workspace.making import notes_on
from planproof.workflow.workspace.terms import glossary_of, matcher_for, with_defaults
from planproof.workflow.workspace.value import File, Version, Workspace

_OWN = "your rules"
_MustsAndPrefers: TypeAlias = tuple[list[Written], list[Written]]


@dataclass(frozen=True)
class WithProfiles:
    """`plan`, `check` and `repair` of `planproof.workflow`, with these layers too."""

    profiles: Sequence[Profile]

    def plan(
        self,
        request: str = "",
        *,
        tasks: Path | None = None,
        rules: Rules = (),
        prefer: Rules = (),
        count: int = 3,
        seconds: float = 10.0,
        model: str | None = None,
        rounds: int = MOST_ROUNDS,
        repair: bool = True,
        no_defaults: Collection[str] = (),
        strict: bool = False,
        prism: Path | str | None = None,
        busy: Calendars = (),
        start: date | None = None,
        zone: str | None = None,
        judge: bool = True,
        stars: bool = True,
        progress: Watcher = unwatched,
    ) -> Report:
        settings = Settings(count=count, seconds=seconds, judge=judge, stars=stars)
        settings = replace(settings, rounds=rounds, repair=repair, no_defaults=tuple(no_defaults))
        check_names(no_defaults)
        if not (request.strip() or tasks or any(p.tasks or p.table for p in self.profiles)):
            raise InputError("There is no request, and no profile has tasks.", "Say what to plan.")
        table = File(name=file_name(tasks), data=read_bytes(tasks)) if tasks else None
        with Engines(model, progress) as engines:
            checks, given = engines.verifier(strict, prism), Materials(request=request, tasks=table)
            made = self._read(given, (), (sources(rules), sources(prefer)), engines)
            asked, clear, said = with_busy(
                request_of(made), calendars_of(busy), start=start, zone=zone
            )
            binding, builder = [*_rules(made), *clear], Builder(checks, seconds, progress)
            if asked.tasks or asked.moves_between:
                report = builder.build(Problem.of(asked, binding, no_defaults), count)
            else:
                report = _drafted(asked, binding, engines.model, builder, settings)
            report = _told(report, made, [*notes_on(asked, made), *said], checks.notes)
            return reranked(finished(report, request, engines, settings))

    def check(
        self,
        *plans: PlanSource,
        rules: Rules = (),
        prefer: Rules = (),
        strict: bool = False,
        date_order: DateOrder | None = None,
        prism: Path | str | None = None,
        busy: Calendars = (),
        start: date | None = None,
        zone: str | None = None,
        model: str | None = "none",
        judge: bool = True,
        stars: bool = True,
        progress: Watcher = unwatched,
    ) -> Report:
        with Engines(model, progress) as engines:
            checks, calendars = engines.verifier(strict, prism), calendars_of(busy)
            read = [load_each_way(plan, date_order, engines.model) for plan in plans]
            # Standard input can be read only once.
            written, notes = (sources(rules), sources(prefer)), list[str]()

            def verdicts(plan: Plan, made: Workspace) -> CheckedPlan:
                told, clear, said = with_busy(
                    plan_of(made, plan), calendars, start=start, zone=zone
                )
                binding, glossary = [*_rules(made), *clear], glossary_of(made)
                notes.extend([*said, *with_defaults(plan, glossary)[1]])
                matches = match_rules(told, binding, matcher_for(glossary))
                return checks.verify(told, binding, matches)

            made = self._read(Materials(), [one.plan for one in read], written, engines)
            _refuse_no_rules(made, bool(calendars))
            checked = [verdicts(one.plan, made) for one in read]
            if any(one.open_date for one in read):
                other = self._read(Materials(), [one.month_first for one in read], written, engines)
                for n, (_, month_first, why) in enumerate(read):
                    if why:
                        checked[n] = either_way(checked[n], verdicts(month_first, other), why)
            report = _told(Report(plans=tuple(checked)), made, notes, checks.notes)
            return finished(report, "", engines, Settings(judge=judge, stars=stars))

    def repair(
        self,
        plan: PlanSource,
        *,
        rules: Rules = (),
        prefer: Rules = (),
        count: int = 3,
        seconds: float = 10.0,
        strict: bool = False,
        date_order: DateOrder | None = None,
        prism: Path | str | None = None,
        busy: Calendars = (),
        start: date | None = None,
        zone: str | None = None,
        model: str | None = "none",
        judge: bool = True,
        stars: bool = True,
        progress: Watcher = unwatched,
    ) -> Report:
        settings = Settings(count=count, seconds=seconds, judge=judge, stars=stars)
        with Engines(model, progress) as engines:
            checks, calendars = engines.verifier(strict, prism), calendars_of(busy)
            read = load(plan, date_order, engines.model)
            made = self._read(Materials(), [read], (sources(rules), sources(prefer)), engines)
            _refuse_no_rules(made, bool(calendars))
            before, clear, said = with_busy(plan_of(made, read), calendars, start=start, zone=zone)
            binding, glossary = [*_rules(made), *clear], glossary_of(made)
            matches = match_rules(before, binding, matcher_for(glossary))
            report = Repairer(before, matches, checks, seconds, progress).repair(binding, count)
            report = _told(report, made, [*said, *with_defaults(read, glossary)[1]], checks.notes)
            return finished(replace(report, ranked=True), "", engines, settings)

    def _read(
        self, given: Materials, plans: Sequence[Plan], rules: _MustsAndPrefers, engines: Engines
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


def _refuse_no_rules(workspace: Workspace, has_calendars: bool) -> None:
    if not (has_calendars or any(s.rule.hard and s.state == "on" for s in workspace.rules)):
        advice = 'Give at least one with --rules, such as "nothing before 9am".'
        raise InputError("There are no hard rules, in the profile or besides it.", advice)


def _told(report: Report, made: Workspace, first: Sequence[str], last: Sequence[str]) -> Report:
    """With all its notes, and without the answers about matches, which are no rules to the user."""
    answers = {rule.text for rule in rules_of(made) if not rule.id}

    def shown(checked: CheckedPlan) -> CheckedPlan:
        rules = (r for r in checked.rules if r.text not in answers or r.verdict != "holds")
        return replace(checked, rules=tuple(rules))

    notes = tuple(dict.fromkeys((*made.notes, *first, *report.notes, *last)))
    return replace(report, plans=tuple(map(shown, report.plans)), notes=notes)
