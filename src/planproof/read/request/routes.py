"""Places and the ways between them: travel times, links, starting places and wanted moves."""

from __future__ import annotations

import re
from itertools import permutations

from planproof.plan import InputError, written
from planproof.read.names import is_place
from planproof.read.request.findings import Findings
from planproof.read.request.marks import ANY_MARK, LENGTH
from planproof.read.request.people import NAME, known_people
from planproof.read.request.period import read_period
from planproof.read.request.sentences import split_outside, unbracketed
from planproof.read.request.words import (
    PLACE,
    SPEAKER,
    any_of,
    capitalised,
    has,
    is_all,
    opens,
    quoted,
    singular,
    trim,
    without,
)

_WANTED = (
    r"\b(?:list|sequence|series|order|set|number) of (?:the )?(?:moves|trips|crossings|transfers)\b"
    r"|\b(?:the|what|which|fewest|numbered|few) (?:moves|crossings)\b|\bfrom where to where\b"
    r"|\bmove[- ]by[- ]move\b|\bwho (?:goes|moves|crosses) where\b"
    r"|\b(?:get|take|ferry|move|bring|carry|row)\b[^.]{3,80}\b(?:across|over) (?:a|the) "
    r"(?:river|lake|bridge)"
    r"|\b(?:escort|ferry)\b[^.]{3,80}\bfrom\b[^.]{1,40}\bto\b"
)
_PLACE_KIND = "room|place|location|stop|site|area|bank|side|building|zone|ward|floor|shore|one"
_EVERYONE = r"(?:we|they|all|both|every\w+|the (?:rest|others))\b"
_OTHER_NAME = (
    r"(?:(?:[\w ]*(?:call(?:s|ed)?|known as|a\.?k\.?a\.?|i\.e\.|that is,?|or)(?: it| this)?) )?"
    r"(?:the )?[\"“']?((?!no |not |one[- ]way)[^\W\d][\w-]*(?: [\w-]+){0,2})[\"”']?"
)
_ROOMS = any_of("rooms venues courts pitches studios spaces fields stages halls bays")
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
    asides, text = re.findall(r"([^()]*?) ?\(([^()]*)\)", text), unbracketed(text)
    readers = [_read_travel, _read_starts]
    readers += (
        [_read_goal, _read_end, _read_move_length, _read_places, _read_links]
        if found.routes.wanted
        else [_read_rooms]
    )
    # Every reader has its turn, since one sentence may give both places and links.
    used = sum(read(text, found) for read in readers) > 0
    for before, aside in asides if used else ():
        if not (_read_other_name(before, aside, found) or known_people(aside, found.cast)):
            found.leave(aside)
    return used


def _read_other_name(before: str, aside: str, found: Findings) -> bool:
    """ "the annex (we call it the new wing)"."""
    places = [place for place in found.routes.places if before.lower().endswith(place.lower())]
    said = is_all(_OTHER_NAME, aside)
    if not (places and said) or known_people(aside, found.cast):
        return False
    found.musts.append(f"{quoted(found.words(said[1]))} means {quoted(max(places, key=len))}")
    return True


