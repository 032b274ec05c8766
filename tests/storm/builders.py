"""Small plans and formulas."""

from planproof.plan import Plan, Span, Step, exactly
from planproof.rules import Rule, parse_sentence
from planproof.rules.core import Temporal
from planproof.rules.ltl import Atom, Unary
from planproof.rules.matches import Matches
from planproof.rules.scene import Scene


def step(number, tags="", start=None, end=None, **more):
    """Each letter of `tags` is a tag."""
    return Step(
        id=f"s{number}",
        start=exactly(start) if isinstance(start, int) else start,
        end=exactly(end) if isinstance(end, int) else end,
        **{"title": f"Step {number}", "tags": tuple(tags), **more},
    )


def scene_of(*steps, matches=None, **more):
    plan = Plan(**{"name": "plan", "steps": steps, "span": Span("clock"), **more})
    return Scene(plan, matches or Matches())


def hourly(*tags):
    return scene_of(*(step(n, own, n * 60, n * 60 + 60) for n, own in enumerate(tags)))


def eventually(tag):
    return Temporal(Unary("F", Atom(tag, is_tag=True)))


def outcomes(storm, scene, *formulas):
    return [found.outcome for found in storm.confirm(scene, formulas)]


def lowered(sentence):
    return Rule(text=sentence, sentence=parse_sentence(sentence)).formula
