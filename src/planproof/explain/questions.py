"""The questions that would settle an unknown verdict, most telling first."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from planproof.explain.wording import listed, quoted
from planproof.rules import Doubt, Scene
from planproof.rules.patterns import Meaning, MeansNothing
from planproof.rules.verdicts import DoubtKind

GapKind: TypeAlias = Literal["match", "cost", "duration", "who", "place", "number", "unread"]

_MOST_QUESTIONS = 4
_MOST_GAPS = 40
_MOST_DENIED = 8
_ABOUT_STEPS: dict[DoubtKind, str] = {
    "start": "When does {steps} start?",
    "end": "When does {steps} end?",
    "duration": "How long does {steps} last?",
    "cost": "What does {steps} cost?",
    "currency": "What does {steps} cost in the rule's currency?",
    "who": "Who takes part in {steps}?",
    "place": "Where is {steps}?",
    "number": 'How many "{about}" does {steps} have?',
}
_REASONS: dict[DoubtKind, str] = {
    "match": "it is not clear which steps the rule means",
    "name": "it is not clear who or where the rule means",
    "unread": "a line of the plan was not read",
}
_LEFT_OUT = "the plan leaves out a detail"


@dataclass(frozen=True, slots=True)
class Gap:
    """One thing that the user could say to settle an unknown, in every plan at once."""

    kind: GapKind
    # A step's title, one of the plan's names, or the text of an unread line.
    title: str
    # The phrase of a match, or the name of a number.
    about: str = ""

    @property
    def id(self) -> str:
        """It stays the same while other questions come and go."""
        key = "\n".join((self.kind, self.about, self.title)).casefold()
        return "q" + hashlib.sha256(key.encode(errors="replace")).hexdigest()[:5]

    @property
    def question(self) -> str:
        if self.kind == "match":
            return f"Does {quoted(self.about)} mean {quoted(self.title)}?"
        if self.kind == "unread":
            return f"Is there a step in {quoted(self.title)}?"
        return _ABOUT_STEPS[self.kind].format(steps=quoted(self.title), about=self.about)


def gaps(doubts: Sequence[Doubt], scene: Scene) -> tuple[Gap, ...]:
    found = (gap for doubt in doubts for gap in _gaps(doubt, scene))
    return tuple({gap.id: gap for gap in found}.values())[:_MOST_GAPS]


def _gaps(doubt: Doubt, scene: Scene) -> Iterator[Gap]:
    step = doubt.step
    match doubt.kind:
        case "unread":
            yield from (Gap("unread", line.text.strip()) for line in scene.plan.unread)
        case "name":
            yield Gap("match", doubt.other, doubt.about)
        case "match" | "number" if step:
            yield Gap(doubt.kind, step.title, doubt.about)
        case "cost" | "who" | "place" if step:
            yield Gap(doubt.kind, step.title)
        case "end" | "duration" if step and step.duration is None:
            yield Gap("duration", step.title)


def reason(doubts: Sequence[Doubt]) -> str:
    reasons = [_REASONS.get(doubt.kind, _LEFT_OUT) for doubt in doubts]
    return f"Not known yet: {listed(reasons) or _LEFT_OUT}."


def questions(doubts: Sequence[Doubt], scene: Scene) -> tuple[str, ...]:
    groups: dict[tuple[DoubtKind, str], list[Doubt]] = {}
    for doubt in doubts:
        groups.setdefault((doubt.kind, doubt.about), []).append(doubt)
    ranked = sorted(groups.values(), key=len, reverse=True)
    return tuple(dict.fromkeys(_question(group, scene) for group in ranked))[:_MOST_QUESTIONS]


def _question(group: list[Doubt], scene: Scene) -> str:
    kind, about = group[0].kind, group[0].about
    steps = [doubt.step for doubt in group if doubt.step]
    titles = list(dict.fromkeys(step.title for step in steps))
    match kind:
        case "match":
            return _which(
                about, titles, [s.title for s in scene.plan.steps if scene.means(s, about)]
            )
        case "name":
            return _which(about, list(dict.fromkeys(doubt.other for doubt in group)), [])
        case "unread":
            lines = listed(str(line.number) for line in scene.plan.unread)
            return f"Is there a step on line {lines}? If so, write it like the others."
        case "calendar":
            return f"Which day is {about}?" if about else "On which dates is the plan?"
        case "order":
            return "In which order do the steps come?"
        case "column":
            return f'The plan has no column "{about}". What does each step have?'
        case "travel":
            ways = listed(f"from {about} to {doubt.other}" for doubt in group)
            return f"How long does it take to get {ways}?"
        case "place" if about:
            return f"Where is {about} at first?"
    everything = not titles or (len(steps) > 3 and len(steps) >= len(scene.plan.steps))
    each = "each of " if len(titles) > 1 else ""
    named = "each step" if everything else each + listed(map(quoted, titles))
    numbers = [str(step.source.line) for step in steps if step.source.line and not everything]
    where = f" Add it on line {listed(numbers)}." if numbers else ""
    return _ABOUT_STEPS[kind].format(steps=named, about=about) + where


def _which(phrase: str, unsure: list[str], meant: list[str]) -> str:
    """Denying the unsure ones by name is safest: "only" also speaks for steps added later."""
    no = Meaning(phrase, "does not mean", tuple(unsure))
    if len(unsure) > _MOST_DENIED:
        only = tuple(dict.fromkeys(meant))
        no = Meaning(phrase, "means only", only) if only else MeansNothing(phrase)
    yes = Meaning(phrase, "means", (unsure[0],))
    asked = listed(map(quoted, unsure), "or")
    return f"Does {quoted(phrase)} mean {asked}? Add a line to the rules, such as {yes}; or {no}"
