"""A request's rules as the user ticks them: one thing each, and none that is only implied."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from planproof.plan import Plan, Request
from planproof.read.request import StatedRule, verbatim
from planproof.read.request.cues import is_wish
from planproof.rules import Fact, core
from planproof.rules.patterns import IsBusy
from planproof.workflow.defining import is_understood
from planproof.workflow.workspace.readings import read_anyway

_FIRM = r"\b(?:must|(?:ha(?:ve|s)|needs?) to|can(?:not|['’]t)|nothing|busy|away|unavailable)\b"


def one_by_one(stated: StatedRule) -> list[StatedRule]:
    """A sentence of several rules, apart, so that a wish at its end does not soften the rest.

    It is divided only if each part reads alone as it does in the whole.
    """
    parts = re.split(r"[,;] (?:and |but )?", stated.text)
    if len(parts) < 2 or not all(verbatim(part, stated.words) for part in parts):
        return [stated]
    whole, *read = (read_anyway(text, "hard", ()) for text in (stated.text, *parts))
    if not all(map(is_understood, (whole, *read))):
        return [stated]
    # Among other rules, a fact is worded as the rule that follows from it.
    own = [str(rule.sentence) for rule in read if not isinstance(rule.sentence, Fact)]
    rest = str(whole.sentence)
    for sentence in own:
        if sentence not in rest:
            return [stated]
        rest = rest.replace(sentence, "", 1)
    if len(own) == len(read) and re.sub(r"\band\b|[() ]", "", rest):
        return [stated]
    hedged = next((n for n, part in enumerate(parts) if is_wish(part)), 0)
    return [
        StatedRule(part, verbatim(part, stated.words) or part, stated.hard or n < hedged)
        for n, part in enumerate(parts)
    ]


def busy_phrases(request: Request) -> list[str]:
    """The request's own words for the times at which someone is busy."""
    titles = dict.fromkeys(busy.title for busy in request.facts.busy)
    return [title for title in titles if verbatim(title, request.text)]


def limits_in(
    request: Request, stated: Sequence[StatedRule], plans: Sequence[Plan]
) -> Iterator[StatedRule]:
    """Busy times and hours. They shape new plans, but only a rule checks a plan that is brought."""
    busy = busy_phrases(request)
    used = [*busy, *(s.words for s in stated), *(t.step.source.text for t in request.tasks)]
    sentences = (text.strip() for text in re.split(r"[.!?](?:\s|$)|\n", request.text))
    spare = [
        text
        for text in sentences
        if re.search(_FIRM, text, re.IGNORECASE)
        and not any(verbatim(words, text) or verbatim(text, words) for words in used)
    ]
    for text in (*busy, *spare):
        rule = read_anyway(text, "hard", plans)
        only_times = rule.formula is not None and not core.phrases((rule.formula,))
        if is_understood(rule) and (isinstance(rule.sentence, IsBusy) or only_times):
            yield StatedRule(
                text, verbatim(text, request.text) or text, text in busy or not is_wish(text)
            )
