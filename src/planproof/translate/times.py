"""Rules about the clock and the calendar: fixed times, windows, deadlines and times kept free."""

from __future__ import annotations

from dataclasses import replace

from planproof.rules import Statement
from planproof.rules import patterns as p
from planproof.translate.build import all_of, per_person
from planproof.translate.events import Context, Event, event
from planproof.translate.placing import Times, banned, placed, times_in
from planproof.translate.tokens import (
    Token,
    Tokens,
    content,
    drop,
    find,
    has,
    require,
    whole,
    without,
)


def read_times(tokens: Tokens, context: Context) -> Statement:
    require(has(tokens, "@times") and not find(tokens, "start|finish with"))
    times, tokens = times_in(tokens), _without_purpose(tokens)
    rest = drop(tokens, "@times")
    if has(rest, "both") and has(rest, "no|not") and times.days:
        return _not_on_both(event(drop(rest, "both"), context), times)
    # Words on both sides of a time are seldom one phrase.
    named = drop(tokens, "@light|@often_light|@ending_verbs|start")
    around = find(named, "WORD @times+ @determiners? WORD")
    require(not around or has(around["all"][-1:], "free|clear|closed|@particles|@states"))
    leaves = whole(rest, "who=NAME must? verb=leave|leaves|arrive|arrives")
    if leaves and times.clock and not context.setting.titled(leaves["verb"][0].key):
        return _comes_or_goes(leaves["who"], leaves["verb"][0], times, context)
    rest = _as_ban(rest) if _is_kept_free(rest) else _as_limit(rest, times, context)
    subject = event(rest, context, "first last")
    if subject.negated:
        return banned(subject, times, context)
    require(subject.only or not subject.permitted or _bounds(times))
    require(not subject.is_anything or _says_all(rest, subject))
    if context.supposed and not subject.wordings:
        subject = replace(subject, quantifier="a")
    return per_person(placed(subject, times, context), subject.crowd and not subject.is_generic)


def _without_purpose(tokens: Tokens) -> Tokens:
    """ "Ada finishes by 3 for the school run"."""
    found = whole(tokens, "main=... time=@times for @determiners WORD+")
    if not found or not has(found["main"], "NAME|finish|start"):
        return tokens
    names_steps = content(drop(found["main"], "finish|start|@light"))
    return tokens if names_steps else (*found["main"], *found["time"])


def _as_ban(rest: Tokens) -> Tokens:
    rest = drop(rest, "free|clear|off|out|closed|shut|empty|busy|away|leave|left|@copulas")
    return (Token("no"), *without(rest, "a|my|our|'s? rest|day|days+"))


def _as_limit(rest: Tokens, times: Times, context: Context) -> Tokens:
    """Opening hours say when steps may be, and ask for none."""
    setting, only = context.setting, Token("only")
    if context.earlier is None and has(rest[:1], "it") and has(rest, "@ending_verbs"):
        return (Token("step"), *drop(rest[1:], "all"))
    if free := whole(rest, "who=NAME is only free|available"):
        return (*free["who"], only)
    if whole(rest, "... WORD window|period is|:?"):
        return (*drop(rest, "window|period"), only)
    if whole(rest, "@speakers have got? the WORD+") and times.hours:
        return (*rest, only)
    found = whole(rest, "what=... must|is|are|only* verb=open|opens|close|closes|shuts|stop|stops")
    if not found or not (found["what"] or context.earlier) or setting.titled(found["verb"][0].key):
        return rest
    what, verb = found["what"], found["verb"][0].key
    if has(what[-1:], "we|@premises") and not setting.is_place(what[-1].key):
        what = (Token("step"),)
    if verb.startswith("open"):
        return (*what, only) if times.hours else rest
    is_verb = verb.endswith("s") or has(rest, "must|we")
    return (*what, only, Token("finish")) if times.clock and is_verb else rest


def _comes_or_goes(who: Tokens, verb: Token, times: Times, context: Context) -> Statement:
    """ "Ada leaves at 4": none of her steps is later."""
    assert times.clock is not None
    leaves = verb.key.startswith("leave")
    require(times.clock.relation in ("", "at", "by") and (leaves or times.clock.relation != "by"))
    clock = replace(times.clock, relation="after" if leaves else "before")
    return banned(event((Token("no"), *who), context), replace(times, clock=clock), context)


def _not_on_both(subject: Event, times: Times) -> Statement:
    require(times.on and len(times.on) == 2 and not (times.clock or times.hours or times.deadline))
    each = (p.ThereIs(p.On(subject.steps, (day,))) for day in times.on or ())
    return per_person(p.Not(all_of(each)), subject.crowd)


def _bounds(times: Times) -> bool:
    """ "Can start from 9" sets a limit; "can be on Friday" does not."""
    return any(w and w.relation in ("from", "until") for w in (times.clock, times.deadline))


def _says_all(rest: Tokens, subject: Event) -> bool:
    """A bare day or time, with no word of what it is for, is no rule."""
    return has(rest, "step|@anything|work|working") or bool(subject.edge) or subject.only


def _is_kept_free(rest: Tokens) -> bool:
    if has(rest, "not|no|only"):
        return False
    if whole(rest, "is|are|be|must* a|my|our|NAME? 's? rest|day|days+ off?"):
        return has(rest, "rest|off")
    if has(rest[-1:], "off|away|out"):
        # "Water off" and "bins out" are things to do.
        return not content(drop(rest[:-1], "@light"))
    if has(rest[-1:], "free") and has(rest, "NAME|@speakers"):
        return has(rest, "keep|needs|must")
    return has(rest[-1:], "free|clear|empty|closed|shut|busy")
