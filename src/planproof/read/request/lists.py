"""Divides a list into its entries, and reads what a heading says about all of them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from planproof.plan import written
from planproof.read.names import is_known_name
from planproof.read.request.cues import is_rule
from planproof.read.request.describe import read_aside, read_item
from planproof.read.request.details import take_details
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item
from planproof.read.request.marks import CLOCK, EVERY, HOURS, LENGTH, MONEY
from planproof.read.request.people import NAME, is_name, known_people
from planproof.read.request.period import read_period
from planproof.read.request.sentences import split_outside, unbracketed
from planproof.read.request.words import (
    ARTICLE,
    EQUIPMENT,
    PLACE,
    PREPOSITION,
    SPEAKER,
    VERB,
    has,
    is_all,
    opens,
    singular,
    without,
)

_THEN = r"(?:then|followed by|after that|afterwards|after which|finally|lastly|last of all)\b,?"
_JOINT = (
    rf"(?:[,;] ?| )(?:and )?{_THEN} | ?(?:->|→) ?|[,;] ?(?:(?:and|plus|also|but|as well as) )*"
    r"|(?<!morning) (?:and(?: also)?|plus|as well as|&|\+) "
)
_MEASURE = rf"(?:{LENGTH}|{MONEY}|{CLOCK}|{HOURS})"
_ALL_OF_THEM = r"(?:\(|, |\) )(both|all) ((?:in|at|on|with|by|led|run)\b[^(),;]+)"
_NOTHING = r"etc|whatever|so on|stuff|things|other|(?:that|this) (?:sort|kind) of thing"
_ALL_DONE = rf"[,;] (?:and )?(?:all |be |everything )?(?:done|finish(?:ed)?) (?:by|before) {CLOCK}$"
_WANT = (
    r"(?:(?:need|have|want|got|ought|plan|hope|like|love|going|planning|hoping|trying)s? to"
    r"|gotta|wanna|must|should|will|needs?|have got|have|got|want|like|love)"
)
_HELPING = r"(?:'d|'ve|'ll|'m|'re| would| am| are| have| also| still| really| just| all| both)*"
# What comes before the first entry of a list: "Oh and we also need to fit in".
LEAD = (
    rf"(?:(?:\b(?:i|we|you){_HELPING} {_WANT}|^(?:need|have|got|want) to"
    r"|^(?:also )?(?:need|want)|^gotta"
    rf"|\b(?:he|she|they|some(?:one|body)) (?:has|have|needs?|wants?) to"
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
    rf"|(?:first|next)(?=,| {VERB} [a-z]| {SPEAKER}| {ARTICLE})),? )+"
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
    if deadline := has(_ALL_DONE, text):
        text = text[: deadline.start()]
        read_period(deadline[0], found)
    entries = _entries(_with_commas(without(_OPENERS, text)), found, one_line)
    for entry in entries:
        said = without(_OPENERS, entry.text)
        lead = opens(rf"{LEAD}|(?:i|we) (?={VERB})", said)
        said = said[lead.end() :] if lead and not is_all("add ", lead[0]) else said
        if items and (later := is_all(r"(.+) (?:after(?:wards| that)?|later|next)", said)):
            said, entry.follows = later[1], True
        capped = is_all(rf"(?!no )[\w ]+ {LENGTH} (?:max|tops)", said)
        if items and not capped and is_rule(said, strictly=True):
            found.add_rule(", ".join([said, *entry.asides]))
            continue
        item = read_item(said, entry.asides, found)
        if items and is_all(r"(?:that|this|it|them)?", item.title) and item.count > 1:
            items[-1].count = item.count
            continue
        if not has(r"\w", item.title) or is_all(_NOTHING, item.title):
            found.leave(", ".join([said, *entry.asides]))
            continue
        if before := items or (found.items if one_line else []):
            _complete(item, before[-1], shared=shared)
        if entry.follows:
            item.after += items[run_start:]
            _chain_bare_verbs(items[run_start:])
            run_start = len(items)
        if _shares(" ".join([said, *entry.asides])):
            _share_back(item, items)
        if items and (joint := has(_ALL_OF_THEM, ", ".join([said, *entry.asides]))):
            told = Item(item.title)
            read_aside(joint[2], told, replace(found, unused=[]))
            for other in items[-1:] if joint[1].lower() == "both" else items:
                other.inherit(replace(told, notes=(), mentions=[]))
        if has(r"\b(?:all|both)\b", " ".join(mention.words for mention in item.mentions)):
            for other in items:
                other.mentions += item.mentions
        items.append(item)
    return items


def _with_commas(text: str) -> str:
    """Puts back the commas of "swim 1h bank 20m lunch at 1" and "2 on bar 1 on door"."""
    text = (
        re.sub(r"(?<=[a-z]) (?=[0-9] on [a-z])", ", ", text) if opens("[0-9] on ", text) else text
    )
    if has(_JOINT, text) or len(re.findall(rf"\w {LENGTH}", text)) < 2 or has(r"\(|\beach\b", text):
        return text
    return re.sub(rf"(?<={_MEASURE}) (?!{PREPOSITION}|or\b)(?=[^\W\d].*{_MEASURE})", ", ", text)


def _complete(item: Item, previous: Item, *, shared: bool) -> None:
    """Supplies the words that an entry leaves out because the one before has them."""
    pointing = is_all(r"([\w ]+) (?:it|them)", item.title)
    kind = is_all(r"([\w -]+) (in|at|to|with|for) (?:the )?(\w+(?: \w+)?)", previous.title)
    if pointing and (
        thing := is_all(rf"(?:\w+(?= the )|\w+ing|{VERB}(?: and \w+)?) (.+)", previous.title)
    ):
        item.title = f"{pointing[1]} {thing[1]}"
    elif kind and _is_another(item, previous, kind[1], shared=shared):
        # "Tours in Bath, Wells and Ely"
        previous.title = previous.title.replace(kind[1], singular(kind[1]), 1)
        item.tags = previous.tags = (singular(kind[1]).lower(),)
        if kind[2] in ("in", "at"):
            item.where, previous.where = item.title, previous.where or kind[3]
        item.title = f"{singular(kind[1])} {kind[2]} {item.title}"
        if shared and not item.measured:
            item.inherit(Item(length=previous.length, cost=previous.cost))
    elif item.count > 1 and item.title.endswith(" one"):
        item.title = item.title.removesuffix("one") + previous.title.split()[-1].lower()
    elif item.title.isdigit() and (series := is_all(r"(.+) ([0-9]+)", previous.title)):
        # "Scenes 1, 2 and 3"
        previous.title = f"{singular(series[1])} {series[2]}"
        item.title = f"{singular(series[1])} {item.title}"
    elif is_known_name(item.title) and (deed := is_all(rf"({VERB}) {NAME}", previous.title)):
        item.title = f"{deed[1]} {item.title}"


def _is_another(item: Item, previous: Item, kind: str, *, shared: bool) -> bool:
    """Whether a bare name carries on a list that opened with a plural."""
    plural = (singular(kind) != kind and previous.count == 1) or kind.lower() in previous.tags
    alike = shared or bool(item.days and previous.days) or is_known_name(item.title)
    return (plural or (shared and bool(previous.where))) and alike and is_name(item.title.title())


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
                starts=item.starts if item.need else None,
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
        elif last.asides and _goes_on_placing(last.asides[-1], joint, piece):
            last.asides[-1] += f", {piece}"
        elif not (follows or last.asides) and _goes_on_naming(last.text, piece, found):
            last.text += f"{'' if joint.startswith(',') else ' '}{joint} {piece}"
        elif ((not follows or opens("depends|after|needs", piece)) and is_detail(piece, found)) or (
            joint == "," and is_all(rf"{MONEY} (?:for |in )?\w+", piece) and _lacks_price(last)
        ):
            last.asides.append(piece)
        elif follows or joint.startswith(";"):
            entries.append(_Entry(piece, follows=follows))
        elif joint.startswith(","):
            record = next((p for j, p in pieces[n:] if has(_MEASURE, p) or j.startswith(";")), "")
            # "Tea, cake, 10 min each" lists two things, and "tea, iced, 10 min" one.
            several = _shares(record) and not (last.asides or has(_MEASURE, last.text))
            if (records and not several and not has(_MEASURE, piece)) or opens(
                r"(?:which|it|that|they|so|because)\b", piece
            ):
                last.asides.append(piece)
            else:
                entries.append(_Entry(piece))
        elif not _is_one_job(entries, piece, records=records) and _divides(
            last, piece, closing=_closes(pieces[n + 1 :], entries, found)
        ):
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


def _is_one_job(entries: list[_Entry], piece: str, *, records: bool) -> bool:
    """Where every entry has its length, "strip beds and wash sheets (1 hour)" is one of them."""
    *earlier, last = (has(_MEASURE, " ".join([e.text, *e.asides])) for e in entries)
    measured = records or (bool(earlier) and all(earlier) and has(_MEASURE, piece))
    return bool(measured and not last and opens(VERB, piece) and not _shares(piece))


def _closes(rest: list[tuple[str, str]], entries: list[_Entry], found: Findings) -> bool:
    """Whether an "and" comes before the last entry of a list, as in "A, B and C"."""
    if not rest:
        return len(entries) > 1 or not (found.items or has(_MEASURE, entries[0].text))
    unmeasured = len(entries) > 1 and not has(
        _MEASURE, " ".join([entries[-2].text, *entries[-2].asides])
    )
    return unmeasured and _shares(rest[0][1]) and is_detail(rest[0][1], found)


def _lacks_price(entry: _Entry) -> bool:
    text = " ".join([entry.text, *entry.asides])
    return bool(has(LENGTH, text) and not has(MONEY, text))


def _goes_on_placing(aside: str, joint: str, piece: str) -> bool:
    """Whether a piece carries on a list of places: "in Leeds" and "York"."""
    places = is_all(rf"(?:in|at) {NAME}(?:, {NAME})*", aside) and is_all(NAME, piece)
    return bool(places) and joint in (",", "and", ", and") and not is_known_name(piece)


def _goes_on_naming(text: str, piece: str, found: Findings) -> bool:
    """Whether a piece carries on a list of people: "meeting with Ana" and "Bob for an hour"."""
    left, right = (
        has(rf"\b(?:for|with|between|call|meet|see) (?:{NAME}(?:, | and ))*({NAME})$", text),
        opens(rf"{NAME}(?!')", piece),
    )
    return bool(left and right and found.cast.known(left[1]) and found.cast.known(right[0]))


def is_detail(text: str, found: Findings) -> bool:
    """Whether a piece says only how long, how much, when, where or who."""
    probe, text = Item(), without(r"^(?:both|all) (?=(?:in|at|on|with|by|led|run)\b)", text)
    if ": " in text:
        return all(is_detail(part, found) for part in text.split(": "))
    if opens(
        rf"(?:about |around )?(?:{LENGTH}|{MONEY}) (?:incl|plus|with|per|a \w+$)"
        rf"|(?:must |should |has to )?(?:comes?|go(?:es)?|happens?|be) (?:after|before)",
        text,
    ):
        return True
    if opens(
        r"(?:or|except|after|before|depends|must|once|using|needs|uses|with"
        r"|(?:led |run )?by|at|in)\b",
        text,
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
    if opens(rf"{ARTICLE}|{LEAD}|{LENGTH}|{written.NUMBER} [a-z]|to {VERB}", piece) and not opens(
        rf"the \w+(?: \(|$| {_MEASURE})", piece
    ):
        return True
    if has(rf"{_MEASURE}\)$", left) and has(rf"\w \([^()]*{_MEASURE}", piece):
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
