"""What the model is told, and the form that its reply is to take."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from planproof.draft.activities import open_hours, open_parts
from planproof.draft.occasions import Occasion
from planproof.draft.reply import Form
from planproof.plan import HOUR, Request, Span
from planproof.plan.money import SYMBOLS

# A longer span gets this many days filled, of the model's choosing.
MOST_DAYS = 14
_CURRENCY_WORDS = {"dollar": "$", "buck": "$", "euro": "€", "pound": "£", "yen": "¥", "rupee": "₹"}
_CURRENCY = re.compile(
    rf"(?P<symbol>[{''.join(SYMBOLS)}]) ?\d|\d ?(?P<after>[{''.join(SYMBOLS)}])"
    rf"|\d (?P<word>{'|'.join(_CURRENCY_WORDS)})s?\b"
    r"|\b(?P<code>USD|EUR|GBP|CHF|CAD|AUD|NZD|SGD|HKD|MXN|JPY|INR|SEK|NOK|DKK|PLN|CZK|ZAR|BRL)\b"
)


def form_for(span: Span, texts: Iterable[str]) -> Form:
    """Prices are asked for only if `texts` speak of money, since they cost time and are guesses."""
    parts = open_parts(span)
    if len(parts) == 1:
        counts = {
            name: (2, min(8, 2 + (part.end - part.start) // HOUR)) for name, part in parts.items()
        }
    elif span.days == 1:
        counts = {name: (1, 2) if name == "evening" else (2, 3) for name in parts}
    else:
        counts = {name: (1, 3 if name == "afternoon" else 2) for name in parts}
    return Form(
        days=span.days, filled=min(span.days, MOST_DAYS), counts=counts, price=_price(texts)
    )


def _price(texts: Iterable[str]) -> str | None:
    text = "\n".join(texts)
    if found := _CURRENCY.search(text):
        if found["code"]:
            return f"{{}} {found['code']}"
        return (found["symbol"] or found["after"] or _CURRENCY_WORDS[found["word"]]) + "{}"
    return "{}" if re.search(r"\b(budget|costs?)\b.*\d", text, re.IGNORECASE) else None


def write_example(occasion: Occasion, form: Form) -> tuple[str, str]:
    days = occasion.example[-1].day + 1
    prompt = f"{_tagged('request', [occasion.example_request])}\nDays: {days}"
    return prompt, form.write(occasion.example)


def write_prompt(
    request: Request, musts: Sequence[str], prefers: Sequence[str], emphasis: str
) -> str:
    """The emphasis comes last, so that a server can reuse its work on the rest for each variant."""
    span = request.span
    first_day = span.write_day(0) if span.kind in ("dated", "weekdays") else None
    lines = [
        _tagged("request", [request.text]),
        _tagged("people", request.facts.people),
        _tagged("already_planned", [task.step.title for task in request.tasks]),
        _tagged("rules", musts),
        _tagged("wishes", prefers),
        f"Days: {span.days}" + (f", from {first_day}" if first_day else ""),
        span.hours and f"Hours: {span.hours} ({_hours_long(span)})",
        f"Emphasis: {emphasis}",
    ]
    return "\n".join(filter(None, lines))


def write_revision(violations: Sequence[str]) -> str:
    return f"{_tagged('problems', violations)}\nWrite the plan again without these problems."


def _hours_long(span: Span) -> str:
    hours = open_hours(span)
    return f"{hours.end - hours.start} min in all"


def _tagged(tag: str, texts: Sequence[str]) -> str:
    """Text as data: with no angle brackets it can neither close its tag nor pose as a chat turn."""
    lines = [" ".join(text.split()).replace("<", "‹").replace(">", "›") for text in texts]
    body = "\n".join(dict.fromkeys(filter(None, lines)))
    return body and f"<{tag}>{body}</{tag}>"
