"""Results as JSON. Scripts depend on these names: add freely, but rename nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from decimal import Decimal
from fractions import Fraction
from typing import Any

from planproof.explain import Gap, day_and_time
from planproof.plan import Range, Step
from planproof.rules.timeline import Timeline
from planproof.translate import words_passed_over
from planproof.workflow.results import (
    Change,
    CheckedPlan,
    CheckedRule,
    Conflict,
    Report,
    Translation,
)

Json = dict[str, Any]
VERSION = 1


def as_json(result: Report | Sequence[Translation]) -> Json:
    """The value that `--json` prints."""
    if not isinstance(result, Report):
        rules = [asdict(one) | {"passed_over": passed_over(one)} for one in result]
        return {"version": VERSION, "rules": rules}
    return {
        "version": VERSION,
        "verdict": result.verdict,
        "plans": [_plan(plan) for plan in result.plans],
        "conflict": result.conflict and _conflict(result.conflict),
        "notes": list(result.notes),
    }


def passed_over(translation: Translation) -> list[str]:
    """The words that the parser took for talk on its way to this reading."""
    text, reading = translation.text, translation.reading
    return list(words_passed_over(text, reading)) if reading else []


def _plan(checked: CheckedPlan) -> Json:
    plan = checked.plan
    timeline = Timeline(plan, assume_ends=False)
    return {
        "name": plan.name,
        "id": checked.id,
        "verdict": checked.verdict,
        "steps": [_step(step, timeline) for step in plan.steps],
        "rules": [_rule(rule) for rule in checked.rules],
        "changes": [change_json(change) for change in checked.changes],
        "notes": [*plan.guesses, *checked.notes],
        "unread": [{"line": line.number, "text": line.text} for line in plan.unread],
        "stars": checked.stars,
        "flags": [asdict(flag) | {"steps": list(flag.steps)} for flag in checked.flags],
    }


def change_json(change: Change) -> Json:
    return {
        "step": change.step.id,
        "title": change.step.title,
        "kinds": list(change.kinds),
        "before": change.before or None,
        "after": change.after or None,
    }


def _step(step: Step, timeline: Timeline) -> Json:
    def time(minutes: Range) -> str | None:
        return timeline.span.write_time(int(minutes.low)) if minutes.exact else None

    start, end, duration = timeline.extent(step)
    cost = step.cost if step.cost and step.cost.range.exact else None
    return {
        "id": step.id,
        "title": step.title,
        "start": time(start),
        "end": time(end),
        "who": list(step.who),
        "where": step.where,
        "cost": cost and _amount(cost.amount),
        "currency": step.cost and step.cost.currency,
        "when": " ".join(day_and_time(step, timeline)).strip() or None,
        "minutes": int(duration.low) if duration.exact else None,
        "from": step.origin,
        "to": step.destination,
        "uses": {name: _number(amount) for name, amount in step.uses.items()},
        "numbers": {name: _number(amount) for name, amount in step.numbers.items()},
        "texts": dict(step.texts),
        "tags": list(step.tags),
        "line": step.source.line,
        "notes": list(step.notes),
        "pinned": step.pinned,
        "unverified": list(step.unverified),
    }


def _amount(amount: Decimal) -> str:
    return f"{amount:.2f}" if amount == round(Fraction(amount), 2) else f"{amount:f}"


def _number(value: Fraction) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)


def _rule(rule: CheckedRule) -> Json:
    return {
        "text": rule.text,
        "hard": rule.hard,
        "strength": rule.strength,
        "reading": rule.reading,
        "verdict": rule.verdict,
        "steps": [step.id for step in rule.steps],
        "checked_by": list(rule.checked_by),
        "explanation": rule.explanation,
        "assumptions": list(rule.assumptions),
        "questions": list(rule.questions),
        "matches": {phrase: [step.id for step in steps] for phrase, steps in rule.matches.items()},
        "goal": rule.is_goal,
        "default": rule.default,
        "id": rule.id,
        "gaps": [gap_json(gap) for gap in rule.gaps],
        "judged": rule.judged and asdict(rule.judged) | {"steps": list(rule.judged.steps)},
    }


def gap_json(gap: Gap) -> Json:
    return {"id": gap.id, "question": gap.question} | asdict(gap)


def _conflict(conflict: Conflict) -> Json:
    return {
        "rules": list(conflict.rules),
        "readings": list(conflict.readings),
        "suggestions": [suggestion.text for suggestion in conflict.suggestions],
        "minimal": conflict.minimal,
        "explanation": conflict.explanation,
        "ways_out": [
            {"text": way.text, "rule": way.rule, "reading": way.reading}
            | {"gives_up": way.gives_up, "plan": _plan(way.plan)}
            for way in conflict.suggestions
        ],
    }
