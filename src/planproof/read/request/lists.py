"""Divides a list into its entries, and reads what a heading says about all of them."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

from planproof.plan import Length, written
from planproof.read.names import is_known_name
from planproof.read.request.cues import is_rule
from planproof.read.request.describe import read_item
from planproof.read.request.details import take_details
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item
from planproof.read.request.marks import CLOCK, EVERY, HOURS, LENGTH, MONEY
from planproof.read.request.people import NAME, known_people
from planproof.read.request.sentences import split_outside, unbracketed
from planproof.read.request.words import (
    ARTICLE,
    EQUIPMENT,
    PLACE,
    PREPOSITION,
    SPEAKER,
    VERB,
    any_of,
    has,
    is_all,
    opens,
    singular,
    without,
)

_THEN = r"(?:then|followed by|after that|afterwards|after which|finally|lastly)\b,?"
_JOINT = (
    rf"(?:[,;] ?| )(?:and )?{_THEN} | ?(?:->|→) ?|[,;] ?(?:(?:and|plus|also|but|as well as) )*"
    r"|(?<!morning) (?:and(?: also)?|plus|as well as|&|\+) "
)
_MEASURE = rf"(?:{LENGTH}|{MONEY}|{CLOCK}|{HOURS})"
_NUMBERED = any_of(
    "chapter page part scene room unit lesson level round number no job task step year to of"
)
_WANT = (
    r"(?:(?:need|have|want|got|ought|plan|hope|like|love|going|planning|hoping|trying)s? to"
    r"|gotta|wanna|must|should|will|needs?|have got|have|got|want|like|love)"
)
_HELPING = r"(?:'d|'ve|'ll|'m|'re| would| am| are| have| also| still| really| just| all| both)*"
# What comes before the first entry of a list: "Oh and we also need to fit in".
LEAD = (
    rf"(?:(?:\b(?:i|we|you){_HELPING} {_WANT}|^(?:need|have|got|want) to|^need|^gotta"
    rf"|\b(?:he|she|they) (?:has|have|needs?|wants?) to"
    rf"|\b(?:i|we)(?:'m|'re| am| are|'ll)(?: be)?(?= \w+ing\b| {VERB})"
    r"|\bthere(?:'s| is| are| will be)|\b(?:remember|don't forget|remind me)(?: to)?"
    rf"|(?<={EVERY} )(?:has|needs|includes)|^(?:please |can you |could you )?"
    rf"(?:add|include|schedule|book(?= an?\b)|arrange|set up(?= an?\b)"
    rf"|find (?:a )?time (?:for|to)|make time (?:for|to)|find(?= {LENGTH})))"
    r"(?: (?:also|still|(?:fit|squeeze|slot|pencil) in|schedule|include"
    r"|find (?:a )?time (?:for|to)|get through|hosting|having))*"
    r"|^(?:please |can you |could you )?(?:fit|squeeze|slot|pencil) in)\b:? "
)
_OPENERS = (
    rf"^(?:(?:hey|oh|ok|okay|so|and|also|plus|firstly|please|{_THEN}"
    rf"|(?:first|next)(?=,| {VERB}| {SPEAKER}| {ARTICLE})),? )+"
)


@dataclass(slots=True)
class _Entry:
    text: str
    asides: list[str] = field(default_factory=list)
    follows: bool = False


def read_list(text: str, found: Findings, *, one_line: bool = False) -> list[Item]:
    """`one_line` is for a bullet, where a comma more often adds a detail than starts an entry."""
    items: list[Item] = []
    run_start, shared = 0, _shares(text)
    for entry in _entries(without(_OPENERS, text), found, one_line):
        said = without(_OPENERS, entry.text)
        lead = opens(rf"{LEAD}|(?:i|we) (?={VERB})", said)
        said = said[lead.end() :] if lead else said
        if items and is_rule(said, strictly=True):
            found.add_rule(", ".join([said, *entry.asides]))
            continue
        item = read_item(said, entry.asides, found)
        if not has(r"\w", item.title):
            found.leave(", ".join([said, *entry.asides]))
            continue
        if before := items or (found.items if one_line else []):
            _complete(item, before[-1], found, shared=shared)
        if entry.follows:
            item.after += items[run_start:]
            _chain_bare_verbs(items[run_start:])
            run_start = len(items)
        if _shares(" ".join([said, *entry.asides])):
            _share_back(item, items)
        if has(r"\b(?:all|both)\b", " ".join(mention.words for mention in item.mentions)):
            for other in items:
                other.mentions += item.mentions
        items.append(item)
    return items


def _complete(item: Item, previous: Item, found: Findings, *, shared: bool) -> None:
    """Supplies the words that an entry leaves out because the one before has them."""
    pointing = is_all(rf"({VERB}) (?:it|them)", item.title)
    bare_minutes = is_all(rf"(?!.*{_NUMBERED} )(.+) ([1-9][05])", item.title)
    if pointing and (thing := is_all(rf"{VERB} (the .+)", previous.title)):
        item.title = f"{pointing[1]} {thing[1]}"
    elif item.count > 1 and item.title.endswith(" one"):
        item.title = item.title.removesuffix("one") + previous.title.split()[-1].lower()
    elif item.title.isdigit() and (series := is_all(r"(.+) ([0-9]+)", previous.title)):
        # "Scenes 1, 2 and 3"
        previous.title = f"{singular(series[1])} {series[2]}"
        item.title = f"{singular(series[1])} {item.title}"
    elif is_known_name(item.title) and (deed := is_all(rf"({VERB}) {NAME}", previous.title)):
        item.title = f"{deed[1]} {item.title}"
    elif shared and not item.measured and is_all(NAME, item.title) and previous.where:
        # "Tours are 2 hours each at Bath, Wells and Ely"
        item.title, item.where = previous.title.replace(previous.where, item.title), item.title
        item.inherit(Item(length=previous.length, cost=previous.cost))
    elif bare_minutes and previous.length and not item.length:
        length = Length(int(bare_minutes[2]))
        found.guesses.append(f'Took "{item.title}" to mean {length}.')
        item.title, item.length = bare_minutes[1], (length, length)


def _chain_bare_verbs(items: list[Item]) -> None:
    """ "Sand, prime, then paint" are stages of one job, so the first two are in order as well."""
    if all(is_all(VERB, item.title) for item in items):
        for earlier, later in pairwise(items):
            later.after.append(earlier)


def _shares(text: str) -> bool:
    return bool(
        has(rf"{_MEASURE}[^()]{{0,12}}\beach\b|\b(?:each|all|both) (?:\w+ )?{_MEASURE}", text)
    )


def _share_back(item: Item, earlier: list[Item]) -> None:
    """In "tea and cake (10 min each)" the tea takes ten minutes too."""
    for other in reversed(earlier if item.count == 1 else []):
        if other.measured:
            return
        other.inherit(
            Item(
                length=item.length,
                cost=item.cost,
                days=item.days,
                window=item.window,
                every=item.every,
            )
        )


def _entries(text: str, found: Findings, one_line: bool) -> list[_Entry]:
    pieces = split_outside(_JOINT, text)
    # In "roofing, 8 days, crane; painting, 5 days" only semicolons divide the entries.
    records = (one_line or any(joint.startswith(";") for joint, _ in pieces)) and any(
        joint == "," and is_detail(piece, found) for joint, piece in pieces
    )
    entries: list[_Entry] = []
    for n, (joint, piece) in enumerate(pieces):
        follows = bool(has(rf"{_THEN}|->|→", joint))
        last = entries[-1] if entries else None
        if last is None:
            entries.append(_Entry(piece))
        elif len(entries) == 1 and joint == "," and is_detail(last.text, found):
            entries[0] = _Entry(piece, [last.text, *last.asides])
        elif not (follows or last.asides) and _goes_on_naming(last.text, piece, found):
            last.text += f"{'' if joint.startswith(',') else ' '}{joint} {piece}"
        elif ((not follows or opens("depends|after|needs", piece)) and is_detail(piece, found)) or (
            joint == "," and is_all(rf"{MONEY} (?:for |in )?\w+", piece) and _lacks_price(last)
        ):
            last.asides.append(piece)
        elif follows or joint.startswith(";"):
            entries.append(_Entry(piece, follows=follows))
        elif joint.startswith(","):
            if (records and not has(_MEASURE, piece)) or opens(
                r"(?:which|it|that|they|so|because)\b", piece
            ):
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
        if rest and is_detail(entry.text, found):
            entry.text, entry.asides[0] = entry.asides[0], entry.text
    return entries


def _lacks_price(entry: _Entry) -> bool:
    text = " ".join([entry.text, *entry.asides])
    return bool(has(LENGTH, text) and not has(MONEY, text))


def _goes_on_naming(text: str, piece: str, found: Findings) -> bool:
    """Whether a piece carries on a list of people: "meeting with Ana" and "Bob for an hour"."""
    left, right = (
        has(rf"\b(?:for|with|between|call|meet|see) (?:{NAME}(?:, | and ))*({NAME})$", text),
        opens(rf"{NAME}(?!')", piece),
    )
    return bool(left and right and found.cast.known(left[1]) and found.cast.known(right[0]))


def is_detail(text: str, found: Findings) -> bool:
    """Whether a piece says only how long, how much, when, where or who."""
    probe = Item()
    if ": " in text:
        return all(is_detail(part, found) for part in text.split(": "))
    if opens(
        rf"(?:about |around )?(?:{LENGTH}|{MONEY}) (?:incl|plus|with|per|a \w+$)"
        rf"|(?:must |should |has to )?(?:comes?|go(?:es)?|happens?|be) (?:after|before)",
        text,
    ):
        return True
    if opens(
        r"(?:or|except|after|before|depends|must|once|using|needs|uses|with|by|at|in)\b", text
    ) and not has(rf"{SPEAKER}|\w \(", text):
        return True
    rest = without(
        rf"\b(?:each|and|it|that|total|all)\b"
        rf"|^(?:in|on|at) (?:the )?(?:\w+ )?(?:{EQUIPMENT}|{PLACE})$",
        take_details(unbracketed(text), probe, found),
    )
    return bool(
        not rest
        or known_people(rest.replace(" or ", ", "), found.cast)
        or (is_all(rf"{written.NUMBER} (?:people|person|workers?|guests|staff|volunteers?)", rest))
        or (
            is_all(rf"(?:\w+ )?{EQUIPMENT}", rest)
            and not opens(VERB, rest)
            and not has(_MEASURE, text)
        )
    )


def _divides(last: _Entry, piece: str, *, closing: bool) -> bool:
    """Whether an "and" starts a new entry, as it does not in "hair and makeup (3 hours)"."""
    left = " ".join([last.text, *last.asides])
    if opens(rf"{ARTICLE}|{LEAD}|{LENGTH}|{written.NUMBER} [a-z]", piece) and not opens(
        rf"the \w+(?: \(|$| {_MEASURE})", piece
    ):
        return True
    if opens(rf"{PREPOSITION}|{written.DAY_PART}", piece):
        return False
    if _shares(piece) and not has(
        rf"{written.TIMES}|\b{written.NUMBER} [a-z]|{EVERY}.*{EVERY}", f"{left} {piece}"
    ):
        return True
    if has(_MEASURE, left):
        leading = not has(rf"(?:{_MEASURE}|\)|each)$", left)
        return bool(has(_MEASURE, piece) or not leading or opens(VERB + " ", piece))
    if opens(NAME, piece) and has(rf"{NAME}$", left) and " " in left:
        return False
    if is_all(VERB, left):
        return False
    return bool(opens(VERB + r" [^\W\d]", piece) and opens(VERB, left)) or (
        closing and not has(_MEASURE, piece)
    )
