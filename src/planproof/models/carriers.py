"""How a relayed prompt reaches the user, and their reply comes back."""

from __future__ import annotations

import json
import math
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep

from planproof.models.embedded import cache_folder
from planproof.models.private import write_private
from planproof.models.progress import Progress, Report
from planproof.models.question import digest
from planproof.models.terminal import is_there, keyboard, read_paste
from planproof.plan import ModelError

MOST_BYTES = 2 * 2**20
# Seconds for which a reply file must stay the same: longer if it looks unfinished.
SETTLED = 0.3
SETTLED_UNFINISHED = 5.0
_POLL = 0.1


def at_terminal(prompt: str, report: Report) -> str:
    if not is_there():
        raise ModelError(
            "The model relay needs a terminal to paste into, and there is none.",
            "Use --model relay:FOLDER to carry the prompt and the reply as files.",
        )
    file = cache_folder() / "relay" / f"prompt-{_name(prompt)}.txt"
    try:
        write_private(file, prompt)
        where = f" It is also in {file}"
    except OSError:
        where = ""
    # The prompt quotes the user's files, which must not be able to drive the terminal.
    shown = "".join(c if c.isprintable() or c in "\n\t" else " " for c in prompt)
    line = "-" * 60
    try:
        with keyboard() as keys:
            report(Progress("A language model is needed. Here is its prompt.", kind="request"))
            print(
                f"{line}\n{shown}{line}\nCopy the text between the lines into a chat window.{where}"
                "\nThen paste the whole reply here and press Enter. Ctrl-D gives up.",
                file=sys.stderr,
                flush=True,
            )
            reply = read_paste(keys)
    finally:
        with suppress(OSError):
            file.unlink()
    if not reply.strip():
        raise ModelError("No reply was pasted.", "Run the command again, or choose another model.")
    report(Progress("Reading the reply"))
    return reply


@dataclass(frozen=True, slots=True)
class ThroughFolder:
    """Files are named after the prompt, so a later run finds the reply that an earlier lacked."""

    folder: Path
    timeout: float
    report: Report

    def __call__(self, prompt: str) -> str:
        asked, answered = (self.folder / f"{n}-{_name(prompt)}.txt" for n in ("prompt", "reply"))
        try:
            if not _read(answered).strip():
                write_private(asked, prompt)
                # It is easier to paste into a file that is there than to name one exactly.
                answered.touch(0o600)
                ask = (
                    f"Copy the text of {asked} into a chat window, and save the reply in {answered}"
                )
                self.report(Progress(ask, kind="request"))
            reply = self._settled(answered)
        except OSError as error:
            raise ModelError(
                f"This folder cannot be used for the relay ({error.strerror}).",
                "Name a folder that you can write to after relay:.",
                file=str(self.folder),
            ) from None
        if not reply.strip():
            raise ModelError(
                f"No reply was saved within {self.timeout:g} seconds.",
                f"Copy the text of {asked} into a chat window, save the reply in {answered}, and "
                "run the command again: it will carry on from there.",
            )
        self.report(Progress("Reading the reply"))
        return reply

    def _settled(self, file: Path) -> str:
        deadline = monotonic() + self.timeout
        text, changed = "", math.inf
        while (now := monotonic()) < deadline:
            if (latest := _read(file)) != text:
                text, changed = latest, now
            whole = 0 < text.count("{") <= text.count("}")
            if text.strip() and now - changed >= (SETTLED if whole else SETTLED_UNFINISHED):
                break
            sleep(_POLL)
        return _read(file)


def _name(prompt: str) -> str:
    return digest(prompt)[:8]


def _read(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(MOST_BYTES)
    # Editors save by replacing a file, and on Windows they lock it meanwhile.
    except (FileNotFoundError, PermissionError):
        return ""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.decode("cp1252" if encoding == "utf-8" else encoding, "replace")
