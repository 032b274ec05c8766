"""One draft: ask the model, then mend what it proposed."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.draft.feedback import Feedback
from planproof.draft.occasions import occasion_of, read_prompt
from planproof.draft.placing import as_tasks
from planproof.draft.prompt import form_for, write_example, write_prompt, write_revision
from planproof.draft.tidy import tidy
from planproof.models import Model
from planproof.plan import Request, Task

TEMPERATURE = 0.7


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
    """
    occasion = occasion_of(request.text)
    form = form_for(request.span, [*musts, request.text, *prefers])
    emphasis = occasion.emphases[variant % len(occasion.emphases)]
    prompt = write_prompt(request, musts, prefers, emphasis)
    if feedback:
        prompt += "\n" + write_revision(feedback.violations)
    draft = model.ask(
        read_prompt("instructions.txt"),
        prompt,
        form.reply_type(),
        examples=[write_example(occasion, form)],
        max_tokens=form.max_tokens,
        temperature=TEMPERATURE,
        seed=variant,
    )
    return as_tasks(tidy(draft.activities(), request, occasion), request)
