"""Places and the ways between them: travel times, links, starting places and wanted moves."""

from __future__ import annotations

import re

from planproof.plan import written
from planproof.read.request.findings import Findings
from planproof.read.request.marks import ANY_MARK, LENGTH
from planproof.read.request.people import NAME, known_people
from planproof.read.request.sentences import split_outside, unbracketed
from planproof.read.request.words import (
    PLACE,
    SPEAKER,
    any_of,
    capitalised,
    has,
    is_all,
    opens,
    trim,
    without,
)

_WANTED = (
    r"\b(?:list|sequence|series|order|set|number) of (?:the )?(?:moves|trips|crossings|transfers)\b"
    r"|\b(?:the|what|which|fewest|numbered|few) (?:moves|crossings)\b|\bfrom where to where\b"
    r"|\bmove[- ]by[- ]move\b|\bwho (?:goes|moves|crosses) where\b"
    r"|\b(?:get|take|ferry|move|bring|carry|row)\b[^.]{3,80}\bacross (?:a|the) "
    r"(?:river|lake|bridge)"
    r"|\b(?:escort|ferry)\b[^.]{3,80}\bfrom\b[^.]{1,40}\bto\b"
)
_PLACES = any_of(
    "rooms places locations stops sites areas banks sides buildings zones wards floors"
)
_SPOT = r"(?:the |an? |our |my )?((?:[\w'-]+ ){0,3}?[\w'-]+)"
_STOP = r"(?=[,.;:]|$| (?:and|but|with|by|in|on|at|using|one|is|takes|so|where|via|without)\b)"
# A longer sentence is a list of tasks, and searching it for routes would be slow.
_LONGEST = 1000
_CARRY = any_of("get take move ferry escort bring carry transport row")
_BY = r"(?:(?:by|on) \w+|(?:'s? )?(?:walk|drive|ride|away))"


def wants_moves(text: str) -> bool:
    return bool(has(_WANTED, text))


def read_routes(text: str, found: Findings) -> bool:
    """Whether the sentence was about places, and has been used."""
    if len(text) > _LONGEST:
        return False
    asides, text = re.findall(r"\(([^()]*)\)", text), unbracketed(text)
    readers = [_read_travel, _read_starts]
    readers += [_read_goal, _read_places, _read_links] if found.routes.wanted else [_read_rooms]
    # Every reader has its turn, since one sentence may give both places and links.
    used = sum(read(text, found) for read in readers) > 0
    for aside in asides if used else ():
        found.leave(aside)
    return used


def _place(name: str, found: Findings) -> str:
    name = without(r"^(?:the|an?) ", found.words(name))
    places = found.routes.places
    known = next((place for place in places if place.lower() == name.lower()), None)
    if known is None:
        places.append(capitalised(name))
    return known or places[-1]


def _read_travel(text: str, found: Findings) -> bool:
    about = r"(?:about |around |an? )*"
    patterns = (
        rf"{about}({LENGTH})(?: {_BY})?(?: to \w+)? (?:from|between) {_SPOT} (?:to|and) {_SPOT}"
        rf"{_STOP}",
        rf"(?:^|[,;:] |\band |\bfrom |\bbetween ){_SPOT} (?:to|and|->|→) {_SPOT}"
        rf"(?: is| takes|:)? {about}({LENGTH})",
        rf"(?:^|, |; |\band ){_SPOT} is {about}({LENGTH})(?: ?{_BY})? from {_SPOT}{_STOP}",
    )
    about_travel = has(r"\b(?:it takes|it's|travel\w*|driving|walking|getting|away|apart)\b", text)
    used = False
    for n, pattern in enumerate(patterns):
        for said in re.finditer(pattern, text, re.IGNORECASE):
            mark = next(group for group in said.groups() if group in found.marks.lengths)
            names = [without(r"^.*\b(?:from|between) ", g) for g in said.groups() if g != mark]
            length = found.marks.lengths[mark][1]
            placed = all(has(PLACE, name) or is_all(NAME, name) for name in names)
            if length.unit != "minutes" or not (
                about_travel
                or n == 2
                or (n == 1 and placed and has(r" to .*(?: is| takes|:) ", said[0]))
            ):
                continue
            one, other = (_place(name, found) for name in names)
            found.routes.travel[one, other] = length.count
            found.routes.travel.setdefault((other, one), length.count)
            used = True
    return used


