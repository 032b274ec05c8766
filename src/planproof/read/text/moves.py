"""Steps that take people or things from one place to another."""

from __future__ import annotations

import re

from planproof.read.cast import EVERYONE
from planproof.read.entries import Entry, Reading
from planproof.read.names import could_be_name, is_place, is_role, split_people
from planproof.read.patterns import pattern, words_of
from planproof.read.vocabulary import CARRYING_VERBS, GOING_VERBS, is_among

_THE = r"(?:the\s+)?"
_END = r"(?=\s*(?:$|[,.;:(!·|–—]|-\s)|\s+(?:with|using|by|via|alone|and|carrying|taking|on|in|for|to|at|empty)\b)"
_PLACE = r"[^\W_][\w'’ #-]{0,40}?"
_FROM_TO = rf"\bfrom\s+{_THE}({_PLACE})\s+(?:(?:back|over|across|up|down)\s+)?(?:to|into|→)\s+{_THE}({_PLACE}){_END}"
_ARROW = rf"(?:^|(?<=[:(,·|–—])|(?<=\s-))\s*{_THE}({_PLACE})\s*→\s*{_THE}({_PLACE}){_END}"
_TO = rf"\b(?:to|into)\s+{_THE}({_PLACE}){_END}"
_TRAVEL = r"\b(?:flight|train|bus|taxi|coach|boat|transit|trip|journey|crossing|delivery|deliver)\b"
_STAYING = r"\b(?:leav(?:ing|es?)|left(?! (?:bank|side|shore))|while|now|so that|without)\b.*"


def has_route(text: str) -> bool:
    return bool(_route(text)) or bool(pattern(r"\b(?:across|crosses|returns)\b").search(text))


def _route(text: str) -> re.Match[str] | None:
    if found := pattern(_FROM_TO).search(text):
        if _travels(text[: found.start()]) or is_place(found[1]) or is_place(found[2]):
            return found
    return pattern(_ARROW).search(text) if "→" in text else None


def _travels(text: str) -> bool:
    verbs = (CARRYING_VERBS, GOING_VERBS)
    moving = any(is_among(word, known) for word in words_of(text) for known in verbs)
    return moving or bool(pattern(_TRAVEL).search(text))


def read_moves(written: dict[Entry, str], reading: Reading) -> None:
    """In a list that is mostly moves, everyone and everything that is named as going takes part."""
    routed = [
        entry
        for entry, text in written.items()
        if has_route(text) or (reading.starting_places and _travels(text))
    ]
    all_moves = 2 * len(routed) > len(written) > 1
    routes = {entry: _route(written[entry]) for entry in routed}
    places = [*reading.starting_places.values()]
    places += [
        place
        for route in routes.values()
        if route
        for place in (_origin(route, reading), route[2].strip())
    ]
    places += [
        to[1]
        for e in routed
        if all_moves and not routes[e] and (to := pattern(_TO).search(written[e]))
    ]
    known = {place.casefold(): place for place in reversed(places)}
    everyone = reading.starting_places.get(EVERYONE)
    now = {name.casefold(): place for name, place in reading.starting_places.items()}
    for entry in routed:
        text, route = written[entry], routes[entry]
        if route:
            entry.origin, entry.destination = _origin(route, reading), route[2].strip()
            entry.where = None
        if not all_moves:
            if (
                route
                and "→" in route[0]
                and not (_travels(text) or is_place(route[2]) or could_be_name(route[2]))
            ):
                entry.origin = entry.destination = None
            continue
        entry.title, entry.where = text.rstrip("."), None
        going = text.replace(entry.origin or "\0", "").replace(entry.destination or "\0", "")
        entry.who = _movers(pattern(_STAYING).sub("", going), known, reading) or entry.who
        if not route:
            entry.origin = now.get(entry.who[0].casefold(), everyone) if entry.who else None
            entry.destination = _destination(text, entry.origin, known, reading)
        if entry.destination:
            now |= {name.casefold(): entry.destination for name in entry.who}
        else:
            entry.origin = None
            reading.roles[entry.source.line or 0] = "unread"


def _origin(route: re.Match[str], reading: Reading) -> str:
    """Before an arrow, the place may follow who goes and how: "Ana drives Leeds → York"."""
    words = route[1].split()
    if not route[0].lower().startswith("from"):
        before = [
            n
            for n, word in enumerate(words[:-1])
            if word in reading.starting_places
            or (_travels(word) and (n or words[n + 1][0].isupper()))
        ]
        words = words[before[-1] + 1 :] if before else words
    return pattern(r"^(?:(?:alone|back|from|the) )+").sub("", " ".join(words))


def _destination(
    text: str, origin: str | None, known: dict[str, str], reading: Reading
) -> str | None:
    if to := pattern(_TO).search(text):
        if not pattern(r"(?:other|opposite) ").match(to[1]):
            return to[1]
    others = [place for key, place in known.items() if origin and key != origin.casefold()]
    if origin and not others and len(known) == 1:
        reading.guess('Only one place is named, so the other is called "other side".')
        return known.setdefault("other side", "other side")
    return others[0] if len(others) == 1 else None


def _movers(text: str, places: dict[str, str], reading: Reading) -> tuple[str, ...]:
    found: dict[str, int] = {}
    for name in reading.starting_places:
        if named := re.search(
            rf"(?<!\w){re.escape(name)}(?![\w'’])", text, re.IGNORECASE * (len(name) > 1)
        ):
            found[name] = named.start()
    capitalised = r"(?-i:[A-ZÀ-Ý])[\w-]*(?:\.? (?-i:[A-ZÀ-Ý0-9])[\w-]*)?(?![\w'’])"
    others = [
        (name.start(), name[0])
        for name in pattern(capitalised).finditer(text)
        if could_be_name(name[0])
    ]
    if not reading.starting_places or EVERYONE in reading.starting_places:
        others += _subject_and_load(text)
    for at, name in others:
        words = set(name.casefold().split())
        if name.casefold() not in places and not any(
            words & set(other.casefold().split()) for other in found if _same(name, other)
        ):
            found[name] = at
    return tuple(sorted(found, key=found.__getitem__))


def _same(one: str, other: str) -> bool:
    """ "Nurse Kim" and "Kim", but not "Patient A" and "Patient B"."""
    ones, others = set(one.casefold().split()), set(other.casefold().split())
    return ones <= others or others <= ones


def _subject_and_load(text: str) -> list[tuple[int, str]]:
    """ "The courier takes the parcel": things and roles that have no capital letter."""
    found = []
    words = text.split()
    verb = next((n for n, word in enumerate(words) if _travels(word)), None)
    if verb is None:
        return []
    subject = pattern(r"^the\s+").sub("", " ".join(words[:verb]))
    if is_role(subject):
        found.append((0, subject.lower()))
    rest = " ".join(words[verb + 1 :])
    carried = is_among(words[verb].lower(), CARRYING_VERBS)
    load = pattern(
        r"^(?=the )(.*?)(?=\s*(?:$|[,.:(]|\b(?:from|to|across|back|over)\b))"
        if carried
        else r"$^()"
    ).search(rest)
    load = load or pattern(
        r"\bwith (the .*?)(?=\s*(?:$|[,.:(]|\b(?:from|to|across|back|over)\b))"
    ).search(rest)
    for name, _ in split_people(load[1]) if load else ():
        thing = pattern(r"^the\s+").sub("", name)
        if not pattern(r"boat|raft|stairs|lift|elevator|ramp|ferry|van|car").fullmatch(thing):
            found.append((text.find(name), thing))
    return found
