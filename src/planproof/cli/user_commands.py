"""`planproof users`. Whoever can open the database is its operator."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeAlias

from planproof.cli.actions import add_action, fits, misused
from planproof.cli.page import Page, say
from planproof.plan import InputError
from planproof.plan.home import home
from planproof.store import Store, Team
from planproof.store.account import LOCAL
from planproof.store.database import URL_VARIABLE
from planproof.store.sqlite import FILE_NAME

# Writes its screen to the page, and returns the same for --json.
Action: TypeAlias = Callable[[Team, Namespace, Page], dict[str, Any]]


def add_arguments(parser: ArgumentParser) -> None:
    actions = "list (the default), add, token, revoke, remove, move or copy"
    add_action(parser, _ACTIONS, actions, 26)
    add = parser.add_argument
    add("names", nargs="*", default=[], metavar="NAME", help="a user")
    add("--with-work", action="store_true", help="with remove: delete all that they have, for good")
    add("--json", action="store_true", help="print JSON")


def run(given: Namespace) -> int:
    act, words, _ = _ACTIONS[given.action]
    is_stray = given.with_work and given.action != "remove"
    if is_stray or not fits(given.names, words):
        raise misused("users", given.action, words)
    page = Page.for_terminal()
    with Team() as team:
        result = act(team, given, page)
    say(json.dumps(result, indent=2) if given.json else page.text())
    return 0


def _list(team: Team, _: Namespace, page: Page) -> dict[str, Any]:
    members = team.members()
    rows = [["User", "Token", "Workspaces", "Documents"]]
    for one in members:
        token = "serve --token" if one.name == LOCAL else "good" if one.has_token else "revoked"
        rows.append([one.name, token, str(one.workspaces), str(one.documents)])
    page.table(rows, indent=0)
    if len(members) == 1:
        page.gap()
        page.write("There is no team yet. Start one with: planproof users add NAME")
    return {"users": [asdict(one) for one in members]}


def _add(team: Team, given: Namespace, page: Page) -> dict[str, Any]:
    local, *others = team.members()
    result = _shown_once(page, given.names[0], team.add(given.names[0]))
    if not others:
        page.gap()
        page.write("From now on the board asks everyone for a token.")
        if local.workspaces or local.documents:
            page.write(
                f'What was here already stays with the user "{LOCAL}": you, on the command line '
                "or with the token of `planproof serve --token`. To give it to someone:"
            )
            page.write(f"planproof users move {LOCAL} NAME", indent=2)
    return result


def _token(team: Team, given: Namespace, page: Page) -> dict[str, Any]:
    result = _shown_once(page, given.names[0], team.new_token(given.names[0]))
    page.gap()
    page.write("Any earlier one has stopped working.")
    return result


def _shown_once(page: Page, name: str, token: str) -> dict[str, Any]:
    page.write(f"This is the token of {name}. Pass it on now, as it cannot be shown again:")
    page.table([[token]], indent=0)
    return {"user": name, "token": token}


def _revoke(team: Team, given: Namespace, page: Page) -> dict[str, Any]:
    team.revoke(name := given.names[0])
    page.write(f"The token of {name} has stopped working. Their work stays.")
    page.write("To let them in again: planproof users token NAME")
    return {"user": name}


def _remove(team: Team, given: Namespace, page: Page) -> dict[str, Any]:
    team.remove(name := given.names[0], with_work=given.with_work)
    page.write(f"Removed {name}.")
    return {"user": name}


def _move(team: Team, given: Namespace, page: Page) -> dict[str, Any]:
    moved = team.move(*given.names)
    page.write(f"Now with {given.names[1]}:" if moved else "There was nothing to move.")
    page.table([[old, "" if old == new else f"now called {new}"] for old, new in moved], indent=0)
    return {"moved": [{"was": old, "name": new} for old, new in moved]}


def _copy(team: Team, given: Namespace, page: Page) -> dict[str, Any]:
    if not team.database.is_shared:
        advice = f"Set {URL_VARIABLE} to the database that is to take them."
        raise InputError("There is no other database to copy to.", advice)
    if not (file := home() / FILE_NAME).exists():
        advice = "Set PLANPROOF_HOME to the folder that has it."
        raise InputError("There is no such file to copy from.", advice, file=str(file))
    with Store(home(), user=given.names[0]) as source:
        copied, left = team.copy(source, given.names[1])
    page.write(f"Copied to {given.names[1]}:" if copied else "There was nothing to copy.")
    page.table([[name] for name in copied], indent=0)
    if left:
        page.write("Left out, as they have one of the same name:")
        page.table([[name] for name in left], indent=0)
    return {"copied": copied, "left_out": left}


_ACTIONS: dict[str, tuple[Action, str, str]] = {
    "list": (_list, "", "the users, and how much each has"),
    "add": (_add, "NAME", "a new user, with a token that is shown once"),
    "token": (_token, "NAME", "a new token, in place of the old one"),
    "revoke": (_revoke, "NAME", "stop their token, and keep their work"),
    "remove": (_remove, "NAME", "a user who has no work here"),
    "move": (_move, "FROM TO [WORKSPACE]", "give one workspace, or all that FROM has, to TO"),
    "copy": (_copy, "FROM TO", "from this machine's SQLite file to TO in PostgreSQL"),
}
