"""Divides a list into its entries, and reads what a heading says about all of them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from planproof.plan import written
from planproof.read.request.cues import is_rule, is_small_talk
from planproof.read.request.describe import is_place, read_aside, read_item, take_setting
from planproof.read.request.details import take_details
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item
from planproof.read.request.marks import CLOCK, HOURS, LENGTH, MONEY
from planproof.read.request.people import NAME, is_name, known_people, read_names
from planproof.read.request.sentences import split_outside, unbracketed
from planproof.read.request.words import (
    ARTICLE,
    EQUIPMENT,
    PLAN_NOUN,
    PLAN_VERB,
    PREPOSITION,
    SPEAKER,
    VERB,
    any_of,
    capitalised,
    has,
    is_all,
    opens,
    singular,
    trim,
    without,
)

_THEN = r"(?:then|followed by|after that|afterwards|after which|finally|lastly)\b,?"
_JOINT = (
    rf"(?:[,;] ?| )(?:and )?{_THEN} | ?(?:->|→) ?|[,;] ?(?:(?:and|plus|also|but|as well as) )*"
    r"| (?:and(?: also)?|plus|as well as|&|\+) "
)
_MEASURE = rf"(?:{LENGTH}|{MONEY}|{CLOCK}|{HOURS})"
_WANT = (
    r"(?:(?:need|have|want|got|ought|plan|hope|like|love|going|planning|hoping|trying)s? to"
    r"|gotta|wanna|must|should|will|needs?|have got|have|got|want|like|love)"
)
_HELPING = r"(?:'d|'ve|'ll|'m|'re| would| am| are| have| also| still| really| just| all| both)*"
# What comes before the first entry of a list: "Oh and we also need to fit in".
LEAD = (
    rf"(?:(?:\b(?:i|we|you){_HELPING} {_WANT}|^(?:need|have|got|want) to|^need|^gotta|\b(?:i|we)(?:'m|'re| am| are|'ll)(?= \w+ing\b| {VERB})"
    r"|\bthere(?:'s| is| are| will be)|\b(?:remember|don't forget|remind me)(?: to)?"
    r"|^(?:please |can you |could you )?(?:add|include|schedule|book(?= an?\b)|arrange|set up(?= an?\b)|find (?:a )?time (?:for|to)|make time (?:for|to)))"
    r"(?: (?:also|still|(?:fit|squeeze|slot|pencil) in|schedule|include|find (?:a )?time (?:for|to)|get through|hosting|having))*"
    r"|^(?:please |can you |could you )?(?:fit|squeeze|slot|pencil) in)\b:? "
)
_OPENERS = rf"^(?:(?:oh|ok|okay|so|and|also|plus|firstly|please|{_THEN}|(?:first|next)(?=,| {VERB}| {SPEAKER}| {ARTICLE})),? )+"
_GENERAL = any_of("""
    things? tasks? jobs? items? to_?-?dos? to_do list stuff following activities other others misc
    odds ends extras? fit need needs want also plus more else these this here lot unassigned assign
