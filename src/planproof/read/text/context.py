"""What the headings above a line say of it: when, whose and where it is."""

from __future__ import annotations

from dataclasses import dataclass, replace

from planproof.plan import DAY, Hours
from planproof.read.entries import Entry, Reading
from planproof.read.names import could_be_name, is_known_name
from planproof.read.patterns import pattern
from planproof.read.text import talk
from planproof.read.text.shape import Shape, gives_time, is_detail
from planproof.read.text.tree import Node
from planproof.read.when.clocks import likely_start
from planproof.read.when.written import NO_TIME, Stretch, When, WrittenDay

_OTHER_DAY = (
    r"\b(?:(?:days?|night|evening|weeks?|months?|morning) (?:before|after|ahead|prior|out)|eve of"
    r"|(?:next|following|previous) (?:day|morning)|tomorrow|in advance|any ?time|unscheduled"
    r"|before you)\b"
)
_THE_DAY = r"(?:on )?(?:the )?(?!(?:next|any|each|every|per|rest|last|first|a) )\w+ day!?"
_OWNED = r"['’]s (?:schedule|day|week|tasks|jobs|shifts|list)$|\s*\(.*\)$"


@dataclass(frozen=True, slots=True)
class Context:
    when: When = NO_TIME
    section: str = ""
    who: tuple[str, ...] = ()
    where: str | None = None
    undated: bool = False
    # The line is straight under a day, a time or a heading such as "To do".
    expects_steps: bool = False
    parent: Entry | None = None

    def under_step(self, step: Entry) -> Context:
        """A step with only a start is no whole that others are parts of."""
        whole = step.when.end is not None or not step.when.clocked
        when = When(step.when.days, daily=step.when.daily)
        return replace(self, when=when, parent=step if whole else None, expects_steps=False)

    def under_heading(self, node: Node, shape: Shape, reading: Reading) -> Context:
        words, days = node.rest, self.when.days
        # "Moving day" is no part of "1 week before", though nothing marks it as its equal.
        apart = (
            days
            and (days[0].first.shift or 0) < 0
            and not node.when
            and pattern(r"\bday\b").search(words)
        )
        when = _shared_time(node).below(NO_TIME if apart else self.when)
        inner = replace(
            self,
            when=when,
            section=words or self.section,
            expects_steps=bool(node.when) or talk.heads_to_dos(words),
        )
        if node.when.has_day:
            return replace(inner, undated=False)
        if shape.counts_down and not node.when and pattern(_THE_DAY).fullmatch(words):
            day = Stretch(WrittenDay(words, shift=0, origin=""))
            return replace(inner, when=When((day,)), undated=False, expects_steps=True)
        if node in shape.day_headings:
            number = shape.day_headings.index(node) + 1
            reading.guess(f'"{words}" was taken for Day {number}.')
            day = Stretch(WrittenDay(words, number=number))
            return replace(inner, when=When((day,)), expects_steps=True)
        if pattern(_OTHER_DAY).search(words):
            return replace(inner, when=NO_TIME, undated=True, expects_steps=True)
        name = pattern(_OWNED).sub("", words)
        if not node.when and (is_known_name(name) or (could_be_name(name) and shape.by_person)):
            return replace(inner, who=(name,), expects_steps=True)
        return replace(inner, where=name) if name.lower() in shape.place_headings else inner


def _shared_time(node: Node) -> When:
    """A heading's hours are those of its one step, or its shift. Other steps lie within them."""
    when = node.when
    steps = [c for c in node.children if not is_detail(c) and not talk.is_chat(c.line.text)]
    # Plain lines straight under a step are about it.
    steps = steps[:1] + [c for c in steps[1:] if c.line.form != "plain" or c.line.after_gap]
    own_times = any(map(gives_time, node.below()))
    if not when.clocked or ((len(steps) < 2 or "shift" in node.rest.lower()) and not own_times):
        return when
    if when.start and when.end:
        start, end = likely_start(node.rest, when.start), when.end.minute
        if when.end.sure:
            start = min(when.start.readings, key=lambda at: (end - at) % DAY or DAY)
        end = min(when.end.readings, key=lambda at: (at - start) % DAY or DAY)
        return replace(when, start=None, end=None, part=Hours(start, end))
    return replace(when, start=None, end=None) if own_times else when
