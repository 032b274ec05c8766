"""Workspaces as JSON, for front ends. Scripts depend on these names: add, but rename nothing."""

from __future__ import annotations

from dataclasses import asdict

from planproof.workflow.differences import Difference
from planproof.workflow.json_form import Json, as_json, change_json, gap_json
from planproof.workflow.results import Report
from planproof.workflow.workspace.cards import RuleCard, describe_rule
from planproof.workflow.workspace.glossary import describe_glossary
from planproof.workflow.workspace.supposing import WhatIf
from planproof.workflow.workspace.value import Version, Workspace


def workspace_json(workspace: Workspace) -> Json:
    """All but the steps and today's verdicts, which `as_json` gives of a review."""
    return {
        "name": workspace.name,
        "request": workspace.request,
        "today": workspace.today.isoformat(),
        "tasks": workspace.tasks and workspace.tasks.name,
        "busy": [{"name": file.name, "who": file.who} for file in workspace.busy],
        "rules": [card_json(describe_rule(workspace, saved.id)) for saved in workspace.rules],
        "plans": [_version(version) for version in workspace.versions],
        "candidates": [version.id for version in workspace.candidates],
        "picked": workspace.picked,
        "answers": [gap_json(given.gap) | {"value": given.value} for given in workspace.answers],
        "settings": asdict(workspace.settings),
        "has_conflict": workspace.conflict is not None,
        "glossary": [
            {"term": term, "text": text, "reading": reading}
            for term, text, reading in describe_glossary(workspace)
        ],
        "standing": list(workspace.standing),
    }


def card_json(card: RuleCard) -> Json:
    found = card.ambiguity
    ambiguity = found and {
        "question": found.question,
        "choices": [{"label": one.label, "reading": str(one.sentence)} for one in found.choices],
    }
    return asdict(card) | {"ambiguity": ambiguity}


def difference_json(difference: Difference) -> Json:
    before, after = as_json(Report(plans=(difference.before, difference.after)))["plans"]
    return {
        "before": before,
        "after": after,
        "changes": [change_json(change) for change in difference.changes],
        "verdicts": [asdict(change) for change in difference.verdicts],
    }


def what_if_json(found: WhatIf) -> Json:
    return {
        "understood": found.understood,
        "text": found.text,
        "at_once": [asdict(change) for change in found.at_once],
        "plan": found.plan and as_json(Report(plans=(found.plan,)))["plans"][0],
        "changes": [change_json(change) for change in found.changes],
        "blamed": list(found.blamed),
        "can_keep": found.workspace is not None,
    }


def _version(version: Version) -> Json:
    names = ("id", "made_by", "parent", "batch", "offered", "round", "feedback", "model", "notes")
    records = [asdict(record) for record in version.records]
    return {name: getattr(version, name) for name in names} | {"records": records}
