"""Goes through a request sentence by sentence, and decides what each one is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from planproof.plan import Money, Source
from planproof.read.request.cues import asks_for_plan, is_rule, is_small_talk, is_wish
from planproof.read.request.describe import is_place
from planproof.read.request.details import OPTIONAL
from planproof.read.request.diaries import read_diaries
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item
from planproof.read.request.links import add_items
from planproof.read.request.lists import (
    LEAD,
    NOBODY_YET,
    OURSELVES,
    Heading,
    apply_heading,
    read_heading,
    read_list,
)
from planproof.read.request.marks import ANY_MARK, CLOCK, DAYS, EVERY, HOURS, LENGTH, MONEY
from planproof.read.request.people import (
    NAMES,
    find_people,
    known_people,
    read_member,
    read_pay,
    without_people,
)
from planproof.read.request.period import ENDING, STARTING, read_period, read_working_time
from planproof.read.request.routes import read_routes, wants_moves
from planproof.read.request.sentences import Sentence, split_outside, unbracketed
from planproof.read.request.words import (
    APPOINTMENT,
    COMPANIONS,
    OCCASION,
    PLAN_NOUN,
    PLAN_VERB,
    VERB,
    WORKERS,
    any_of,
    has,
    is_all,
    opens,
    trim,
    without,
)

_SECTIONS = {
    "rules": r"(?:\w+ )?(?:rules?|constraints?|requirements?|conditions?|restrictions?|musts?)",
    "wishes": r"(?:\w+ )?(?:preferences?|wishes)|ideally|prefer",
    "people": rf"(?:\w+ )?(?:{WORKERS}|{COMPANIONS})(?: \w+)?",
    "notes": r"(?:\w+ )?(?:notes?|background|context|availability|details|fyi|nb|ps)",
}
_FIELD = any_of("dates? when days? hours times? start end deadline period from until budget where")
_CLAUSES = r";|,? (?:and|but|so) (?=(?:i|we|you|the|it|they|every|all|there)\b)|, (?=(?:i|we|the|it|they|all|budget|no|nothing)\b)| [-–—] "
_ALL_FREE = r"\b(?:anything|everything|the rest|all else|others?|those|these|they|that)\b.*\b(?:is|are|'s|'re) (?:all )?free$"


@dataclass(slots=True)
class _Section:
    """A heading that stands on a line of its own, and so covers the lines under it."""

    kind: str
    words: str
    paragraph: int | None = None
    heading: Heading | None = None


class Reader:
    def __init__(self, sentences: Sequence[Sentence], found: Findings) -> None:
        self.sentences = sentences
        self.found = found
        self.section: _Section | None = None
        # The items of the latest sentence that had any, which "then" and "those" point back to.
        self.latest: list[Item] = []
        self.among_people = False

    def read(self, *, tasks: bool = True) -> None:
        """With `tasks` false, the request is taken to list none."""
        found = self.found
        for sentence in self.sentences:
            find_people(sentence.text, found.cast)
            found.routes.wanted |= wants_moves(sentence.text)
        labels = [trim(unbracketed(_split_heading(s.text)[0])) for s in self.sentences]
        self.among_people = any(
            opens(OURSELVES, label) or has(NOBODY_YET, label) or known_people(label, found.cast)
            for label in labels
            if 0 < len(label.split()) <= 5
        )
        for sentence in self.sentences:
            self._read(sentence, tasks and not found.routes.wanted)

    def _read(self, sentence: Sentence, tasks: bool) -> None:
        found = self.found
        label, body = _split_heading(sentence.text)
        kind = next((k for k, names in _SECTIONS.items() if is_all(names, label)), None)
        self._close_section(sentence)
        if label and not body:
            self.section = _Section(kind or "tasks", label)
            if not kind:
                self._read_lead(label)
                self.section.heading = read_heading(label, found, among_people=self.among_people)
            return
        text = trim(body if kind else sentence.text)
        kind = kind or (self.section.kind if self.section else None)
        if kind == "people":
            text = read_member(text, label or (self.section.words if self.section else ""), found)
        if not has(rf"\w|{ANY_MARK}", text) or read_diaries(text, found):
            return
        if kind in ("rules", "wishes"):
            for _, rule in split_outside(";", text):
                found.add_rule(rule, wish=kind == "wishes" or is_wish(rule))
        elif read_routes(text, found) or self._read_free(text):
            return
        elif not (tasks and kind != "people" and self._read_tasks(text, sentence, kind == "notes")):
            self._read_frame(text)

    def _close_section(self, sentence: Sentence) -> None:
        section = self.section
        if section and section.paragraph is None:
            section.paragraph = sentence.paragraph
        elif section and section.paragraph != sentence.paragraph:
            self.section = None

    def _read_free(self, text: str) -> bool:
        if not is_all(_ALL_FREE, text):
            return False
        pointed = opens(r"(?:those|these|they|that)\b", text)
        self.found.unpriced_is_free |= not pointed
        for item in self.latest if pointed else ():
            item.cost = item.cost or Money(Decimal(0))
        return True

    def _read_tasks(self, text: str, sentence: Sentence, aside: bool) -> bool:
        found = self.found
        listed = sentence.listed and not aside
        label, body = _split_heading(text)
        if is_all(_FIELD, label) or (label and is_all(NAMES, without(r"\bthe \w+,", body)) and not has(LEAD, label + " ") and without_people(body, found.cast) != body):
            return False
        lead = None if label else has(LEAD, unbracketed(text)) and has(LEAD, text)
        if lead and not has(rf"{LENGTH}|{MONEY}|\(", text[: lead.start()]):
            label, body = text[: lead.start()], text[lead.end() :]
        elif label and listed and not self._heads(label, body):
            label, body = "", text
        elif not label:
            lead, body = None, text
        if not self._lists_tasks(text, label, body, led=bool(lead), listed=listed):
            return False

        if label:
            self._read_lead(label)
        if has(r"\bhours\b", body):
            body = read_working_time(body, found)
        heading = read_heading(label, found, among_people=self.among_people and not lead)
        if lead:
            heading.topic, heading.shared.tags = "", ()
        items = read_list(body, found, one_line=listed)
        for item in items:
            item.source = Source(line=sentence.line, text=found.words(text))
        apply_heading(heading, items, found)
        if self.section and self.section.heading:
            apply_heading(self.section.heading, items, found)
        if opens(r"(?:and )?(?:then|afterwards|after that|after which|finally|lastly)\b", text):
            for item in items:
                item.after += self.latest
        self.latest = add_items(items, text, found) or self.latest
        return True

    def _heads(self, label: str, body: str) -> bool:
        """Whether a bullet's label is a heading, as in "Ana: mop", or a title, as in "Mop: 5 min"."""
        probe = Findings(self.found.marks, cast=self.found.cast)
        first = split_outside("[,;]", body)[0][1] if trim(body) else ""
        return bool(read_list(first, probe)) and not known_people(first, probe.cast) and not is_place(first)

    def _lists_tasks(self, text: str, label: str, body: str, *, led: bool, listed: bool) -> bool:
        marks, plain = self.found.marks, unbracketed(body)
        lengths = [marks.lengths[mark][1] for mark in re.findall(LENGTH, body)]
        pay = any(marks.every[mark].period == "hour" for mark in re.findall(EVERY, plain))
        bracketed = len(re.findall(rf"\([^()]*(?:{LENGTH}|{MONEY})", body))
        measures = len(lengths) + len(re.findall(MONEY, body)) * (not pay)
        pieces = len(split_outside(r"[,;]| and | then ", body))
        timed = has(rf"{CLOCK}|{HOURS}", body)
        first = split_outside("[,;]| and ", plain)[0][1] if trim(plain) else ""
        if not bracketed and (is_rule(first, strictly=True) or is_rule(label, strictly=True) and not measures):
            return False
        if not bracketed and measures < 2 and is_wish(without(OPTIONAL, text)):
            return False
        if bracketed and not asks_for_plan(plain):
            return True
        if asks_for_plan(first) or (has(OCCASION, first) and has(PLAN_VERB, text) and not label and not has(APPOINTMENT, first)):
            return False
        about_us = opens(r"(?:(?:i|we|it|you|they|work|everything|(?:the|my|our|each) (?:\w+ )?(?:day|project|job))\b|start|begin|finish|end\b)", without(rf"^(?:on )?{DAYS},?", plain))
        whole = not (label or listed) and pieces < 3 and lengths and all(n.unit != "minutes" for n in lengths)
        if whole and (has(OCCASION, plain) or not has(r"\b(?:takes?|needs?)\b", text) or about_us) and not (led and opens(VERB, plain)):
            return False
        if led and is_all(rf"(?:about |only )?{LENGTH}(?: ?{ANY_MARK}| free| spare| available| to spare| on| in total)*|(?:from|until|till|between)\b.*|{NAMES}(?:,.*)?", plain):
            return False
        if led and (is_place(without(rf"\b(?:from|until|on|booked|between)\b|{ANY_MARK}", plain)) and opens("the ", plain)):
            return False
        if measures:
            return not (pay and not lengths) and not (about_us and not led and not listed and not has(VERB, plain))
        if not (led or label) and (about_us or is_rule(text)) or pay:
            return False
        if listed:
            return not (self.section is None and not self.found.items and (has(DAYS, text) and has(OCCASION, text) or is_all(rf"(?:{ANY_MARK}|\W)+", text)))
        if label and not led:
            return pieces > 1 or bool(timed) or bool(opens(VERB, plain))
        if led:
            return bool(timed or opens(VERB, plain) or has(APPOINTMENT, first) or (pieces > 1 and not has("[0-9]", plain))) and not is_rule(text, strictly=True) and not opens(r"(?:be|finish|start|leave)\b", plain)
        if timed:
            return not has(rf"{STARTING}|{ENDING}|\b(?:hours|free|available|open|between)\b", without(rf"\bfrom {HOURS}", plain)) and bool(has(r"\w{3}", without(ANY_MARK, plain)))
        return pieces > 2 and max(len(piece.split()) for _, piece in split_outside("[,;]| and | then ", plain)) <= 5 and without_people(plain, self.found.cast) == plain or (pieces > 1 and bool(opens(VERB, plain)) and not is_small_talk(plain))

    def _read_lead(self, label: str) -> None:
        """The words before a list may also give the plan's days: "On 6 March I need to fit in"."""
        found = self.found
        planning = asks_for_plan(label) or has(rf"{STARTING}|{ENDING}", label)
        several = sum(bool(has(DAYS, _split_heading(s.text)[0])) for s in self.sentences) > 1
        if planning or not (found.period.stated or found.items or several):
            read_period(label if planning else without(LENGTH, label), found)

    def _read_frame(self, text: str) -> None:
        """A sentence about the plan as a whole: its days, hours and people, or a rule."""
        found = self.found
        clauses = [clause for _, clause in split_outside(_CLAUSES, text)]
        sets_scene = asks_for_plan(text) or (not found.items and not found.period.stated and has(rf"{DAYS}|{LENGTH}", text) and has(OCCASION, text))
        if not sets_scene and (is_wish(text) or is_rule(text, strictly=True)):
            if not has(r"\bwork", text) or read_working_time(text, found) == text:
                found.add_rule(text, wish=is_wish(text))
            return
        for clause in clauses:
            if is_rule(clause, strictly=True) and not asks_for_plan(clause) and not has(OCCASION, clause) and not is_small_talk(clause):
                found.add_rule(clause)
                continue
            if budget := has(rf"(?:\b(?:with|on) an? )?(?:\b(?:budget|under|less than|at most|no more than|max)\b[^,;]{{0,15}}({MONEY})|({MONEY}) budget|\bfor ({MONEY}))", clause):
                found.musts.append(f"the total cost is at most {found.words(budget[1] or budget[2] or budget[3])}")
                clause = clause.replace(budget[0], " ")
            general = sets_scene or not is_rule(clause) or opens(r"(?:i|we|it|work|everything|all)\b", clause)
            paid = read_pay(clause, found)
            rest = without_people(read_period(paid, found) if general else paid, found.cast)
            if is_small_talk(rest) or wants_moves(rest) or (rest != clause and not has(rf"{ANY_MARK}|[0-9]", rest) and general and not is_rule(rest)):
                continue
            if is_wish(clause) or is_rule(clause):
                found.add_rule(clause, wish=is_wish(clause))
            else:
                found.leave(clause)


def _split_heading(text: str) -> tuple[str, str]:
    """The words before the first colon and those after it; no words before if there is none."""
    pieces = split_outside(r":(?: |$)", text + " ." if text.endswith(":") else text)
    if len(pieces) < 2:
        return "", text
    label = pieces[0][1]
    return label, trim(text[text.index(label) + len(label) :])
