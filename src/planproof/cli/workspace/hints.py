"""The obvious next commands."""

from __future__ import annotations

from typing import NamedTuple

from planproof.workflow import Report
from planproof.workflow.workspace.value import Workspace


class Hint(NamedTuple):
    # What follows "planproof ws".
    command: str
    why: str


def next_steps(workspace: Workspace | None, report: Report | None) -> list[Hint]:
    if workspace is None:
        return [
            Hint('new NAME "WHAT TO PLAN"', "start a workspace"),
            Hint("new --example week", "try an example"),
        ]
    ticking = about_rules(workspace)
    if report and (report.plans or report.conflict):
        return [*_about_plans(report), *ticking[:1]]
    if ticking:
        return ticking
    if workspace.conflict:
        return [Hint("check", "see the conflict and its ways out")]
    if any(version.offered for version in workspace.versions):
        return [Hint("check", "check the plans again")]
    if workspace.request.strip() or workspace.tasks:
        return [Hint("plan", "make plans"), Hint('add "RULE"', "add a rule first")]
    return [
        Hint('request "WHAT TO PLAN"', "say what to plan"),
        Hint("bring FILE", "check a plan of your own"),
    ]


def about_rules(workspace: Workspace) -> list[Hint]:
    hints = []
    if waiting := [saved.id for saved in workspace.rules if saved.state == "proposed"]:
        hints.append(Hint("accept all", "apply the proposed rules"))
        hints += [Hint(f"accept {waiting[0]}", "or only some")] * (len(waiting) > 1)
    live = [saved for saved in workspace.rules if saved.state != "off"]
    if asking := [saved.id for saved in live if saved.ambiguity]:
        hints.append(Hint(f"choose {asking[0]} NUMBER", "say which reading you mean"))
    if unread := [saved.id for saved in live if saved.rule.hard and saved.rule.sentence is None]:
        hints.append(Hint(f'edit {unread[0]} "NEW WORDS"', "reword what was not understood"))
    return hints


def _about_plans(report: Report) -> list[Hint]:
    if report.conflict:
        ways = [Hint("way-out NUMBER", "take a way out")] * bool(report.conflict.suggestions)
        return [*ways, Hint("rules", "look for a rule to change")]
    plan = report.plans[0]
    if not report.ranked:
        plan = next(own for own in report.plans if own.verdict == report.verdict)
    if plan.verdict == "broken":
        return [Hint(f"fix {plan.id}", "find the smallest repair")]
    if plan.verdict == "unknown" and any(rule.hard and rule.gaps for rule in plan.rules):
        return [Hint(f"questions {plan.id}", "settle what is unknown")]
    return [
        *[Hint("pick PLAN", "choose one")] * (len(report.plans) > 1),
        Hint(f'revise --plan {plan.id} "WHAT TO CHANGE"', "change it in your own words"),
        Hint(f"save {plan.id} -o plan.html", "save it (.html, .ics, .xlsx)"),
    ]
