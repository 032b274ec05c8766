"""One draft: ask the model, then mend what it proposed."""

from __future__ import annotations

import zlib
from collections.abc import Sequence

from planproof.draft.activities import Activity
from planproof.draft.demands import meet_demands
from planproof.draft.feedback import Feedback
from planproof.draft.occasions import occasion_of, read_prompt
from planproof.draft.parts import open_hours
from planproof.draft.prompt import (
    WEEK,
    form_for,
    form_for_gaps,
    write_example,
    write_prompt,
    write_revision,
)
from planproof.draft.tasks import as_activity, as_tasks
from planproof.draft.tidy import fit, tidy, with_meals
from planproof.models import Model
from planproof.plan import ModelError, Request, Task
from planproof.rules import as_sentence

# A trip wants variety; the steps of a job want to be the likely ones.
TEMPERATURE, TRIP_TEMPERATURE = 0.4, 0.6
# Without it, a small model's second day of a trip is a copy of its first.
TRIP_PRESENCE_PENALTY = 1.5


def draft_tasks(
    request: Request,
    musts: Sequence[str],
    prefers: Sequence[str],
    model: Model,
    *,
    variant: int = 0,
    feedback: Feedback | None = None,
) -> tuple[Task, ...]:
    """Tasks for an open request, besides those that it lists. It asks the model one question.

    Give each of `musts` as its rule sentence where it has one, and otherwise in the user's words:
    the steps that a rule sentence demands or forbids are then put right whatever the model says.

    With feedback whose every violation names steps by their titles, those steps are replaced and
    the rest stay. With any other feedback the whole draft is made again.
    """
    span, occasion = request.span, occasion_of(request.text)
    sentences = [sentence for sentence in map(as_sentence, musts) if sentence is not None]
    hours = open_hours(span, sentences)
    form = form_for(span, hours, occasion, [*musts, request.text, *prefers])
    example = write_example(occasion, form)
    emphasis = occasion.emphases[variant % len(occasion.emphases)]
    prompt = write_prompt(request, musts, prefers, emphasis)
    kept: list[Activity] = []
    if feedback:
        previous = [as_activity(task, span) for task in feedback.previous]
        if feedback.is_specific:
            kept = [activity for activity in previous if not feedback.about(activity.title)]
        if kept:
            form = form_for_gaps(form, [activity for activity in previous if activity not in kept])
        prompt += "\n" + write_revision(feedback.violations, kept, form)

    draft = model.ask(
        read_prompt("instructions.txt"),
        prompt,
        form.reply_type(),
        examples=[example],
        max_tokens=form.max_tokens,
        temperature=TRIP_TEMPERATURE if occasion.away else TEMPERATURE,
        presence_penalty=TRIP_PRESENCE_PENALTY if occasion.away else 0.0,
        # Each variant and each round has its own, and the same question gets the same answer.
        seed=zlib.crc32(repr((variant, feedback)).encode()) >> 1,
    )
    proposed = [
        activity
        for activity in draft.activities()
        if 0 <= activity.day < span.days and not (feedback and feedback.still_applies(activity))
    ]
    if not (proposed or feedback):
        raise ModelError(
            f'The model "{model.name}" proposed nothing for the days of this request.',
            "Try again, or choose another model with --model.",
        )

    listed = [as_activity(task, span, listed=True) for task in request.tasks]
    activities = tidy([*listed, *kept, *proposed], occasion)
    # Nobody wants their lunches listed in a month of building work.
    if span.days <= WEEK or occasion.away:
        activities = with_meals(activities, occasion.meals, hours)
    activities = meet_demands(activities, sentences, span, hours)
    return as_tasks(fit(activities, hours), request, hours)
