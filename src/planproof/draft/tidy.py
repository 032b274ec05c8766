"""The common sense that a small model lacks: no repeats, sane lengths, meals, days that fit."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from planproof.draft.activities import SHORTEST, Activity, key_words
from planproof.draft.occasions import Occasion
from planproof.draft.parts import MEALS, in_order, open_meals
from planproof.plan import HOUR, Hours

LONGEST = 8 * HOUR
SHORTEST_MEAL, LONGEST_MEAL = 20, 2 * HOUR
# The most of a day's hours that is filled. The solver needs slack for gaps and for other rules.
FULLEST = 0.85


def tidy(activities: Sequence[Activity], occasion: Occasion) -> list[Activity]:
    """Of two that repeat each other, the one given first stays."""
    kept: list[Activity] = []
    for activity in activities:
        if not any(_repeats(activity, earlier, occasion) for earlier in kept):
            kept.append(sane(activity, occasion))
    return in_stages(in_order(kept), occasion)


def in_stages(activities: list[Activity], occasion: Occasion) -> list[Activity]:
    """Steps that belong to a stage change places until none comes before an earlier stage."""
    # A stage of no verbs takes every step that no other does.
    stages = sorted(enumerate(occasion.stages), key=lambda stage: bool(stage[1]))
    stage_of = {
        slot: stage
        for slot, activity in enumerate(activities)
        for stage, verbs in stages
        if re.match(rf"(?i)(?:{verbs})\b", activity.title)
    }
    staged = list(activities)
    for slot, source in zip(stage_of, sorted(stage_of, key=stage_of.__getitem__), strict=True):
        here = activities[slot]
        staged[slot] = replace(activities[source], day=here.day, part=here.part)
    return staged


def _repeats(activity: Activity, earlier: Activity, occasion: Occasion) -> bool:
    same_day = activity.day == earlier.day
    if activity.meal or earlier.meal:
        return same_day and activity.meal == earlier.meal
    if occasion.repeats and not same_day:
        return False
    fewer, more = sorted((key_words(activity.title), key_words(earlier.title)), key=len)
    # On a trip, "Harbour cruise" and "Harbour cruise at sunset" are one thing done twice.
    return fewer == more or (occasion.away and len(fewer) > 1 and fewer < more)


def sane(activity: Activity, occasion: Occasion) -> Activity:
    minutes = min(max(5 * round(activity.minutes / 5), SHORTEST), LONGEST)
    if activity.meal is None:
        return replace(activity, minutes=minutes)
    return replace(
        activity,
        minutes=min(max(minutes, SHORTEST_MEAL), LONGEST_MEAL),
        # At a party, the meal keeps its place in the running order.
        part=activity.meal if len(occasion.meals) > 1 else activity.part,
        kind="meal",
    )


def with_meals(
    activities: Sequence[Activity], meals: Sequence[str], hours: Hours
) -> list[Activity]:
    """Plain meals where the model left them out, on the days that have something planned."""
    eaten = {(activity.day, activity.meal) for activity in activities}
    added = [
        Activity(title=meal.title(), day=day, part=meal, minutes=MEALS[meal], kind="meal")
        for day in {activity.day for activity in activities}
        for meal in open_meals(hours)
        if meal in meals and (day, meal) not in eaten
    ]
    return in_order([*activities, *added])


def fit(activities: Sequence[Activity], hours: Hours) -> list[Activity]:
    room = FULLEST * (hours.end - hours.start)
    days = sorted({activity.day for activity in activities})
    return [one for day in days for one in _fit_day([a for a in activities if a.day == day], room)]


def _fit_day(day: list[Activity], room: float) -> list[Activity]:
    """Shorten what takes a large share of the day; if that is not enough, thin its busiest part."""
    while _length(shortened := _shorten(day, room)) > room:
        spare = [activity for activity in day if activity.spare]
        if len(spare) < 2:
            break
        crowd = Counter(activity.part for activity in spare)
        day.remove(max(reversed(spare), key=lambda activity: crowd[activity.part]))
    return shortened


def _shorten(activities: Sequence[Activity], room: float) -> list[Activity]:
    day = list(activities)
    while _length(day) > room:
        long = [a for a in day if a.minutes - 5 >= max(a.shortest, room / 8)]
        if not long:
            break
        longest = max(long, key=lambda activity: activity.minutes)
        day[day.index(longest)] = replace(longest, minutes=longest.minutes - 5)
    return day


def _length(activities: Sequence[Activity]) -> int:
    return sum(activity.minutes for activity in activities)
