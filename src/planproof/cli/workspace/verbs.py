"""Verbs: each is a function, declared with its arguments."""

from __future__ import annotations

import os
from argparse import REMAINDER, SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, TypeAlias

from planproof.cli.workspace.desk import Desk
from planproof.explain import listed
from planproof.plan import InputError

Run: TypeAlias = Callable[[Desk, Namespace], None]
Argument: TypeAlias = Callable[[ArgumentParser], object]


@dataclass(frozen=True)
class Verb:
    name: str
    does: str
    run: Run
    arguments: Sequence[Argument]
    uses_model: bool


@dataclass
class Group:
    title: str
    verbs: list[Verb] = field(default_factory=list)

    def add(
        self, name: str, does: str, *arguments: Argument, model: bool = False
    ) -> Callable[[Run], Run]:
        def declare(run: Run) -> Run:
            self.verbs.append(Verb(name, does, run, arguments, model))
            return run

        return declare


def takes(name: str, shown_as: str, about: str, **how: Any) -> Argument:
    return lambda parser: parser.add_argument(name, metavar=shown_as, help=about, **how)


def flag(name: str, about: str) -> Argument:
    return lambda parser: parser.add_argument(name, action="store_true", help=about)


def words(shown_as: str, about: str, *, needed: bool = True) -> Argument:
    """With or without quotes around them."""
    return takes("words", shown_as, about, nargs="+" if needed else "*")


RULE = takes("rule", "RULE", "a rule, such as r2", type=str.lower)
PLAN = takes("plan", "PLAN", "such as p2; by default the picked or best", nargs="?", type=str.lower)
PLANS = takes(
    "plans", "PLAN", "such as p2; by default the picked, or the latest", nargs="*", type=str.lower
)
YES = flag("--yes", "do not ask")
ON_PLAN = takes("--plan", "PLAN", "such as p2; by default the picked or best", type=str.lower)


def carry_out(
    groups: Sequence[Group], arguments: Sequence[str], command: str = "ws", keys: Sequence[str] = ()
) -> int:
    """`keys` are those that this command's JSON has besides a workspace's."""
    verb, given = parse(groups, arguments, command)
    with Desk(given, uses_model=verb.uses_model) as desk:
        desk.results |= dict.fromkeys(keys)
        verb.run(desk, given)
        desk.finish()
    return desk.status


def parse(
    groups: Sequence[Group], arguments: Sequence[str], command: str = "ws"
) -> tuple[Verb, Namespace]:
    verbs = {verb.name: verb for group in groups for verb in group.verbs}
    lists = (
        "\n".join([f"{group.title}:", *(f"  {v.name:13}{v.does}" for v in group.verbs)])
        for group in groups
    )
    whole = "workspace" if command == "ws" else command
    top = ArgumentParser(
        f"planproof {whole}",
        usage=f"planproof {whole} VERB ..." + "   (or: planproof ws VERB ...)" * (command == "ws"),
        description="\n\n".join(lists),
        epilog="Each verb has its own --help.",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    _add_common(top, uses_model=False)
    top.add_argument("rest", nargs=REMAINDER, help=SUPPRESS)
    given = top.parse_args(arguments)
    if not given.rest:
        top.parse_args(["--help"])
    rest = vars(given).pop("rest")
    length = 2 if " ".join(rest[:2]) in verbs else 1
    verb = verbs.get(name := " ".join(rest[:length]))
    if verb is None:
        near = [v for v in verbs if v.startswith(f"{name} ")] or get_close_matches(name, verbs, 1)
        see = f"See planproof {command} --help."
        advice = f"Did you mean {listed(near, 'or')}?" if near else see
        what = "A workspace" if command == "ws" else f"The command {command}"
        raise InputError(f'{what} has no verb "{name}".', advice)
    return verb, parser_for(verb, command).parse_intermixed_args(rest[length:], given)


def parser_for(verb: Verb, command: str = "ws") -> ArgumentParser:
    name = f"planproof {command} {verb.name}"
    parser = ArgumentParser(name, description=verb.does, allow_abbrev=False)
    for add in verb.arguments:
        add(parser)
    _add_common(parser, verb.uses_model)
    return parser


def _add_common(parser: ArgumentParser, uses_model: bool) -> None:
    add = parser.add_argument
    add("-w", "--workspace", metavar="NAME", help="by default the one last made or opened")
    add("--json", action="store_true", help="print JSON")
    # A script may give it to every verb.
    add(
        "--model",
        default=os.environ.get("PLANPROOF_MODEL"),
        metavar="NAME",
        help="see planproof models; also PLANPROOF_MODEL" if uses_model else SUPPRESS,
    )
