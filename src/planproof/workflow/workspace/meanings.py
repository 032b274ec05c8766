"""Which steps each phrase of a rule was taken to mean, for the user to correct."""

from __future__ import annotations

from dataclasses import dataclass

from planproof.explain import Gap
from planproof.rules import Match, core
from planproof.workflow.building import unplaced
from planproof.workflow.engines import Engines
from planproof.workflow.facts import match_rules
from planproof.workflow.workspace.context import plan_of, request_of, rules_of
from planproof.workflow.workspace.terms import glossary_of, matcher_for
from planproof.workflow.workspace.value import Workspace


@dataclass(frozen=True, slots=True)
class Meant:
    # Answering this question corrects it, for every step with its title.
    gap: Gap
    step_ids: tuple[str, ...]
    match: Match


def meanings(
    workspace: Workspace, rule_id: str, plan_id: str | None, engines: Engines
) -> dict[str, list[Meant]]:
    """By phrase: yes, then unsure, then no. With no plan, among the tasks of the request."""
    rule = workspace.rule(rule_id).rule
    given = workspace.version(plan_id).plan if plan_id else unplaced(request_of(workspace))
    plan = plan_of(workspace, given)
    # Other rules' phrases and the user's answers bear on it.
    rules, strict = [*rules_of(workspace), rule], workspace.settings.strict
    worded = match_rules(plan, rules, matcher_for(glossary_of(workspace)))
    matches = engines.verifier(strict).settler.settled(plan, rules, worded)
    found = {}
    for phrase in core.phrases(rule.formula or rule.objective):
        alike: dict[tuple[str, Match], list[str]] = {}
        for step in plan.steps:
            alike.setdefault((step.title, matches.step(phrase, step.id)), []).append(step.id)
        meant = [Meant(Gap("match", t, phrase), tuple(ids), m) for (t, m), ids in alike.items()]
        found[phrase] = sorted(meant, key=lambda one: (True, None, False).index(one.match.answer))
    return found
