"""The user's choices about models: a file in their home folder, and variables that override it.

Keys and addresses are never settings: they stay in the environment.
"""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from planproof.models.private import write_private
from planproof.plan import InputError
from planproof.plan.home import home

VERSION = 1
_SWITCH = dict.fromkeys(("1", "on", "yes", "true"), True) | dict.fromkeys(
    ("0", "off", "no", "false"), False
)


@dataclass(frozen=True, slots=True)
class Settings:
    # The default model, or None to use the embedded one if it is there.
    model: str | None = None
    # The models that the user has called capable.
    capable: tuple[str, ...] = ()
    # A small model on a slow processor needs minutes for a long draft.
    timeout: float = 300
    tokens: int = 500_000
    # None leaves it to the provider.
    parallel: int | None = None
    cache: bool = True


@dataclass(frozen=True, slots=True)
class Limit:
    """A setting that PLANPROOF_MODEL_<NAME> overrides."""

    about: str
    kind: str
    example: str
    # Raises ValueError or KeyError.
    parse: Callable[[str], Any]

    def read(self, text: str, where: str) -> Any:
        try:
            return self.parse(text.strip().lower())
        except (ValueError, KeyError):
            problem = f'{where} is "{text}", which is not {self.kind}.'
            raise InputError(problem, f"Set it to {self.example}.") from None


def _between(least: float, most: float, number: float) -> float:
    if not least <= number <= most:
        raise ValueError(number)
    return number


LIMITS = {
    "timeout": Limit(
        "seconds for one reply",
        "a number of seconds",
        "a number such as 600, up to 1000000",
        lambda text: _between(0.001, 1e6, float(text)),
    ),
    "tokens": Limit(
        "tokens in and out for one run",
        "a number of tokens",
        "a whole number such as 200000",
        lambda text: _between(1, math.inf, int(text.replace(",", ""))),
    ),
    "parallel": Limit(
        "questions at once",
        "a number of questions",
        "a whole number from 1 to 32",
        lambda text: _between(1, 32, int(text)),
    ),
    "cache": Limit("keep replies", "on or off", "on or off", _SWITCH.__getitem__),
}


def settings_file() -> Path:
    return home() / "models.json"


def variable_for(limit: str) -> str:
    return f"PLANPROOF_MODEL_{limit.upper()}"


def current() -> Settings:
    """What applies now: the saved settings, but for those that a variable overrides."""
    return replace(saved(), **overrides())


def overrides() -> dict[str, Any]:
    given = {name: os.environ.get(variable_for(name), "").strip() for name in LIMITS}
    return {n: LIMITS[n].read(text, variable_for(n)) for n, text in given.items() if text}


def called_capable(name: str, settings: Settings) -> bool:
    text = os.environ.get("PLANPROOF_MODEL_CAPABLE", "").strip()
    switch = LIMITS["cache"]
    return bool(switch.read(text, "PLANPROOF_MODEL_CAPABLE")) if text else name in settings.capable


def saved() -> Settings:
    file = settings_file()
    advice = "Correct this file, or delete it and choose again with: planproof models use NAME"
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] > VERSION:
            problem = "These settings were saved by a newer planproof."
            raise InputError(problem, "Upgrade planproof, or delete this file.", file=str(file))
        model, capable = stored.get("model"), stored.get("capable", [])
        names = [model or "", *capable]
        if not isinstance(capable, list) or not all(isinstance(name, str) for name in names):
            raise ValueError("not a name")
        limits = {n: LIMITS[n].parse(str(stored[n]).lower()) for n in LIMITS if n in stored}
        return Settings(model, tuple(capable), **limits)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        problem = f"The model settings cannot be opened ({error.strerror})."
        raise InputError(problem, advice, file=str(file)) from None
    except (ValueError, KeyError, TypeError):
        raise InputError("The model settings are damaged.", advice, file=str(file)) from None


def save(settings: Settings) -> None:
    # Only what differs, so that a better default in a later release reaches this user too.
    usual = asdict(Settings())
    chosen = {name: value for name, value in asdict(settings).items() if value != usual[name]}
    try:
        write_private(settings_file(), json.dumps({"version": VERSION} | chosen, indent=2) + "\n")
    except OSError as error:
        raise InputError(
            f"The model settings cannot be saved ({error.strerror}).",
            "Set PLANPROOF_HOME to a folder that you can write to.",
            file=str(settings_file()),
        ) from None
