"""Rules with a length of time: durations, totals, gaps, days worked and days in a row."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from planproof.plan import Length
from planproof.rules import Statement
from planproof.rules import patterns as p
from planproof.rules.core import Comparison
from planproof.rules.limits import Limit
from planproof.translate.build import about, all_of, for_people, per_person
from planproof.translate.events import Context, Event, event
from planproof.translate.links import members
from planproof.translate.narrowing import narrowed_event
from planproof.translate.order import related
from planproof.translate.times import placed, times_in
from planproof.translate.tokens import (
    Token,
    Tokens,
    content,
    cuts,
    drop,
    find,
    has,
    pick,
    require,
    rewrite,
    strip,
    whole,
    without,
    words,
)
from planproof.translate.values import Amount, Link

_SPACING = (
    "@rests|@waiting|@speakers|@articles|@crowd|of|must|needs|there|always|,|@auxiliaries|NAME"
)


def read_length(tokens: Tokens, context: Context) -> Statement:
    if spaced := whole(
        tokens, "main=... LENGTH each? with a? gap=LENGTH @rests? in? between them?"
    ):
        first = tokens[: len(spaced["main"]) + 1]
        subject = narrowed_event(drop(spaced["main"], "@length_words"), context)
        return all_of(
            [read_length(first, context), _spaced(subject, spaced["gap"][0].value, context)]
        )
    require(len(pick(tokens, "@amounts|LINK")) == 1 and has(tokens, "LENGTH"))
    [(left, token, right)] = cuts(tokens, "LENGTH")
    amount: Amount = token.value
    if (
        has(tokens, "between|apart")
        or has(tokens[:1], "space")
        or whole(tokens, "... from WORD|@determiners ... to ...")
    ):
        return _gap(left, amount, right, context)
    if amount.value.unit == "days" and "day" in token.text.lower():
        if has(tokens, "INAROW") or has(right[:1], "running|straight|BACKTOBACK"):
            return streak((*left, *drop(right, "running|straight")), _in_days(amount), context)
        if empty := whole(right, "with|of no step rest=..."):
            right = (Token("off"), *drop(empty["rest"], "@light|booked|on"))
        if whole(right, "must? be|is|stay|left|kept+ free|off|clear"):
            right = words("off")
        if has(right[:1], "off|free") or context.by_period or _is_someone(left):
            return days_with((*left, *right), _in_days(amount), context)
    return _duration(left, amount, right, context)


def read_days(tokens: Tokens, context: Context) -> Statement:
    """Days that are counted without a length: "on consecutive days", "a rest day"."""
    if found := find(tokens, "on|for? INAROW|BACKTOBACK unit=days|nights"):
        count = pick(found["before"][-1:], "NUMBER")
        rest = (*found["before"][: len(found["before"]) - len(count)], *found["after"])
        rest += found["unit"] * has(found["unit"], "nights")
        return streak(rest, count[0].value if count else Amount(Fraction(2)), context)
    found = find(tokens, "count=a|NUMBER rest|free|clear day|days")
    require(found and not context.setting.titled("rest") and not has(tokens, "@times|LINK"))
    assert found is not None
    days = found["count"][0].value or Amount(Fraction(1))
    return days_with((*found["before"], Token("off"), *found["after"]), days, context)


def _is_someone(subject: Tokens) -> bool:
    return has(subject, "NAME|@crowd") and not content(drop(subject, "@often_light|working"))


def _in_days(amount: Amount) -> Amount:
    upper = amount.upper and Fraction(amount.upper.count)
    return Amount(Fraction(amount.value.count), amount.how, upper)


def streak(tokens: Tokens, days: Amount, context: Context) -> Statement:
    subject = narrowed_event(strip(drop(tokens, "INAROW|BACKTOBACK"), "of|for|on"), context)
    if subject.negated and days.how is None:
        days = replace(days, how=">=")
    limit = days.limit("<=" if subject.only else None, subject.negated)
    require(limit.comparison in ("<=", "<") and limit.value >= 1)
    if subject.all:
        # "No closing and opening on consecutive days".
        require(limit == Limit("<", Fraction(2)) and len(subject.wordings) == 2)
        one, other = members(subject)
        next_day = Link("after", Amount(Length(1, "days"), "=="))
        return related(other, next_day, replace(one, negated=False, theirs=True), context)
    most = int(limit.value) - (limit.comparison == "<")
    personal = subject.crowd or (context.setting.is_rota and not subject.who)
    return per_person(all_of(p.Streak(one.steps, most) for one in members(subject)), personal)


def days_with(tokens: Tokens, days: Amount, context: Context) -> Statement:
    """ "Three days a week", "two days off"."""
    is_off = has(tokens, "off|free") or (has(tokens, "without") and not has(tokens, "no|not"))
    subject = narrowed_event(strip(drop(tokens, "off|free|without|TOTAL"), "of|for|on"), context)
    limit = days.limit("<=" if subject.only else ">=", subject.negated)
    kind = "days without" if is_off else "days with"
    return per_person(p.Is(p.Distinct(kind, subject.steps), limit), subject.crowd)


def _duration(left: Tokens, amount: Amount, right: Tokens, context: Context) -> Statement:
    tokens = (*left, *right)
    is_span = has(tokens, "SPAN") or (has(tokens, "it") and context.earlier is None)
    if (
        has(right[:1], "for")
        and has(left, "@persons")
        and has(left, "allowed|given|get|gets|need|needs")
    ):
        # "Pupils get an hour for lunch".
        tokens, left = right, words("allow")
    tokens = drop(tokens, "SPAN" if context.earlier else "SPAN|it")
    nouns = tuple(token for noun in pick(tokens, "NOUN") for token in noun.value)
    # "A 20-minute break" is one step; "20 minutes of reading" may be several.
    is_adjective = bool(content(right[:1])) and not has(right[:1], "@length_words|each")
    is_measure = has(right[:1], "of|on") or has(left, "spend|spends|spent|log|logs|clock|clocks")
    solid = has(tokens, "SOLID|straight|block|stretch|ATONCE") and not has(tokens, "TOTAL")
    is_sum = has(tokens, "TOTAL|together|hours") or (has(left[-2:], "time") and context.by_period)
    verbs = has(left, "@length_words|is|are|be|gets|get|for|needs|@waiting|limit|:") or amount.how
    require(verbs or context.per or is_adjective or is_measure)
    require(not has(left[-1:], "in|within|every|each|by|after"))
    rest = drop(tokens, "NOUN|SOLID|straight|ATONCE|together|hours|limit|,|:|-|to")
    rest = (*rest[:1], *drop(rest[1:], "each"))
    rest = _without_length_words(rest, context)
    rest = rest + nouns * (not content(rest))
    times = times_in(rest)
    subject = event(drop(rest, "@times"), context)
    require(not subject.edge or subject.edge == "ends")
    singly = "step" in context.per or (has(tokens, "each|single") and not subject.crowd)
    whole_plan = not subject.wordings and not has(tokens, "step|@anything")
    if (
        (has(tokens, "@occasions") and has(tokens, "whole|entire"))
        or (is_span and not subject.wordings)
        or _is_occasion(subject, context)
    ):
        return _spanned(subject, amount)
    totals = is_sum or is_measure or whole_plan or (context.by_period and not is_adjective)
    if (
        totals
        and not (solid or singly)
        and not (
            has(left[:1], "no")
            and subject.wordings
            and not context.by_period
            and not is_measure
            and not subject.crowd
        )
    ):
        return _total(narrowed_event(rest, context), amount, context, tokens)
    wanted = is_adjective or is_measure
    usual: Comparison = (
        "<="
        if subject.only or has(tokens, "limit")
        else ">="
        if wanted
        or has(left, "@waiting")
        or (subject.required and not has(left, "is|be|lasts|last"))
        else "=="
    )
    limit = amount.limit(usual, subject.negated)
    subject = replace(subject, negated=False, only=subject.only or subject.negated)
    is_cap = limit.comparison in ("<", "<=")
    if wanted and not is_cap and not subject.is_generic and not subject.plural:
        subject = replace(subject, quantifier="a", wanted=True)
    elif is_cap or subject.plural:
        subject = replace(subject, only=True)
    lasts = p.Lasts(limit)
    if has(rest, "@times"):
        if subject.only and times.days and not (times.clock or times.hours):
            return about(narrowed_event(rest, context), lasts, generic=True)
        return per_person(placed(subject, times, context, lasts), subject.crowd and wanted)
    return per_person(about(subject, lasts, generic=subject.only), subject.crowd and not is_cap)


def _without_length_words(tokens: Tokens, context: Context) -> Tokens:
    nouns = content(drop(tokens, "@length_words|@light|@waiting"))
    if not nouns and has(tokens, "run|runs|running") and not has(tokens, "step|@anything|it"):
        # The run is the thing itself.
        at = next(n for n, token in enumerate(tokens) if has((token,), "run|runs|running"))
        return (*tokens[: at + 1], *drop(tokens[at + 1 :], "@length_words"))
    kept = [t for n, t in enumerate(tokens) if not t.among("length_words") or _is_noun(tokens, n)]
    return strip(
        tuple(kept[1:] if has(tokens[:1], "leave|block|reserve") else kept), "of|for|on|out"
    )


def _is_noun(tokens: Tokens, at: int) -> bool:
    token, before, after = tokens[at], tokens[:at], tokens[at + 1 :]
    if token.key == "long":
        return bool(content(after[:1]))
    if token.key == "time":
        return has(before[-1:], "screen|free|nap|quiet|play|story|circle")
    is_run = token.key in ("run", "runs") and has(
        before[-1:], "long|@determiners|no|school|training"
    )
    return is_run or (token.key in ("run", "runs") and has(after[:1], "must|can|is|are|lasts"))


def _is_occasion(subject: Event, context: Context) -> bool:
    is_word = has(words(subject.text), "@occasions") and " " not in subject.text
    return (
        is_word
        and subject.quantifier == "the"
        and not context.setting.titled(subject.text)
        and bool(context.setting.plans)
    )


def _spanned(subject: Event, amount: Amount) -> Statement:
    require(amount.value.unit != "months" and not (subject.who or subject.narrowings))
    return p.Is(p.TimeSpanned(p.AnyStep()), amount.limit("<=", subject.negated))


def _total(subject: Event, amount: Amount, context: Context, tokens: Tokens) -> Statement:
    require(amount.value.unit == "minutes" and not has(tokens, "CLOCK|HOURS"))
    require(not has(tokens, "off|free") or has(tokens, "time"))
    wants = subject.required or has(tokens, "of|get|gets") or bool(subject.wordings)
    usual: Comparison | None = (
        "<="
        if subject.only or subject.permitted or has(tokens, "limit")
        else ">="
        if wants
        else None
    )
    limit = amount.limit(usual, subject.negated)
    people = members(subject) if subject.who else [replace(subject, negated=True)]
    totals = (p.TotalOf("total", "duration", None if o.is_anything else o.steps) for o in people)
    personal = subject.crowd or (
        subject.is_anything and context.setting.is_rota and not has(tokens, "TOTAL")
    )
    return for_people(
        all_of(p.Is(total, limit) for total in totals), replace(subject, crowd=personal)
    )


def _gap(left: Tokens, amount: Amount, right: Tokens, context: Context) -> Statement:
    tokens = (*left, Token("LENGTH"), *right)
    if apart := whole(tokens, "subject=... by? LENGTH apart from? other=...") or whole(
        tokens, "space|spread subject=... by LENGTH other=..."
    ):
        named = drop(apart["subject"], "space|spaced|spread|out|@waiting")
        if content(apart["other"]):
            named += (*words("and"), *apart["other"])
        return _spaced(narrowed_event(drop(named, "two"), context), amount, context)
    found = whole(tokens, "lead=... between|from one=... and|to other=...")
    alike = found is None or has(found["other"], "next|another|NEXTSTEP")
    found = found or whole(tokens, "lead=... between one=...")
    require(found)
    assert found is not None
    if amount.value == Length(1, "days") and amount.how in (None, ">="):
        # A day between two things is a clear day.
        amount = replace(amount, value=Length(2, "days"))
    lead, one, other = found["lead"], found["one"], found.get("other", ())
    if has(one + other, "LENGTH"):
        # "The gap between A and B is at most an hour".
        tail = whole(
            other or one,
            "named=... verbs=must|can|not|is|are|be|needs|,|there|@waiting|@length_words* LENGTH more=...",
        )
        require(tail and not content(drop(tail["more"], "@rests")))
        assert tail is not None
        lead += tail["verbs"]
        one, other = (one, tail["named"]) if other else (tail["named"], ())
    lead = rewrite(lead, "@determiners? @persons", lambda _: words("everyone"))
    manner = event(pick(lead, "not|no|NAME|@crowd|only"), replace(context, earlier=None))
    require(
        not content(
            drop(lead, f"{_SPACING}|@light|travel|elapse|for|changeovers|breaks|@length_words")
        )
    )
    if alike:
        named = without(one, "NUMBER|consecutive|INAROW|any|one")
        subject = narrowed_event(
            (*pick(lead, "not|no|NAME|@crowd"), *drop(named, "finish|of")), context
        )
        return _spaced(subject, amount, context)
    first = narrowed_event(one, context, "last")
    second = narrowed_event(other, context.after(first), "first")
    limit = amount.limit(">=", manner.negated)
    gap = Amount(limit.value, limit.comparison, limit.upper)
    is_floor = limit.comparison == ">=" and limit.upper is None
    if is_floor and (
        context.setting.repeats(first.text) or first.plural or first.quantifier == "a"
    ):
        pairs = permutations((first, second))
        rests = all_of(p.Every(a.steps, p.Leaves(limit.value, b.steps)) for a, b in pairs)
        return per_person(rests, manner.crowd)
    if limit.comparison in ("<", "<="):
        near = p.Relative("ends", "before", second.steps, "starts", limit, "some")
        return p.Every(first.steps, near)
    return per_person(
        related(replace(first, quantifier=""), Link("before", gap), second, context), manner.crowd
    )


def _spaced(subject: Event, amount: Amount, context: Context) -> Statement:
    limit: Limit[Length] = amount.limit(">=", subject.negated)
    parts = members(replace(subject, negated=True)) if subject.all else [subject]
    personal = subject.crowd or (
        context.setting.is_rota and "shift" in subject.text and not subject.who
    )
    if limit.comparison == "<=":
        require(len(parts) == 1)
        return per_person(_no_long_gap(subject, limit.value, context), personal)
    require(limit.comparison == ">=" and limit.upper is None)
    pairs = list(permutations(parts, 2)) or [(subject, subject)]
    rests = all_of(p.Every(a.steps, p.Leaves(limit.value, b.steps)) for a, b in pairs)
    return per_person(rests, personal)


def _no_long_gap(subject: Event, most: Length, context: Context) -> Statement:
    steps = subject.steps
    has_next = p.That(steps, p.Relative("ends", "before", steps, "starts", which="some"))
    soon = p.Every(
        has_next, p.Relative("ends", "before", steps, "starts", Limit("<=", most), "some")
    )
    overnight = most.unit == "minutes" and most.count < 8 * 60 and not context.by_period
    return (
        p.EachDay(soon)
        if overnight and (context.setting.days or 2) > 1 and not subject.wordings
        else soon
    )
