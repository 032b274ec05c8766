"""A line that holds several steps: "9am swim, 1pm lunch" or "Ada 9-1; Ben 1-5"."""

from __future__ import annotations

from dataclasses import replace

from planproof.read.patterns import pattern
from planproof.read.text.markup import IN_TURN
from planproof.read.when.scan import inner_when, leading_when
from planproof.read.when.written import NO_TIME, When

_JOINT = (
    r"(?:[;,]\s+(?:and\s+)?(?:then\s+)?"
    r"|\s[|·•/]\s(?![0-9:]{1,5}\s?(?:[ap]m)? (?-i:[A-Z]{1,3}[TC])\b)|"
    r"(?<![ap]\.m)(?<!\b[DM]r)(?<!\bSt)[.!]\s+"
    r"(?:then,?\s+)?"
    r"|\s(?:and\s+)?then\s+|(?:(?<=[0-9][ap]m)|(?<=:[0-9]{2}))\sand\s(?=[^\W\d])"
    r"|(?<!between [0-9])(?<!between [0-9]{2})\s(?:and|&)\s+(?=(?:at\s)?[0-9]))(?![^()]*\))"
)
# The far end of the step before, and no step of its own.
_SAME_STEP = (
    r"(?:arriv|land|end|finish|until|till|back|return|open|clos|last |done|ready|due|by |before "
    r"|after |or )"
)


def split_steps(text: str, above: When, *, loose: bool, titled: bool) -> list[tuple[When, str]]:
    """The time and the words of each step. After a `titled` time, sentences describe that step."""
    # One arrow is a journey, and several are a day.
    text = text.replace(" → ", " · ") if text.count(" → ") > 1 and _each_timed(text) else text
    day_or_time, rest = leading_when(text, loose=loose)
    day = day_or_time
    shared, spans_days = "", day.end_day is not None
    if day.timed:
        day, rest = When(), text
    elif not day and (label := pattern(r"([^\d:]{1,40}):\s+").match(text)):
        shared, rest = label[1], text[label.end() :]
        if pattern(r"\b(?:plan|schedule|agenda)\b").search(shared):
            shared, day = "", inner_when(shared.replace(" for ", " on "), NO_TIME)[0]
    if not (spans_days or pattern(r"(?<![.;] )\bbetween\b").search(rest)):
        clauses = _clauses(rest, day.below(above), loose or bool(day), titled)
        if len(clauses) > 1:
            return _completed(clauses, day, shared)
    told = [text] if day_or_time.clocked else pattern(rf"(?<=\.)\s+{IN_TURN}").split(text)
    return [_timed(sentence, above, loose)[:2] for sentence in told]


def _each_timed(text: str) -> bool:
    parts = (_timed(part, NO_TIME, loose=False) for part in text.split(" → "))
    return all(when.clocked and words for when, words, _ in parts)


def _timed(text: str, above: When, loose: bool) -> tuple[When, str, bool]:
    """Also whether the time comes first."""
    when, rest = leading_when(text, loose=loose)
    inner, rest = inner_when(rest, when.below(When(above.days)), loose=loose)
    return (
        inner.plus(when) if inner.clocked and not when.has_day else when.plus(inner),
        rest,
        bool(when),
    )


def _clauses(text: str, above: When, loose: bool, titled: bool) -> list[tuple[When, str]]:
    joints = [*pattern(_JOINT).finditer(text)][:50]
    if not joints:
        return []
    starts = [0]
    # Whether the first step has a time of day, and whether that comes before its words.
    first: tuple[bool, bool] | None = None
    for start, end in zip(
        [0, *(j.end() for j in joints)], [*(j.start() for j in joints), len(text)], strict=True
    ):
        clause = text[start:end]
        when, words, leads = _timed(clause, above, loose)
        if not (when.timed or (when.has_day and leads and words and not above.has_day)):
            continue
        if first is None:
            first = when.timed, leads
            continue
        # In "8:30 Climb, 4h30" the two are not written alike, so the second is a length.
        if pattern("[0-9]+h[0-9]*").fullmatch(clause) and not pattern("[0-9]h").search(
            text[:start]
        ):
            continue
        set_off = "then" in text[start - 6 : start] or (
            text[start - 2] in ".;" and when.clocked and not titled
        )
        alike = when.timed == first[0] and (leads or not first[1] or set_off)
        stay = (
            pattern(r"(?:leav\w+|dep\w*)\.?").fullmatch(words) and "arriv" in text[:start].lower()
        )
        if alike and not (stay or pattern(_SAME_STEP).match(clause)):
            starts.append(start)
    ends = {joint.end(): joint.start() for joint in joints}
    parts = [
        text[start : ends.get(after, len(text))]
        for start, after in zip(starts, [*starts[1:], -1], strict=True)
    ]
    return [_timed(part, above, loose)[:2] for part in parts]


def _completed(clauses: list[tuple[When, str]], day: When, shared: str) -> list[tuple[When, str]]:
    """A clause with no day or no words has those of its neighbour."""
    steps = []
    title = next((words for _, words in clauses if words), "")
    for when, words in clauses:
        if when.has_day:
            day = When(when.days, daily=when.daily)
        title = words or title
        whole = replace(when, days=day.days, daily=day.daily)
        steps.append((whole, ": ".join(filter(None, (shared, title)))))
    return steps
