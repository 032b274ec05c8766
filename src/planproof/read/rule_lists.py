"""Rules and their strengths, from text, Markdown or a spreadsheet."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from planproof.formats import file_name, read_text
from planproof.formats.text import decode_text
from planproof.plan import Source
from planproof.read.rule_lines import rule_lines


@dataclass(frozen=True, slots=True)
class ListedRule:
    source: Source
    # None: the file does not say.
    strength: Literal["hard", "high", "medium", "low"] | None = None


def read_rule_list(path: Path | str) -> list[ListedRule]:
    return parse_rule_list(read_text(path), file_name(path))


def parse_rule_list(data: bytes | str, name: str) -> list[ListedRule]:
    text = decode_text(data, name) if isinstance(data, bytes) else data
    return [ListedRule(source) for source in rule_lines(text, name)]
