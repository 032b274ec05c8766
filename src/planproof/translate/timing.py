"""Roundabout ways to give a time, or to put a limit on a length, made plain before marking."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from planproof.plan import written
from planproof.translate.statements import ends_clause, opens_clause
from planproof.translate.tokens import (
    Found,
    Token,
    Tokens,
    drop,
    has,
    pick,
    rewrite_all,
    said,
    split,
    words,
)
from planproof.translate.values import Amount

_Rewording = Callable[[Found], Tokens | None]
_TIME = "CLOCK|NUMBER|DAYS"


def with_plain_timing(tokens: Tokens) -> Tokens:
    return drop(rewrite_all(tokens, _SHAPES), "PLANWIDE")


def _read_as(plain: str, fits: Callable[[Found], object] = bool) -> _Rewording:
    """A word that names an element of the shape stands for its tokens."""

    def into(found: Found) -> Tokens | None:
        named = {k: run for k, run in found.items() if k not in ("before", "all", "after")}
        filled = tuple(token for word in plain.split() for token in named.get(word, words(word)))
        return filled if fits(found) else None

    return into


def _clause_before(found: Found) -> Tokens:
    parts = split((*found["before"], Token("HERE")), ".|so|but|and")
    return parts[-1][:-1]


def _is_unlimited(found: Found) -> bool:
    return not has(_clause_before(found), "@limits|not|no|under|over")


def _is_denied(found: Found) -> bool:
    return has(_clause_before(found), "not|no")


def _ends_unlimited(found: Found) -> bool:
    return ends_clause(found) and _is_unlimited(found)


def _overall(found: Found) -> Tokens | None:
    """ "Two hours for the week" is a total, unless it is said of each step."""
    length, before = found["length"][0].value.value, _clause_before(found)
    others = (*before, *found["after"])
    is_each = has(others, "every|each|any|single|per|LINK|between|before|after|apart|DAILY|WEEKLY")
    is_ban = has(before[:1], "no") and not has(before, "anyone")
    if length.unit != "minutes" or is_each or is_ban or has(others, "TOTAL|LENGTH"):
        return None
    return (*found["all"][:-1], Token("TOTAL"))


def _so_many_hours(found: Found) -> Tokens | None:
    """ "Her hours are capped at 36"."""
    number = found["count"][0]
    length = written.parse_length(f"{number.text} hours")
    if not (length and ends_clause(found)) or has(found["before"][-1:], "@amounts|opening|the"):
        return None
    return (*found["all"][:-1], Token("LENGTH", number.text, Amount(length)))


def _days_worked(found: Found) -> Tokens | None:
    """Five working days a week are five days with work, whichever they are."""
    days = found["all"][0]
    is_counted = has(found["after"][:2], "WEEKLY|MONTHLY|INAROW") or (
        "a week" in said(found["after"][:2])
    )
    return (replace(days, key="LENGTH"),) if is_counted else None


def _is_exception(found: Found) -> bool:
    """ "Bar" and "save" are a noun and a verb too."""
    before = found["before"]
    if has(before[-1:], ","):
        return found["all"][0].key == "bar" or not has(found["after"], "for|MONEY|@money_words")
    is_whole = has(before[-1:], f"{_TIME}|LENGTH|DAILY|step|day")
    return is_whole and not has(found["after"][:1], "@finite")


def _let_off(found: Found) -> Tokens | None:
    """ "..., though the finals can run longer"."""
    rule = found["before"]
    if not (ends_clause(found) and has(rule, f"{_TIME}|LENGTH|@day_parts")) or has(rule, "except"):
        return None
    last = found["all"][-1]
    if has((last,), "afterwards|beforehand") and last.text.lower() not in ("earlier", "later"):
        return None
    return (Token(",", ","), Token("except"), *found["what"])


def _in_same_unit(found: Found) -> Tokens | None:
    """ "Sixty minutes, but the final may run to 75"."""
    lengths, number = pick(found["before"], "LENGTH"), found["count"][0]
    unit = re.fullmatch(r"\w+[ -]?(min\w*|hours?|hrs?|days?)", said(lengths))
    length = unit and written.parse_length(f"{number.text} {unit[1]}")
    if not (length and ends_clause(found)):
        return None
    return (*found["all"][:-1], Token("LENGTH", number.text, Amount(length)))


def _aim_and_cap(found: Found) -> Tokens | None:
    """Of "about 30 minutes, 40 at most", only the cap can be checked."""
    aim = found["aim"][0]
    unit = re.fullmatch(r"\w+[ -]?([a-z]+)", aim.text)
    cap = unit and written.parse_length(f"{found['count'][0].text} {unit[1]}")
    if not (cap and ends_clause(found) and has(found["all"], "MAX")):
        return None
    is_longer = cap.unit == aim.value.value.unit and cap.count > aim.value.value.count
    return (Token("MAX"), Token("LENGTH", said(found["all"]), Amount(cap))) if is_longer else None


def _extreme(found: Found) -> Tokens | None:
    """ "The latest we can eat is 8", "an hour is the longest a talk can go"."""
    word, figure, what = found["word"][0].key, found["figure"], found["what"]
    is_length = word in ("longest", "shortest")
    if not (opens_clause(found) and ends_clause(found)) or is_length != has(figure, "LENGTH"):
        return None
    verb = drop(found["verb"], "go|run|last|be|take" if is_length else "be")
    if is_length:
        limit = "MAX" if word == "longest" else "MIN"
        return (*what, Token("must"), *(verb or words("last")), *words(f"for {limit}"), *figure)
    starts = words("start") if has(figure, "CLOCK|NUMBER") and not has(verb, "start|finish") else ()
    return (
        *what,
        Token("must"),
        *starts,
        *verb,
        *words("by" if word == "latest" else "from"),
        *figure,
    )


def _and_no_later(found: Found) -> Tokens | None:
    """ "At nine, no later" is the latest start."""
    before = _clause_before(found)
    if not ends_clause(found) or has(before, "not|no") or has(before[-1:], "by|from|EXACT"):
        return None
    way = {"later": "by", "earlier": "from", "sooner": "from"}.get(said(found["way"]).lower())
    edge = () if has(before, "start|@ending_verbs|@starting_verbs") else words("start")
    return (*edge, Token(way), *found["time"]) if way else None


def _hard_stop(found: Found) -> Tokens | None:
    """With no time of its own, a "hard stop" only insists on the one before it."""
    if not ends_clause(found) or not has(found["before"][-1:], f"{_TIME}|LENGTH"):
        return None
    is_open = has(found["before"][-1:], "LENGTH") and not has(found["before"], "@limits|under")
    return words("ORLESS" * is_open)


def _ends(found: Found) -> bool:
    return opens_clause(found) and ends_clause(found)


_THING = "@determiners|WORD|NAME|'s|@speakers|step+"
_DOING = "WORD|be|start|finish*"
_EXTREME = "the word=longest|shortest|latest|earliest that?"
_BUT = ",|but|though|although|however|only|and+"
_SHAPES: tuple[tuple[str, _Rewording], ...] = (
    ("young|old|little|wee|poor|dear who=NAME", _read_as("who", opens_clause)),
    ("@possessives @relations ,? who=NAME ,?", _read_as("who")),
    # Limits on a length.
    ("length=LENGTH @limits? of? WORD? PLANWIDE", _overall),
    ("hours is|are|must|be|not|can|to|TOTAL|,|come|stay|@limits+ count=NUMBER", _so_many_hours),
    ("max WORKDAYS", lambda found: (Token("MAX", "max"), found["all"][1])),
    ("length=LENGTH in the week", _read_as("length WEEKLY", ends_clause)),
    (
        "who=NAME is|'s good|down for limit=@limits|ABOUT? length=LENGTH",
        _read_as("who can do limit length"),
    ),
    ("WORKDAYS", _days_worked),
    (
        "held|kept|timeboxed|time-boxed|trimmed|confined|cut down? to a? sum=TOTAL|cumulative?"
        " length=LENGTH",
        _read_as("sum MAX length"),
    ),
    ("keep|hold|timebox|trim it|them|each to|within length=LENGTH", _read_as("MAX length")),
    (
        "hold|timebox|trim what=@determiners|WORD|NAME|'s+ to length=LENGTH",
        _read_as("what MAX length"),
    ),
    ("cut|cap off? what=@determiners|WORD+ off? at length=LENGTH", _read_as("what MAX length")),
    (
        "verb=be|is|are|stay|stays|fit|fits within|inside length=LENGTH",
        _read_as("verb MAX length", ends_clause),
    ),
    ("to? pass|top|surpass|overrun length=LENGTH", _read_as("be MORE length", _is_denied)),
    ("reach|reaches|hit|hits length=LENGTH", _read_as("be MIN length", _is_denied)),
    ("drag|drags|stray|spill|creep on? way=after|over length=LENGTH", _read_as("run MORE length")),
    ("come|comes in way=under|LESS|MAX length=LENGTH", _read_as("be way length")),
    ("length=LENGTH ,|and|but* no|not longer|more", _read_as("length ORLESS", _ends_unlimited)),
    ("length=LENGTH ,|and|but* no|not shorter|less", _read_as("length ORMORE", _ends_unlimited)),
    ("length=LENGTH plus", _read_as("length ORMORE", ends_clause)),
    ("length=LENGTH ,? ceiling|cap", _read_as("length MAX", _ends_unlimited)),
    ("length=LENGTH at? a stretch|go|sitting|stint", _read_as("length SOLID")),
    (
        "@copulas? @allotted for|at? limit=@limits|ABOUT? length=LENGTH",
        _read_as("gets limit length"),
    ),
    ("who=NAME 's load|workload", _read_as("who 's hours")),
    (
        "@determiners? same person",
        _read_as("anyone", lambda f: not f["before"] and has(f["after"], "running|INAROW")),
    ),
    ("about|around|ABOUT aim=LENGTH ,|but|and+ MAX? count=NUMBER MAX?", _aim_and_cap),
    ("can|must last|run|go|take|be to|MAX? count=NUMBER", _in_same_unit),
    (", sum=TOTAL ,", _read_as("sum", lambda found: has(found["after"], "LENGTH"))),
    ("short|brief ,|:|- limit=@limits? length=LENGTH", _read_as("limit length")),
    (
        "has|have a term|duration|length|window of limit=@limits? length=LENGTH",
        _read_as("lasts limit length"),
    ),
    (
        "the|a|our? working|work day verb=must|can|is not=not? be|last|run? limit=@limits|over|under"
        " length=LENGTH",
        _read_as("DAILY it verb not be limit length", _ends),
    ),
    (
        "ALLDAY verb=must|can|is not=not? be|last|run|take? limit=@limits|over|under length=LENGTH",
        _read_as("DAILY it verb not be limit length", _ends),
    ),
    (f"{_EXTREME} what={_THING} can|must verb={_DOING} is figure={_TIME}|LENGTH+", _extreme),
    (f"figure={_TIME}|LENGTH+ is {_EXTREME} what={_THING} can|must verb={_DOING}", _extreme),
    (",|. every step finish by", _hard_stop),
    # Times.
    (
        f"the|our? deadline|cutoff for|on what={_THING} is|: time=CLOCK|DAYS+",
        _read_as("what must finish by time", opens_clause),
    ),
    (
        f"time=CLOCK|DAYS+ is the|our? deadline|cutoff|by for what={_THING}",
        _read_as("what must finish by time", _ends),
    ),
    ("has|have a every step finish by of? time=CLOCK|DAYS", _read_as("must finish by time")),
    ("has|have a deadline|cutoff of time=CLOCK|DAYS", _read_as("must finish by time")),
    (
        "is|at+ time=CLOCK|NUMBER ,|and? no|not way=later|earlier|sooner|afterwards|beforehand",
        _and_no_later,
    ),
    ("date|time? FIXED :|, time=CLOCK|DAYS", _read_as("is time")),
    ("steps|step|casts|pulls off|out promptly? at time=CLOCK|NUMBER", _read_as("start at time")),
    ("who=NAME is not back|here|in|around until", _read_as("who is busy until")),
    ("who=NAME has|have|gets day=DAYS as @determiners rest day", _read_as("who is busy day")),
    ("who=NAME -|: no step", _read_as("no step for who", opens_clause)),
    ("EXACT ,? when", _read_as("EXACT", lambda f: ends_clause(f) and has(f["before"], "CLOCK"))),
    (
        f"time={_TIME} ,|and? @speakers? can|do|are|am not move|moving|change|changing it|that",
        _read_as("time", ends_clause),
    ),
    (
        f"by? ,? latest|LATEST ,? at|by|until|on? time={_TIME}",
        _read_as("by time", lambda f: not has(f["before"][-1:], f"{_TIME}|the")),
    ),
    (
        f",? earliest|EARLIEST ,? at|from|on time={_TIME}",
        _read_as("from time", lambda f: not has(f["before"][-1:], f"{_TIME}|the")),
    ),
    (
        "earliest start is|:? time=CLOCK|NUMBER",
        _read_as("every step start from time", lambda f: not f["before"]),
    ),
    ("verb=start|finish time=NUMBER edge=EARLIEST|LATEST", _read_as("verb at time edge")),
    ("fall|falls|land|lands on a? day=DAYS", _read_as("is on day")),
    ("is|are a|an part=@day_parts thing|job|task|activity|affair", _read_as("is in the part")),
    ("wrap by", _read_as("every step finish by", lambda f: not f["before"])),
    ("not verb=give|put|book|schedule who=NAME no step", _read_as("not verb who any step")),
    ("who=NAME can not make it|in day=DAYS|on", _read_as("who is busy day")),
    ("take|leave|keep who=NAME off|out on? day=DAYS", _read_as("no step for who day", ends_clause)),
    ("the hours word=between|from", _read_as("word")),
    # Exceptions.
    ("bar|save next=the|on|when|DAYS|NAME", _read_as("except next", _is_exception)),
    (
        f"{_BUT} what=@determiners|WORD|DAYS+ ones|one? can be|go|run|start|finish|happen|last?"
        " on? longer|shorter|earlier|later|afterwards|beforehand|when",
        _let_off,
    ),
    (f"{_BUT} what=@determiners|WORD|DAYS+ is|are different|exception", _let_off),
    (", what=@determiners|WORD|DAYS+ excluded", _let_off),
)
