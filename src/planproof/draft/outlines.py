"""A small model's draft: activities with a day, a part of the day and a length, but no times."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from planproof.draft.activities import Activity
from planproof.draft.asking import Asking, read_prompt, seed_of
from planproof.draft.demands import meet_demands
from planproof.draft.feedback import Feedback
from planproof.draft.meanings import Matcher, Meanings
from planproof.draft.occasions import Occasion, occasion_of
from planproof.draft.parts import in_order, open_hours
from planproof.draft.prompt import (
    WEEK,
    form_for,
    form_for_gaps,
    write_example,
    write_prompt,
    write_revision,
)
from planproof.draft.reply import Draft
from planproof.draft.tasks import as_activity, as_tasks
from planproof.draft.tidy import fit, in_stages, tidy, with_meals
from planproof.models import Question
from planproof.plan import ModelError, Plan, Request, Task, exactly
from planproof.rules import Rule, Sentence

# A trip wants variety; the steps of a job want to be the likely ones.
TEMPERATURE, TRIP_TEMPERATURE = 0.4, 0.6
# Without it, a small model copies the example, and its second day is a copy of its first.
PRESENCE_PENALTY, TRIP_PRESENCE_PENALTY = 0.8, 1.5
_FEWEST_OPENINGS = 4
_DETAILS = re.compile(r":\s| (?:with|from|and) ")


@dataclass(frozen=True)
class Outline:
    request: Request
    activities: tuple[Activity, ...]
    musts: Sequence[Rule]

    def as_given(self) -> Plan:
        """The model's own days, order and lengths, one step after another. No rule has a say."""
        request = self.request
        tasks = as_tasks(in_order(self.activities), request, open_hours(request.span, ()))
        steps = tuple(
            replace(task.step, start=start, end=start.plus(task.step.duration or exactly(0)))
            for task in tasks
            for start in [exactly(task.ideal_start or 0)]
        )
        return replace(request.as_plan(), steps=steps)

    def without(self, titles: Collection[str]) -> Outline:
        """Where it can, a step loses only its details: "Lunch at the zoo" becomes "Lunch"."""
        kept = []
        for one in self.activities:
            plainer = one.meal.title() if one.meal else _DETAILS.split(one.title)[0]
            if one.title not in titles:
                kept.append(one)
            elif plainer != one.title or one.meal:
                kept.append(replace(one, title=plainer, place=None))
        return replace(self, activities=tuple(kept))

    def mended(self, matcher: Matcher) -> tuple[Task, ...]:
        """For the solver to place: tidied, with what the rules demand and without what they ban."""
        request, span, sentences = self.request, self.request.span, _sentences(self.musts)
        occasion, hours = occasion_of(request.text), open_hours(span, sentences)
        activities = tidy(self.activities, occasion)
        # Nobody wants their lunches listed in a month of building work.
        if span.days <= WEEK or occasion.away:
            activities = with_meals(activities, occasion.meals, hours)
        activities = meet_demands(activities, sentences, Meanings(self.musts, matcher), span, hours)
        return as_tasks(fit(in_stages(activities, occasion), hours), request, hours)


def ask_for_outline(
    request: Request,
    musts: Sequence[Rule],
    prefers: Sequence[Rule],
    variant: int = 0,
    feedback: Feedback | None = None,
    matcher: Matcher | None = None,
) -> Asking[Outline]:
    """With feedback whose every violation names steps by their titles, those steps are replaced
    and the rest stay. With any other feedback the whole draft is made again.

    Give `matcher` if the outline is going to be mended. The model is then spared the rules that
    the mending keeps, since it writes down whatever a rule names, even one that bans it.
    """
    span, occasion, sentences = request.span, occasion_of(request.text, variant), _sentences(musts)
    said = {r: r.text if r.sentence is None or r.left_over else str(r.sentence) for r in musts}
    wishes, hours = [rule.text for rule in prefers], open_hours(span, sentences)
    form = form_for(span, hours, occasion, [*said.values(), request.text, *wishes])
    include: list[str] = []
    if matcher:
        meanings = Meanings(musts, matcher)
        needed = meet_demands([], sentences, meanings, span, hours)
        counts = Counter(one.title for one in needed if not one.meal)
        include = [title for title, times in counts.items() if times < max(span.days, 3)]
        include = [] if form.slots else include
        form = replace(form, openings=_openings(occasion, include, needed, meanings))
        said = {rule: text for rule, text in said.items() if not rule.formula or rule.left_over}
    example = write_example(occasion, form)
    emphasis = occasion.emphasis(variant, [request.text, *(r.text for r in (*musts, *prefers))])
    prompt = write_prompt(request, include, list(said.values()), wishes, emphasis)
    kept: list[Activity] = []
    if feedback:
        previous = [as_activity(step, span) for step in feedback.previous]
        if feedback.is_specific:
            kept = [activity for activity in previous if not feedback.about(activity.title)]
        if kept:
            form = form_for_gaps(form, [activity for activity in previous if activity not in kept])
        prompt += "\n" + write_revision(feedback.violations, kept, form)

    def read(draft: Draft) -> Outline:
        proposed = [
            one
            for one in draft.activities()
            if 0 <= one.day < span.days and not (feedback and feedback.still_applies(one))
        ]
        if not (proposed or feedback):
            raise ModelError(
                "The model proposed nothing for the days of this request.",
                "Try again, or choose another model with --model.",
            )
        return Outline(request, (*kept, *proposed), musts)

    question = Question(
        read_prompt("instructions.txt"),
        prompt,
        form.reply_type(),
        examples=[example],
        max_tokens=form.max_tokens,
        temperature=TRIP_TEMPERATURE if occasion.away else TEMPERATURE,
        presence_penalty=TRIP_PRESENCE_PENALTY if occasion.away else PRESENCE_PENALTY,
        seed=seed_of(variant, feedback),
    )
    return Asking(question, read)


def _sentences(rules: Sequence[Rule]) -> list[Sentence]:
    return [rule.sentence for rule in rules if rule.sentence is not None]


def _openings(
    occasion: Occasion, include: Sequence[str], needed: Sequence[Activity], meanings: Meanings
) -> list[str]:
    """Where "Visit ..." may or may not be what a rule bans, "Stroll along ..." is not.

    Nothing, which leaves the titles free, if no opening or nearly every one is in doubt.
    """
    blank = Activity(title="Lunch", day=0, part="lunch", minutes=60)
    probes = {replace(blank, title=f"{words} Xanadu"): words for words in occasion.openings}
    clear = [probes[one] for one in meanings.untouched(list(probes), [blank, *needed])]
    if not _FEWEST_OPENINGS <= len(clear) < len(probes):
        return []
    return [*(f"{words} " for words in clear), *(t for t in include if re.fullmatch(r"[\w ]+", t))]
