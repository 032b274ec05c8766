"""A workspace's plans, for people to read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.cli import parts, screens
from planproof.cli.page import Page
from planproof.cli.parts import MARGIN
from planproof.explain import quoted
from planproof.plan.days import counted
from planproof.workflow import CheckedPlan, CheckedRule, Report
from planproof.workflow.differences import Difference
from planproof.workflow.summaries import tally, worst_first
from planproof.workflow.workspace.value import Version, Workspace

_MOST_GAPS = 3


def answerable(checked: CheckedPlan) -> CheckedPlan:
    """With questions that take an answer here, in place of those that say to edit a file."""

    def asking(rule: CheckedRule) -> CheckedRule:
        if not (rule.gaps and rule.questions):
            return rule
        asked = [f"{gap.id}  {gap.question}" for gap in rule.gaps]
        if len(asked) > _MOST_GAPS + 1:
            asked[_MOST_GAPS:] = [f"and {len(asked) - _MOST_GAPS} more"]
        return replace(rule, questions=tuple(asked))

    return replace(checked, rules=tuple(map(asking, checked.rules)))


def title(page: Page, checked: CheckedPlan, workspace: Workspace) -> None:
    version = workspace.version(str(checked.id))
    page.heading(f"{version.id} ({origin(version, workspace)}): {tally(checked)}")


def origin(version: Version, workspace: Workspace) -> str:
    if version.made_by == "brought":
        return version.plan.name
    earlier = [own.id for own in workspace.lineage(version.id)[:-1] if own.offered]
    return f"{version.made_by} from {earlier[-1]}" if earlier else version.made_by


def plan(
    page: Page,
    checked: CheckedPlan,
    workspace: Workspace,
    *,
    steps: bool = True,
    like: CheckedPlan | None = None,
) -> None:
    """Its changes, its steps and what it misses. An unknown that `like` has is not spelled out."""
    checked = answerable(checked)
    title(page, checked, workspace)
    if checked.changes:
        parts.changes(page, checked)
        page.gap()
    if steps:
        parts.steps(page, checked.plan, ids=True)
    screens.shortfalls(page, checked, like or checked)


def verdicts(page: Page, report: Report, workspace: Workspace) -> None:
    """Every rule of one plan. Of several plans, only what does not hold."""
    for checked in map(answerable, report.plans):
        title(page, checked, workspace)
        if len(report.plans) > 1:
            screens.shortfalls(page, checked, checked)
            continue
        for rule in worst_first(checked.rules):
            if rule.default is None or rule.verdict != "holds":
                page.gap()
                parts.verdict(page, rule)
        page.gap()
        parts.remarks(page, checked)
        screens.reading_notes(page, checked.plan)
    closing(page, report)


def closing(page: Page, report: Report) -> None:
    page.gap()
    parts.grounds(page, report.plans)
    if report.conflict:
        screens.no_plan(page, report.conflict)


def ranking(page: Page, plans: Sequence[CheckedPlan]) -> None:
    page.heading("Best first" if len(plans) > 1 else "Judged")
    for checked in plans:
        page.labelled(str(checked.id), tally(checked), MARGIN, "bold")
        if judged := [rule for rule in checked.rules if rule.judged]:
            for rule in judged:
                parts.verdict(page, rule, reading=False, lines=False)
            page.gap()


def common_sense(page: Page, checked: CheckedPlan) -> None:
    if defaults := [rule for rule in checked.rules if rule.default]:
        page.heading("Common sense added (remove with: planproof ws settings no-defaults NAME)")
        for rule in defaults:
            page.labelled(str(rule.default), str(rule.reading), MARGIN + 1)


def tree(page: Page, shown: Sequence[str], checked: Report, workspace: Workspace) -> None:
    """Each under the nearest of these that it was made from, with a tally if it was checked."""
    tallies = {own.id: tally(own) for own in checked.plans}
    children: dict[str | None, list[str]] = {}
    for plan_id in shown:
        above = [own.id for own in workspace.lineage(plan_id)[:-1] if own.id in shown]
        children.setdefault(above[-1] if above else None, []).append(plan_id)
    waiting = [(plan_id, 0) for plan_id in reversed(children.get(None, []))]
    while waiting:
        plan_id, depth = waiting.pop()
        waiting += [(child, depth + 1) for child in reversed(children.get(plan_id, []))]
        version = workspace.version(plan_id)
        about = [
            version.plan.name if version.made_by == "brought" else version.made_by,
            version.feedback and quoted(version.feedback),
            version.round and f"round {version.round}",
            not version.offered and "not on offer",
            plan_id == workspace.picked and "picked",
        ]
        # A long line of edits must leave room for the words.
        label = f"  {'   ' * min(depth - 1, 8)}{'└─ ' * bool(depth)}{plan_id}"
        said = ", ".join(str(part) for part in about if part)
        page.labelled(label, f"({said}): {tallies.get(plan_id, 'not checked now')}", len(label) + 1)


def difference(page: Page, found: Difference) -> None:
    if found.changes:
        page.heading(f"{counted(len(found.changes), 'step')} changed")
        parts.changes(page, replace(found.after, changes=found.changes))
    else:
        page.heading("The steps are the same")
    page.heading("Verdicts that differ" if found.verdicts else "No verdict differs")
    for change in found.verdicts:
        words = {"holds": "met", "broken": "missed"} if not change.hard else {}
        before, after = (words.get(said, said) for said in (change.before, change.after))
        page.labelled(f"  {change.rule_id or '-'}", f"{change.text}: {before} → {after}", MARGIN)
        page.write(change.explanation, MARGIN)


def lines(page: Page, text: str) -> None:
    for line in text.splitlines():
        if line.startswith("- "):
            page.labelled("  -", line[2:], 4)
        else:
            page.write(line)
