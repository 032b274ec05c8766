"""What a model is asked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from pydantic import BaseModel

Answer = TypeVar("Answer", bound="BaseModel")


@dataclass(frozen=True)
class Question(Generic[Answer]):
    instructions: str
    prompt: str
    output_type: type[Answer]
    # Earlier prompts with their replies. A local server enforces the type's schema without
    # showing it to the model, so these are how a small model learns the shape.
    examples: Sequence[tuple[str, str]] = ()
    max_tokens: int = 1000
    temperature: float = 0.0
    presence_penalty: float = 0.0
    seed: int = 0
