"""Whether a line is a heading, a step, more about the step above, or none of these."""

from __future__ import annotations

from bisect import bisect

from planproof.read.entries import Entry
from planproof.read.names import are_names, is_place, is_verb
from planproof.read.patterns import pattern, words_of
from planproof.read.text import talk
from planproof.read.text.context import Context
from planproof.read.text.pieces import cut
from planproof.read.text.shape import Shape, gives_time, is_detail
from planproof.read.text.tree import Node
from planproof.read.when.chains import STARTS

_TIME_OF_DAY = (
    r"(?:breakfast|brunch|lunch|dinner|supper|(?:bed|tea|dinner|any) ?time|(?:on )?waking|dawn|dusk"
    r"|later|afterwards|(?:before|after|with) (?:bed|work|school|breakfast|lunch|dinner)): "
    r"|then (?=\w)"
)
_ROUGH_TIME = (
    r"\b(?:(?:before|after) (?:bed|work|school|breakfast|lunch|dinner|that)|morning|afternoon"
    r"|evening|all day)$"
)


def _has_time_below(node: Node) -> bool:
    """As in a card: a title, and under it "Time: 9:00"."""
    times = (child for child in node.children if is_detail(child) and child.when)
    # The hours of a market are not those of a visit.
    return any(
        not (is_place(node.rest) and pattern("hours|open").match(t.line.text)) for t in times
    )


def _is_assigned(node: Node) -> bool:
    """As in "Front desk – Ada": a job and who does it."""
    pieces = cut(node.rest) if node.listed and not node.label else []
    return len(pieces) > 1 and pieces[1].mark == "-" and are_names(pieces[1].text)


def _is_roughly_timed(text: str) -> bool:
    """As "Head home after breakfast" and "Free afternoon" are."""
    return bool(pattern(_ROUGH_TIME).search(text)) and not talk.is_sentence(text)


def stands_alone(node: Node) -> bool:
    """Whether words such as "Bedtime:" or "then" open it, in the place of a time."""
    return bool(pattern(_TIME_OF_DAY).match(node.line.text)) and not talk.is_sentence(
        node.line.text
    )


def presents(node: Node) -> bool:
    """Above the steps: a mail's header, or "Start at 9:00:" over a list that has no times."""
    text, below = node.line.text, node.children
    starts = node.when.clocked and pattern(STARTS).search(text) and not node.listed
    over_list = len(below) > 1 and all(n.listed and not n.when for n in below[:2])
    return talk.is_mail_header(text) or bool(starts and over_list and not node.leads)


def heads_aside(node: Node, shape: Shape, *, after_steps: bool) -> bool:
    """Whether the lines under it are tips, remarks or sums."""
    text = node.line.text
    if not node.children or node.when or node is shape.title or node.line.numbered:
        return False
    if not (talk.heads_tips(text) or talk.heads_notes(text)):
        return False
    if (node.listed and not text.endswith(":")) or _has_time_below(node):
        return False
    below = list(node.below())
    if after_steps and talk.heads_notes(text) and not any(line.when.clocked for line in below):
        return True
    steps = sum(line.leads for line in below)
    only_list = not shape.timed and sum(line.listed for line in node.children) == shape.items > 0
    if only_list and not talk.heads_tips(text):
        return False
    return steps < 2 and not any(line.line.rows for line in below)


def heads_ideas(node: Node, shape: Shape) -> bool:
    """Beside a timetable, a list of sights under "Things to do" may or may not be planned."""
    ideas = node.children
    if not (shape.has_clocks and node.headlike and ideas and talk.heads_ideas(node.line.text)):
        return False
    plain = all(idea.listed and not (idea.when or idea.children) for idea in ideas)
    verbs = sum(any(map(is_verb, words_of(idea.line.text)[:1])) for idea in ideas)
    return plain and not node.when and 2 * verbs < len(ideas)


def is_heading(node: Node, context: Context, shape: Shape) -> bool:
    if shape.headed_steps and not any(child.headlike or child.line.rows for child in node.children):
        return False
    if node.when and not node.rest:
        # "Mon 9-5" under a name is that person's shift.
        return bool(node.children) or not (node.when.clocked and context.section)
    if sum(child.when.clocked and not child.rest for child in node.children) > 1:
        return True
    timed = sum(map(gives_time, node.below()))
    if node.when.clocked:
        over_list = not node.listed and node.when.end and all(n.listed for n in node.children)
        return bool(node.headlike or over_list) and (
            timed > 1 or sum(map(_is_assigned, node.children)) > 1
        )
    if timed:
        return node.headlike or node.listed or bool(node.when)
    if not node.headlike or node.line.numbered or _has_time_below(node):
        return False
    children = [child for child in node.children if not is_detail(child)]
    if node.when:
        nested = node.line.form == "plain" and all(child.line.indent for child in children)
        return any(child.listed for child in children) and not nested
    return bool(children) or not node.children


