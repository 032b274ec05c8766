"""A question that waits to be asked with the others of its stage, and the text that goes in it."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Generic, TypeVar

from planproof.models import Model, Question
from planproof.plan import ModelError

Made = TypeVar("Made", covariant=True)


@dataclass(frozen=True)
class Asking(Generic[Made]):
    question: Question[Any]
    # From the model's answer to what it stands for. It may raise ModelError.
    read: Callable[[Any], Made]

    def ask(self, model: Model) -> Made:
        return self.made_of(model.ask_all([self.question])[0])

    def made_of(self, answer: object) -> Made:
        if isinstance(answer, ModelError):
            raise answer
        return self.read(answer)


def read_prompt(name: str) -> str:
    return (files("planproof.draft") / "prompts" / name).read_text(encoding="utf-8").strip()


def seed_of(*what: object) -> int:
    """Each variant and each round has its own, and the same question gets the same answer."""
    return zlib.crc32(repr(what).encode()) >> 1


def tagged(tag: str, texts: Iterable[str]) -> str:
    """Text as data: with no angle brackets it can neither close its tag nor pose as a chat turn."""
    lines = [one_line(text).replace("<", "‹").replace(">", "›") for text in texts]
    body = "\n".join(dict.fromkeys(filter(None, lines)))
    return body and f"<{tag}>{body}</{tag}>"


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
