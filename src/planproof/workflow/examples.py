"""The examples that come with planproof. Each plans with no model."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from planproof.plan import InputError

_FOLDER = Path(__file__).parent.parent / "examples"


@dataclass(frozen=True)
class Example:
    request: str
    rules: list[Path]
    prefer: list[Path]


def example_names() -> list[str]:
    return sorted(path.parent.name for path in _FOLDER.glob("*/request.txt"))


def example(name: str) -> Example:
    if name not in example_names():
        advice = f"Use one of: {', '.join(example_names())}."
        raise InputError(f'There is no example called "{name}".', advice)
    request, rules, prefer = (_FOLDER / name / f"{n}.txt" for n in ("request", "rules", "prefer"))
    return Example(request.read_text(encoding="utf-8"), [rules], [prefer] * prefer.exists())
