"""Regular expressions that cost nothing until they are used."""

from __future__ import annotations

import re
from functools import cache


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Letter case is ignored, except inside `(?-i:...)`."""
    return re.compile(source, re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """In lower case."""
    return pattern(r"[^\W\d_]+(?:['’][^\W\d_]+)*").findall(text.lower())