def is_step(node: Node, context: Context, shape: Shape, *, among_steps: bool) -> bool:
    """`among_steps`: other lines of its list have times, or it comes straight after a step."""
    text = node.line.text
    if node.when.clocked and (node.leads or not node.rest):
        return True
    if context.expects_steps and talk.is_resting(node.rest):
        return True
    if node.leads and node.rest and (node.listed or not talk.is_chat(text)):
        return True
    if _is_talk(node, context, among_steps):
        return False
    if _has_time_below(node):
        return True
    if node in shape.alike:
        return True
    meal = shape.timed and stands_alone(node)
    counted = among_steps and pattern(r"(?:min\w*|hours?) (?:before|after|later)\b").search(text)
    alike = among_steps and node.line.form == "plain" and node.line.raw.startswith("**")
    if (meal or counted or (alike and pattern(" [-–—] ").search(text))) and not (
        node.when or talk.is_sentence(text)
    ):
        return True
    if node.when:
        terse = not talk.is_sentence(text)
        placed = not node.line.after_gap or bool(context.when and node.when.clocked)
        told = shape.prose and (
            terse or node.when.clocked or node.when.has_day or not shape.clocked
        )
        if shape.times_lead and not (terse or context.when or among_steps):
            return False
        short = bool(context.when and node.when.clocked) and talk.is_short_deed(text)
        if node in shape.margins.lines and not (terse or short or node.headlike):
            return False
        return node.listed or node.headlike or told or short or (terse and placed)
    if node.listed or node.line.numbered:
        if context.expects_steps or among_steps:
            return True
        if shape.clocked or (shape.timed and not context.when):
            return False
        return node.line.numbered or not shape.numbered
    if node.headlike:
        return not shape.timed or bool(context.when)
    if context.expects_steps and not node.children:
        fits = context.when.timed or not shape.clocked or _is_roughly_timed(text)
        return fits and not (node.line.after_gap and shape.items)
    return shape.bare and not talk.is_sentence(text)


def _is_talk(node: Node, context: Context, among_steps: bool) -> bool:
    text = node.line.text
    if talk.is_advice(text) or node.line.aside:
        return True
    if node.label not in ("", "title") and not node.line.numbered:
        return not (node.when.clocked and context.when)
    item = node.listed and (among_steps or node.line.numbered or len(text.split()) < 4)
    return talk.is_chat(text) and not item


def continues(node: Node, step: Entry, parent: Node, shape: Shape) -> bool:
    """Whether a line straight after a step is about that step."""
    text = node.line.text
    if node.line.form != "plain" or node.line.after_gap or talk.is_total(text):
        return False
    if node.label and is_detail(node):
        return True
    if stands_alone(node) or (node in shape.alike and not shape.described):
        return False
    if not (node.when or step.when.clocked) and _is_inside_card(node, step, parent):
        return True
    in_slot = parent.when.clocked and parent is not shape.title and parent.line.level != 1
    if node.line.raw.startswith("**") and step.source.text.startswith("**") and not is_detail(node):
        # It is written just as the step is.
        return in_slot or step.source.text.rstrip(":").endswith("**")
    if is_detail(node) and not node.when.has_day:
        return not (node.when.clocked and step.when.clocked)
    if node.when or node.headlike:
        return False
    describes = step.when.clocked and (talk.is_sentence(text) or shape.described)
    return describes or in_slot


def _is_inside_card(node: Node, step: Entry, parent: Node) -> bool:
    """Whether it stands between a step's own line and a labelled time."""
    if node.line.number - 1 != step.source.line:
        return False
    after = parent.children[bisect(parent.children, node.line.number, key=_number) :][:1]
    return any(one.label and one.when.clocked and not one.line.after_gap for one in after)


def _number(node: Node) -> int:
    return node.line.number


def is_signature(node: Node, before: Node) -> bool:
    """A name under "Thanks,"."""
    line = node.line
    short = line.form == "plain" and len(line.text.split()) < 3 and not line.after_gap
    return short and not (node.when or node.children) and talk.is_chat(before.line.text)
