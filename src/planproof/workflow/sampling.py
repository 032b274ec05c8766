"""VeriPlan's sampling: a rule is used with a chance equal to its strictness."""

from __future__ import annotations

import random
from collections.abc import Sequence

from planproof.explain import quoted


def is_skipped(text: str, strictness: int, seed: int | None) -> bool:
    """Each rule has its own draw, so changing one never changes whether another is used."""
    return seed is not None and random.Random(f"{seed} {text}").random() * 100 >= strictness


def sampling_note(skipped: Sequence[str], seed: int | None) -> str:
    if seed is None:
        return ""
    return f"Sampling with seed {seed} skipped {', '.join(map(quoted, skipped)) or 'no rule'}."
