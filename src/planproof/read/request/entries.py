"""Finds where the entries of a list divide, and which pieces only add a detail to one."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from planproof.plan import written
from planproof.read.names import is_known_name
from planproof.read.request.details import take_details
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item
from planproof.read.request.marks import CLOCK, EVERY, HOURS, LENGTH, MONEY
from planproof.read.request.people import NAME, known_people
from planproof.read.request.sentences import split_outside, unbracketed
from planproof.read.request.words import (
    ARTICLE,
    EQUIPMENT,
    HANDS,
    MEAL,
    PLACE,
    PREPOSITION,
    SPEAKER,
    VERB,
    has,
    is_all,
    opens,
    without,
)

THEN = r"(?:then|followed by|after that|afterwards|after which|finally|lastly|last of all)\b,?"
_JOINT = (
    rf"(?:[,;] ?| )(?:and )?{THEN} | ?(?:->|→) ?"
    r"|(?:;|,(?![0-9]{3}\b)) ?(?:(?:and|plus|also|but|as well as) )*"
    r"|(?<!morning) (?:and(?: also)?|plus|as well as|&|\+) "
)
_MEASURE = rf"(?:{LENGTH}|{MONEY}|{CLOCK}|{HOURS})"
_HEADS = (
    rf"{written.NUMBER} (?:people|person|workers?|guests|staff|volunteers?|{HANDS}|techs?)(?: on)?"
)
_REMARK = r"(?:already |all )?(?:paid(?: for)?|booked|included)|as long as (?:needed|it takes)"
# How many entries one length may be given for.
_MOST_SHARING = 20
_WANT = (
    r"(?:(?:need|have|want|got|ought|plan|hope|like|love|going|planning|hoping|trying)s? to"
    r"|gotta|wanna|must|should|will|needs?|requires?|have got|have|got|want|like|love)"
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


@dataclass(slots=True)
class Entry:
    text: str
    asides: list[str] = field(default_factory=list)
    follows: bool = False


def split_entries(text: str, found: Findings, one_line: bool) -> list[Entry]:
    pieces = split_outside(_JOINT, _with_commas(text))
    # In "roofing, 8 days, crane; painting, 5 days" only semicolons divide the entries.
    # So they do where one task opens the sentence, and a head count follows it.
    one_line |= len(re.findall(LENGTH, text)) == 1 and any(
        is_all(_HEADS, piece) for _, piece in pieces[1:3]
    )
    records = (one_line or any(joint.startswith(";") for joint, _ in pieces)) and any(
        joint == "," and is_detail(piece, found) for joint, piece in pieces
    )
    entries: list[Entry] = []
    for n, (joint, piece) in enumerate(pieces):
        follows = bool(has(rf"{THEN}|->|→", joint))
        last = entries[-1] if entries else None
        if last is None:
            entries.append(Entry(piece))
        elif len(entries) == 1 and joint == "," and _only_leads_in(last.text, found):
            entries[0] = Entry(piece, [last.text, *last.asides])
        elif last.asides and _goes_on_placing(last.asides[-1], joint, piece):
            last.asides[-1] += f", {piece}"
        elif not (follows or last.asides) and _goes_on_naming(last.text, piece, found):
            last.text += f"{'' if joint.startswith(',') else ' '}{joint} {piece}"
        elif (
            has(rf"\w \([^()]*{LENGTH}", piece)
            and has(rf"\([^()]*{LENGTH}", last.text)
            and known_people(unbracketed(piece), found.cast)
        ):
            entries.append(Entry(piece, follows=follows))
        elif has(rf"{LENGTH}$", last.text) and is_all(rf"{written.NUMBER} \w+s of {LENGTH}", piece):
            # "Four rounds of 20 minutes", after a task that has a length of its own.
            entries.append(Entry(re.sub(r" of (?=.$)", " (", piece) + " each)", follows=follows))
        elif ((not follows or opens("depends|after|needs", piece)) and is_detail(piece, found)) or (
            joint == "," and is_all(rf"{MONEY} (?:for |in )?\w+", piece) and _lacks_price(last)
        ):
            last.asides.append(piece)
        elif follows or joint.startswith(";"):
            entries.append(Entry(piece, follows=follows))
        elif joint.startswith(","):
            ahead = pieces[n : n + _MOST_SHARING] if records else []
            record = next((p for j, p in ahead if has(_MEASURE, p) or j.startswith(";")), "")
            # "Tea, cake, 10 min each" lists two things, and "tea, iced, 10 min" one.
            several = says_each(record) and not (last.asides or has(_MEASURE, last.text))
            if (records and not several and not has(_MEASURE, piece)) or opens(
                r"(?:which|it|that|they|so|because)\b", piece
            ):
                last.asides.append(piece)
            else:
                entries.append(Entry(piece))
        elif not _is_one_job(entries, pieces[n : n + 3], records=records) and _divides(
            last, piece, closing=_closes(pieces[n + 1 : n + 2], entries, found)
        ):
            entries.append(Entry(piece))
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


def _only_leads_in(text: str, found: Findings) -> bool:
    """A list's first words are a title, even if they end in the name of a tool."""
    return is_detail(text, found) and not is_all(rf"(?-i:[A-Z])\w+ {EQUIPMENT}", text)


