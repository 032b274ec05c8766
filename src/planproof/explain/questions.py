"""The questions that would settle an unknown verdict, most telling first."""

from __future__ import annotations

from collections.abc import Sequence

from planproof.explain.wording import listed, quoted
from planproof.rules import Doubt, Scene
from planproof.rules.patterns import Meaning, MeansNothing
from planproof.rules.verdicts import DoubtKind

_MOST_QUESTIONS = 4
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
    "match": "a match is unsure",
    "name": "a match is unsure",
    "unread": "a line of the plan was not read",
}


def reason(doubts: Sequence[Doubt]) -> str:
    reasons = [_REASONS.get(doubt.kind, "the plan lacks the data") for doubt in doubts]
    return f"It cannot be decided: {listed(reasons) or 'the plan lacks the data'}."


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
