"""Verbs that make, check and save plans."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from planproof.cli import parts
from planproof.cli.arguments import add_saving
from planproof.cli.model_commands import offer_download
from planproof.cli.workspace import plan_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.cli.workspace.verbs import PLAN, PLANS, Group, flag, takes
from planproof.explain import listed
from planproof.plan import InputError, ModelError
from planproof.workflow import CheckedPlan, saving
from planproof.workflow.loading import load
from planproof.workflow.sampling import sampling_note
from planproof.workflow.workspace import plans
from planproof.workflow.workspace.conflicts import take_way_out
from planproof.workflow.workspace.context import skipped
from planproof.workflow.workspace.in_hand import latest_plans
from planproof.workflow.workspace.making import make_plans
from planproof.workflow.workspace.reviewing import change_settings, judge_plans, review
from planproof.workflow.workspace.value import Workspace

verbs = Group("Plans")

_SETTINGS = {
    "count": "how many plans to make",
    "seconds": "the most for one search",
    "rounds": "how often a failed draft goes back to the model: 0 to 3",
    "repair": "the solver mends what is still broken then: on or off",
    "judge": "a model judges matters of taste: on or off",
    "stars": "its stars are shown: on or off",
    "strict": "what rests on an assumption is unknown: on or off",
    "sample": "a seed, to use each preference by chance, as often as its strictness; or off",
    "no-defaults": "common sense to leave out, such as hours,meals; or all, or none",
}


def new_plans(before: Workspace, after: Workspace) -> list[str]:
    return [version.id for version in after.versions[len(before.versions) :] if version.offered]


@verbs.add("plan", "Make plans that keep the rules.", model=True)
def plan(desk: Desk, given: Namespace) -> None:
    # The user has yet to pick among the new ones.
    before = replace(desk.workspace, picked=None)
    shown: dict[str, CheckedPlan] = {}

    def action(made: Workspace) -> str:
        return "Found a conflict" if made.conflict else f"Made {listed(new_plans(before, made))}"

    def arrived(made: Workspace) -> None:
        desk.keep(made, action(made))
        for plan_id in new_plans(before, made) if not given.json else ():
            if plan_id not in shown:
                (checked,) = review(made, desk.engines, [plan_id]).plans
                if not shown:
                    plan_screens.common_sense(desk.page, checked)
                plan_screens.plan(desk.page, checked, made, like=next(iter(shown.values()), None))
                shown[plan_id] = checked
        desk.flush()

    try:
        made = make_plans(before, desk.engines, arrived)
    except ModelError:
        desk.put_engines_away()
        if not offer_download(given.model):
            raise
        made = make_plans(before, desk.engines, arrived)
    if made.conflict or new_plans(before, made):
        arrived(made)
    else:
        desk.keep(replace(made, picked=desk.workspace.picked), "Found no plan")
        desk.tell("No plan was found")
    report = desk.outcome(before)
    # They say all that the review's do.
    desk.notes = list(made.notes)
    if len(report.plans) > 1 or any(r.judged for own in report.plans for r in own.rules):
        plan_screens.ranking(desk.page, report.plans)
    plan_screens.closing(desk.page, report)


@verbs.add(
    "bring",
    "Bring a plan of your own, and check it.",
    takes("file", "FILE", "text, a table, a calendar or a web page; - for the input", type=Path),
    takes("--date-order", "dmy|mdy", "how to read a date such as 2/5/2027", choices=("dmy", "mdy")),
    model=True,
)
def bring(desk: Desk, given: Namespace) -> None:
    before, read = desk.workspace, load(given.file, given.date_order, desk.engines.model)
    made = plans.bring_plan(before, read, desk.engines)
    desk.change(made, f"Brought {read.name} as {before.next_plan_id}")
    parts.steps(desk.page, read, ids=True)
    plan_screens.verdicts(desk.page, desk.review([before.next_plan_id]), made)


@verbs.add("plans", "List the plans, each under its parent.", flag("--all", "every attempt too"))
def plans_(desk: Desk, given: Namespace) -> None:
    workspace = desk.workspace
    ids = [version.id for version in workspace.versions if version.offered or given.all]
    desk.tell("plans" if ids else "no plans yet")
    if ids:
        plan_screens.tree(desk.page, ids, desk.glance(latest_plans(workspace, ids)), workspace)
        desk.hints.append(Hint(f"show {workspace.picked or ids[-1]}", "see one"))
    if len(ids) > 1:
        desk.hints.append(Hint(f"compare {ids[-2]} {ids[-1]}", "see how two differ"))
    if len(ids) < len(workspace.versions):
        desk.hints.append(Hint("plans --all", "see every attempt"))


@verbs.add("check", "Hold plans to the rules as they are now.", PLANS)
def check(desk: Desk, given: Namespace) -> None:
    workspace = desk.workspace
    if workspace.conflict and not given.plans:
        report = desk.report(replace(review(workspace, desk.engines), plans=()))
    else:
        report = desk.review(desk.plan_ids(given.plans))
    plan_screens.verdicts(desk.page, report, workspace)


@verbs.add("judge", "Have a model judge the matters of taste.", PLANS, model=True)
def judge(desk: Desk, given: Namespace) -> None:
    ids = desk.plan_ids(given.plans)
    named = ids or [version.id for version in desk.workspace.candidates]
    desk.change(judge_plans(desk.workspace, ids, desk.engines), f"Judged {listed(named)}")
    plan_screens.verdicts(desk.page, desk.review(ids), desk.workspace)


@verbs.add(
    "pick",
    "Choose the plan to go on with.",
    takes("plan", "PLAN", "such as p2", type=str.lower),
)
def pick(desk: Desk, given: Namespace) -> None:
    desk.change(plans.pick(desk.workspace, given.plan), f"Picked {given.plan}")
    plan_screens.title(desk.page, desk.glance([given.plan]).plans[0], desk.workspace)


@verbs.add(
    "way-out",
    "Take a way out of a conflict, which loosens a rule.",
    takes("number", "NUMBER", "as the conflict shows it", type=int),
)
def way_out(desk: Desk, given: Namespace) -> None:
    before = desk.workspace
    made = plans.pick(
        taken := take_way_out(before, given.number, desk.engines), before.next_plan_id
    )
    way = before.conflict.ways_out[given.number - 1].text if before.conflict else ""
    desk.change(made.noting(*taken.notes), f"Took a way out: {way}")
    report = desk.review([before.next_plan_id])
    plan_screens.plan(desk.page, report.plans[0], made)
    plan_screens.closing(desk.page, report)


@verbs.add("save", "Save a plan as a table, a calendar or a page.", PLAN, add_saving)
def save(desk: Desk, given: Namespace) -> None:
    if not given.output:
        raise InputError("There is no file to save in.", "Name one, as in: -o plan.html")
    workspace = desk.workspace
    read = [own.plan.name for own in workspace.versions if own.made_by == "brought"]
    read += [file.name for file in (workspace.tasks, *workspace.busy) if file]
    for path in given.output:
        saving.check_destination(path, zone=given.zone)
        if path.exists() and path.name in (Path(name).name for name in read):
            advice = "Save under another name, so that your own file stays as it is."
            raise InputError("This workspace was made from this file.", advice, file=str(path))
    only_conflict = workspace.conflict and not (
        given.plan or workspace.picked or workspace.candidates
    )
    ids = [] if only_conflict else [desk.plan_id(given.plan)]
    report = desk.review(ids, sets_status=False)
    for path in given.output:
        left_out = saving.save(report, path, start=given.start, zone=given.zone)
        desk.tell(f"Saved {listed(ids) or 'the conflict'} as {path}", left_out)
    for checked in report.plans:
        plan_screens.title(desk.page, checked, workspace)
    if report.verdict == "holds":
        desk.hints.append(Hint("export FILE.json", "back up the whole workspace"))


@verbs.add(
    "settings",
    "Show or change how plans are made and checked.",
    takes("pairs", "SETTING VALUE", ", ".join(_SETTINGS), nargs="*", type=str.lower),
)
def settings(desk: Desk, given: Namespace) -> None:
    names, typed = given.pairs[::2], given.pairs[1::2]
    for name in names:
        if name not in _SETTINGS:
            raise InputError(f'There is no setting "{name}".', f"Use {', '.join(_SETTINGS)}.")
    if len(typed) < len(names):
        raise InputError(f"{names[-1]} needs a value.", f"It is {_SETTINGS[names[-1]]}.")
    if pairs := dict(zip(names, typed, strict=True)):
        changes = {name.replace("-", "_"): _value(name, text) for name, text in pairs.items()}
        said = listed(f"{name} to {text}" for name, text in pairs.items())
        desk.change(change_settings(desk.workspace, **changes), f"Set {said}")
    else:
        desk.tell("settings")
        desk.hints.append(Hint("settings count 5", "change one"))
    now = asdict(desk.workspace.settings)
    if now["sample"] is not None:
        texts = [saved.rule.text for saved in skipped(desk.workspace)]
        desk.notes.append(sampling_note(texts, now["sample"]))
    for name, about in _SETTINGS.items():
        desk.page.labelled(f"  {name:12} {_written(now[name.replace('-', '_')])} ", about, 24)


def _value(name: str, text: str) -> Any:
    try:
        match name:
            case "count" | "rounds":
                return int(text)
            case "seconds":
                return float(text)
            case "sample":
                return None if text == "off" else int(text)
            case "no-defaults":
                return () if text == "none" else tuple(text.replace(",", " ").split())
        return {"on": True, "yes": True, "off": False, "no": False}[text]
    except (KeyError, ValueError):
        raise InputError(f'{name} cannot be "{text}".', f"It is {_SETTINGS[name]}.") from None


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value) or "none"
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0")
