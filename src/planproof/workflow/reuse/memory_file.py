"""The stored form of a memory. Every version of it must open for ever."""

from __future__ import annotations

import json
from typing import get_args

from planproof.formats.json_shapes import (
    FLAG,
    TEXT,
    MisfitError,
    decode,
    list_of,
    one_of,
    record,
    whole,
)
from planproof.formats.json_values import DATE
from planproof.plan import InputError, Span
from planproof.workflow.reuse.memory import (
    Change,
    Confirmed,
    Decision,
    Edit,
    Memory,
    Note,
    Past,
    Took,
)
from planproof.workflow.reuse.profiles import KeptRule

FORMAT, VERSION = "planproof-memory", 1

_TEXTS = list_of(TEXT)
_FROM = {"id": TEXT, "key": TEXT, "name": TEXT}
_RULE = {
    "text": TEXT,
    "strength": one_of("hard", "high", "medium", "low"),
    "strictness": whole(0, 100),
    "reading": TEXT,
}
_RULES = list_of(record(KeptRule, _RULE))
_PAST = {
    "day": DATE,
    "request": TEXT,
    "plan_id": TEXT,
    "titles": _TEXTS,
    "minutes": list_of(whole(0)),
    "rules": _RULES,
    "glossary": _TEXTS,
}
_EDIT = {"change": one_of(*get_args(Change)), "about": TEXT, "before": whole(0), "after": whole(0)}
_TOOK = record(Took, {"title": TEXT, "planned": whole(0), "minutes": whole(0)})
_DECISION = {"id": TEXT, "text": TEXT, "accepted": FLAG, "topics": _TEXTS, "keys": _TEXTS}
_MEMORY = record(
    Memory,
    {
        "plans": list_of(record(Past, _FROM | _PAST)),
        "examples": list_of(
            record(Confirmed, _FROM | {"text": TEXT, "reading": TEXT, "hard": FLAG})
        ),
        "edits": list_of(record(Edit, _FROM | _EDIT)),
        "notes": list_of(
            record(Note, _FROM | {"text": TEXT, "took": list_of(_TOOK), "rules": _RULES})
        ),
        "decisions": list_of(record(Decision, _DECISION)),
        "forgotten": _TEXTS,
    },
)


def write_memory(memory: Memory) -> str:
    written = {"format": FORMAT, "version": VERSION} | _MEMORY.dump(memory, Span())
    # Bytes that were no text reach us as half characters, which no database takes.
    return json.dumps(written, ensure_ascii=False).encode(errors="replace").decode() + "\n"


def read_memory(text: str | None, file: str = "the memory") -> Memory:
    """None, for a user who has none stored yet, gives an empty one."""
    if text is None:
        return Memory()
    value = decode(text.removeprefix("\ufeff"), file)
    if not isinstance(value, dict) or value.pop("format", None) != FORMAT:
        advice = "Restore it from a backup, or delete it to start afresh."
        raise InputError("This is not what planproof remembers.", advice, file=file)
    if (version := value.pop("version", None)) != VERSION:
        problem = f"This was saved by a newer planproof (its format is version {version!s:.20})."
        raise InputError(problem, "Upgrade planproof to open it.", file=file)
    try:
        memory: Memory = _MEMORY.load(value, Span())
    except MisfitError as misfit:
        place = f"At {misfit.path.removeprefix('.')}: " if misfit.path else ""
        raise InputError(place + misfit.problem, misfit.advice, file=file) from None
    return memory
