"""python docs/generate.py

Rewrites the parts of the manual that come from the code, and the plan schema. A test fails when
they are out of date.
"""

from __future__ import annotations

import json
import re
from argparse import Action
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from planproof import solve, storm
from planproof.cli import reuse
from planproof.cli.arguments import COMMANDS, parser_for
from planproof.cli.workspace import verbs
from planproof.formats.plan_json import schema
from planproof.rules import Fact, Goal, Sentence, Statement, core, parse_sentence
from planproof.rules.sentence import Predicate, Quantity, Scope, Steps
from planproof.translate.reference import meaning, patterns_of, wording

DOCS = Path(__file__).parent
_OWN_PAGES = {"workspace": "[Workspaces](workspaces.md)", "models": "[Models](models.md)"}
_GUIDES = {
    "profile": "[Profiles](profiles.md)",
    "glossary": "[the glossary](profiles.md#the-glossary)",
    "template": "[Templates](templates.md)",
    "import": "[Importing](profiles.md#importing)",
    "memory": "[What planproof remembers](memory.md)",
}


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in lines)


def _sentences(kind: type, but: type | tuple[()] = ()) -> Callable[[], str]:
    return lambda: _table(
        ["Wording", "Meaning", "Example"],
        ([wording(cls), meaning(cls), f"`{cls.example}`"] for cls in patterns_of(kind, but)),
    )


def _parts(kind: type) -> Callable[[], str]:
    rows = ([wording(cls), meaning(cls)] for cls in patterns_of(kind))
    table = _table(["Wording", "Meaning"], rows)
    return lambda: table


def _engines() -> str:
    def row(cls: type[Sentence]) -> list[str]:
        lowered = parse_sentence(cls.example).lower(Scope())
        if isinstance(lowered, core.Objective):
            return [f"`{cls.example}`", "measures", "no", "optimises"]
        if lowered == core.TRUE:
            return [f"`{cls.example}`", *["takes as given"] * 3]
        can = (True, storm.supports(lowered), solve.supports(lowered))
        return [f"`{cls.example}`", *("yes" if engine else "no" for engine in can)]

    patterns = [*patterns_of(Statement), *patterns_of(Goal)]
    return _table(["Kind of rule", "Evaluator", "Storm", "CP-SAT"], map(row, patterns))


def _written(action: Action) -> str:
    value = action.metavar or "|".join(action.choices or ())
    return " ".join(filter(None, [*action.option_strings, value])) + "..." * (action.nargs == "+")


def _verb(verb: verbs.Verb) -> list[str]:
    """Without the options that every verb has."""
    actions = verbs.parser_for(verb)._actions[1:]
    own = [one for one in actions if one.dest not in ("workspace", "json", "model")]
    shapes = {"?": "[{}]", "*": "[{}...]"}
    given = [shapes.get(a.nargs, "{}").format(_written(a)) for a in own if not a.option_strings]
    options = ", ".join(f"`{_written(one)}`" for one in own if one.option_strings)
    return [f"`{' '.join([verb.name, *given])}`", verb.does, options]


def _commands() -> str:
    """As tables, since argparse lays out its help differently from one Python to the next."""

    def section(name: str) -> str:
        if name in _OWN_PAGES:
            return f"### {name}\n\n{COMMANDS[name]} See {_OWN_PAGES[name]}."
        if name in reuse.GROUPS:
            own = [verb for group in reuse.GROUPS[name] for verb in group.verbs]
            table = _table(["Verb", "Does", "Options"], map(_verb, own))
            return f"### {name}\n\n{COMMANDS[name]} See {_GUIDES[name]}.\n\n{table}"
        rows = [[f"`{_written(one)}`", one.help] for one in parser_for(name)._actions[1:]]
        return f"### {name}\n\n{COMMANDS[name]}\n\n{_table(['Argument', 'Meaning'], rows)}"

    return "\n\n".join(map(section, COMMANDS))


BLOCKS: dict[str, Callable[[], str]] = {
    "rules": _sentences(Statement, but=Fact),
    "facts": _sentences(Fact),
    "goals": _sentences(Goal),
    "steps": _parts(Steps),
    "predicates": _parts(Predicate),
    "figures": _parts(Quantity),
    "engines": _engines,
    "commands": _commands,
}


def refreshed(page: str) -> str:
    block = r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)"
    return re.sub(block, lambda b: f"{b[1]}{BLOCKS[b[2]]()}\n{b[3]}", page, flags=re.DOTALL)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
    published = DOCS.parent / "src" / "planproof" / "formats" / "plan.schema.json"
    published.write_text(json.dumps(schema(), indent=2) + "\n", "utf-8")
