"""What the words before a list give to each item in it: a place, a person, a day, a length."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from planproof.plan import Date, written
from planproof.read.names import is_known_name
from planproof.read.request.cues import asks_for_plan, is_small_talk
from planproof.read.request.describe import is_place, read_aside, take_setting
from planproof.read.request.details import take_details
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item, Mention, Moment, Relation
from planproof.read.request.marks import ANY_MARK, DAYS, HOURS
from planproof.read.request.people import NAME, NAMES, is_name, known_people, read_names
from planproof.read.request.sentences import split_outside, unbracketed
from planproof.read.request.spans import shifted
from planproof.read.request.words import (
    APPOINTMENT,
    OCCASION,
    PLACE,
    PREPOSITION,
    SPEAKER,
    VERB,
    WORKERS,
    any_of,
    capitalised,
    has,
    is_all,
    opens,
    singular,
    trim,
    without,
)

GENERAL = any_of("""
    things? tasks? jobs? items? to_?-?dos? to_do list stuff following follows below activities other
    others misc odds extras? fit need needs want also plus more else these this here lot unassigned
    assign any unless checklist errands chores steps one_offs one-offs
""")
_NOBODY_YET = r"\b(?:unassigned|to assign|anyone|anybody|whoever|up for grabs|tb[cd])\b"
_IN_ORDER = (
    r"\bin (?:this|that|the following) (?:order|sequence)\b|(?<=[,(] )in order$|\(in order\)"
)
_STAGES = r"(?:.* )?(?:steps|stages|protocol|procedure|method)"
_FOR_EACH = (
    rf"(?:for )?(?:each|every|per) (?:of (?:the )?({written.NUMBER}) )?(\w+)(?: needs| has)?"
)
_MOST_COPIES = 60
_OURSELVES = r"us|me|myself"
_OWNS = r"^for |(?:'s)? (?:jobs|tasks|list|chores|does|will do|needs to|has to|has|needs)$"
_STAFFED = (
    rf"\b({written.NUMBER}|a) (?:person|name|people|staff|\w+s) (?:on|for|per) (?:each|every|shift)"
)


@dataclass(slots=True)
class Heading:
    shared: Item = field(default_factory=Item)
    # What it calls its items, and how many of them it speaks of: "one dinner each evening".
    topic: str = ""
    count: int | None = None
    in_order: bool = False
    # The items under it so far.
    listed: list[Item] = field(default_factory=list)


def names_somebody(label: str, found: Findings) -> bool:
    owner = without(_OWNS, unbracketed(label).partition(",")[0])
    return bool(
        is_all(_OURSELVES, owner)
        or (has(_NOBODY_YET, owner) and len(owner.split()) < 5)
        or is_known_name(owner)
        or found.cast.known(owner)
    )


def is_crew(label: str) -> bool:
    """A firm or a team: "Acme Roofing", "Dunn & Sons", "Crew A"."""
    named = re.fullmatch(r"[A-Z]\w*(?: (?:& )?[A-Z]\w*){1,2}|[A-Z][a-z]+[A-Z]\w+", label)
    return bool(named) and not (is_place(label) or has(GENERAL, label))


def read_heading(text: str, found: Findings, *, among_people: bool) -> Heading:
    """`among_people` says that the headings beside it are names, so a strange word is one too."""
    heading = Heading(in_order=bool(has(_IN_ORDER, text)))
    text = without(_IN_ORDER, text)
    if is_all(_STAGES, text) and not (heading.in_order or has(r"\bnext\b", text)):
        heading.in_order = not found.alphabetical
        said = f'Took the list under "{found.words(text)}" to be in order.'
        found.guesses += [said] if heading.in_order else []
    shared = heading.shared
    if each := is_all(_FOR_EACH, text):
        kind = singular(each[2].lower())
        count = written.parse_count(each[1] or "") or found.counts.get(kind, 0)
        if members := found.cast.groups.get(f"{kind}s"):
            shared.one_for = members
            return heading
        if 1 < count <= _MOST_COPIES and not found.cast.groups.get(f"{kind}s"):
            shared.forms = tuple(Item(f"{kind} {n + 1}") for n in range(count))
            return heading
    if _dates_by_the_day(text, shared, found):
        return heading
    main = _take_shared(text, shared, found)
    owner = without(_OWNS, main)
    counted = opens(
        rf"(?:needs? |has |have )?({written.NUMBER}) ([a-z ]+?)(?: {PREPOSITION}.*)?$", main
    )
    if order := is_all(r"(before|after)(?:hand|wards)?(?: then| that| (.+))?", main):
        relation: Relation = "before" if order[1].lower() == "before" else "after"
        shared.mentions.append(
            Mention(relation, found.words(order[2] or ""), found.words(main), firm=False)
        )
    elif people := known_people(owner, found.cast):
        shared.who = people
    elif among_people and is_all(_OURSELVES, owner):
        shared.who = (found.cast.add(capitalised(owner)),)
    elif among_people and is_crew(owner) and not is_all(NAMES, owner.replace("&", "")):
        shared.who = (found.cast.add(owner),)
    elif among_people and is_all(NAMES, owner) and is_name(owner.split()[0]) and not shared.need:
        shared.who = read_names(owner, found.cast)
    elif is_place(main) and not has(GENERAL, main):
        shared.where = without("^the ", main)
    elif setting := is_all(r"(?:at|in) the (\w+(?: \w+)?)", main):
        shared.where = found.words(setting[1])
    elif counted and not has(GENERAL, counted[0]):
        heading.count, heading.topic = written.parse_count(counted[1]), singular(counted[2])
    else:
        topic = without(
            r"^(?:the|our|my) |(?: (?:jobs|tasks|items|stuff|are|r|is))+$",
            take_setting(main, shared, found),
        )
        if len(topic.split()) <= 3 and not (
            has(rf"{GENERAL}|{SPEAKER}|^(?:it|there|use|include)\b|\b(?:what|how|who)\b", topic)
            or asks_for_plan(topic)
        ):
            heading.topic = found.words(topic).lower()
    shared.tags = (heading.topic,) if heading.topic else ()
    return heading


def _dates_by_the_day(text: str, shared: Item, found: Findings) -> bool:
    """After "We move on 3 May", both "On the day" and "Before then" go by that date."""
    days = found.period.days
    if len(days) != 1 or not isinstance(day := days[0], Date):
        return False
    if is_all(r"(?:on )?the (?:big )?day(?: itself| of)?", text):
        shared.days = days
    elif is_all(r"(?:on )?the (?:day|night|evening) before", text):
        shared.days = (shifted(day, -1),)
    elif is_all("before then|in advance|in the run-?up", text):
        shared.latest = Moment(shifted(day, -1))
    return bool(shared.days or shared.latest)


def _take_shared(text: str, shared: Item, found: Findings) -> str:
    """Sets the details that hold for every item, and gives back the heading's own name."""
    staffed = has(_STAFFED, text)
    shared.need = (
        (written.parse_count(staffed[1]) or 1) if staffed else int(bool(has(_NOBODY_YET, text)))
    )
    shared.milestone = bool(has(r"\bmilestones?\b", text))
    main, plain = "", unbracketed(text)
    if choice := has(rf", (?:\w+ )?by ({NAMES},? or {NAME})", plain):
        shared.choose_who, shared.need = read_names(choice[1], found.cast), 1
        plain = plain.replace(choice[0], "")
    for _, piece in split_outside(",", plain):
        rest = without(r"^(?:each|all|and) |\b(?:each|all)$", take_details(piece, shared, found))
        if not main:
            main = rest
        elif setting := is_all(rf"(?:in|on|at) (?:the )?({NAME}|(?:\w+ )?{PLACE})", rest):
            shared.where = setting[1]
        elif is_all(rf"(?:for )?(?:all |both )?(?:\w+ )?of us|{written.NUMBER} {WORKERS}", rest):
            read_aside(without("^for ", piece), shared, found)
        elif shared.length and is_all(r"slots?|sessions?|blocks?", rest):
            continue
        elif not is_small_talk(rest) and not is_all("starting|beginning", rest):
            found.leave(piece)
    if has(r"\bwho\b", text):
        # "Say who leads for each walk" asks for names, and not for more tasks.
        shared.per = None
    for aside in re.findall(r"\(([^()]*)\)", text):
        for _, piece in split_outside("[,;]", aside):
            if (
                (has(ANY_MARK, piece) and not (shared.days and is_all(DAYS, piece)))
                or known_people(piece, found.cast)
                or is_place(piece)
            ):
                read_aside(piece, shared, found)
    if len(shared.who) > 1 and set(shared.who) == set(found.cast.workers):
        # "Our team (Ana, Bo) has these to do" shares them out.
        shared.who = ()
    if shared.starts is not None and (hours := has(HOURS, text)):
        # The items lie inside these hours, and do not each fill them.
        shared.window, shared.starts, shared.length = found.marks.hours[hours[0]], None, None
    if (
        (asks_for_plan(text) or has(rf"{OCCASION}|\bslot\b", main))
        and shared.length
        and not has(r"\beach\b", text)
    ):
        if shared.length[1].unit == "minutes":
            found.leave(text)
        shared.length = None
    if has(rf"\b(?:from|starting|beginning) (?:on |at )?{ANY_MARK}", text):
        shared.days = () if found.period.starts else shared.days
        if shared.starts is not None:
            shared.earliest, shared.starts = Moment(None, shared.starts), None
    return trim(main)


