"""Where a question is sent."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit


@dataclass(frozen=True, slots=True, kw_only=True)
class Endpoint:
    """A server that speaks OpenAI's chat protocol, and the model to ask for there."""

    url: str
    model: str
    dialect: Literal["openai", "ollama", "compatible"] = "compatible"
    key: str | None = field(default=None, repr=False)
    # The environment variable that the user would correct if the key is refused.
    key_variable: str | None = None
    # What to try if nothing answers.
    advice: str = "Check that the server is running and that its address is right."
    # Seconds allowed for one reply, retries included.
    timeout: float

    @property
    def address(self) -> str:
        """Host and port only, since the rest of a URL may hold a password."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def on_this_machine(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")
