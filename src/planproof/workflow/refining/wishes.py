"""From words to the demand that they make of one plan."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from planproof.feedback import Wish
from planproof.workflow.refining import content, nudging, timing
from planproof.workflow.refining.demands import Demand
from planproof.workflow.refining.pointing import MisreadError, Pointer, UnmetError

_READERS: dict[str, Callable[[Wish, Pointer], Demand]] = {
    **dict.fromkeys(("move", "avoid", "end"), timing.move),
    **dict.fromkeys(("open", "close"), nudging.edge_of_day),
    "shift": nudging.shift,
    "free": nudging.keep_free,
    "resize": nudging.resize,
    "swap": nudging.swap,
    "drop": content.drop,
    "add": content.add,
    **dict.fromkeys(("replace", "rename", "relocate", "keep", "pin", "unpin"), content.rewrite),
    **dict.fromkeys(("assign", "join", "leave"), content.hand_over),
    "cheaper": content.cheaper,
    "fewer": content.fewer,
}
# These may be said of a whole day, as in "drop Sunday".
_OF_A_DAY = ("shift", "swap", "drop", "pin", "unpin", "assign", "leave", "cheaper", "fewer")


def demand_of(readings: Iterable[Wish], pointer: Pointer) -> Demand | None:
    """By the first reading whose steps and people exist. None if there is no reading at all."""
    misread = None
    for wish in readings:
        if wish.what and not (wish.what.words or wish.kind in _OF_A_DAY):
            continue
        try:
            demand = _READERS[wish.kind](wish, pointer)
        except MisreadError as error:
            misread = misread or (error if str(error) else None)
            continue
        pinned = [step for step in demand.subjects if step.pinned]
        if pinned and wish.kind not in ("pin", "unpin", "keep", "rename"):
            raise UnmetError(
                f"{pointer.mention(*pinned)} is pinned. "
                f'To change it, start with "unpin {pinned[0].id}".'
            )
        return demand
    if misread:
        raise misread
    return None
