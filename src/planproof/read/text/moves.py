"""Steps that take people or things from one place to another."""

from __future__ import annotations

import re
from typing import NamedTuple

from planproof.read.entries import Entry, Reading
from planproof.read.names import EVERYONE, could_be_name, is_place, is_role, split_people
from planproof.read.patterns import pattern, words_of
from planproof.read.vocabulary import CARRYING_VERBS, GOING_VERBS, is_among

_PLACE = r"(?:the\s+)?([^\W_][\w'’ #-]{0,40}?)"
_END = (
    r"(?=\s*(?:$|[,.;:(!·|–—]|-\s)"
    r"|\s+(?:with|using|by|via|alone|and|carrying|taking|on|in|for|to|at|empty)\b)"
)
_FROM_TO = (
    rf"\bfrom\s+{_PLACE}\s+(?:(?:back|over|across|up|down)\s+)?(?:to|into|→)\s+{_PLACE}{_END}"
)
_ARROW = rf"(?:^|(?<=[:(,·|–—])|(?<=\s-))\s*{_PLACE}\s*→\s*{_PLACE}{_END}"
_TO = rf"(?:\b(?:to|into)\s+|→\s*)(?!(?:the )?(?:other|opposite) ){_PLACE}{_END}"
_TRAVEL = r"\b(?:flight|train|bus|taxi|coach|boat|transit|trip|journey|crossing|deliver\w*)\b"
_STAYING = r"\b(?:leav(?:ing|es?)|left(?! (?:bank|side|shore))|while|now|so that|without)\b.*"
_CAPITALISED = r"(?-i:[A-ZÀ-Ý])[\w-]*(?:\.? (?-i:[A-ZÀ-Ý0-9])[\w-]*)?(?![\w'’])"
_LOAD = r"(the .*?)(?=\s*(?:$|[,.:(]|\b(?:from|to|across|back|over)\b))"
_MEANS = ("boat", "raft", "stairs", "lift", "elevator", "ramp", "ferry", "van", "car")


class _Route(NamedTuple):
    origin: str
    destination: str


def has_route(text: str) -> bool:
    return bool(_route(text, ()) or pattern(r"→|\b(?:across|crosses|returns)\b").search(text))


def read_moves(written: dict[Entry, str], reading: Reading) -> None:
    """In a list that is mostly moves, everyone and everything named as going takes part."""
    cast = tuple(reading.starting_places)
    routes = {
        entry: _route(text, cast)
        for entry, text in written.items()
        if has_route(text) or (cast and _travels(text) and not entry.where)
    }
    if 2 * len(routes) > len(written) > 1:
        _read_all_moves(written, routes, reading)
        return
    for entry, route in routes.items():
        if route and (_travels(written[entry]) or any(map(is_place, route))):
            entry.origin, entry.destination, entry.where = *route, None


def _read_all_moves(
    written: dict[Entry, str], routes: dict[Entry, _Route | None], reading: Reading
) -> None:
    named = [*reading.starting_places.values()]
    for entry, route in routes.items():
        named += route or pattern(_TO).findall(written[entry])[:1]
    places = {place.casefold(): place for place in reversed(named)}
    now = {name.casefold(): place for name, place in reading.starting_places.items()}
    for entry, route in routes.items():
        going = text = written[entry]
        for place in route or ():
            going = going.replace(place, "")
        entry.title, entry.where = text.rstrip("."), None
        movers = _movers(pattern(_STAYING).sub("", going), places, reading)
        subjects = [
            n for n in entry.who if text.startswith(n) and not any(_same(n, m) for m in movers)
        ]
        entry.who = (*subjects, *movers) if movers else entry.who
        if route:
            entry.origin, entry.destination = route
        else:
            # A move that names no origin starts where its first mover was left.
            origin = now.get(entry.who[0].casefold(), now.get(EVERYONE)) if entry.who else None
            entry.destination = _destination(text, origin, places, reading)
            entry.origin = origin if entry.destination else None
        if entry.destination:
            now |= {name.casefold(): entry.destination for name in entry.who}
        elif reading.starting_places:
            reading.roles[entry.source.line or 0] = "unread"


def _travels(text: str) -> bool:
    verbs = (CARRYING_VERBS, GOING_VERBS)
    moving = any(is_among(word, known) for word in words_of(text) for known in verbs)
    return moving or bool(pattern(_TRAVEL).search(text))


def _route(text: str, cast: tuple[str, ...]) -> _Route | None:
    found = pattern(_FROM_TO).search(text) if "rom " in text else None
    if found and (_travels(text[: found.start()]) or any(map(is_place, found.groups()))):
        return _Route(found[1].strip(), found[2].strip())
    found = pattern(_ARROW).search(text) if "→" in text else None
    # In "Ada → hall" no origin is named.
    if found is None or all(name in cast for name, _ in split_people(found[1])):
        return None
    # The place may follow who goes and how: "Ada drives Leeds → York".
    words = found[1].split()
    before = [
        n
        for n, word in enumerate(words[:-1])
        if word in cast or (_travels(word) and (n or words[n + 1][0].isupper()))
    ]
    origin = " ".join(words[before[-1] + 1 :] if before else words)
    return _Route(pattern(r"^(?:(?:alone|back|from|the) )+").sub("", origin), found[2].strip())


def _destination(
    text: str, origin: str | None, places: dict[str, str], reading: Reading
) -> str | None:
    """With only two places, "across" and "back" lead to the other one."""
    if to := pattern(_TO).search(text):
        return to[1]
    if origin and len(places) == 1:
        reading.guess('Only one place is named, so the other is called "other side".')
        places["other side"] = "other side"
    others = [place for key, place in places.items() if origin and key != origin.casefold()]
    return others[0] if len(others) == 1 else None


def _movers(text: str, places: dict[str, str], reading: Reading) -> tuple[str, ...]:
    found: dict[str, int] = {}
    for name in reading.starting_places:
        # "A" is a name only as a capital.
        case = re.IGNORECASE if len(name) > 1 else re.NOFLAG
        if named := re.search(rf"(?<!\w){re.escape(name)}(?![\w'’])", text, case):
            found[name] = named.start()
    others = [name for name in pattern(_CAPITALISED).findall(text) if could_be_name(name)]
    if not reading.starting_places or EVERYONE in reading.starting_places:
        others += _subject_and_load(text)
    for name in others:
        if name.casefold() not in places and not any(_same(name, other) for other in found):
            found[name] = text.casefold().find(name.casefold())
    return tuple(sorted(found, key=found.__getitem__))


def _same(one: str, other: str) -> bool:
    """As "Nurse Kim" and "Kim" are, but not "Patient A" and "Patient B"."""
    ones, others = set(one.casefold().split()), set(other.casefold().split())
    return ones <= others or others <= ones


def _subject_and_load(text: str) -> list[str]:
    """Roles and things, which have no capital letter: "The courier takes the parcel"."""
    words = text.split()
    verb = next((n for n, word in enumerate(words) if _travels(word)), None)
    if verb is None:
        return []
    subject, rest = " ".join(words[:verb]).lower(), " ".join(words[verb + 1 :])
    load = pattern(_LOAD).match(rest) if is_among(words[verb].lower(), CARRYING_VERBS) else None
    load = load or pattern(rf"\bwith {_LOAD}").search(rest)
    names = [subject] if is_role(subject) else []
    names += [name for name, _ in split_people(load[1])] if load else []
    things = (pattern(r"^the\s+").sub("", name) for name in names)
    return [thing for thing in things if thing not in _MEANS]
