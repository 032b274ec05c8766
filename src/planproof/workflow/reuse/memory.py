"""All that planproof remembers for one user across workspaces. It is a value, like a workspace."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from planproof.explain import quoted
from planproof.plan.days import WEEKDAY_NAMES, counted, write_clock, write_minutes
from planproof.workflow.reuse.offers import short_id
from planproof.workflow.reuse.profiles import KeptRule
from planproof.workflow.workspace.strictness import level_of
from planproof.workflow.workspace.value import MissingError

Change: TypeAlias = Literal["start", "weekday", "length", "strength"]
ItemKind: TypeAlias = Literal["plan", "example", "note", "edit", "decision"]

_WORDING: dict[Change, tuple[str, Callable[[int], str]]] = {
    "start": ("moved", write_clock),
    "weekday": ("moved", lambda day: WEEKDAY_NAMES[day % 7]),
    "length": ("changed the length of", write_minutes),
    "strength": ("changed", level_of),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Past:
    """A workspace in brief. `key` is what the store knows it by, here and below."""

    id: str
    key: str
    name: str
    day: date
    request: str = ""
    # The plan that was picked, or else the first on offer: its titles, and their minutes or 0.
    plan_id: str = ""
    titles: tuple[str, ...] = ()
    minutes: tuple[int, ...] = ()
    rules: tuple[KeptRule, ...] = ()
    # The entries without which those rules would mean something else.
    glossary: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Confirmed:
    """A wording and the reading that the user confirmed for it."""

    id: str
    key: str
    name: str
    text: str
    reading: str
    hard: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    """One thing that the user changed, all told, about one step or one rule."""

    id: str
    key: str
    name: str
    change: Change
    # A step's title, or a rule's text.
    about: str
    # Minutes of the day, weekdays from 0, minutes, or strictness.
    before: int
    after: int

    @property
    def said(self) -> str:
        verb, write = _WORDING[self.change]
        change = f"from {write(self.before)} to {write(self.after)}"
        return f"In {quoted(self.name)} you {verb} {quoted(self.about)} {change}."


@dataclass(frozen=True, slots=True, kw_only=True)
class Took:
    """How long a step really took, by a note."""

    title: str
    planned: int
    # None: longer, but the note does not say by how much.
    minutes: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    """How it went, and what was understood of that."""

    id: str
    key: str
    name: str
    text: str
    took: tuple[Took, ...] = ()
    rules: tuple[KeptRule, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """A proposal that has been answered, and so is not made again."""

    id: str
    text: str
    accepted: bool = False
    # What it was about, as digests, and the workspaces that its evidence came from.
    topics: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Memory:
    # The latest last.
    plans: tuple[Past, ...] = ()
    examples: tuple[Confirmed, ...] = ()
    edits: tuple[Edit, ...] = ()
    notes: tuple[Note, ...] = ()
    decisions: tuple[Decision, ...] = ()
    # Digests of what was deleted, so that it is not learnt again from its workspace.
    forgotten: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    id: str
    kind: ItemKind
    # In plain words.
    text: str
    # The name of the workspace that it came from, if it came from one.
    workspace: str | None


def list_memory(memory: Memory) -> list[Item]:
    """Everything in it that has words."""
    return list({item.id: item for item in _items(memory)}.values())


def _items(memory: Memory) -> Iterator[Item]:
    for past in memory.plans:
        said = (
            f"The workspace {quoted(past.name)} of {past.day}: its request, "
            f"{counted(len(past.titles), 'step')} and {counted(len(past.rules), 'rule')}."
        )
        yield Item(id=past.id, kind="plan", text=said, workspace=past.name)
    for one in memory.examples:
        said = f"By {quoted(one.text)} you mean: {one.reading}"
        yield Item(id=one.id, kind="example", text=said, workspace=one.name)
    for edit in memory.edits:
        yield Item(id=edit.id, kind="edit", text=edit.said, workspace=edit.name)
    for note in memory.notes:
        said = f"Of {quoted(note.name)} you noted: {note.text}"
        yield Item(id=note.id, kind="note", text=said, workspace=note.name)
    for decision in memory.decisions:
        said = f"You {'accepted' if decision.accepted else 'declined'}: {decision.text}"
        yield Item(id=decision.id, kind="decision", text=said, workspace=None)


def forget(memory: Memory, ids: Collection[str]) -> Memory:
    """These items are not learnt again. A proposal whose decision is forgotten may come again."""
    for unknown in sorted(set(ids) - {item.id for item in _items(memory)}):
        advice = "List what is remembered, and give an id from that list."
        raise MissingError(f"Nothing is remembered as {quoted(unknown)}.", advice)
    learnt = [x.id for x in _items(memory) if x.id in ids and x.kind not in ("note", "decision")]
    return Memory(
        plans=tuple(one for one in memory.plans if one.id not in ids),
        examples=tuple(one for one in memory.examples if one.id not in ids),
        edits=tuple(one for one in memory.edits if one.id not in ids),
        notes=tuple(one for one in memory.notes if one.id not in ids),
        decisions=tuple(one for one in memory.decisions if one.id not in ids),
        forgotten=tuple(dict.fromkeys([*memory.forgotten, *learnt])),
    )


def forget_workspace(memory: Memory, key: str) -> Memory:
    """Without a word that came from it, and nothing more is learnt from it.

    What was declined on its evidence stays declined.
    """
    decided = [one for one in memory.decisions if key in one.keys]
    digests = [workspace_digest(key), *(topic for one in decided for topic in one.topics)]
    return Memory(
        plans=tuple(one for one in memory.plans if one.key != key),
        examples=tuple(one for one in memory.examples if one.key != key),
        edits=tuple(one for one in memory.edits if one.key != key),
        notes=tuple(one for one in memory.notes if one.key != key),
        decisions=tuple(one for one in memory.decisions if one not in decided),
        forgotten=tuple(dict.fromkeys([*memory.forgotten, *digests])),
    )


def workspace_digest(key: str) -> str:
    return short_id("w", key)
