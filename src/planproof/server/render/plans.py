"""Plans and their verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import cast

from planproof.rules.matches import names_in
from planproof.server.render.rules import question_view
from planproof.server.render.steps import axis_view, step_views
from planproof.server.views import plans as views
from planproof.server.wording import all_plain
from planproof.workflow.differences import Difference, VerdictChange
from planproof.workflow.results import Change, CheckedPlan, CheckedRule
from planproof.workflow.summaries import checkers, label, tally, worst_first
from planproof.workflow.workspace.value import Version, Workspace


def _label(rule: CheckedRule) -> views.Label:
    return cast(views.Label, label(rule).lower())


def result_view(rule: CheckedRule) -> views.Result:
    return views.Result(
        key=rule.id or rule.text,
        rule_id=rule.id,
        default=rule.default,
        text=rule.text,
        reading=rule.reading,
        hard=rule.hard,
        strength=rule.strength,
        verdict=rule.verdict,
        label=_label(rule),
        explanation=rule.explanation,
        step_ids=[step.id for step in rule.steps],
        checked_by=list(rule.checked_by),
        assumptions=list(rule.assumptions),
        hints=list(rule.questions),
        questions=[question_view(gap) for gap in rule.gaps],
        judged=views.Taste.model_validate(rule.judged) if rule.judged else None,
    )


def result_views(checked: CheckedPlan) -> list[views.Result]:
    return [result_view(rule) for rule in worst_first(checked.rules)]


def tally_view(checked: CheckedPlan) -> views.Tally:
    """Its figures are those of its text."""
    own = [rule for rule in checked.rules if rule.default is None or rule.verdict != "holds"]
    hard = [rule.verdict for rule in own if rule.hard]
    soft = [_label(rule) for rule in own if not (rule.hard or rule.default)]
    return views.Tally(
        verdict=checked.verdict,
        text=tally(checked),
        broken=hard.count("broken"),
        unknown=hard.count("unknown"),
        holds=hard.count("holds"),
        preferences_met=soft.count("met"),
        preferences=len(soft) - soft.count("goal") - soft.count("open"),
        stars=checked.stars,
        labels={rule.id: _label(rule) for rule in checked.rules if rule.id},
    )


def version_view(version: Version, counted: views.Tally | None) -> views.Version:
    return views.Version(
        id=version.id,
        name=version.plan.name,
        made_by=version.made_by,
        parent=version.parent,
        batch=version.batch,
        offered=version.offered,
        round=version.round,
        feedback=version.feedback,
        model=version.model,
        step_count=len(version.plan.steps),
        tally=counted,
    )


def plan_view(workspace: Workspace, checked: CheckedPlan, *, confirmed: bool) -> views.Plan:
    plan, counted = checked.plan, tally_view(checked)
    steps = step_views(plan)
    return views.Plan(
        version=version_view(workspace.version(str(checked.id)), counted),
        tally=counted,
        results=result_views(checked),
        confirmed=confirmed,
        checked_text=checkers([checked]),
        axis=axis_view(plan, steps),
        steps=steps,
        people=names_in(plan, "person"),
        places=names_in(plan, "place"),
        resources=names_in(plan, "resource"),
        changes=change_views(checked.changes),
        flags=[views.Flag.model_validate(flag) for flag in checked.flags],
        guesses=all_plain(plan.guesses),
        unread=[views.UnreadLine.model_validate(line) for line in plan.unread],
        notes=all_plain(checked.notes),
    )


def change_views(changes: Iterable[Change]) -> list[views.Change]:
    return [
        views.Change(
            step_id=c.step.id,
            title=c.step.title,
            kinds=list(c.kinds),
            before=c.before,
            after=c.after,
        )
        for c in changes
    ]


def verdict_views(changes: Iterable[VerdictChange]) -> list[views.VerdictChange]:
    return [views.VerdictChange.model_validate(change) for change in changes]


def difference_view(workspace: Workspace, found: Difference) -> views.Difference:
    return views.Difference(
        before=plan_view(workspace, found.before, confirmed=True),
        after=plan_view(workspace, found.after, confirmed=True),
        changes=change_views(found.changes),
        verdicts=verdict_views(found.verdicts),
    )


def comparison_view(workspace: Workspace, plans: Sequence[CheckedPlan]) -> views.Comparison:
    columns = [{one.key: one for one in map(result_view, plan.rules)} for plan in plans]
    rules = []
    for key, result in {key: one for column in columns for key, one in column.items()}.items():
        results = [column.get(key) for column in columns]
        outcomes = {one and (one.label, one.label == "goal" and one.explanation) for one in results}
        rules.append(
            views.ComparedRule(
                key=key,
                text=result.text,
                hard=result.hard,
                differs=len(outcomes) > 1,
                results=results,
            )
        )
    return views.Comparison(
        plans=[version_view(workspace.version(str(own.id)), tally_view(own)) for own in plans],
        rules=sorted(rules, key=lambda rule: not rule.hard),
    )
