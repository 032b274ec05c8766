"""From a model's name to a model. Nothing here imports, fetches or starts anything heavy."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from planproof.models import embedded
from planproof.models.endpoint import Endpoint
from planproof.models.model import Connect, Model
from planproof.models.progress import Report, ignore
from planproof.plan import InputError

HOW_TO_GET_A_MODEL = (
    "Add --model local to use the embedded model (a 3.4 GB download, once; it then runs on this "
    "machine), or name your own: --model ollama:NAME, openai:NAME or openai-compatible:NAME."
)
# A small model on a slow processor needs minutes for a long draft.
DEFAULT_TIMEOUT = 300.0


def choose_model(name: str | None, progress: Report | None = None) -> Model | None:
    """The model with this name, or None for "none".

    With no name it is the embedded model if that has been fetched: a key in the environment is
    not a choice, and nothing is downloaded unasked.
    """
    name = (name or "").strip() or ("local" if embedded.is_fetched() else "none")
    if name == "none":
        return None
    prefix, colon, argument = name.partition(":")
    provider = PROVIDERS.get(prefix + colon)
    if provider is None or (colon and not argument):
        forms = ", ".join(start + known.argument for start, known in PROVIDERS.items())
        raise InputError(f'There is no model called "{name}".', f"Use one of: none, {forms}.")
    said = name != "local" and os.environ.get("PLANPROOF_MODEL_CAPABLE") == "1"
    return Model(name, provider.prepare(argument, progress or ignore), prefix == "openai" or said)


def _embedded(_: str, report: Report) -> Connect:
    timeout = _timeout()
    return lambda: embedded.serve(embedded.fetch(embedded.CHAT_MODEL, report), timeout, report)


def _gguf_file(file: str, report: Report) -> Connect:
    path, timeout = Path(os.path.expanduser(file)), _timeout()  # noqa: PTH111 (never raises)
    advice = "Give the path of a .gguf file after local:, or use --model local."
    try:
        with path.open("rb") as opened:
            magic = opened.read(4)
    except OSError as error:
        problem = f"This model file cannot be opened ({error.strerror})."
        raise InputError(problem, advice, file=file) from None
    if magic != b"GGUF":
        raise InputError("This is not a GGUF model file.", advice, file=file)
    return lambda: embedded.serve(path, timeout, report)


def _ollama(model: str, _: Report) -> Connect:
    endpoint = Endpoint(
        url=_url("OLLAMA_BASE_URL", "http://localhost:11434/v1"),
        model=model,
        dialect="ollama",
        advice="Start it with `ollama serve`, or set OLLAMA_BASE_URL to its address.",
        timeout=_timeout(),
    )
    return lambda: nullcontext(endpoint)


def _openai(model: str, _: Report) -> Connect:
    key = _key("OPENAI_API_KEY")
    if key is None:
        raise InputError("OpenAI's models need a key.", "Set OPENAI_API_KEY to yours.")
    endpoint = Endpoint(
        url=_url("OPENAI_BASE_URL", "https://api.openai.com/v1"),
        model=model,
        dialect="openai",
        key=key,
        key_variable="OPENAI_API_KEY",
        advice="Check your internet connection.",
        timeout=_timeout(),
    )
    return lambda: nullcontext(endpoint)


def _compatible(model: str, _: Report) -> Connect:
    endpoint = Endpoint(
        url=_url("PLANPROOF_BASE_URL"),
        model=model,
        key=_key("PLANPROOF_API_KEY"),
        key_variable="PLANPROOF_API_KEY",
        advice="Check that it is running, and that PLANPROOF_BASE_URL is its address.",
        timeout=_timeout(),
    )
    return lambda: nullcontext(endpoint)


@dataclass(frozen=True, slots=True)
class Provider:
    # What follows the colon, as the list of valid names shows it.
    argument: str
    # Checks the argument and the settings now; what it returns does the slow part later.
    prepare: Callable[[str, Report], Connect]


PROVIDERS = {
    "local": Provider("", _embedded),
    "local:": Provider("FILE.gguf", _gguf_file),
    "ollama:": Provider("NAME", _ollama),
    "openai:": Provider("NAME", _openai),
    "openai-compatible:": Provider("NAME", _compatible),
}


def _url(variable: str, default: str = "") -> str:
    url = os.environ.get(variable, "").strip() or default
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable():
        raise InputError(
            f"{variable} is not a web address." if url else f"{variable} is not set.",
            "Set it to the model server's address, such as http://localhost:8080/v1.",
        )
    return url


def _key(variable: str) -> str | None:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has.", "Copy the key again.")
    return key or None


def _timeout() -> float:
    text = os.environ.get("PLANPROOF_MODEL_TIMEOUT", "").strip()
    try:
        seconds = float(text or DEFAULT_TIMEOUT)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(
            f'PLANPROOF_MODEL_TIMEOUT is "{text}", which is not a number of seconds.',
            "Set it to a number such as 600.",
        )
    return seconds
