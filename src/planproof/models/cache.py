"""Answers kept on disk, a file each. Whatever goes wrong here only costs a request."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from planproof.models.embedded import cache_folder
from planproof.models.private import write_private
from planproof.models.question import Answer, Question, digest

VERSION = 1
MOST_BYTES = 20 * 2**20
# The least room that a file takes on disk.
_BLOCK = 4096
_OURS = re.compile(r"[0-9a-f]{64}\.json|\.\w{8}\.part")


def replies_folder() -> Path:
    return cache_folder() / "replies"


@dataclass(frozen=True, slots=True)
class Cache:
    # The model and where it runs.
    source: str

    def get(self, question: Question[Answer]) -> Answer | None:
        file = self._file(question)
        try:
            entry = json.loads(file.read_bytes())
            if (entry["version"], entry["check"]) != (VERSION, digest(file.stem, entry["answer"])):
                return None
            answer = question.output_type.model_validate_json(entry["answer"])
        except (OSError, ValueError, KeyError, TypeError):
            return None
        with suppress(OSError):
            os.utime(file)
        return answer

    def put(self, question: Question[Answer], answer: Answer) -> None:
        file = self._file(question)
        with suppress(OSError, ValueError, TypeError):
            text = answer.model_dump_json(
                by_alias=True, exclude_unset=True, round_trip=True, warnings=False
            )
            # A type whose validators rewrite what they are given may not read back the same.
            if question.output_type.model_validate_json(text) == answer:
                entry = {"version": VERSION, "check": digest(file.stem, text), "answer": text}
                write_private(file, json.dumps(entry))

    def _file(self, question: Question[Answer]) -> Path:
        return replies_folder() / f"{digest(self.source, question.fingerprint())}.json"


def entries() -> dict[Path, int]:
    """Each file with the bytes that it takes, the last used first."""
    found = {}
    with suppress(OSError):
        # PLANPROOF_CACHE may name a folder that holds the user's own files too.
        for file in filter(lambda file: _OURS.fullmatch(file.name), replies_folder().iterdir()):
            with suppress(OSError):
                found[file] = file.stat()
    newest = sorted(found, key=lambda file: -found[file].st_mtime_ns)
    return {file: max(found[file].st_size, _BLOCK) for file in newest}


def trim(room: int) -> None:
    """Remove the entries unused for longest, until the rest fit in this many bytes."""
    for file, size in entries().items():
        room -= size
        if room < 0:
            with suppress(OSError):
                file.unlink()
