"""A sentence that lists who or where is on offer: "Hosts can be Ana, Dr Bo or me"."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from planproof.plan import written
from planproof.read.names import could_be_name, is_known_name, is_role
from planproof.read.request.findings import Findings
from planproof.read.request.marks import ANY_MARK
from planproof.read.request.moves import add_place
from planproof.read.request.people import join_group
from planproof.read.request.sentences import split_outside
from planproof.read.request.words import (
    COMPANIONS,
    KIN,
    PLACE,
    ROLE,
    WORKERS,
    any_of,
    has,
    is_all,
    opens,
    singular,
    trim,
    without,
)

_PLACES = any_of("""
    locations? places? venues? rooms? areas? spaces? surfaces? sites? spots? zones? stations? bays?
    courts? pitches studios? stages? halls? tables? fields? paddocks? berths? ramps? posts? where
""")
_TEAMS = any_of("companies crews teams gangs units squads subs subcontractors parties vans trucks")
_OPENING = (
    r"(?:(?:and|also|so|oh|there are|there's|(?:we|i)(?: have|'ve got| got| can use| use)|the"
    rf"|our|my|only|exactly|just|possible|available|{written.NUMBER}),? )*"
)
_OF_A_KIND = (
    rf"{_OPENING}(?:[a-z'-]+ ){{0,2}}?(?P<kind>[a-z-]+)"
    r"(?: (?:available|at our disposal|on \w+|(?:we|i) (?:can )?(?:have|use)"
    r"|to (?:use|choose from|play with)))?"
    r"(?: (?:are|is|r|can be|could be|will be|includes?):?| ?[:,=]| [-–—]) (?P<names>.+)"
)
_OF_ANY_KIND = (
    r"(?:(?:and|also|so|for \w+),? )*(?:it'll be|it will be|it's|there's|there is|there are|we are"
    r"|we're|(?:we|i)(?: have|'ve got| have got| got| can use| use))(?: just| only| also)?:? (.+)"
)
_WHEREABOUTS = r"[\w' ]{1,30}? (?:be|is|are|happens?|work|done) (?:either )?((?:in|on|at) .+ or .+)"
_WORD = r"(?-i:[^\W\da-z][\w'’-]*\.?)"
_MEMBER = (
    r"(?:(?:either|out|up|down|over|in|on|at|the|an?|our|my|her|his|their|also) )*"
    r"(?P<before>(?:(?-i:[a-z][\w-]*),? ){0,3}?)"
    rf"(?P<name>{_WORD}(?: (?:{_WORD}|[0-9]+\w?)){{0,3}}"
    rf"(?: (?:{PLACE}|{_PLACES}|{ROLE}|tech))?|me|myself)"
    r"(?: \((?P<aside>[^()]*)\)"
    r"| (?:the|who(?: is|'s)(?: an?| the| our)?) (?P<role>\w+(?: [a-z]+){0,2}))?"
)
_JOINT = r",? (?:and|or|plus|&) |[,;] |/"
_NO_TITLE = r"\b(?:is|are|has|have|will|can|with|for|to|not|only|we|i)\b"
_CLAUSE = r"\b(?:is|are|we|i|will|can|has|have)\b|:"
_ME = r"me|myself|self|i|that's me"


class _Member(NamedTuple):
    name: str
    # What is said of it: a role, or "me".
    about: str


class _Roster(NamedTuple):
    kind: str
    members: list[_Member]
    # The words after the last member.
    rest: str


def without_rosters(text: str, found: Findings) -> str:
    """Notes the lists that a sentence opens with, and gives back what it goes on to say."""
    while roster := _roster(trim(text), found):
        if is_all(_PLACES, roster.kind):
            found.routes.rooms += [add_place(member.name, found) for member in roster.members]
        else:
            _enrol(roster.kind, roster.members, found)
        text = roster.rest
    return text


def _roster(text: str, found: Findings) -> _Roster | None:
    if said := is_all(_OF_A_KIND, text):
        kind, (members, rest) = said["kind"].lower(), _members(said["names"])
        people = is_all(rf"{WORKERS}|{COMPANIONS}|{_TEAMS}", kind) or is_role(kind)
        placed = all(has(PLACE, member.name) for member in members)
        # In "the Great Hall, the Annex and ..." the hall is one of them, and not their kind.
        named = not said["kind"].islower() and opens(",", text[said.end("kind") :])
        if len(members) > 1 and not named and (is_all(_PLACES, kind) or (people and not placed)):
            return _Roster(kind, members, rest)
    said = is_all(_OF_ANY_KIND, text) or is_all(_WHEREABOUTS, text) or opens(r"(me\b.*)", text)
    members, rest = _members(said[1]) if said else ([], "")
    names = [member.name for member in members]
    # "Bench 1" and "Bench 2" are places, whatever a bench is.
    labelled = Counter(name[:-2] for name in names if is_all(r"\w+ \w", name))
    places = sum(
        bool(has(rf"{PLACE}|{_PLACES}", name))
        or (labelled[name[:-2]] > 1 and not could_be_name(name))
        for name in names
    )
    if any(is_all(_ME, name) or about == "me" for name, about in members) and len(names) > 1:
        together = any(has(KIN, member.about) for member in members)
        return _Roster("party" if together else "who", members, rest)
    if not names or any(map(is_known_name, names)):
        return None
    if (len(names) > 1 or found.routes.rooms) and (
        2 * places >= len(names) or opens("[ioa][nt] ", said[1] if said else "")
    ):
        return _Roster("places", members, rest)
    return None


def _members(text: str) -> tuple[list[_Member], str]:
    """Those that the text opens with, if what follows them is a clause of its own."""
    members: list[_Member] = []
    pieces = split_outside(_JOINT, re.sub(rf"\) (?={_WORD})", "), ", text))
    for n, (joint, piece) in enumerate(pieces):
        said = None if joint == ";" else is_all(_MEMBER, piece)
        if not said or has(ANY_MARK, piece) or has(_NO_TITLE, said["before"]):
            rest = " ".join(word for pair in pieces[n:] for word in pair)
            clause = joint == ";" or (joint[:1] == "," and has(_CLAUSE, piece))
            return (members, without("^[,;] ?(?:and )?", rest)) if clause else ([], "")
        name, about = said["name"], said["aside"] or said["role"] or said["before"].strip(" ,")
        last = members[-1] if members else None
        if is_all(_ME, name) and said["aside"] and opens(_WORD, about):
            members.append(_Member(about, "me"))
        elif last and is_all(_ME, last.name) and joint == "," and n == len(pieces) - 1:
            # "... or me, Kim"
            members[-1] = _Member(name, "me")
        else:
            members.append(_Member(name, about))
    return members, ""


def _enrol(kind: str, members: list[_Member], found: Findings) -> None:
    cast = found.cast
    team = cast.companions if is_all(COMPANIONS, kind) else cast.workers
    unlabelled: list[str] = []
    for name, about in members:
        roles = [without(r"^(?:the|an?|our|my) ", role) for role in re.split(r" and |, ?|/", about)]
        if any(is_all(_ME, role) for role in roles) and not cast.me:
            cast.me = cast.add(name)
        person = cast.myself() if is_all(_ME, name) else cast.add(name)
        team += [person] if person not in team else []
        if not is_all(r"people|who|available|hands|party", kind):
            join_group(kind, (person,), cast)
        unlabelled.append(person)
        for role in roles:
            if is_all(r"[^\W\d]+(?: [^\W\d]+)?", role) and not is_all(
                rf"{_ME}|{KIN}|young|old", role
            ):
                # In "Pia and Bo (models)" the role is that of both.
                join_group(role, tuple(unlabelled) if singular(role) != role else (person,), cast)
        unlabelled = [] if about else unlabelled
