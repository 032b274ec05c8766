"""A workspace's plans against its rules as they are now. No verdict is taken from storage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from planproof.workflow.defaults import check_names
from planproof.workflow.differences import changes_between
from planproof.workflow.engines import Engines
from planproof.workflow.judging import is_current, opinions_of, tastes, with_opinion
from planproof.workflow.ranking import best_first
from planproof.workflow.results import CheckedPlan, Conflict, Report, Suggestion
from planproof.workflow.sampling import sampling_note
from planproof.workflow.verifying import Verifier
from planproof.workflow.workspace.context import check_version, skipped
from planproof.workflow.workspace.value import SavedConflict, Version, Workspace


def review(
    workspace: Workspace, engines: Engines, plan_ids: Sequence[str] = (), *, confirm: bool = True
) -> Report:
    """These plans in this order, or else the candidates, best first, and any conflict.

    Without `confirm`, Storm is left out, which is quick enough to follow each edit.
    """
    checks = engines.verifier(workspace.settings.strict)
    versions = [workspace.version(plan_id) for plan_id in plan_ids] or workspace.candidates
    plans = tuple(_reviewed(workspace, version, checks, confirm) for version in versions)
    conflict = None if plan_ids else workspace.conflict
    left_out = [saved.rule.text for saved in skipped(workspace)]
    waiting = [saved.id for saved in workspace.rules if saved.state == "proposed"]
    notes = (
        sampling_note(left_out, workspace.settings.sample),
        f"Not checked, because not accepted yet: {', '.join(waiting)}." if waiting else "",
        *checks.notes,
    )
    return Report(
        plans=plans if plan_ids else best_first(plans),
        conflict=_conflict(workspace, conflict, checks, confirm) if conflict else None,
        notes=tuple(filter(None, notes)),
        ranked=not plan_ids and all(version.made_by != "brought" for version in versions),
    )


def glance(workspace: Workspace, engines: Engines, plan_id: str) -> CheckedPlan:
    """By the evaluator alone, and without its changes."""
    checks = engines.verifier(workspace.settings.strict)
    return with_verdicts(workspace, workspace.version(plan_id), checks, confirm=False)


def with_verdicts(
    workspace: Workspace, version: Version, checks: Verifier, *, confirm: bool
) -> CheckedPlan:
    checked = check_version(workspace, version.id, checks, confirm=confirm)
    return with_opinion(checked, version.opinion, workspace.settings)


def judge_plans(workspace: Workspace, plan_ids: Sequence[str], engines: Engines) -> Workspace:
    """With a model's opinion of each of these plans (none: the candidates) that lacks one."""
    if not workspace.settings.judge:
        return workspace.noting("The judge is switched off.")
    checks = engines.verifier(workspace.settings.strict)
    unjudged = []
    for version in [workspace.version(plan_id) for plan_id in plan_ids] or workspace.candidates:
        checked = check_version(workspace, version.id, checks, confirm=False)
        if tastes(checked) and not (version.opinion and is_current(version.opinion, checked)):
            unjudged.append((version, checked))
    if unjudged and engines.model is None:
        return workspace.noting("With no model, matters of taste are not judged.")
    opinions, notes = opinions_of([checked for _, checked in unjudged], workspace.request, engines)
    for (version, _), opinion in zip(unjudged, opinions, strict=True):
        workspace = workspace.with_version(replace(version, opinion=opinion or version.opinion))
    return workspace.noting(*notes)


def change_settings(workspace: Workspace, **changes: Any) -> Workspace:
    """`changes` are fields of Settings."""
    settings = replace(workspace.settings, **changes)
    check_names(settings.no_defaults)
    return replace(workspace, settings=settings, conflict=None).noting()


def _reviewed(
    workspace: Workspace, version: Version, checks: Verifier, confirm: bool
) -> CheckedPlan:
    earlier = workspace.before(version.id)
    changes = changes_between(earlier.plan, version.plan) if earlier else ()
    return replace(with_verdicts(workspace, version, checks, confirm=confirm), changes=changes)


def _conflict(
    workspace: Workspace, saved: SavedConflict, checks: Verifier, confirm: bool
) -> Conflict:
    suggestions = []
    for way in saved.ways_out:
        preview = _reviewed(workspace, workspace.version(way.plan_id), checks, confirm)
        loosened = [r for r in preview.rules if (r.id, r.default) == (way.rule_id, way.default)]
        others = tuple(rule for rule in preview.rules if rule not in loosened)
        suggestions.append(
            Suggestion(
                text=way.text,
                rule=loosened[0].text if loosened else "",
                reading=way.reading,
                plan=replace(preview, rules=others),
                gives_up=way.gives_up,
            )
        )
    return Conflict(
        rules=saved.rules,
        readings=saved.readings,
        minimal=saved.minimal,
        explanation=saved.explanation,
        suggestions=tuple(suggestions),
    )
