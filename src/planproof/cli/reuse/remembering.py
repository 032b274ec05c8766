"""Verbs for what planproof remembers across workspaces."""

from __future__ import annotations

import shlex
from argparse import Namespace
from dataclasses import asdict
from itertools import groupby

from planproof.cli.reuse.reviews import TICKING, look_over
from planproof.cli.workspace import past_screens, rule_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.cli.workspace.verbs import YES, Group, flag, takes, words
from planproof.explain import quoted
from planproof.formats.json_shapes import Json
from planproof.plan import InputError
from planproof.plan.days import counted
from planproof.store.names import fold
from planproof.store.profiles import Profiles
from planproof.workflow import reuse

past = Group("Past plans")
proposing = Group("Notes and proposals")
keeping = Group("What is remembered")

_PROPOSAL = takes("id", "PROPOSAL", "its id, as proposals shows it", type=str.lower)
_KINDS = {
    "plan": "Plans",
    "example": "Readings that you confirmed",
    "edit": "Edits",
    "note": "Notes",
    "decision": "Proposals that you answered",
}
_INDENT = 13


@past.add("similar", "Show the past workspaces that this one resembles.")
def similar(desk: Desk, _: Namespace) -> None:
    found = reuse.similar(desk.memory.open(), desk.workspace, desk.key)
    desk.results["similar"] = [_similar_json(one) for one in found]
    past_screens.similar(desk, found, in_full=True)
    if not found:
        desk.tell("no past plan shares enough words with its request")


@past.add(
    "take",
    "Look over the rules of a past workspace, and add what you tick.",
    takes("name", "WORKSPACE", "its name"),
    *TICKING,
    model=True,
)
def take(desk: Desk, given: Namespace) -> None:
    memory = desk.memory.open()
    others = [one for one in reversed(memory.plans) if one.key != desk.key]
    chosen = next((one for one in others if fold(given.name) in (fold(one.name), one.id)), None)
    if chosen is None:
        problem = f"No other workspace is remembered as {quoted(given.name)}."
        raise InputError(problem, "See which are with: planproof memory list")
    review = reuse.review_past(desk.workspace, memory, chosen.id, desk.engines)
    action = f"Took rules from {quoted(chosen.name)}"
    look_over(desk, given, review, action, ["memory", "take", given.name])


@proposing.add(
    "note",
    "Say how the picked plan went.",
    words("WORDS", 'such as "lunch took 2 hours. Next time no calls before 10am"'),
)
def note(desk: Desk, given: Namespace) -> None:
    workspace, key, said = desk.workspace, desk.key, list[str]()

    def noted(memory: reuse.Memory) -> reuse.Memory:
        outcome = reuse.note_outcome(memory, key, workspace, " ".join(given.words))
        said[:] = outcome.notes
        return outcome.memory

    memory = desk.memory.change(noted)
    desk.done = "Noted how it went"
    desk.tell(desk.done, said)
    _proposals(desk, memory)


@proposing.add("proposals", "List the changes that your notes and edits suggest.")
def proposals(desk: Desk, _: Namespace) -> None:
    if not _proposals(desk, desk.memory.open()):
        desk.page.heading("There are no proposals.")
        desk.hints.append(Hint('note "HOW IT WENT"', "say how a plan went", "memory"))


@proposing.add(
    "accept",
    "Put a proposal into the workspace, or into a profile.",
    _PROPOSAL,
    takes("--profile", "NAME", "into this saved profile instead"),
    model=True,
)
def accept(desk: Desk, given: Namespace) -> None:
    proposal = reuse.find_proposal(desk.memory.open(), given.id)
    if given.profile:
        profiles = Profiles(desk.store)
        saved = profiles.change(given.profile, lambda old: reuse.into_profile(old, proposal))
        desk.did(f"Added to the profile {quoted(saved.name)}: {proposal.change}")
        desk.notes.append("Workspaces that you have already started stay as they are.")
        desk.hints.append(Hint(f"show {shlex.quote(saved.name)}", "see the profile", "profile"))
    else:
        before = desk.workspace
        made = reuse.into_workspace(before, proposal, desk.engines)
        desk.change(rule_screens.news(made), f"Accepted a proposal: {proposal.change}")
        rule_screens.rules(desk.page, made, [s.id for s in made.rules if s not in before.rules])
    _proposals(desk, desk.memory.change(lambda old: reuse.decide(old, proposal, accepted=True)))


