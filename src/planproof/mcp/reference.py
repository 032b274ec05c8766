"""The pages that the assistant reads. The wordings of rules come from the patterns themselves."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from string import Template

from planproof.mcp.tools import Topic
from planproof.rules import Fact, Goal, Statement
from planproof.rules.sentence import Predicate, Quantity, Steps
from planproof.translate.reference import meaning, patterns_of, wording

TITLES: dict[Topic, str] = {
    "rules": "Rule sentences: every wording, with facts, goals and answers about matches",
    "tasks": "Requests and task tables, for making a plan",
    "plans": "How to write out a plan for checking or repair, and how to read a result",
    "guide": "How to work with planproof and the user",
}


@cache
def page(topic: Topic) -> str:
    text = (files("planproof.mcp") / "guides" / f"{topic}.md").read_text("utf-8")
    if topic != "rules":
        return text
    grammar = (files("planproof.translate") / "prompts" / "reference.txt").read_text("utf-8")
    wordings = Template(grammar).substitute(
        rules=_listed(Statement, but=Fact),
        steps=_listed(Steps),
        predicates=_listed(Predicate),
        figures=_listed(Quantity),
        goals=_listed(Goal),
    )
    return Template(text).safe_substitute(wordings=wordings.strip(), facts=_listed(Fact))


def _listed(kind: type, but: type | tuple[()] = ()) -> str:
    lines = []
    for pattern in patterns_of(kind, but):
        example = getattr(pattern, "example", "")
        lines.append(f"- {wording(pattern)}: {meaning(pattern)}" + f" `{example}`" * bool(example))
    return "\n".join(lines)
