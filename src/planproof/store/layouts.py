"""How the user has arranged a workspace's board. It is no part of history, so undo leaves it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from planproof.formats.json_shapes import FLAG, TEXT, by_name, decode, keyed, plain, record, whole
from planproof.plan import InputError, Span
from planproof.store.errors import StaleError
from planproof.store.parts import NewerError, load

VERSION = 1
_MOST_ITEMS = 20_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Mark:
    """What the user has said of one plan."""

    group: str | None = None
    rank: int | None = None
    star: bool = False
    note: str = ""
    # The layout's revision when the note was written.
    noted: int = 0


@dataclass(frozen=True, kw_only=True)
class Layout:
    # How often it has been changed.
    revision: int = 0
    # The x and y of each node, by a name that the board chooses.
    positions: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    plans: Mapping[str, Mark] = field(default_factory=dict)
    version: int = VERSION

    def changed(
        self,
        seen: int,
        positions: Mapping[str, Mapping[str, float] | None],
        plans: Mapping[str, Mapping[str, Any]],
    ) -> Layout:
        """With these positions (None forgets one) and these fields of each plan's mark.

        Two tabs may arrange it at once. Only a note written since revision `seen` is defended.
        """
        revision, marks = self.revision + 1, dict(self.plans)
        for plan_id, fields in plans.items():
            old = marks.get(plan_id, Mark())
            new = replace(old, **fields)
            if new.note != old.note and old.noted > seen:
                problem = f"The note on {plan_id} was changed elsewhere, so yours was not saved."
                raise StaleError(problem, "Read it as it is now, and write yours again.")
            marks[plan_id] = new if new.note == old.note else replace(new, noted=revision)
        placed = {name: at for name, at in {**self.positions, **positions}.items() if at}
        if len(placed) + len(marks) > _MOST_ITEMS:
            raise InputError("The layout is too large to save.", "Lay the board out anew.")
        return Layout(revision=revision, positions=placed, plans=marks)


_COORDINATE = plain(
    "a number", lambda n: type(n) in (int, float) and abs(n) <= 1e9, {"type": "number"}
)
_MARK = {"group": TEXT, "rank": whole(0), "star": FLAG, "note": TEXT, "noted": whole(0)}
LAYOUT = record(
    Layout,
    {
        "revision": whole(0),
        "positions": by_name(keyed({"x": _COORDINATE, "y": _COORDINATE}, ("x", "y"))),
        "plans": by_name(record(Mark, _MARK)),
        "version": whole(1, VERSION),
    },
)


def layout_json(layout: Layout) -> dict[str, Any]:
    return {"version": VERSION, **LAYOUT.dump(layout, Span())}


def write_layout(layout: Layout) -> str:
    return json.dumps(layout_json(layout))


def read_layout(text: str | None, file: str) -> Layout:
    value = {} if text is None else decode(text, file)
    if isinstance(value, dict) and type(found := value.get("version")) is int and found > VERSION:
        raise NewerError(found, file)
    layout: Layout = load(LAYOUT, value, file)
    return layout