@proposing.add("decline", "Turn a proposal down. It does not come back.", _PROPOSAL)
def decline(desk: Desk, given: Namespace) -> None:
    proposal = reuse.find_proposal(desk.memory.open(), given.id)
    memory = desk.memory.change(lambda old: reuse.decide(old, proposal, accepted=False))
    desk.did(f"Declined: {proposal.change}")
    if not _proposals(desk, memory):
        desk.hints.append(Hint("list", "see all that is remembered", "memory"))


@keeping.add("list", "List all that is remembered.")
def list_(desk: Desk, _: Namespace) -> None:
    items = reuse.list_memory(desk.memory.open())
    desk.results["memory"] = [asdict(item) for item in items]
    for kind, own in groupby(items, lambda item: item.kind):
        desk.page.heading(_KINDS[kind])
        for item in own:
            desk.page.labelled(f"  {item.id}", item.text, _INDENT)
    if items:
        desk.hints += [
            Hint("forget ITEM", "delete one, by its id", "memory"),
            Hint("forget --all", "delete them all", "memory"),
        ]
    else:
        desk.page.heading("Nothing is remembered.")


@keeping.add(
    "forget",
    "Delete items, or all of them. They are not learnt again.",
    takes("ids", "ITEM", "its id, as list shows it", nargs="*", type=str.lower),
    flag("--all", "everything"),
    YES,
)
def forget(desk: Desk, given: Namespace) -> None:
    if bool(given.ids) == given.all:
        advice = "Give either ids from planproof memory list, or --all."
        raise InputError("It is not clear what to forget.", advice)
    if given.all:
        desk.confirm_deleting("All that is remembered would be deleted for good.", yes=given.yes)
        desk.memory.forget_all()
        desk.did("Forgot everything")
    else:
        gone = [one for one in reuse.list_memory(desk.memory.open()) if one.id in given.ids]
        desk.memory.change(lambda old: reuse.forget(old, given.ids))
        desk.did(f"Forgot {counted(len(gone), 'item')}")
        for item in gone:
            desk.page.labelled("  -", item.text, 4)
    desk.notes.append("Your workspaces and profiles are as they were.")
    desk.hints.append(Hint("list", "see what is remembered now", "memory"))


def _proposals(desk: Desk, memory: reuse.Memory) -> bool:
    """Whether there are any."""
    found, page = reuse.list_proposals(memory), desk.page
    desk.results["proposals"] = [_proposal_json(one) for one in found]
    if not found:
        return False
    page.heading("Proposals: none is applied until you accept it")
    for one in found:
        page.labelled(f"  {one.id}", one.question, _INDENT)
        page.write(f"{'Rule' if one.rule else 'Glossary'}: {one.change}", _INDENT)
        for evidence in one.evidence:
            page.write(evidence, _INDENT, dim=True)
    first = found[0].id
    into = quoted(desk.workspace.name) if desk.saved else "the open workspace"
    desk.hints += [
        Hint(f"accept {first}", f"put it into {into}", "memory"),
        Hint(f"accept {first} --profile NAME", "or into a profile, for every time", "memory"),
        Hint(f"decline {first}", "turn it down", "memory"),
    ]
    return True


def _proposal_json(one: reuse.Proposal) -> Json:
    names = ("id", "question", "change", "evidence")
    return {name: getattr(one, name) for name in names} | {"kind": "rule" if one.rule else "term"}


def _similar_json(one: reuse.Similar) -> Json:
    return {
        "id": one.past.id,
        "name": one.past.name,
        "day": one.past.day.isoformat(),
        "request": one.past.request,
        "rules": [{"text": rule.text, "strength": rule.strength} for rule in one.past.rules],
        "likeness": one.likeness,
        "shared": one.shared,
        "notes": one.notes,
    }
