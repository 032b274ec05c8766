"""New versions of a plan: repaired, or revised from feedback."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from planproof import draft, solve
from planproof.explain import listed, quoted
from planproof.feedback import asks_for_less
from planproof.models import HOW_TO_GET_A_MODEL, Model, Progress
from planproof.plan import ModelError
from planproof.rules import Rule
from planproof.translate.glossed import for_tasks
from planproof.workflow.differences import Difference, changes_between, difference
from planproof.workflow.drafting import improve
from planproof.workflow.engines import Engines
from planproof.workflow.facts import match_rules
from planproof.workflow.refining.content import spare_ids
from planproof.workflow.refining.requests import Granted, Part, cut, grant
from planproof.workflow.refining.trials import rule_name
from planproof.workflow.repairing import Repairer
from planproof.workflow.workspace.conflicts import keep_conflict
from planproof.workflow.workspace.context import keep, request_of, rules_of
from planproof.workflow.workspace.defining import add_rules
from planproof.workflow.workspace.making import keep_attempts
from planproof.workflow.workspace.reviewing import judge_plans, review
from planproof.workflow.workspace.terms import glossary_of
from planproof.workflow.workspace.trying import Bench
from planproof.workflow.workspace.value import Workspace

_WORDINGS = (
    'Try a wording like "move X to Friday at 10", "drop X", "swap X and Y" or "add X after Y".'
)


def compare(workspace: Workspace, before_id: str, after_id: str, engines: Engines) -> Difference:
    """Both against the rules as they are now."""
    return difference(*review(workspace, engines, (before_id, after_id)).plans)


def fix(workspace: Workspace, plan_id: str, engines: Engines) -> Workspace:
    """With the smallest repairs of a plan as new versions of it, or with the conflict."""
    bench, settings = Bench.of(workspace, plan_id, engines), workspace.settings
    rules, checks = bench.trial.rules, bench.trial.checks
    matches = match_rules(bench.plan, rules)
    repairer = Repairer(bench.plan, matches, checks, settings.seconds, engines.progress)
    report = repairer.repair(rules, settings.count)
    made, batch = replace(workspace, conflict=None), workspace.next_batch
    for checked in (checked for checked in report.plans if checked.changes):
        made = keep(made, checked.plan, "repaired", checks, parent=plan_id, batch=batch)
    if made.versions != workspace.versions:
        made = replace(made, picked=workspace.next_plan_id)
    if report.conflict:
        made = keep_conflict(made, report.conflict, checks, plan_id)
    return made.noting(*report.notes, *checks.notes)


def revise(
    workspace: Workspace,
    plan_id: str,
    feedback: str,
    engines: Engines,
    on_change: Callable[[Workspace], None] | None = None,
) -> Workspace:
    """With a revision of this plan, which becomes the picked one, and a note on each part of the
    feedback. With no feedback, the plan is brought up to the current rules.

    `on_change` gets the workspace so far before each wait for a model.
    """
    bench, feedback = Bench.of(workspace, plan_id, engines), feedback.strip()
    spelt = for_tasks(feedback, glossary_of(workspace))[0]
    texts = cut(bench.dated(spelt), bench.pointer) if feedback else missed(bench)
    mending = workspace.settings.repair or not feedback
    trial = bench.trial if mending else bench.trial.setting_aside(bench.trial.broken(bench.plan))
    granted = grant(texts, bench.pointer, trial, bench.earlier())
    changed = bool(changes_between(bench.plan, granted.plan))
    if not feedback and not changed and bench.trial.broken(bench.plan):
        return fix(workspace, plan_id, engines)
    made, granted = _with_new_rules(replace(workspace, conflict=None), granted, engines)
    details: dict[str, Any] = {
        "batch": made.next_batch,
        "feedback": feedback,
        "asked": granted.asked,
    }
    if changed:
        made = keep(made, granted.plan, "revised", bench.trial.checks, parent=plan_id, **details)
    made = replace(made, picked=made.versions[-1].id if changed else plan_id)
    notes = [*(_told(part, made, engines.model) for part in granted.parts), *granted.notes]
    if engines.model is None and any(part.kind == "taste" for part in granted.parts):
        notes.append(HOW_TO_GET_A_MODEL)
    left = [part.said for part in granted.parts if part.kind in ("taste", "unread")]
    if left and engines.model:
        if on_change:
            on_change(made.noting(*notes))
        try:
            made = _by_model(made, "; ".join(left), engines.model, engines, details)
        except ModelError as error:
            notes.append(f"The model did nothing about {listed(map(quoted, left))}. {error}")
    if made.versions == workspace.versions:
        return made.noting(*notes, f"{plan_id} stays as it is.")
    if on_change:
        on_change(made.noting(*notes))
    notes += _verdicts_lost(made, plan_id, engines)
    if engines.model and made.settings.judge:
        made = judge_plans(made, [str(made.picked)], engines)
        notes += made.notes
    return made.noting(*notes, *bench.trial.checks.notes)


def suggestions(workspace: Workspace, plan_id: str, engines: Engines) -> tuple[str, ...]:
    """Feedback that `revise` can act on as it is: preferences that the plan misses and could meet,
    and what the judge has suggested."""
    bench = Bench.of(workspace, plan_id, engines)
    (checked,) = review(workspace, engines, [plan_id], confirm=False).plans
    judged = [rule.judged for rule in checked.rules if rule.judged and rule.judged.level != "met"]
    advice = [taste.suggestion for taste in judged if taste.suggestion]
    trial, earlier = replace(bench.trial, seconds=bench.trial.seconds / 4), bench.earlier()

    def works(text: str) -> bool:
        parts = grant(cut(text, bench.pointer), bench.pointer, trial, earlier).parts
        return bool(parts) and all(
            not part.obstacle and (part.demand or engines.model) for part in parts
        )

    return tuple(filter(works, dict.fromkeys([*missed(bench), *advice])))


def missed(bench: Bench) -> list[str]:
    """The preferences that are measured and broken, the highest first."""
    broken = [r for r in bench.checked().rules if r.id and not r.hard and r.verdict == "broken"]
    order = ("high", "medium", "low")
    return [rule.text for level in order for rule in broken if rule.strength == level]


def _with_new_rules(
    workspace: Workspace, granted: Granted, engines: Engines
) -> tuple[Workspace, Granted]:
    """A hard rule that clashes is left out. A preference stays, met in this plan or not."""
    parts, asked, remarks = [], granted.asked, granted.notes
    for part in granted.parts:
        rule = part.rule or Rule(text=part.said, sentence=None, strength="medium")
        if part.kind in ("rule", "taste") and not rule.id and not (rule.hard and part.obstacle):
            id_ = workspace.next_rule_id
            workspace = add_rules(
                workspace,
                [rule.text],
                engines,
                hard=rule.hard,
                came_from="feedback",
                words=part.said,
            )
            # Of a taste, they would only say that it was not understood.
            remarks += workspace.notes if part.kind == "rule" else ()
            part = replace(part, rule=replace(workspace.rule(id_).rule, id=id_))
            asked = tuple(replace(own, id=id_) if own.text == part.said else own for own in asked)
        parts.append(part)
    return workspace, replace(granted, parts=tuple(parts), asked=asked, notes=remarks)


def _told(part: Part, workspace: Workspace, model: Model | None) -> str:
    """What was done with one part of the feedback."""
    said, rule = quoted(part.said), part.rule
    filed = ""
    if rule and rule.id and workspace.rule(rule.id).came_from == "feedback":
        filed = f" It is {'rule' if rule.hard else 'preference'} {rule.id} from now on."
    if part.obstacle:
        read = f", read as {part.demand.reading}" if part.demand else ""
        return f"Not done: {said}{read}. {part.obstacle}{filed}"
    if rule and rule.objective:
        return f"Not done: {said}. A goal steers only new plans, so make those.{filed}"
    if part.demand:
        done = "So already" if part.needless else "Done"
        done = "Not sure, as the plan does not say enough" if part.unsure else done
        return f"{done}: {said}, read as {part.demand.reading}.{filed}"
    if model:
        return f"Left to the model: {said}. See whether its changes do it.{filed}"
    if part.kind == "unread":
        return f"Not understood: {said}. {_WORDINGS}"
    return f"Not done: {said}. It reads as a matter of taste, which takes a model.{filed}"


def _by_model(
    workspace: Workspace, words: str, model: Model, engines: Engines, details: dict[str, Any]
) -> Workspace:
    """The picked plan as the model revises it, taken through the rounds of feedback and repair."""
    bench = Bench.of(workspace, str(workspace.picked), engines)
    line, checks = workspace.lineage(bench.plan_id), bench.trial.checks
    request, rules = request_of(workspace), rules_of(workspace)
    engines.progress(Progress("Revising the plan"))
    if model.capable:
        shown = [rule for rule in rules if rule.origin != "answer"]
        musts, prefers = [r for r in shown if r.hard], [r for r in shown if not r.hard]
        history = list(_history(bench, words))
        plan = draft.revise(bench.plan, words, history, request, musts, prefers, model)
    else:
        drop, add = draft.propose_changes(bench.plan, words, request, model)
        # It is quick to drop, whatever was asked. So a step goes only for a new one, or for less.
        loose = spare_ids(bench.plan.steps, bench.pointer)
        most = None if asks_for_less(words) else len(add)
        plan = draft.with_changes(bench.plan, [one for one in drop if one in loose][:most], add)
    if not plan.steps or not changes_between(bench.plan, plan):
        raise ModelError("It proposed no change.", "Say more exactly what you would like.")
    attempts = improve(
        plan,
        request,
        rules,
        model,
        checks,
        workspace.settings,
        feedback=words,
        brought=line[0].made_by == "brought",
        watcher=engines.progress,
    )
    made = keep_attempts(workspace, attempts, checks, bench.plan_id, model=model.name, **details)
    made = _offering(made, made.candidates[-1].id)
    return _as_asked(made, details["asked"], engines, details)


def _as_asked(
    workspace: Workspace, asked: Sequence[Rule], engines: Engines, details: dict[str, Any]
) -> Workspace:
    """A model may undo what the user asked for, and then the solver does it again."""
    bench = Bench.of(workspace, str(workspace.picked), engines)
    leeway = solve.Leeway(kept=frozenset(step.id for step in bench.plan.steps), adding=False)
    plan = bench.trial.attempt(bench.plan, asked, leeway).plan if asked else None
    if plan is None or not changes_between(bench.plan, plan):
        return workspace
    made = keep(workspace, plan, "revised", bench.trial.checks, parent=bench.plan_id, **details)
    return _offering(made, made.versions[-1].id)


def _offering(workspace: Workspace, plan_id: str) -> Workspace:
    """The others of its batch were only on the way to it."""
    batch = workspace.version(plan_id).batch
    versions = tuple(
        replace(own, offered=own.id == plan_id) if own.batch == batch else own
        for own in workspace.versions
    )
    return replace(workspace, versions=versions, picked=plan_id)


def _history(bench: Bench, words: str) -> Iterator[str]:
    """The verification history of a plan's lineage, and how the plan fares now."""
    line = bench.workspace.lineage(bench.plan_id)
    for said in dict.fromkeys(own.feedback for own in line if own.feedback not in ("", words)):
        yield f"The user has asked: {said}"
    failed = (r for own in line[:-1] for r in own.records if r.hard and r.verdict == "broken")
    for failure in dict.fromkeys(f"{record.text}: {record.explanation}" for record in failed):
        yield f"An earlier version broke: {failure}"
    for rule in (rule for rule in bench.checked().rules if rule.verdict == "broken"):
        yield f"This version breaks: {rule.text}: {rule.explanation}"


def _verdicts_lost(workspace: Workspace, plan_id: str, engines: Engines) -> list[str]:
    ids = (plan_id, str(workspace.picked))
    before, after = review(workspace, engines, ids, confirm=False).plans
    now = {rule.id or rule.text: rule for rule in after.rules}
    return [
        f"{rule_name(now[lost.rule_id or lost.text])} is now {lost.after}. {lost.explanation}"
        for lost in difference(before, after).verdicts
        if lost.before == "holds"
    ]
