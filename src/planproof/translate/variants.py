"""Sentences that differ from a given one in some of their parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar

from planproof.rules import Sentence, as_sentence, core
from planproof.rules.form import Form

T = TypeVar("T")


def parts_of(sentence: object, *kinds: type) -> Iterator[Any]:
    return (part for part in core.walk(sentence) if isinstance(part, kinds))


def changed(node: T, change: Callable[[Any], Any]) -> T:
    """`change` gives what to put in place of a part, or None to look inside it."""
    new: Any = change(node)
    if new is None and isinstance(node, tuple):
        new = tuple(changed(part, change) for part in node)
    elif new is None and isinstance(node, Form):
        inside = {field.name: changed(getattr(node, field.name), change) for field in fields(node)}
        new = replace(node, **inside)
    return node if new is None else new


def with_fields(sentence: T, parts: list[Any], **values: object) -> T:
    return changed(sentence, lambda part: replace(part, **values) if part in parts else None)


def is_sound(sentence: Sentence) -> bool:
    """Whether the user could have typed it."""
    return as_sentence(str(sentence)) == sentence
