"""How the user has arranged the board. It is no part of history, so undo leaves it alone."""

from __future__ import annotations

from pydantic import Field

from planproof.server.views.base import Body, Line, View


class Point(Body):
    x: float = Field(ge=-1e9, le=1e9)
    y: float = Field(ge=-1e9, le=1e9)


class Mark(View):
    group: str | None
    rank: int | None
    star: bool
    note: str


class Layout(View):
    revision: int
    positions: dict[str, Point]
    """By the id of a node, which is the browser's to choose."""
    plans: dict[str, Mark]


class MarkEdit(Body):
    """Only what is given changes. Null clears `group` or `rank`."""

    group: Line | None = None
    rank: int | None = Field(None, ge=0, le=10_000)
    star: bool = False
    note: Line = ""


class LayoutEdit(Body):
    revision: int
    """Of the layout as you last saw it. It is refused only if it would replace a newer note."""
    positions: dict[Line, Point | None] = Field({}, max_length=5000)
    """Null forgets a position."""
    forget_positions: bool = False
    """Forgets all others first."""
    plans: dict[Line, MarkEdit] = Field({}, max_length=5000)