def places_to_move_between(found: Findings) -> tuple[str, ...]:
    """They are empty unless moves were asked for. Adds the rules that say where people end."""
    routes = found.routes
    if not routes.wanted:
        return ()
    if routes.crossing and not routes.starts:
        routes.starts[None] = _place("near side", found)
    others = [place for place in routes.places if place not in routes.starts.values()]
    for people, goal in routes.goals:
        goal = goal or (others[-1] if others else _place("far side", found))
        found.musts += [f"{person} ends at {quoted(goal)}" for person in people or ["everyone"]]
    if len(routes.places) < 2:
        raise InputError(
            "This request asks for moves, but does not name two places to move between.",
            'Name them, as in "Ana and Bo start in the lobby. The other room is the lab."',
        )
    for pair in permutations(routes.places, 2) if routes.each_move else ():
        routes.travel.setdefault((pair[0], pair[1]), routes.each_move)
    return tuple(routes.places)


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
        everyone = has(f"^{_EVERYONE}", said[1])
        people = known_people(said[1], found.cast)
        if found.routes.wanted and not (everyone or people):
            people = _travellers(said[1], found)
        if (everyone or people) and (found.routes.wanted or has(PLACE, said[2])):
            place = _place(said[2], found)
            if everyone and found.routes.wanted and text[said.end() :].startswith(":"):
                _travellers(text[said.end() :], found)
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
        rf"(?:from {_SPOT} (?:over |across )?to {_SPOT}{_STOP}|(?:across|over) (?:a|the) \w+"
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
    if said[1] and not is_all(SPEAKER, said[1]):
        _travellers(said[1], found)
    people = () if is_all(r"(?:all )?the \w+s", said[2]) else _travellers(said[2], found)
    found.routes.crossing |= not (said[4] or said[5])
    if said[3]:
        found.routes.starts.setdefault(None, _place(said[3], found))
    goal = said[4] or said[5]
    found.routes.goals.append((people, _place(goal, found) if goal else None))
    if has(ANY_MARK, text):
        read_period(text[said.end() :], found)
    return True


def _read_move_length(text: str, found: Findings) -> bool:
    said = opens(
        rf"(?:each|every|an?) (?:crossing|move|trip) (?:takes|is) (?:about )?({LENGTH})", text
    )
    if said:
        found.routes.each_move = found.marks.lengths[said[1]][1].count
        found.leave(text[said.end() :])
    return bool(said)


def _read_end(text: str, found: Findings) -> bool:
    said = has(
        rf"(?:^|, |\band )([^,;]*?) ?(?:(?:needs?|has|have|wants?) to|must|should) (?:all )?"
        rf"(?:end(?: up)?|finish|get|go|reach|be)(?: (?:in|at|on|to))? {_SPOT}$",
        text,
    )
    people = known_people(said[1], found.cast) if said else ()
    if not said or not (people or is_all(rf"|{_EVERYONE}.*", said[1])):
        return False
    found.routes.goals.append((people, _place(said[2], found)))
    return True


def _read_places(text: str, found: Findings) -> bool:
    said = has(
        rf"(?:\b(?:{_PLACE_KIND})s(?: are:?|:| include| called|,)"
        rf"|\b(?:other|second|third)(?: (?:{_PLACE_KIND}))?(?: is|:)|^there(?: is|'s) also)"
        rf" (.+?)(?:, and (?:{SPEAKER}|every)|[.;]|$)",
        text,
    )
    for _, name in split_outside(r",? and |, ", said[1]) if said else ():
        if len(name.split()) <= 4:
            _place(trim(name), found)
    return bool(said)


def _read_rooms(text: str, found: Findings) -> bool:
    """Rooms on offer, one of which is chosen for each task that has no place of its own."""
    having = r"(?:(?:we|i)(?: have|'ve got| can use)|there are) "
    said = opens(
        rf"(?:{having})?(?:(?:the|our|available|{written.NUMBER}) )*{_ROOMS}(?: available)?"
        r"(?: are:?|:|,) (.+)",
        text,
    )
    bare = said or opens(rf"{having}(.+)", text)
    names = [name for _, name in split_outside(r",? (?:and|or) |, ", bare[1])] if bare else []
    if labels := is_all(
        rf"({_ROOMS}):? ((?:[0-9]+|(?-i:[A-Z]))(?:(?:,? and |, )\w{{1,3}})+)", text
    ):
        names = [f"{singular(labels[1])} {label}" for label in re.split(",? and |, ", labels[2])]
    elif not said and not 2 * sum(map(is_place, names)) >= len(names) > 1:
        return False
    if not names or has(ANY_MARK, text):
        return False
    found.routes.rooms += [_place(name, found) for name in names]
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
