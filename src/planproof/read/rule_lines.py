"""A file of rules, one to a line."""

from __future__ import annotations

from pathlib import Path

from planproof.formats import file_name, read_text
from planproof.plan import InputError, Source
from planproof.read.patterns import pattern

# A number is a marker only with its dot or bracket and a space: "3.5 hours max" keeps its own.
_MARKER = (
    r"^(?:[-*+–—]\s+|[•◦▪‣·]\s*|\(?[0-9]{1,3}[.)]\s+|\([a-z]\)\s+|[a-z]\)\s+)?(?:\[[ x]\]\s+)?"
)
_NO_RULE = (
    r"#.*|[-*_=~`\s•]*|```\w*|<!--.*-->|[0-9]+[.)]|\**(?:my |hard |soft )?(?:rules|constraints"
    r"|preferences)\**:\**"
)


def read_rule_lines(path: Path | str) -> list[Source]:
    """Each rule as it was typed, without its bullet or number. # opens a comment."""
    return rule_lines(read_text(path), file_name(path))


def rule_lines(text: str, name: str) -> list[Source]:
    rules = [
        Source(name, number, pattern(_MARKER).sub("", line, count=1))
        for number, line in enumerate(map(str.strip, text.split("\n")), 1)
        if not pattern(_NO_RULE).fullmatch(line)
    ]
    if not rules:
        raise InputError(
            "There are no rules in this file.",
            'Write one rule a line, such as "nothing before 9am".',
            file=name,
        )
    return rules
