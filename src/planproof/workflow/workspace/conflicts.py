"""A conflict in a workspace: keeping it with its ways out, and taking one of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.plan import InputError
from planproof.rules import Rule, parse_sentence
from planproof.workflow.engines import Engines
from planproof.workflow.results import Conflict
from planproof.workflow.verifying import Verifier
from planproof.workflow.workspace.context import keep, rules_of
from planproof.workflow.workspace.value import SavedConflict, SavedRule, WayOut, Workspace


def keep_conflict(
    workspace: Workspace,
    conflict: Conflict,
    checks: Verifier,
    parent: str | None = None,
    defaults: Sequence[Rule] | None = None,
) -> Workspace:
    """With the conflict, and the plan of each way out as a version that is not on offer.

    `defaults` is the common sense that was in force; by default that of `parent`.
    """
    if defaults is None:
        defaults = workspace.version(parent).defaults if parent else ()
    rules, batch, ways = [*rules_of(workspace), *defaults], workspace.next_batch, []
    for way in conflict.suggestions:
        rule = next(rule for rule in rules if rule.hard and rule.text == way.rule)
        ways.append(
            WayOut(
                text=way.text,
                rule_id=rule.id,
                default=None if rule.id else rule.source.text,
                reading=way.reading,
                gives_up=way.gives_up,
                plan_id=workspace.next_plan_id,
            )
        )
        workspace = keep(
            workspace,
            way.plan.plan,
            "loosened",
            checks,
            parent=parent,
            batch=batch,
            offered=False,
            defaults=tuple(other for other in defaults if other is not rule),
            notes=(f"A way out of a conflict: {way.text}.",),
        )
    saved = SavedConflict(
        rules=conflict.rules,
        readings=conflict.readings,
        minimal=conflict.minimal,
        explanation=conflict.explanation,
        ways_out=tuple(ways),
    )
    return replace(workspace, conflict=saved)


def take_way_out(workspace: Workspace, number: int, engines: Engines) -> Workspace:
    """Loosens or switches off the rule of a way out, counted from 1, and offers its plan."""
    if workspace.conflict is None:
        raise InputError("There is no conflict to find a way out of.", "Make plans first.")
    ways = workspace.conflict.ways_out
    if not 1 <= number <= len(ways):
        advice = (
            f"Choose from 1 to {len(ways)}." if ways else "It has none. Change a rule yourself."
        )
        raise InputError(f"This conflict has no way out number {number}.", advice)
    way = ways[number - 1]
    loosened, note = _loosened(replace(workspace, conflict=None), way)
    checks, preview = engines.verifier(workspace.settings.strict), workspace.version(way.plan_id)
    taken = keep(loosened, preview.plan, "loosened", checks, parent=preview.id, notes=preview.notes)
    return taken.noting(note, *checks.notes)


def _loosened(workspace: Workspace, way: WayOut) -> tuple[Workspace, str]:
    saved = workspace.rule(way.rule_id) if way.rule_id else None
    if way.reading is not None:
        # The old words would misstate the new limit. Common sense that is loosened becomes a rule.
        saved = saved or SavedRule(id=workspace.next_rule_id, rule=Rule(text="", sentence=None))
        looser = Rule(
            text=way.reading,
            sentence=parse_sentence(way.reading),
            strength=saved.rule.strength,
            priority=saved.rule.priority,
            confirmed=True,
        )
        now = replace(saved, rule=looser, ambiguity=None)
        return workspace.with_rule(now), f"Rule {saved.id} is now: {way.reading}."
    if saved:
        return workspace.with_rule(replace(saved, state="off")), f"Rule {saved.id} is switched off."
    without = (*workspace.settings.no_defaults, str(way.default))
    settings = replace(workspace.settings, no_defaults=without)
    return replace(workspace, settings=settings), f'The common sense "{way.default}" is left out.'
