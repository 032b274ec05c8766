"""Plans that the user brings, picks and edits by hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeAlias

from planproof.plan import InputError, Plan, Step
from planproof.workflow.engines import Engines
from planproof.workflow.plan_edits import with_steps, without_step
from planproof.workflow.step_fields import with_field
from planproof.workflow.workspace.context import keep, kept_clear
from planproof.workflow.workspace.defining import reread
from planproof.workflow.workspace.dragging import dragged, reordered
from planproof.workflow.workspace.value import Version, Workspace

Fields: TypeAlias = Mapping[str, str | int]
"""Title, start, end, duration, who, where, from, to, cost, pinned and any named number, as typed.

Or, as numbers: start and end in wall-clock minutes, duration, and position in a list from 0.
"""


def bring_plan(workspace: Workspace, plan: Plan, engines: Engines) -> Workspace:
    """With a plan from elsewhere. Rules that are not confirmed are read again beside it."""
    plan, _, said = kept_clear(workspace, plan)
    version = Version(id=workspace.next_plan_id, plan=plan, made_by="brought")
    read = reread(workspace.with_version(version))
    workspace = replace(read, versions=workspace.versions, conflict=None)
    kept = keep(workspace, plan, "brought", engines.verifier(workspace.settings.strict))
    return replace(kept, picked=version.id).noting(*said, *read.notes)


def pick(workspace: Workspace, plan_id: str) -> Workspace:
    """The picked plan is the one that is meant wherever none is named."""
    return replace(workspace, picked=workspace.version(plan_id).id).noting()


def edit_step(
    workspace: Workspace, plan_id: str, step: str, fields: Fields, engines: Engines
) -> Workspace:
    """A new version in which the step, named by its id or title, has these fields."""
    plan = workspace.version(plan_id).plan
    old = find_step(plan, step)
    new = _with_fields(old, plan, fields)
    steps = [new if own is old else own for own in plan.steps]
    return _edited(workspace, plan_id, _placed(plan, steps, new, fields), engines)


def add_step(workspace: Workspace, plan_id: str, fields: Fields, engines: Engines) -> Workspace:
    plan = workspace.version(plan_id).plan
    # An id that a removed step had would make the new one look like that step, changed.
    used = {step.id for version in workspace.lineage(plan_id) for step in version.plan.steps}
    free = next(f"s{n}" for n in count(len(plan.steps) + 1) if f"s{n}" not in used)
    places = [step.position for step in plan.steps if step.position is not None]
    blank = Step(id=free, title="", position=max(places) + 1 if places else None)
    new = _with_fields(blank, plan, {"title": "", **fields})
    return _edited(workspace, plan_id, _placed(plan, [*plan.steps, new], new, fields), engines)


def remove_step(workspace: Workspace, plan_id: str, step: str, engines: Engines) -> Workspace:
    plan = workspace.version(plan_id).plan
    gone = find_step(plan, step)
    if len(plan.steps) == 1:
        raise InputError("A plan needs at least one step.", "Add another before removing this.")
    return _edited(workspace, plan_id, without_step(plan, gone.id), engines)


def find_step(plan: Plan, name: str) -> Step:
    """By its id, its title, or a part of its title that no other step has."""
    said = name.strip().casefold()
    found = (
        [step for step in plan.steps if step.id == name]
        or [step for step in plan.steps if step.title.casefold() == said]
        or [step for step in plan.steps if said and said in step.title.casefold()]
    )
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{step.id} ({step.title})" for step in (found or plan.steps)[:12])
    problem = f'{len(found) or "No"} steps of {plan.name} are called "{name}".'
    raise InputError(problem, f"Name one by its id, such as {choices}.")


def _placed(plan: Plan, steps: Sequence[Step], new: Step, fields: Fields) -> Plan:
    position = fields.get("position")
    return with_steps(plan, reordered(steps, new, position) if isinstance(position, int) else steps)


def _with_fields(step: Step, plan: Plan, fields: Fields) -> Step:
    # A new start carries the end along, so it must come before a new end.
    for field in sorted(fields, key=lambda name: (name != "title", name != "start")):
        value = fields[field]
        if isinstance(value, int):
            step = step if field == "position" else dragged(step, plan.span, field, value)
        else:
            step = with_field(step, plan, field, value)
    if step.start and step.start.low < 0:
        first = plan.span.write_day(0) or "its day"
        problem = f'"{step.title}" would start before the plan does.'
        raise InputError(problem, f"Choose a time from {first} on.")
    return step


def _edited(workspace: Workspace, plan_id: str, edited: Plan, engines: Engines) -> Workspace:
    checks = engines.verifier(workspace.settings.strict)
    kept = keep(workspace, edited, "edited", checks, parent=plan_id)
    return replace(kept, picked=kept.versions[-1].id, conflict=None).noting()
