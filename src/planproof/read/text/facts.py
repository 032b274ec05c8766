"""What a plan says apart from its steps: its days, its totals, who is who and where they start."""

from __future__ import annotations

from planproof.plan.written import MONEY, NUMBER_WORD, YEAR, parse_count, parse_money
from planproof.read.entries import Reading, StatedDays
from planproof.read.names import EVERYONE, could_be_name, is_role, split_people
from planproof.read.patterns import pattern
from planproof.read.when.days import days_at

_NOT_THE_PLAN = (
    r"\b(?:updated|sent|as of|created|printed|generated|exported|revised|posted|wrote)\b"
)
_START_LABEL = (
    r"(?:at (?:the )?(?:start|first)|start(?:ing)?|initial(?:ly)?|beginning"
    r"|set-?up)\b[\w ]{0,12}[:,–—-]\s*"
)
_START_VERB = r"(?:start|begin)s?(?: out| off)?"
_STARTS = (
    rf"(?P<who>.+?)\s+(?:(?:are|is|all|both|together|waits?|waiting|{_START_VERB})\s+){{0,3}}"
    r"(?:in|at|on)\s+(?:the\s+)?(?P<place>(?:(?! (?:on|at) )[^,.;()])+).*"
)


def note_dates(text: str, line: int, reading: Reading) -> None:
    """Keep the days, the year and the length that a title or an opening remark gives."""
    if pattern(_NOT_THE_PLAN).search(text):
        return
    if reading.stated_year is None and (
        year := pattern(rf"(?<![\w$€£.,#-]){YEAR}(?!\w|\s?(?:kcal|cal))").search(text)
    ):
        reading.stated_year = int(year[0])
    if length := pattern(rf"\b([0-9]{{1,2}}|{NUMBER_WORD})[- ]day\b(?!s| a | per )").search(text):
        reading.stated_length = reading.stated_length or min(parse_count(length[1]) or 0, 99)
    at = 0
    while word := pattern(r"(?<![\w$€£:./])\w").search(text, at):
        found = days_at(text, word.start())
        at = found[1] if found else word.end()
        for days in found[0] if found else ():
            first = days.first
            plain_word = pattern(r"(?-i:may|march|mar|sun|sat|wed)|\w+days").fullmatch(first.text)
            vague = pattern("week-?(?:day|end)").match(text, word.start())
            loose_figures = (
                first.figures and not first.year and first.weekday is None and not days.last
            )
            if not (plain_word or vague or loose_figures) and (first.dated or not first.day):
                reading.stated_days.append(StatedDays(days, line, heading=False))


def read_total(text: str, reading: Reading) -> None:
    """A budget is a limit, and no total."""
    before, *after = pattern(r"total").split(text, maxsplit=1)
    found = pattern(MONEY).search("".join(after)) or pattern(MONEY).search(before)
    if found and not pattern(r"budget|limit|cap\b|max|under|sav").search(
        text[: text.find(found[0])]
    ):
        reading.totals += filter(None, [parse_money(found[0])])


def read_group(text: str, reading: Reading) -> bool:
    """As in "Nurses: Ada, Ben" or "Staff: Ada (nurse), Ben (porter)"."""
    label, _, names = text.rstrip(".").rpartition(": ")
    people = split_people(names)
    if not people or not all(could_be_name(name) for name, _ in people):
        return False
    for name, role in people:
        for group in (role, label.lower() if is_role(label) else ""):
            if group and not pattern("[0-9]").search(group):
                reading.join_group(group, name)
    return is_role(label) or all(role for _, role in people)


def read_starting_places(text: str, reading: Reading, *, expected: bool = False) -> bool:
    """Whether it is a line such as "Start: Ada and the dog at the gate; Ben in the yard"."""
    label = pattern(_START_LABEL).match(text)
    if not (label or expected or pattern(rf"\b{_START_VERB} (?:in|at|on)\b").search(text)):
        return False
    found = False
    for clause in pattern(r"[.;!|]\s+").split(text[label.end() if label else 0 :]):
        said = pattern(_STARTS).fullmatch(clause)
        if not (label or expected or pattern(_START_VERB).search(clause)):
            continue
        listed = pattern(r"(?P<place>[^:=]+?)\s*[:=]\s*(?P<who>[^:=]+?)\.?").fullmatch(clause)
        if said := said or listed:
            _start(said["who"], said["place"].strip(), reading)
            found = True
    return found


def _start(who: str, place: str, reading: Reading) -> None:
    everyone = r"every(?:one|body|thing)|all(?: \w+){0,3}|they|we"
    for name, role in split_people(who.rpartition(":")[2]):
        name = pattern(r"^(?:the|a|an|his|her|their)\s+").sub("", name)
        if pattern(everyone).fullmatch(name):
            name = EVERYONE
        if len(name.split()) <= 3 and not pattern(r"nobody|no one|none|empty|nothing").fullmatch(
            name
        ):
            reading.starting_places[name] = place
            if role:
                reading.join_group(role, name)
