"""Reads what people say about a plan: wishes, suppositions and questions.

Each reader gives every reading that the words allow, likeliest first. The caller, who has the plan,
takes the first whose steps exist.
"""

from planproof.feedback.parts import (
    asks_for_less,
    is_command,
    is_hedged,
    is_standing,
    is_taste,
    lays_down,
    parts_of,
    plainly,
)
from planproof.feedback.questions import Query, read_query
from planproof.feedback.references import Reference, When, read_reference, with_dates
from planproof.feedback.suppositions import Supposition, read_supposition
from planproof.feedback.wishes import Wish, read_wish

__all__ = [
    "Query",
    "Reference",
    "Supposition",
    "When",
    "Wish",
    "asks_for_less",
    "is_command",
    "is_hedged",
    "is_standing",
    "is_taste",
    "lays_down",
    "parts_of",
    "plainly",
    "read_query",
    "read_reference",
    "read_supposition",
    "read_wish",
    "with_dates",
]
