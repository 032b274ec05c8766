"""From a model's name to a model. Nothing here imports, fetches or starts anything heavy."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from typing import Literal

from planproof.models import embedded, settings
from planproof.models.model import Model
from planproof.models.progress import Report, ignore
from planproof.models.providers import PROVIDERS, Choice, Provider, full_path, holds_a_key
from planproof.models.settings import Settings
from planproof.plan import InputError

HOW_TO_GET_A_MODEL = (
    "Add --model local to use the embedded model (a 3.4 GB download, once; it then runs on this "
    "machine), or --model relay to paste to and from a chat window. `planproof models` lists the "
    "others."
)
_KEY_OR_ADDRESS = re.compile(r"://|(^|:)(sk-|AIza)[\w-]{16}")


@dataclass(frozen=True, slots=True)
class Default:
    """The model for a command that names none."""

    name: str
    source: Literal["variable", "setting", "fetched", "nothing"]

    @property
    def why(self) -> str:
        return {
            "variable": "PLANPROOF_MODEL names it",
            "setting": "it was chosen with `planproof models use`",
            "fetched": "the embedded model has been fetched, and no other is chosen",
            "nothing": "no model is chosen, and the embedded one has not been fetched",
        }[self.source]


def default_model() -> Default:
    """A key in the environment is not a choice, and nothing is downloaded unasked."""
    if name := os.environ.get("PLANPROOF_MODEL", "").strip():
        return Default(name, "variable")
    if chosen := settings.saved().model:
        return Default(chosen, "setting")
    return Default("local", "fetched") if embedded.is_fetched() else Default("none", "nothing")


def choose_model(name: str | None, progress: Report | None = None) -> Model | None:
    """The model with this name, or None for "none". With no name it is the default."""
    if name := (name or "").strip():
        return None if name == "none" else prepare(name, settings.current(), progress or ignore)
    default = default_model()
    try:
        model = choose_model(default.name, progress)
    except InputError as error:
        if default.source in ("variable", "setting"):
            error.advice += f" This model is the default because {default.why}."
        raise
    if model:
        model.chosen = default.source != "fetched"
    return model


def prepare(name: str, chosen: Settings, report: Report) -> Model:
    provider, argument = provider_of(name)
    capable = provider.capable
    if capable is None:
        capable = settings.called_capable(lasting_name(name), chosen)
    source = provider.prepare(Choice(name, argument, capable, chosen, report))
    return Model(name, source, capable, chosen)


def provider_of(name: str) -> tuple[Provider, str]:
    """With the rest of the name."""
    if _KEY_OR_ADDRESS.search(name) or holds_a_key(name):
        raise InputError(
            "A key or a web address was given as a model's name.",
            "Those belong in environment variables: `planproof models` says which.",
        )
    prefix, colon, argument = name.partition(":")
    provider = PROVIDERS.get(prefix + colon)
    if provider is None or (colon and not argument.strip()) or not name.isprintable():
        forms = ", ".join(start + known.argument for start, known in PROVIDERS.items())
        raise InputError(f'There is no model called "{name}".', f"Use one of: none, {forms}.")
    return provider, argument.strip()


def lasting_name(name: str) -> str:
    """A name that means the same model from any folder."""
    provider, argument = provider_of(name)
    return f"{name.partition(':')[0]}:{full_path(argument)}" if provider.takes_a_path else name
