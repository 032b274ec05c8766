"""A small model's draft: activities with a day, a part of the day and a length, but no times."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planproof.draft.activities import Activity
from planproof.draft.asking import Asking, read_prompt, seed_of
from planproof.draft.demands import meet_demands
from planproof.draft.feedback import Feedback
from planproof.draft.occasions import occasion_of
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
from planproof.draft.tidy import fit, tidy, with_meals
from planproof.models import Question
from planproof.plan import ModelError, Plan, Request, Task, exactly
from planproof.rules import Rule, Sentence

# A trip wants variety; the steps of a job want to be the likely ones.
TEMPERATURE, TRIP_TEMPERATURE = 0.4, 0.6
# Without it, a small model's second day of a trip is a copy of its first.
TRIP_PRESENCE_PENALTY = 1.5


@dataclass(frozen=True)
class Outline:
    request: Request
    activities: tuple[Activity, ...]
    # Of the hard rules.
    sentences: tuple[Sentence, ...]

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

    def mended(self) -> tuple[Task, ...]:
        """For the solver to place: tidied, with what the rules demand and without what they ban."""
        request, span = self.request, self.request.span
        occasion, hours = occasion_of(request.text), open_hours(span, self.sentences)
        activities = tidy(self.activities, occasion)
        # Nobody wants their lunches listed in a month of building work.
        if span.days <= WEEK or occasion.away:
            activities = with_meals(activities, occasion.meals, hours)
        activities = meet_demands(activities, self.sentences, span, hours)
        return as_tasks(fit(activities, hours), request, hours)


def ask_for_outline(
    request: Request,
    musts: Sequence[Rule],
    prefers: Sequence[Rule],
    variant: int = 0,
    feedback: Feedback | None = None,
) -> Asking[Outline]:
    """With feedback whose every violation names steps by their titles, those steps are replaced
    and the rest stay. With any other feedback the whole draft is made again."""
    span, occasion = request.span, occasion_of(request.text)
    sentences = tuple(rule.sentence for rule in musts if rule.sentence is not None)
    said = [r.text if r.sentence is None or r.left_over else str(r.sentence) for r in musts]
    wishes = [rule.text for rule in prefers]
    form = form_for(span, open_hours(span, sentences), occasion, [*said, request.text, *wishes])
    example = write_example(occasion, form)
    emphasis = occasion.emphases[variant % len(occasion.emphases)]
    prompt = write_prompt(request, said, wishes, emphasis)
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
        return Outline(request, (*kept, *proposed), sentences)

    question = Question(
        read_prompt("instructions.txt"),
        prompt,
        form.reply_type(),
        examples=[example],
        max_tokens=form.max_tokens,
        temperature=TRIP_TEMPERATURE if occasion.away else TEMPERATURE,
        presence_penalty=TRIP_PRESENCE_PENALTY if occasion.away else 0.0,
        seed=seed_of(variant, feedback),
    )
    return Asking(question, read)
