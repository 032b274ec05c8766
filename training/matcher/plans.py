"""The plans in `plans/`: numbered steps, and then `phrase => the numbers that it means`."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from planproof.plan import Plan, Step

FOLDER = Path(__file__).with_name("plans")


class Labelled(NamedTuple):
    plan: Plan
    # The ids of the steps that each phrase means. One that readers could differ on has a "~".
    meant: dict[str, list[str]]

    @property
    def is_kept_back(self) -> bool:
        """One plan in sixteen is never trained on."""
        return zlib.crc32(self.plan.name.encode()) % 16 == 0

    def label(self, phrase: str, step_id: str) -> bool | None:
        return None if f"~{step_id}" in self.meant[phrase] else step_id in self.meant[phrase]


def read() -> Iterator[Labelled]:
    for file in sorted(FOLDER.glob("*.txt")):
        for block in re.split(r"\n(?=#)", file.read_text("utf-8")):
            heading, *lines = filter(None, block.splitlines())
            steps, meant = [], {}
            for line in lines:
                phrase, arrow, numbers = line.partition(" => ")
                if arrow:
                    meant[phrase] = numbers.split()
                else:
                    number, _, told = line.partition(" ")
                    title, *notes = told.split(" | ")
                    steps.append(Step(id=number, title=title, notes=tuple(notes)))
            yield Labelled(Plan(name=heading.lstrip("# "), steps=tuple(steps)), meant)
