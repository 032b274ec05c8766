"""Where a question is sent."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

Dialect: TypeAlias = Literal["openai", "ollama", "compatible", "anthropic", "gemini"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Endpoint:
    """A server, the protocol that it speaks, and the model to ask for there."""

    # With no user name or password, since the HTTP libraries log it.
    url: str
    model: str
    dialect: Dialect = "compatible"
    key: str | None = field(default=None, repr=False)
    # "user:password", if the address that the user gave had them.
    login: str | None = field(default=None, repr=False)
    # The environment variables that the user would correct.
    key_variable: str | None = None
    url_variable: str | None = None
    # What to try if nothing answers.
    advice: str = "Check that the server is running and that its address is right."
    # Seconds allowed for one reply, retries included.
    timeout: float

    @property
    def address(self) -> str:
        """Host and port only, since the rest of a URL may hold a secret."""
        return urlsplit(self.url).netloc

    @property
    def on_this_machine(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")