def _is_one_job(entries: list[Entry], ahead: list[tuple[str, str]], *, records: bool) -> bool:
    """Where every entry has its length, "strip beds and wash sheets (1 hour)" is one of them."""
    *earlier, last = (has(_MEASURE, " ".join([e.text, *e.asides])) for e in entries[-3:])
    piece, *later = (text for _, text in ahead)
    beside = earlier or [has(_MEASURE, text) for text in later if len(later) > 1]
    measured = records or (bool(beside) and all(beside) and has(_MEASURE, piece))
    return bool(measured and not last and opens(VERB, piece) and not says_each(piece))


def _closes(rest: list[tuple[str, str]], entries: list[Entry], found: Findings) -> bool:
    """Whether an "and" comes before the last entry of a list, as in "A, B and C"."""
    if not rest:
        return len(entries) > 1 or not (found.items or has(_MEASURE, entries[0].text))
    unmeasured = len(entries) > 1 and not has(
        _MEASURE, " ".join([entries[-2].text, *entries[-2].asides])
    )
    return unmeasured and says_each(rest[0][1]) and is_detail(rest[0][1], found)


def _lacks_price(entry: Entry) -> bool:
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
        r"(?:or|except|after|before|follows|depends|must|once|using|needs|uses|with|preferably|ideally"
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
        or is_all(rf"(?:needs? )?{_HEADS}|{_REMARK}", rest)
        or (
            is_all(rf"(?:\w+ )?{EQUIPMENT}", rest)
            and not opens(VERB, rest)
            and not has(_MEASURE, text)
        )
    )


def _divides(last: Entry, piece: str, *, closing: bool) -> bool:
    """Whether an "and" starts a new entry, as it does not in "hair and makeup (3 hours)"."""
    left = " ".join([last.text, *last.asides])
    if opens(rf"{ARTICLE}|{LEAD}|{LENGTH}|{written.NUMBER} [a-z]|to {VERB}", piece) and not opens(
        rf"the \w+(?: \(|$| {_MEASURE})", piece
    ):
        return True
    if has(rf"{_MEASURE}\)$", left) and has(rf"\w \([^()]*{_MEASURE}", piece):
        return True
    if has(_MEASURE, left) and opens(rf"{written.DAY_PART} \w+ {_MEASURE}", piece):
        return True
    if has(rf"{MEAL}$", left) and opens(MEAL, piece):
        return True
    if opens(rf"{PREPOSITION}|{written.DAY_PART}", piece):
        return False
    if says_each(piece) and not has(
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


def _with_commas(text: str) -> str:
    """Puts back the commas of "swim 1h bank 20m lunch at 1" and "2 on bar 1 on door"."""
    text = re.sub(rf"(?:(?<={_MEASURE})|(?<=\))) [/•·] (?=[^\W\d]+ [^/•·]*{_MEASURE})", "; ", text)
    if opens("[0-9] on ", text):
        return re.sub(r"(?<=[a-z]) (?=[0-9] on [a-z])", ", ", text)
    if has(_JOINT, text) or len(re.findall(rf"\w {LENGTH}", text)) < 2 or has(r"\(|\beach\b", text):
        return text
    return re.sub(rf"(?<={_MEASURE}) (?!{PREPOSITION}|or\b)(?=[^\W\d].*{_MEASURE})", ", ", text)


def says_each(text: str) -> bool:
    """Whether a length or a price is given for each of several things."""
    return bool(
        has(rf"{_MEASURE}[^()]{{0,12}}\beach\b|\b(?:each|all|both) (?:\w+ )?{_MEASURE}", text)
    )
