"""What the model is told, and the form that its reply is to take."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from planproof.draft.activities import Activity
from planproof.draft.asking import read_prompt, tagged
from planproof.draft.occasions import Occasion, says
from planproof.draft.parts import MEALS, PARTS, open_meals, open_parts
from planproof.draft.reply import Form
from planproof.plan import HOUR, Hours, Request, Span
from planproof.plan.money import SYMBOLS

WEEK = 7
# A longer span gets this many days filled, of the model's choosing.
MOST_DAYS = 14
_EACH_OF_MANY_DAYS = {"morning": (1, 2), "afternoon": (2, 2), "evening": (0, 1)}
_CURRENCY_WORDS = {"dollar": "$", "buck": "$", "euro": "€", "pound": "£", "yen": "¥", "rupee": "₹"}
_CURRENCY = re.compile(
    rf"(?P<symbol>[{''.join(SYMBOLS)}]) ?\d|\d ?(?P<after>[{''.join(SYMBOLS)}])"
    rf"|\d (?P<word>{'|'.join(_CURRENCY_WORDS)})s?\b"
    r"|\b(?P<code>USD|EUR|GBP|CHF|CAD|AUD|NZD|SGD|HKD|MXN|JPY|INR|SEK|NOK|DKK|PLN|CZK|ZAR|BRL)\b"
)


def form_for(span: Span, hours: Hours, occasion: Occasion, texts: Sequence[str]) -> Form:
    """Prices are asked for only if `texts` speak of money, since they cost time and are guesses."""
    parts = open_parts(hours)
    if len(parts) == 1:
        length = (hours.end - hours.start) // HOUR
        counts = {parts[0]: (min(2 * length + 1, 6), min(2 * length + 2, 8))}
    elif span.days > WEEK:
        counts = dict.fromkeys(parts[:2], (1, 1))
    elif span.days > 1:
        counts = {part: _EACH_OF_MANY_DAYS[part] for part in parts}
    else:
        counts = {part: (1, 3) if part == "evening" else (2, 4) for part in parts}
    if occasion.away and span.days <= WEEK:
        counts |= {meal: (1, 1) for meal in open_meals(hours) if meal != "breakfast"}
    is_shaped = span.days <= WEEK and says(" ".join(texts), occasion.keeps_shape)
    return Form(
        days=range(span.days),
        filled=min(span.days, MOST_DAYS),
        counts={part: counts[part] for part in PARTS if part in counts},
        price=price_form(texts),
        slots=_slots(_example(occasion, parts), span, parts) if is_shaped else {},
    )


def _slots(
    example: Sequence[Activity], span: Span, parts: Sequence[str]
) -> dict[int, dict[str, list[str]]]:
    """The example's last day is the request's last: that of the party, or of the van."""
    shift = span.days - 1 - example[-1].day
    return {
        day + shift: {
            part: [_opening(one.title) for one in example if (one.day, one.part) == (day, part)]
            for part in parts
        }
        for day in range(max(-shift, 0), example[-1].day + 1)
    }


def _opening(title: str) -> str:
    return title[: title.index(": ") + 2] if ": " in title else f"{title.split()[0]} "


def _example(occasion: Occasion, parts: Sequence[str]) -> Sequence[Activity]:
    """For a few hours, only the main part of a day, and not the shopping that goes before it."""
    example = occasion.example
    if parts[1:] or example[-1].day:
        return example
    sizes = Counter(activity.part for activity in example)
    main = max(sizes, key=lambda part: (sizes[part], part == parts[0]))
    return [replace(activity, part=parts[0]) for activity in example if activity.part == main]


def form_for_gaps(form: Form, gaps: Sequence[Activity]) -> Form:
    """Asks only for something to put in the place of each of these."""
    days = sorted({gap.day for gap in gaps})
    parts = {gap.meal if gap.meal in form.counts else gap.part for gap in gaps}
    # Two, because one is often a repeat of something that stays.
    counts = {part: (1, 1) if part in MEALS else (2, 2) for part in PARTS if part in parts}
    return replace(form, days=days, filled=len(days), counts=counts, slots={})


def price_form(texts: Iterable[str]) -> str | None:
    text = "\n".join(texts)
    if found := _CURRENCY.search(text):
        if found["code"]:
            return f"{{}} {found['code']}"
        return (found["symbol"] or found["after"] or _CURRENCY_WORDS[found["word"]]) + "{}"
    return "{}" if re.search(r"\b(budget|costs?)\b.*\d", text, re.IGNORECASE) else None


def write_example(occasion: Occasion, form: Form) -> tuple[str, str]:
    days = occasion.example[-1].day + 1
    lines = [
        tagged("request", [occasion.example_request]),
        f"Days: {days}",
        f"Theme: {occasion.example_emphasis}",
    ]
    return "\n".join(lines), form.write(_example(occasion, list(form.counts)))


def write_prompt(
    request: Request,
    include: Sequence[str],
    musts: Sequence[str],
    prefers: Sequence[str],
    emphasis: str,
) -> str:
    """The emphasis comes last, so that a server can reuse its work on the rest for each variant."""
    span = request.span
    first_day = span.write_day(0) if span.kind in ("dated", "weekdays") else None
    lines = [
        tagged("request", [request.text]),
        tagged("people", request.facts.people),
        tagged("include", include),
        tagged("rules", musts),
        tagged("wishes", prefers),
        f"Days: {span.days}" + (f", from {first_day}" if first_day else ""),
        f"Hours: {span.hours}" if span.hours else "",
        f"Theme: {emphasis}",
    ]
    return "\n".join(filter(None, lines))


def write_revision(violations: Sequence[str], kept: Sequence[Activity], form: Form) -> str:
    problems = tagged("problems", violations)
    if not kept:
        return f"{problems}\n{read_prompt('again.txt')}"
    staying = tagged("staying", [activity.title for activity in kept])
    days = ", ".join(str(day + 1) for day in form.days)
    return f"{problems}\n{staying}\n{read_prompt('replace.txt').format(days=days)}"