def apply_heading(heading: Heading, items: list[Item], found: Findings) -> None:
    shared = heading.shared
    one_each = heading.count == 1 and shared.every and len(items) > 1
    if (one_each or shared.apart) and heading.topic:
        # The items take turns over the days, and which goes where is open.
        found.musts.append(f'on each day, there is at most 1 "{heading.topic}"')
        shared.every, shared.apart = None, False
    if shared.count == len(items) > 2 and not shared.every:
        # "Three sessions: A, B and C" counts the list, and does not repeat it.
        shared.count = 1
    followed = {earlier for item in items for earlier in item.after}
    for item in items:
        item.inherit(replace(shared, need=0) if item.who else shared)
        stage = item.after or item in followed
        bare = is_all(rf"({VERB}|{'[a-z]+(?<!s)' if stage else VERB})(?: (?:it|them))?", item.title)
        if bare and heading.topic and heading.count is None:
            item.title = f"{bare[1]} {heading.topic}"
        elif heading.count and has(APPOINTMENT, heading.topic) and is_name(item.title):
            item.title = f"{capitalised(heading.topic)} with {item.title}"
        elif heading.topic and opens(r"(?:to|from|with|(?:home|back) to) ", item.title):
            rest = item.title[0].lower() + item.title[1:]
            item.title = f"{capitalised(singular(heading.topic))} {rest}"
        if shared.window:
            item.move_into(shared.window)
    if heading.in_order and not any(item.mentions for item in [*heading.listed, *items]):
        for earlier, later in pairwise([*heading.listed[-1:], *items]):
            later.after.append(earlier)
    heading.listed += items
