"""The model and the properties as files, for people to read and to load in Storm or PRISM."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from planproof.plan import InputError
from planproof.rules.core import Formula
from planproof.rules.scene import Scene
from planproof.storm.model import comment
from planproof.storm.questions import Questions, ask

_LONGEST_STEM = 100


def write_prism(
    folder: Path, scene: Scene, formulas: Sequence[Formula], titles: Sequence[str], stem: str
) -> list[Path]:
    """Write `stem.prism` and `stem.props`, with just what `Storm.confirm` checks."""
    model, rules = ask(scene, formulas)
    numbered = enumerate(zip(rules, titles, strict=True), 1)
    properties = "\n".join(_write_rule(number, rule, title) for number, (rule, title) in numbered)
    name = re.sub(r"[^\w .-]", "_", stem).lstrip(".")[:_LONGEST_STEM] or "plan"
    heading = comment(f"Plan: {scene.plan.name}")
    files = {folder / f"{name}.prism": model, folder / f"{name}.props": properties}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            _replace(path, f"{heading}\n\n{text}")
    except OSError as error:
        raise InputError(
            f"The PRISM files cannot be written here ({error.strerror}).",
            "Choose a folder that you can write to.",
            file=str(folder),
        ) from error
    return list(files)


def _write_rule(number: int, rule: Questions, title: str) -> str:
    lines = [comment(f"Rule {number}: {title}")]
    if not rule.properties:
        lines.append(comment(f"Not checked: {rule.why_none}."))
    elif rule.surely == rule.possibly:
        lines.append(f'"rule_{number}": {rule.surely};')
    else:
        lines.append(
            comment("With gaps in the plan: it holds if surely, is broken if not possibly.")
        )
        named = {"surely": rule.surely, "possibly": rule.possibly}
        lines += [f'"rule_{number}_{name}": {text};' for name, text in named.items() if text]
    return "\n".join(lines) + "\n"


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
