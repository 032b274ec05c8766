"""python docs/generate.py

Rewrites the parts of the manual that come from the code, and the plan schema. A test fails when
they are out of date.
"""

from __future__ import annotations

import inspect
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from planproof import solve, storm
from planproof.cli.arguments import COMMANDS, parser_for
from planproof.formats.plan_json import schema
from planproof.rules import Fact, Goal, Sentence, Statement, core, parse_sentence
from planproof.rules.form import FORMS, Form
from planproof.rules.patterns import RawLtl
from planproof.rules.sentence import Predicate, Quantity, Scope, Steps

DOCS = Path(__file__).parent
_TOPICS = (
    *("steps", "presence", "subjects", "clock", "order", "response", "together", "details"),
    *("totals", "loads", "groups", "whereabouts", "logic", "facts", "goals"),
)
_OWN_PAGES = {"workspace": "[Workspaces](workspaces.md)", "models": "[Models](models.md)"}
_SLOTS = {
    "STEPS": "steps atom",
    "STEPS or STEPS": "options",
    "RULE": "statement operand",
    "RULE and RULE": "all_operands",
    "RULE or RULE": "any_operands",
    "FIGURE": "amount measure term",
    "LIMIT": "count_limit number_limit money_limit length_limit bound_limit",
    "N": "count number",
    '"WORDS"': "text",
    '"WORDS" [or …]': "texts",
    "tag:NAME": "tag",
    "NAME [or …]": "any_names",
    "NAME [and …]": "all_names",
    "NAME and NAME": "two_names",
    "PEOPLE": "crowd",
    "CLOCK and CLOCK": "hours",
    "CLOCK to CLOCK": "stretch",
}


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in lines)


def _wording(cls: type[Form]) -> str:
    def slot(found: re.Match[str]) -> str:
        if found[1] == "?":
            return f"[{found[2]}]"
        named = [name for name, kinds in _SLOTS.items() if found[2] in kinds.split()]
        return f"<{found[2]}>" if "|" in found[2] else next(iter(named), found[2].upper())

    form = re.sub(r"\{\w+([:?])([^}]*)\}", slot, cls.form if cls is not RawLtl else "ltl: FORMULA")
    return "`" + re.sub(r" ([,)%])", r"\1", form).replace("( ", "(") + "`"


def _meaning(cls: type[Form]) -> str:
    return " ".join((inspect.getdoc(cls) or "").split())


def _patterns(kind: type, but: type | tuple[()] = ()) -> list[type[Form]]:
    found = [cls for cls in (*FORMS, RawLtl) if issubclass(cls, kind) and not issubclass(cls, but)]
    return sorted(found, key=lambda cls: _TOPICS.index(cls.__module__.rpartition(".")[2]))


def _sentences(kind: type, but: type | tuple[()] = ()) -> Callable[[], str]:
    return lambda: _table(
        ["Wording", "Meaning", "Example"],
        ([_wording(cls), _meaning(cls), f"`{cls.example}`"] for cls in _patterns(kind, but)),
    )


def _parts(kind: type) -> Callable[[], str]:
    rows = ([_wording(cls), _meaning(cls)] for cls in _patterns(kind))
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

    patterns = [*_patterns(Statement), *_patterns(Goal)]
    return _table(["Kind of rule", "Evaluator", "Storm", "CP-SAT"], map(row, patterns))


def _commands() -> str:
    """As tables, since argparse lays out its help differently from one Python to the next."""

    def section(name: str) -> str:
        if name in _OWN_PAGES:
            return f"### {name}\n\n{COMMANDS[name]} See {_OWN_PAGES[name]}."
        rows = []
        for action in parser_for(name)._actions[1:]:
            value = action.metavar or "|".join(action.choices or ())
            written = " ".join(filter(None, [*action.option_strings, value]))
            rows.append([f"`{written}{'...' * (action.nargs == '+')}`", action.help])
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