""")
NOBODY_YET = r"\b(?:unassigned|to assign|anyone|anybody|whoever|up for grabs|tb[cd])\b"
OURSELVES = r"(?:us|me|myself|mine)\b"


@dataclass(slots=True)
class _Entry:
    text: str
    asides: list[str] = field(default_factory=list)
    follows: bool = False


@dataclass(slots=True)
class Heading:
    """What a heading gives to each item under it, and what it calls them."""

    shared: Item = field(default_factory=Item)
    topic: str = ""
    # "One dinner each evening" has the count 1.
    count: int | None = None


def read_list(text: str, found: Findings, *, one_line: bool = False) -> list[Item]:
    """`one_line` is for a bullet, where a comma more often adds a detail than starts an entry."""
    items: list[Item] = []
    run_start = 0
    for entry in _entries(without(_OPENERS, text), found, one_line):
        said = without(_OPENERS, entry.text)
        lead = opens(LEAD, said)
        said = said[lead.end() :] if lead else said
        if items and is_rule(said, strictly=True):
            found.add_rule(", ".join([said, *entry.asides]))
            continue
        item = read_item(said, entry.asides, found)
        if not has(r"\w", item.title):
            found.leave(", ".join([said, *entry.asides]))
            continue
        if entry.follows:
            item.after += items[run_start:]
            _chain_bare_verbs(items[run_start:])
            run_start = len(items)
        if has(rf"{_MEASURE}[^()]{{0,12}}\beach\b|\b(?:each|all|both) (?:\w+ )?{_MEASURE}", " ".join([said, *entry.asides])):
            _share_back(item, items)
        if has(r"\b(?:all|both)\b", " ".join(mention.words for mention in item.mentions)):
            for other in items:
                other.mentions += item.mentions
        items.append(item)
    return items


def _chain_bare_verbs(items: list[Item]) -> None:
    """ "Sand, prime, then paint" are stages of one job, so the first two are in order as well."""
    if all(is_all(VERB, item.title) for item in items):
        for earlier, later in zip(items, items[1:], strict=False):
            later.after.append(earlier)


def _share_back(item: Item, earlier: list[Item]) -> None:
    """In "tea and cake (10 min each)" the tea takes ten minutes too."""
    for other in reversed(earlier if item.count == 1 else []):
        if other.measured:
            return
        other.inherit(Item(length=item.length, cost=item.cost, days=item.days, window=item.window))


def _entries(text: str, found: Findings, one_line: bool) -> list[_Entry]:
    pieces = split_outside(_JOINT, text)
    # In "roofing, 8 days, crane; painting, 5 days" only semicolons divide the entries.
    records = (one_line or any(joint.startswith(";") for joint, _ in pieces)) and any(
        joint == "," and _is_detail(piece, found) for joint, piece in pieces
    )
    entries: list[_Entry] = []
    for n, (joint, piece) in enumerate(pieces):
        follows = bool(has(rf"{_THEN}|->|→", joint))
        last = entries[-1] if entries else None
        if last is None:
            entries.append(_Entry(piece))
        elif not follows and (_is_detail(piece, found) and not _opens_entry(joint, piece, last)):
            last.asides.append(piece)
        elif follows or joint.startswith(";"):
            entries.append(_Entry(piece, follows=follows))
        elif joint.startswith(","):
            if (records and not has(_MEASURE, piece)) or opens(r"(?:which|it|that|they|so|because)\b", piece):
                last.asides.append(piece)
            else:
                entries.append(_Entry(piece))
        elif _divides(last, piece, closing=n == len(pieces) - 1 and len(entries) > 1):
            entries.append(_Entry(piece))
        elif last.asides:
            last.asides[-1] += f" {joint} {piece}"
        else:
            last.text += f" {joint} {piece}"
    for entry in entries:
        (_, entry.text), *rest = split_outside(r" [-–—]+ |: | \| ", entry.text) or [("", "")]
        entry.asides[:0] = [piece for _, piece in rest]
        if rest and _is_detail(entry.text, found):
            entry.text, entry.asides[0] = entry.asides[0], entry.text
    return entries


def _opens_entry(joint: str, piece: str, last: _Entry) -> bool:
    """Whether a name after "and" belongs to the title before it: "call Ana and Bob"."""
    return not joint.startswith((",", ";")) and not has(_MEASURE, piece) and not last.asides


def _is_detail(text: str, found: Findings) -> bool:
    """Whether a piece says only how long, how much, when, where or who."""
    probe = Item(length=None)
    if opens(r"(?:or|except|after|before|once|using|needs|uses|with|by|at|in)\b", text) and not has(rf"{SPEAKER}|\w \(", text):
        return True
    rest = without(r"\b(?:each|and|it|that|total|all)\b", take_details(unbracketed(text), probe, found))
    return bool(
        not rest
        or known_people(rest.replace(" or ", ", "), found.cast)
        or (is_all(rf"{written.NUMBER} (?:people|person|workers?|guests|staff|volunteers?)", rest))
        or (is_all(rf"(?:\w+ )?{EQUIPMENT}", rest) and not opens(VERB, rest) and not has(_MEASURE, text))
    )


def _divides(last: _Entry, piece: str, *, closing: bool) -> bool:
    """Whether an "and" starts a new entry, as it does not in "hair and makeup (3 hours)"."""
    left = " ".join([last.text, *last.asides])
    if opens(rf"{ARTICLE}|{LEAD}|{LENGTH}|{written.NUMBER} [a-z]", piece) and not opens(rf"the \w+(?: \(|$| {_MEASURE})", piece):
        return True
    if has(_MEASURE, left):
        leading = not has(rf"(?:{_MEASURE}|\)|each)$", left)
        return bool(has(_MEASURE, piece) or not leading or opens(VERB + " ", piece))
    if opens(NAME, piece) and has(rf"{NAME}$", left) and " " in left:
        return False
    if is_all(VERB, left):
        return False
    return bool(opens(VERB + r" [^\W\d]", piece) and opens(VERB, left)) or (closing and not has(_MEASURE, piece))


def read_heading(text: str, found: Findings, *, among_people: bool) -> Heading:
    """`among_people` says that the headings beside it are names, so a strange word is one too."""
    heading, cast = Heading(), found.cast
    shared = heading.shared
    shared.need = int(bool(has(NOBODY_YET, text) or has(r"\b(?:one|a) (?:person|name) (?:on|for|per)\b", text)))
    if staffed := has(rf"\b({written.NUMBER}) (?:people|staff|\w+s) (?:on|for|per) (?:each|every|shift)", text):
        shared.need = written.parse_count(staffed[1]) or 1
    (_, main), *asides = split_outside(",", unbracketed(text)) or [("", "")]
    main = take_details(main, shared, found)
    for _, aside in asides:
        rest = without(r"\b(?:each|all|and|of)\b", take_details(aside, shared, found))
        if not main:
            main = rest
        elif not is_small_talk(rest):
            found.leave(aside)
    for aside in re.findall(r"\(([^()]*)\)", text):
        for _, piece in split_outside("[,;]", aside):
            if has(_MEASURE, piece) or known_people(piece, cast) or is_place(piece):
                read_aside(piece, shared, found)
    if shared.starts is not None and shared.length and has(HOURS, text):
        shared.window = found.marks.hours[re.findall(HOURS, text)[0]]
        shared.starts = shared.length = None
    if has(r"\bmilestones?\b", main):
        shared.milestone = True
    owner = without(r"^for |(?:'s)? (?:jobs|tasks|list|chores|does|will do|needs to|has to|has|needs)$", main)
    if people := known_people(owner, cast):
        shared.who = people
    elif among_people and (is_all(OURSELVES, owner) or is_name(owner)) and not shared.need:
        shared.who = (cast.add(owner),) if not is_all(NAME, owner) else read_names(owner, cast)
    elif is_place(main) and not has(_GENERAL, main):
        shared.where = without("^the ", main)
    elif counted := opens(rf"(?:needs? |has |have )?({written.NUMBER}) ([a-z ]+?)(?: {PREPOSITION}.*)?$", main):
        heading.count, heading.topic = written.parse_count(counted[1]), singular(counted[2])
    else:
        main = trim(take_setting(main, shared, found))
        label = without(r" (?:jobs|tasks|items|stuff)$", main)
        if 0 < len(label.split()) <= 3 and not has(rf"{_GENERAL}|{SPEAKER}|{PLAN_NOUN}|{PLAN_VERB}", label):
            heading.topic = found.words(label).lower()
    shared.tags = (heading.topic,) if heading.topic else ()
    return heading


def apply_heading(heading: Heading, items: list[Item], found: Findings) -> None:
    shared = heading.shared
    one_each = heading.count == 1 and shared.every and len(items) > 1
    if (one_each or shared.apart) and heading.topic:
        # The items take turns over the days, and which goes where is open.
        found.musts.append(f'on each day, there is at most 1 "{heading.topic}"')
        shared.every, shared.apart = None, False
    for item in items:
        item.inherit(shared)
        if heading.topic and heading.count is None and (bare := is_all(rf"({VERB})(?: (?:it|them))?", item.title)):
            item.title = capitalised(f"{bare[1]} {heading.topic}")