def _read_starts(text: str, found: Findings) -> bool:
    verb = (
        r"(?:starts?(?: off| out| the day)?|begins?|starting"
        r"|(?:is|are|am) (?:currently|now|initially|waiting))"
    )
    if found.routes.wanted:
        verb = rf"(?:{verb}|is|are|am|waits?)"
    used = False
    for said in re.finditer(
        rf"(?:^|[,;] (?:and )?|\band )([^;]+?) (?:all |both )?{verb} (?:in|at|on|from) {_SPOT}"
        rf"{_STOP}",
        text,
        re.IGNORECASE,
    ):
        everyone = has(r"^(?:we|they|all|both|every\w+|the (?:rest|others))\b", said[1])
        people = known_people(said[1], found.cast)
        if found.routes.wanted and not (everyone or people):
            people = _travellers(said[1], found)
        if (everyone or people) and (found.routes.wanted or has(PLACE, said[2])):
            place = _place(said[2], found)
            found.routes.starts.update(dict.fromkeys([None] if everyone else people, place))
            used = True
    return used


def _travellers(text: str, found: Findings) -> tuple[str, ...]:
    """People, animals or things: "a fox, two hens and Ana"."""
    cast = found.cast
    names: list[str] = []
    for _, piece in split_outside(r",? and |, ", without(r"^[^:]*:", text)):
        name = without(rf"^(?:the|an?|his|her|their|my|our)(?: \w+ of)? |^{SPEAKER}$", piece)
        counted = opens(rf"({written.NUMBER}) (\w+)s$", name)
        count = min(written.parse_count(counted[1]) or 0, 20) if counted else 0
        if people := known_people(piece, cast) or (
            counted and cast.groups.get(f"{counted[2].lower()}s")
        ):
            names += people
        elif counted:
            names += [cast.add(f"{capitalised(counted[2])}{n + 1}") for n in range(count)]
        elif 0 < len(name.split()) <= 2 and not has(r"\b(?:them|us|every\w+|all|\w+self)\b", name):
            names.append(cast.add(capitalised(found.words(name))))
    return tuple(dict.fromkeys(names))


def _read_goal(text: str, found: Findings) -> bool:
    way = (
        rf"(?:from {_SPOT} (?:over |across )?to {_SPOT}{_STOP}|across (?:a|the) \w+"
        rf"|(?:over )?(?:in)?to {_SPOT}{_STOP})"
    )
    said = has(
        rf"^(?:(.{{1,40}}?) (?:needs? to|has to|have to|must|wants? to) |.*?){_CARRY} (.+?) {way}",
        text,
    )
    if (
        not said
        or has(r"\bwhere\b|\bany\b|\bready\b", said[0])
        or has(r"\bcan\b", said[0][: said.start(2)])
    ):
        return False
    if said[1]:
        _travellers(said[1], found)
    people = _travellers(said[2], found)
    crossing = not (said[4] or said[5])
    if said[3] or (crossing and not found.routes.starts):
        found.routes.starts.setdefault(None, _place(said[3] or "near side", found))
    goal = _place(said[4] or said[5] or "far side", found)
    found.musts += [f'{person} ends at "{goal}"' for person in people or ["everyone"]]
    return True


def _read_places(text: str, found: Findings) -> bool:
    said = has(
        rf"{_PLACES}(?: are:?|:| include| called|,) (.+?)(?:, and (?:{SPEAKER}|every)|[.;]|$)", text
    )
    for _, name in split_outside(r",? and |, ", said[1]) if said else ():
        if len(name.split()) <= 4:
            _place(trim(name), found)
    return bool(said)


def _read_rooms(text: str, found: Findings) -> bool:
    """Rooms on offer, one of which is chosen for each task that has no place of its own."""
    said = opens(
        r"(?:(?:the|our|available) )*(?:rooms|venues|courts|pitches|studios|spaces)(?: are:?|:) "
        r"(.+)",
        text,
    )
    if not said or has(ANY_MARK, said[1]):
        return False
    found.routes.rooms += [
        _place(name, found) for _, name in split_outside(r",? (?:and|or) |, ", said[1])
    ]
    return True


def _read_links(text: str, found: Findings) -> bool:
    if has(r"\bany\b.*\bany other\b|\ball (?:\w+ )?connect", text):
        return True
    joins = (
        r"(?:only )?(?:connects?(?: only)? (?:to|with)|is (?:only )?(?:connected|linked|next) to"
        r"|adjoins|opens onto|leads(?: only)? (?:in)?to)"
    )
    used = False
    for _, clause in split_outside(rf"(?:[,;]|,? and) (?=(?:(?!and )[\w-]+ ){{1,4}}{joins})", text):
        said = has(rf"^{_SPOT} {joins} (.+)", clause) or has(
            rf"(?:door|corridor|path|road|bridge|way|lift|stairs) (?:from|between) {_SPOT} "
            rf"(?:to|and) (.+)",
            clause,
        )
        if not said:
            continue
        here, used = _place(said[1], found), True
        for _, name in split_outside(
            r",? and (?:to )?|, ", without(r",? ?\b(?:one[- ]way|only|but not back)\b", said[2])
        ):
            there = _place(name, found)
            found.routes.links.add((here, there))
            if not has(r"one[- ]way|not back", clause):
                found.routes.links.add((there, here))
    return used
