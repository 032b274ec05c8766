"""What a model is asked."""

from __future__ import annotations

import hashlib
import json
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

    def fingerprint(self) -> str:
        """The same in every run for the same question, and different if any part differs."""
        shape = self.output_type.model_json_schema()
        return digest(vars(self) | {"output_type": shape, "examples": list(self.examples)})


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
