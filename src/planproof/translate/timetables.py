"""Times as a timetable gives them: in a list with commas, or with another for one day."""

from __future__ import annotations

from dataclasses import replace

from planproof.plan import written
from planproof.translate.setting import Setting
from planproof.translate.tokens import (
    Found,
    Token,
    Tokens,
    content,
    drop,
    has,
    pick,
    rewrite,
    said,
    whole,
    words,
)
from planproof.translate.values import When

_FIGURE = "CLOCK|HOURS|LENGTH|NUMBER"
_LEAD = "when|which|where|,|:|it|its|that|they|we|ones|@finite|will|be|make|start|finish|go|run"


def with_times_joined(tokens: Tokens, setting: Setting) -> Tokens:
    if not has(tokens, "@times"):
        return tokens
    tokens = _with_own_figure(tokens)
    tokens = rewrite(tokens, "LINK|wait|waits CLOCK|DEADLINE", _waits)
    tokens = rewrite(tokens, "part=HOURS ,? hours=HOURS", _within_part)
    if len(pick(tokens, "DAYS")) == len(pick(tokens, "CLOCK|HOURS")) == 1:
        tokens = rewrite(tokens, "one=DAYS , other=CLOCK|HOURS start?", _one_moment)
        tokens = rewrite(tokens, "one=CLOCK|HOURS , other=DAYS", _one_moment)
    if listed := whole(tokens, "what=WORD|@determiners|'s+ ,|:|- when=DAYS|CLOCK+ rest=..."):
        where = whole(listed["rest"], ", at|in|on? place=WORD|the+ .?")
        if where and setting.is_place(said(where["place"])):
            return (*listed["what"], *words("is"), *listed["when"], Token("at"), *where["place"])
    return tokens


def _one_moment(found: Found) -> Tokens | None:
    """ "Friday, 8am"."""
    after = found["after"]
    is_over = not after or has(after[:1], ",|.|at|in|EXACT")
    is_plain = not found["other"][0].value.relation or not has(found["before"], "no|not")
    return (*found["one"], *found["other"]) if is_over and is_plain else None


def _within_part(found: Found) -> Tokens | None:
    """ "In the evening from 7 to 9": the part of the day tells which half is meant."""
    part, exact = found["part"][0].value, found["hours"][0].value
    if not part.vague or exact.vague or exact.relation != "in":
        return None
    hours, size = exact.hours, (part.hours.end - part.hours.start) % 1440
    for shift in (0, 720):
        start, end = (hours.start + shift) % 1440, (hours.end + shift) % 1440 or 1440
        if (start - part.hours.start) % 1440 < size:
            moved = replace(exact, hours=replace(hours, start=start, end=end))
            return (replace(found["hours"][0], value=moved),)
    return None


def _waits(found: Found) -> Tokens | None:
    """ "Repairs wait until Thursday" start then or later."""
    verb, time = found["all"]
    is_wait = verb.text.lower().startswith("wait") and content(found["before"])
    if not is_wait or has(found["before"], "not|no") or time.value.relation not in ("", "from"):
        return None
    return (Token("start"), replace(time, value=replace(time.value, relation="from")))


def _with_own_figure(tokens: Tokens) -> Tokens:
    """ "At 7, but on Sunday make it 9" is "at 7 except 9 on Sunday"."""
    found = whole(
        tokens,
        f"main=... joint=,|but|except|only|though|although|.+ the? day=DAYS lead={_LEAD}*"
        f" figure={_FIGURE} FINE? .?",
    )
    if not found or has(found["main"], "DAYS|except|if|when|."):
        return tokens
    olds, figure = pick(found["main"], _FIGURE), found["figure"][0]
    if len(olds) != 1 or olds[0].key == "NUMBER":
        return tokens
    if figure.key == "NUMBER" and olds[0].key == "CLOCK":
        clock = written.parse_clock(figure.text)
        figure = Token("CLOCK", figure.text, When("", clock=clock)) if clock else figure
    edges = pick(found["lead"], "start|finish")
    if figure.key != olds[0].key or drop(
        edges, "start" if not has(found["main"], "finish") else "finish"
    ):
        return tokens
    return (*found["main"], Token("except"), figure, *found["day"])
