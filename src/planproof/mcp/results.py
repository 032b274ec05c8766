"""A result as the client gets it: whole as structured content, and more briefly as text."""

from __future__ import annotations

import json
from typing import Any

from mcp import types

# An empty one of these says something: not understood, no plan, no step meant.
_ALWAYS = ("reading", "hard", "plans", "matches")
_TEXTS = {"type": "array", "items": {"type": "string"}}
_OBJECTS = {"type": "array", "items": {"type": "object"}}


def _schema(**properties: object) -> dict[str, Any]:
    advice = _TEXTS | {"description": "What to do with this result."}
    properties |= {"version": {"type": "integer"}, "next": advice}
    return {"type": "object", "properties": properties, "required": list(properties)}


_REPORT = _schema(
    verdict={
        "enum": ["holds", "broken", "unknown"],
        "description": 'Of the hard rules in the first plan. Only "holds" is a proof.',
    },
    plans=_OBJECTS | {"description": "Best first, each with its steps and each rule's verdict."},
    conflict={"type": ["object", "null"], "description": "The rules that cannot all hold."},
    notes=_TEXTS,
)
SCHEMAS = {
    "translate": _schema(rules=_OBJECTS),
    "check": _REPORT,
    "plan": _REPORT,
    "repair": _REPORT,
}


def structured(result: dict[str, Any]) -> types.CallToolResult:
    """Clients show the assistant one form or the other, so each is complete."""
    text = json.dumps(_without_blanks(result), ensure_ascii=False, separators=(",", ":"))
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=result)


def plain(text: str, *, failed: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)


def _without_blanks(value: object) -> object:
    if isinstance(value, list):
        return [_without_blanks(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: item if key == "matches" else _without_blanks(item)
        for key, item in value.items()
        if key in _ALWAYS or not (item is False or item in (None, "", [], {}))
    }
