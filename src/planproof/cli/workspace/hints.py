"""The obvious next commands."""

from __future__ import annotations

import shlex
from typing import NamedTuple

from planproof.cli.arguments import WITH_VERBS
from planproof.workflow import Report
from planproof.workflow.workspace.value import Workspace


class Hint(NamedTuple):
    # What follows "planproof" and `under`.
    command: str
    why: str
    under: str = "ws"

    def in_full(self, workspace: str | None) -> str:
        """`workspace` is the one to name, if the current one is not meant."""
        is_named = workspace and self.under in (*WITH_VERBS, "ws")
        named = f"-w {shlex.quote(str(workspace))} " if is_named else ""
        return f"planproof {self.under} {named}{self.command}"


def next_steps(workspace: Workspace | None, report: Report | None) -> list[Hint]:
    if workspace is None:
        return [
            Hint('new NAME "WHAT TO PLAN"', "start a workspace"),
            Hint("new --example week", "try an example"),
            Hint("list", "fill in a template", "template"),
        ]
    ticking = about_rules(workspace)
    if report and (report.plans or report.conflict):
        return [*_about_plans(workspace, report), *ticking[:1]]
    if any(saved.state == "proposed" for saved in workspace.rules):
        return ticking
    return [*ticking, *_onward(workspace)]


def _onward(workspace: Workspace) -> list[Hint]:
    if workspace.conflict:
        return [Hint("check", "see the conflict and its ways out")]
    if any(version.offered for version in workspace.versions):
        return [Hint("check", "check the plans again")]
    if workspace.request.strip() or workspace.tasks or workspace.standing:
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
        hints.append(_reword(unread[0]))
    return hints


def _reword(rule_id: str) -> Hint:
    return Hint(f'edit {rule_id} "NEW WORDS"', "reword what was not understood")


def _about_plans(workspace: Workspace, report: Report) -> list[Hint]:
    if report.conflict:
        ways = [Hint("way-out NUMBER", "take a way out")] * bool(report.conflict.suggestions)
        return [*ways, Hint("rules", "look for a rule to change")]
    latest = {version.id for version in workspace.candidates}
    plans = (
        [own for own in report.plans if own.id == workspace.picked]
        or [own for own in report.plans if own.id in latest]
        or report.plans
    )
    plan = min(plans, key=lambda own: ("holds", "unknown", "broken").index(own.verdict))
    if plan.verdict == "broken":
        return [Hint(f"fix {plan.id}", "find the smallest repair")]
    if unknown := [rule for rule in plan.rules if rule.hard and rule.verdict == "unknown"]:
        if any(rule.gaps for rule in unknown):
            return [Hint(f"questions {plan.id}", "settle what is unknown")]
        if unread := [rule.id for rule in unknown if rule.id and rule.reading is None]:
            return [_reword(unread[0])]
        return [Hint(f'step set STEP --plan {plan.id} --start "WHEN"', "give what the plan lacks")]
    return [
        *[Hint("pick PLAN", "choose one")] * (len(plans) > 1),
        Hint(f'revise --plan {plan.id} "WHAT TO CHANGE"', "change it in your own words"),
        Hint(f"save {plan.id} -o plan.html", "save it (.html, .ics, .xlsx)"),
    ]
