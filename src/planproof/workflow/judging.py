"""Preferences that cannot be computed go to the judge, and its opinion goes beside the verdicts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from planproof.explain import day_and_time
from planproof.judge.opinions import Opinion
from planproof.models import Progress
from planproof.plan import ModelError
from planproof.rules.timeline import Timeline
from planproof.workflow.engines import Engines
from planproof.workflow.ranking import best_first
from planproof.workflow.results import CheckedPlan, CheckedRule, Report
from planproof.workflow.settings import Settings

if TYPE_CHECKING:
    from planproof.judge.tastes import Case


def finished(report: Report, request: str, engines: Engines, settings: Settings) -> Report:
    """With the judge's opinions, and a note of what the model was used for in all."""
    opinions, notes = opinions_of(report.plans, request, engines if settings.judge else None)
    if engines.model and engines.model.usage.used:
        notes.append(str(engines.model.usage))
    plans = tuple(
        with_opinion(checked, opinion, settings)
        for checked, opinion in zip(report.plans, opinions, strict=True)
    )
    return replace(report, plans=plans, notes=(*report.notes, *notes))


def reranked(report: Report) -> Report:
    """By the judge's opinions too. Plans are named by their place, so the names stay put."""
    if not any(rule.judged for checked in report.plans for rule in checked.rules):
        return report
    ranked = best_first(report.plans)
    names = {new.plan.name: old.plan.name for new, old in zip(ranked, report.plans, strict=True)}

    def renamed(note: str) -> str:
        name = next((name for name in names if note.startswith(f"{name} ")), None)
        return names[name] + note.removeprefix(name) if name else note

    plans = tuple(replace(one, plan=replace(one.plan, name=names[one.plan.name])) for one in ranked)
    return replace(report, plans=plans, notes=tuple(map(renamed, report.notes)))


def opinions_of(
    plans: Sequence[CheckedPlan], request: str, engines: Engines | None
) -> tuple[list[Opinion | None], list[str]]:
    """One for each plan that needs one and got one, and why any did not."""
    opinions: list[Opinion | None] = [None] * len(plans)
    asked = [n for n, checked in enumerate(plans) if tastes(checked)]
    if engines is None or engines.model is None or not asked:
        return opinions, []
    # It loads Pydantic.
    from planproof.judge.tastes import judge

    engines.progress(Progress("Judging the preferences"))
    try:
        replies = judge([_case(plans[n], request) for n in asked], engines.model)
    except KeyboardInterrupt:
        return opinions, ["The judge was stopped, so matters of taste are not judged."]
    failures = []
    for n, reply in zip(asked, replies, strict=True):
        if isinstance(reply, ModelError):
            failures.append(f"A plan's matters of taste are not judged. {reply}")
        else:
            opinions[n] = reply
    return opinions, list(dict.fromkeys(failures))


def with_opinion(checked: CheckedPlan, opinion: Opinion | None, settings: Settings) -> CheckedPlan:
    """An opinion may be older than the rules. Only what it said of these very ones is shown."""
    if opinion is None or not settings.judge:
        return checked
    said = {taste.preference: taste for taste in opinion.tastes}
    rules = tuple(
        replace(rule, judged=said[rule.text], explanation=said[rule.text].reason, questions=())
        if _is_taste(rule) and rule.text in said
        else rule
        for rule in checked.rules
    )
    starred = settings.stars and checked.verdict != "broken" and is_current(opinion, checked)
    return replace(checked, rules=rules, stars=opinion.stars if starred else None)


def is_current(opinion: Opinion, checked: CheckedPlan) -> bool:
    wanted = {rule.text for rule in checked.rules if _is_preference(rule)}
    judged = {taste.preference for taste in opinion.tastes}
    return set(opinion.preferences) == wanted and judged.issuperset(tastes(checked))


def tastes(checked: CheckedPlan) -> list[str]:
    return list(dict.fromkeys(rule.text for rule in checked.rules if _is_taste(rule)))


def _is_preference(rule: CheckedRule) -> bool:
    return not (rule.hard or rule.is_goal or rule.default)


def _is_taste(rule: CheckedRule) -> bool:
    return _is_preference(rule) and rule.verdict == "unknown"


def _case(checked: CheckedPlan, request: str) -> Case:
    from planproof.judge.tastes import Case, ShownStep

    timeline = Timeline(checked.plan, assume_ends=False)
    steps = [
        ShownStep(
            step.id,
            step.title,
            " ".join(day_and_time(step, timeline)).strip(),
            ", ".join(filter(None, (*step.who, step.where, str(step.cost or ""), *step.notes))),
        )
        for step in checked.plan.steps
    ]
    computed = (rule for rule in checked.rules if _is_preference(rule) and not _is_taste(rule))
    measured = {rule.text: rule.verdict == "holds" for rule in computed}
    return Case(request=request, steps=steps, tastes=tastes(checked), measured=measured)
