"""The stored form of a workspace's values. Every version of it must open for ever.

A new field needs a default, which is what older documents get, and a new VERSION, so that an
older planproof refuses what it would otherwise lose.
"""

from __future__ import annotations

import base64
import dataclasses
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, get_args

from planproof.explain.questions import Gap, GapKind
from planproof.formats.json_shapes import (
    FLAG,
    TEXT,
    Json,
    Shape,
    converted,
    keyed,
    list_of,
    one_of,
    plain,
    whole,
)
from planproof.formats.json_values import DATE
from planproof.judge.opinions import Level, Opinion, Taste
from planproof.plan import InputError, Source
from planproof.rules import Rule, Sentence, Strength, Verdict, parse_sentence
from planproof.rules.readings import Ambiguity, Choice
from planproof.rules.rule import Origin, Priority
from planproof.store.lazy import lazily
from planproof.workflow.settings import Settings
from planproof.workflow.workspace import value

VERSION = 2
FIELDS: dict[type, Mapping[str, Shape]] = {}
"""The stored fields of each class."""


def _record(
    kind: type, shapes: Mapping[str, Shape], build: Callable[..., Any] | None = None
) -> Shape:
    """Defaults are written too, so that changing one never changes what was stored."""
    FIELDS[kind] = shapes
    needed = [
        field
        for field in dataclasses.fields(kind)
        if field.default is field.default_factory is dataclasses.MISSING and field.name in shapes
    ]
    absent = {field.name: None for field in needed if str(field.type).endswith("| None")}
    required = tuple(field.name for field in needed if field.name not in absent)

    def out(record: Any) -> Json:
        return {key: part for key in shapes if (part := getattr(record, key)) is not None}

    return converted(keyed(shapes, required), out, lambda parts: (build or kind)(**absent | parts))


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Sentence | None:
    with suppress(InputError):
        return parse_sentence(text)
    return None


def _rule(*, sentence: str | None, **fields: Any) -> Rule:
    def build() -> Rule:
        rule = Rule(sentence=None if sentence is None else _parsed(sentence), **fields)
        if sentence is None or rule.sentence is not None:
            return rule
        advice = f"Its reading can no longer be used: {sentence}. Edit it to have it read again."
        return dataclasses.replace(rule, confirmed=False, left_over="", advice=advice)

    return lazily(Rule, build)


def _choice(*, label: str, sentence: str) -> Choice | None:
    parsed = _parsed(sentence)
    return None if parsed is None else Choice(label, parsed)


def _ambiguity(*, question: str, choices: tuple[Choice | None, ...]) -> Ambiguity | None:
    usable = tuple(filter(None, choices))
    return Ambiguity(question, usable) if usable else None


def _among(literal: object) -> Shape:
    return one_of(*get_args(literal))


_TEXTS = list_of(TEXT)
_SENTENCE = converted(TEXT, str, str)
_INTEGER = plain("a whole number", lambda number: type(number) is int, {"type": "integer"})
_NUMBER = plain("a number", lambda number: type(number) in (int, float), {"type": "number"})
_BYTES = converted(
    TEXT,
    lambda data: base64.b64encode(data).decode(),
    lambda text: base64.b64decode(text, validate=True),
)
DIGEST = TEXT
"""In place of a value that is stored as a part of its own."""

_RULE = _record(
    Rule,
    {
        "text": TEXT,
        "sentence": _SENTENCE,
        "strength": _among(Strength),
        "priority": _among(Priority),
        "origin": _among(Origin),
        "confirmed": FLAG,
        "left_over": TEXT,
        "advice": TEXT,
        "source": _record(Source, {"file": TEXT, "line": whole(0), "text": TEXT}),
        "id": TEXT,
    },
    _rule,
)
_CHOICE = _record(Choice, {"label": TEXT, "sentence": _SENTENCE}, _choice)
SAVED_RULE = _record(
    value.SavedRule,
    {
        "id": TEXT,
        "rule": _RULE,
        "state": _among(value.RuleState),
        "strictness": whole(0, 100),
        "came_from": _among(value.CameFrom),
        "words": TEXT,
        "ambiguity": _record(
            Ambiguity, {"question": TEXT, "choices": list_of(_CHOICE)}, _ambiguity
        ),
        "edited": FLAG,
        "read_with": _TEXTS,
        "first_text": TEXT,
        "first_strength": _among(Strength),
    },
)
_RECORD = _record(
    value.Record,
    {"rule_id": TEXT, "text": TEXT, "hard": FLAG, "verdict": _among(Verdict), "explanation": TEXT},
)
_TASTE = _record(
    Taste,
    {
        "preference": TEXT,
        "level": _among(Level),
        "reason": TEXT,
        "steps": _TEXTS,
        "suggestion": TEXT,
    },
)
_OPINION = _record(
    Opinion, {"model": TEXT, "preferences": _TEXTS, "tastes": list_of(_TASTE), "stars": whole(1, 5)}
)
PLAN_VERSION = _record(
    value.Version,
    {
        "id": TEXT,
        "plan": DIGEST,
        "made_by": _among(value.MadeBy),
        "parent": TEXT,
        "batch": whole(1),
        "offered": FLAG,
        "round": whole(0),
        "feedback": TEXT,
        "model": TEXT,
        "defaults": list_of(_RULE),
        "asked": list_of(_RULE),
        "records": list_of(_RECORD),
        "opinion": _OPINION,
        "notes": _TEXTS,
    },
)
FILE = _record(value.File, {"name": TEXT, "data": _BYTES, "who": TEXT})
_GAP = _record(Gap, {"kind": _among(GapKind), "title": TEXT, "about": TEXT})
_SETTINGS = _record(
    Settings,
    {
        "count": _INTEGER,
        "seconds": _NUMBER,
        "rounds": _INTEGER,
        "repair": FLAG,
        "judge": FLAG,
        "stars": FLAG,
        "strict": FLAG,
        "sample": _INTEGER,
        "no_defaults": _TEXTS,
    },
)
_WAY_OUT = _record(
    value.WayOut,
    {
        "text": TEXT,
        "rule_id": TEXT,
        "default": TEXT,
        "reading": TEXT,
        "gives_up": TEXT,
        "plan_id": TEXT,
    },
)
_CONFLICT = _record(
    value.SavedConflict,
    {
        "rules": _TEXTS,
        "readings": _TEXTS,
        "minimal": FLAG,
        "explanation": TEXT,
        "ways_out": list_of(_WAY_OUT),
    },
)
# Its name is kept beside its history, so that no undo changes it. What it has recalled from
# other workspaces is not kept at all.
WORKSPACE = _record(
    value.Workspace,
    {
        "request": TEXT,
        "today": DATE,
        "tasks": DIGEST,
        "busy": list_of(DIGEST),
        "rules": list_of(DIGEST),
        "rules_made": whole(0),
        "dismissed": _TEXTS,
        "versions": list_of(DIGEST),
        "plans_undone": whole(0),
        "picked": TEXT,
        "answers": list_of(_record(value.Answer, {"gap": _GAP, "value": TEXT})),
        "settings": _SETTINGS,
        "conflict": _CONFLICT,
        "notes": _TEXTS,
        "glossary": _TEXTS,
        "standing": _TEXTS,
    },
    lambda **fields: value.Workspace(name="", **fields),
)
