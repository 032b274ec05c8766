"""A line cut at its dashes, commas, colons and brackets, and what each piece plainly states."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from planproof.plan.written import CURRENCY, DIGITS, FREE, LENGTH_RANGE, MONEY, parse_number
from planproof.read.entries import Entry, Reading
from planproof.read.fields import Field, field_of
from planproof.read.names import (
    are_names,
    could_be_name,
    has_known_name,
    is_known_name,
    is_place,
    is_role,
    is_spot,
    split_people,
)
from planproof.read.patterns import pattern
from planproof.read.values import add_people, added, fill, fill_price, length_of, number_of
from planproof.read.when.scan import read_when

_FULL_STOP = (
    r"(?:(?<=\w\w)|(?<=\s[0-9]))(?<!\b(?:mr|ms|dr|st|no|vs|mt|rm|ch|ep|pp|fr|pt|ca|sc))"
    r"(?<!\b(?:mrs|rev|sgt|ave|est|min|max|vol|fig))(?<!\b(?:prof|capt|dept|incl))(?<!approx)"
    r"[.!]\s+(?=(?-i:[A-Z0-9$€£]))|\.\s+(?=\w+:\s|(?:cost|price|fee)\b)"
)
_CUT = (
    r"\s+[-–]{1,2}\s+|\s*(?:[—·•|]|\s//\s)\s*|\s+(?:@\s*|/\s+(?!(?:person|head|night|day|hour|hr)\b))|[,;:]\s+|[()\[\]]|"
    + _FULL_STOP
)
_PRICE = (
    rf"(?:\b(?:for|costs?|costing|at|about|around|approx\.?|est\.?|from|up to)\s+"
    rf"|[~≈]\s?){{0,2}}(?:\b[0-9]{{1,3}} ?[x×] ?(?=[$€£]))?{MONEY}\+?"
    r"(?: ?[x×] ?[0-9]{1,3}\b| (?:\+|plus) (?:tips?|tax|vat|fees?|extras)\b)?"
    r"(?:\s?(?:/\s?|per |an? )(?:person|head|guest|adult|ticket|night|day|hour|hr|h)\b|\s?(?:each"
    r"|pp)\b)?"
    r"(?:\s+(?:total|in total|for (?:all|two|three|four|[0-9]+)\b))?"
)
_LED = (
    r"(?:(?:led|run|hosted|taught|presented|facilitated|chaired|done|handled|driven|covered"
    r"|staffed|supervised|given|performed|cooked|owned) by|assigned to)\s+"
)
_NAME = r"(?-i:[A-ZÀ-Ý])[\w'’-]*\.?(?: (?-i:[A-ZÀ-Ý])[\w'’-]*\.?){0,2}"
NAMES = rf"{_NAME}(?:(?:, | and | & | \+ |/){_NAME}){{0,9}}"
_JOINTS = {"-": " - ", "/": " / ", "@": " @ ", "": " ", "(": " "}
_HEADS = ("people", "persons", "person", "pax", "ppl")


@dataclass(slots=True, eq=False)
class Piece:
    text: str
    # What stands before it: "", "-", "/", ",", ":", ".", "@" or "(".
    mark: str
    bracketed: bool = False
    used: bool = False


def cut(text: str) -> list[Piece]:
    return [Piece(*parts) for parts in _cut(text)]


@lru_cache(maxsize=32_768)
def _cut(text: str) -> tuple[tuple[str, str, bool], ...]:
    pieces, at, mark, depth = [], 0, "", 0
    for found in [*pattern(rf"(?=\W)(?:{_CUT})").finditer(text), None]:
        words = text[at : found.start() if found else None].strip()
        if words.strip("."):
            pieces.append((words, mark, depth > 0))
            mark = ""
        if found:
            sign = found[0].strip().replace("!", ".")
            depth = max(depth + (sign in "([") - (sign in ")]"), 0)
            named = (
                "(" if sign in "([" else sign if sign in ",;:./@" else "" if sign in ")]" else "-"
            )
            mark, at = mark if mark == "(" else named, found.end()
    return tuple(pieces)


def join(pieces: list[Piece]) -> str:
    text, inside = "", False
    for piece in pieces:
        if inside and (not piece.bracketed or piece.mark == "("):
            text, inside = text + ")", False
        if piece.bracketed and not inside and text:
            text, inside = f"{text} ({piece.text}", True
        elif text:
            text += _JOINTS.get(piece.mark, f"{piece.mark} ") + piece.text
        else:
            text = piece.text
    return text + ")" * inside


def read_pieces(
    entry: Entry, pieces: list[Piece], reading: Reading, *, titled: bool, timed: bool
) -> None:
    """Use the pieces that need no second opinion. With `titled`, the first is the title."""
    for index, piece in enumerate(pieces):
        following = pieces[index + 1] if pieces[index + 1 :] else None
        if piece.used:
            continue
        first = titled and all(earlier.used for earlier in pieces[:index])
        if first and following and _is_figure(piece.text):
            piece.used = _read_piece(entry, piece, reading)
        elif first:
            piece.text = _without_price(entry, piece.text, reading) or piece.text
        elif (
            following
            and following.mark == ":"
            and _read_label(entry, piece, pieces[index + 1 :], reading, timed)
        ):
            piece.used = following.used = True
        elif index and (name := _role_holder(piece, pieces[index - 1], entry, is_title=index == 1)):
            reading.join_group(piece.text.lower().removeprefix("the "), name)
            piece.used = True
        else:
            piece.used = _read_piece(entry, piece, reading)


def _role_holder(role: Piece, before: Piece, entry: Entry, *, is_title: bool) -> str:
    """The name in "Ada (nurse)"; "" if the two pieces are not like that."""
    if role.mark != "(" or role.text.istitle() or not is_role(role.text):
        return ""
    if before.used:
        return entry.who[-1] if entry.who and before.text.endswith(entry.who[-1]) else ""
    # In "Bloods (nurse)" the first word is the step.
    doubtful = is_title and not (is_known_name(before.text) or entry.when.end)
    return before.text if could_be_name(before.text) and not doubtful else ""


def _is_figure(text: str) -> bool:
    return text.startswith((*"0123456789~$€£", "for ")) and bool(
        _length(text) or pattern(_PRICE).fullmatch(text)
    )


def _read_label(
    entry: Entry, label: Piece, values: list[Piece], reading: Reading, timed: bool
) -> bool:
    """`values` are all the pieces after the label."""
    if len(label.text.split()) > 3:
        return False
    field, text = field_of(label.text), values[0].text.rstrip(".")
    if field.name in ("at", "in") and not read_when(text)[0]:
        field = Field("where", "where")
    for more, after in zip(values[1:], [*values[2:], None], strict=False):
        name, labels = more.text.rstrip("."), after is not None and after.mark == ":"
        if field.kind != "who" or more.mark != "," or labels or not are_names(name):
            break
        text, more.used = f"{text}, {name}", True
    if field.kind in ("when", "start", "end", "duration"):
        when = read_when(text)[0]
        # "End: 13:05" is no length, though "Time: 1:30" may be one.
        edge = field.kind in ("start", "end") and when.clocked
        if when and not text.isdigit() and (edge or not length_of(text, None)):
            if (
                not timed
                or (entry.when.clocked and when.clocked and field.kind != "end")
                or field.name.startswith(("due", "dead"))
            ):
                return False
            fill(entry, Field("when", "time") if field.kind == "duration" else field, text, reading)
            return True
        if not length_of(text, field.unit):
            return False
        field = Field("duration", field.name, field.unit)
    elif field.kind == "other":
        if number_of(text) is None and not field.name.endswith(" by"):
            return False
        if pattern(MONEY).search(text) or (
            pattern(r"min|h(?:ou)?r").search(text) and length_of(text, None)
        ):
            return False
    elif field.kind in ("title", "notes", "id", "parent", "currency"):
        return False
    elif field.kind == "cost":
        before = entry.cost
        fill(entry, field, text, reading)
        entry.cost = (
            entry.cost
            if "total" in field.name or entry.cost is before
            else added(before, entry.cost)
        )
        return True
    fill(entry, field, text, reading)
    return True


def _read_piece(entry: Entry, piece: Piece, reading: Reading) -> bool:
    text = piece.text.rstrip(".")
    if piece.mark == "@":
        text, *company = pattern(" (?:with|w/) ").split(_without_price(entry, text, reading), 1)
        entry.where = pattern("^the ").sub("", text) or entry.where
        add_people(entry, "".join(company), reading)
    elif pattern(rf"{FREE}(?: entry| admission)?|included|nil|(?:cost|price) tb[cda]").fullmatch(
        text
    ):
        fill_price(entry, Field("cost", "cost"), "tbc" if "tb" in text.lower() else "free", reading)
    elif priced := pattern(rf"(?:cost|price|fee)s? ({DIGITS})").fullmatch(text):
        fill_price(entry, Field("cost", "cost"), priced[1], reading)
    elif led := pattern(rf"{_LED}(.+)|(?:by|with|w/) ({NAMES})").fullmatch(text):
        if led[2] and not all(could_be_name(name) for name, _ in split_people(led[2])):
            return False
        names, *venue = pattern(r" (?:in|at) (?:the )?").split(led[1] or led[2], maxsplit=1)
        add_people(entry, names, reading)
        entry.where = entry.where or "".join(venue) or None
    elif (cast := pattern(rf"((?-i:[a-z]+)) ({NAMES})").fullmatch(text)) and is_role(cast[1]):
        add_people(entry, cast[2], reading, cast[1])
    elif pattern(r"@[\w.-]+(?:[ ,]+@[\w.-]+)*").fullmatch(text) and not is_place(text):
        add_people(entry, text.replace(" @", ", "), reading)
    elif signed := pattern(rf"(\w+ed(?: off)? by) ({NAMES})").fullmatch(text):
        entry.texts[signed[1].lower()] = signed[2]
    elif (length := _length(text)) is not None:
        entry.length = entry.length or length_of(length, None)
    elif tags := pattern(r"#[^\W\d][\w-]*(?:\s+#[\w-]+)*").fullmatch(text):
        entry.tags += tuple(tag[1:] for tag in tags[0].split())
    elif place := pattern(r"(?:at|in|on) (the )?(.+)").fullmatch(text):
        if not (is_place(place[2]) or place[2][0].isupper() or (place[1] and is_spot(place[2]))):
            return False
        entry.where = entry.where or place[2]
    elif uses := pattern(r"(?:uses|using|needs) (?:the |an? )?(\w+(?: \w+)?)").fullmatch(text):
        entry.uses[uses[1].lower()] = Fraction(1)
        return False
    elif (doing := pattern(rf"({NAMES}) (?:is |are )?(?-i:[a-z]+ing)").fullmatch(text)) and (
        has_known_name(doing[1])
    ):
        add_people(entry, doing[1], reading)
        return False
    elif _read_count(entry, text):
        return True
    else:
        piece.text = _without_price(entry, piece.text, reading)
        return bool(pattern(r"\W*|fee|price|cost|pay|which").fullmatch(piece.text))
    return True


def _length(text: str) -> str | None:
    # Most pieces fail this, which spares compiling the long pattern.
    if not pattern(
        r"(?<![a-z])(?:sec|min|h(?:ou)?r|day|w(?:ee)?k|month|y(?:ea)?r)|[0-9] ?[a-z]"
    ).search(text):
        return None
    found = pattern(
        rf"(?:(?:for|takes|about|approx\.?|around|allow|lasts)\s+|~\s?){{0,2}}({LENGTH_RANGE})(?: "
        rf"(?:long|total|active))?"
    ).fullmatch(text)
    return found[1] if found and not pattern(r"[0-9]00\s?m").fullmatch(found[1]) else None


def _read_count(entry: Entry, text: str) -> bool:
    """As in "12 guests", "crew of 4", "450 kcal"."""
    found = pattern(
        rf"(?:~|about |approx\.? )?({DIGITS})\s?(?:(?:[km]?g|ml) (?:of )?)?"
        r"([a-z]{2,12})(?: expected| attending)?"
    ).fullmatch(text)
    turned = pattern(rf"(crew|team|party|group|headcount|capacity) (?:of )?({DIGITS})").fullmatch(
        text
    )
    if not (found or turned) or pattern(MONEY).search(text):
        return False
    digits, noun = (found[1], found[2]) if found else (turned[2], turned[1]) if turned else ("", "")
    number, noun = parse_number(digits), noun.lower()
    if number is None or noun in ("st", "nd", "rd", "th"):
        return False
    plural = f"{noun}s" if number == 1 and found and len(noun) > 4 and noun[-1] != "s" else noun
    entry.numbers["people" if noun in _HEADS else plural] = number
    return noun in _HEADS or is_role(noun) or noun in ("guests", "attendees", "crew")


def _multiplied(price: str) -> str:
    """ "2 x $25" is $50."""
    found = pattern(
        r"(?:([0-9]+) ?[x×] ?)?([$€£])([0-9]+(?:\.[0-9]{2})?)(?: ?[x×] ?([0-9]+))?(?: each)?"
    ).fullmatch(price)
    count = found and (found[1] or found[4])
    return f"{found[2]}{Decimal(found[3]) * int(count)}" if found and count else price


def _without_price(entry: Entry, text: str, reading: Reading) -> str:
    if not pattern(rf"{CURRENCY}|dollar|euro|pound|quid|buck").search(text):
        return text
    for found in reversed([*pattern(_PRICE).finditer(text)]):
        if pattern(r"\b(?:sav(?:e|es|ing)|worth|budget|limit|not|was|of|max)\s*$").search(
            text[: found.start()]
        ):
            continue
        if pattern(r"pounds?$").search(found[0]) and text[found.end() :].strip():
            continue
        before = entry.cost
        price = pattern(r"^(?:(?:for|costs?|costing|at)\s+)+").sub("", found[0])
        fill_price(entry, Field("cost", "cost"), _multiplied(price), reading)
        if (
            entry.cost
            and entry.cost is not before
            and pattern(r"(?:refund|credit|rebate|discount).* -$").search(text[: found.start()])
        ):
            entry.cost = replace(entry.cost, amount=-entry.cost.amount, most=None)
        if entry.cost is not before and "total" not in found[0].lower():
            entry.cost = added(before, entry.cost)
        text = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).rstrip(" .=:-")
    return text
