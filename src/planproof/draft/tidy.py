"""The common sense that a small model lacks: no repeats, sane lengths, meals, days that fit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planproof.draft.activities import MEALS, Activity, key_words, open_hours
from planproof.draft.occasions import Occasion
from planproof.plan import HOUR, Request

SHORTEST, LONGEST = 5, 8 * HOUR
SHORTEST_MEAL, LONGEST_MEAL = 20, 2 * HOUR


def tidy(proposed: Sequence[Activity], request: Request, occasion: Occasion) -> list[Activity]:
    listed = [key_words(task.step.title) for task in request.tasks]
    kept: list[Activity] = []
    for activity in proposed:
        in_span = 0 <= activity.day < request.span.days
        if in_span and key_words(activity.title) not in listed:
            if not any(_repeats(activity, earlier, occasion) for earlier in kept):
                kept.append(_sane(activity))
    return kept + _missing_meals(kept, request, occasion)


def _repeats(activity: Activity, earlier: Activity, occasion: Occasion) -> bool:
    if activity.meal or earlier.meal:
        return (activity.meal, activity.day) == (earlier.meal, earlier.day)
    if occasion.repeats and activity.day != earlier.day:
        return False
    return key_words(activity.title) == key_words(earlier.title)


def _sane(activity: Activity) -> Activity:
    minutes = min(max(5 * round(activity.minutes / 5), SHORTEST), LONGEST)
    if activity.meal is None:
        return replace(activity, minutes=minutes)
    minutes = min(max(minutes, SHORTEST_MEAL), LONGEST_MEAL)
    return replace(activity, minutes=minutes, part=MEALS[activity.meal].part, kind="meal")


def _missing_meals(
    kept: Sequence[Activity], request: Request, occasion: Occasion
) -> list[Activity]:
    hours = open_hours(request.span)
    eaten = {(activity.day, activity.meal) for activity in kept}
    return [
        Activity(title=name.title(), day=day, part=meal.part, minutes=meal.minutes, kind="meal")
        for day in sorted({activity.day for activity in kept})
        for name, meal in MEALS.items()
        if name in occasion.meals
        and (day, name) not in eaten
        and hours.start <= meal.clock <= hours.end - meal.minutes
    ]
