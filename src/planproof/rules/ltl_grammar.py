"""Parses what follows "ltl:"."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from planproof.rules.ltl import Atom, Binary, Fixed, Ltl, Unary
from planproof.rules.sentence import SentenceError
from planproof.rules.spelling import BARE_TAG, QUOTED, read_quoted, read_tag

if TYPE_CHECKING:
    from lark import Lark

LTL_PREFIX = re.compile(r"\s*ltl\s*:", re.IGNORECASE)
MOST_LEVELS = 100
_ADVICE = 'Write atoms as "phrase" or tag:name, with ! & | -> <-> X WX F G U W R and brackets.'

# From the loosest operator to the tightest.
_GRAMMAR = rf"""
?iff: implies | iff IFF implies -> binary
?implies: either | either IMPLIES implies -> binary
?either: both | either OR both -> binary
?both: until | both AND until -> binary
?until: unit | unit UNTIL until -> binary
?unit: PREFIX unit -> unary | "(" iff ")" | QUOTED -> phrase | TAG -> tag | WORD -> word
IFF: "<->"
IMPLIES: "->"
OR: /\|\|?/
AND: /&&?/
UNTIL: /[UWR]/
PREFIX: /!|WX|[XFG](?![a-z])/
TAG.2: /tag:(?:{QUOTED}|{BARE_TAG})/
QUOTED: /{QUOTED}/s
WORD: /[a-z_]\w*/
%ignore /\s+/
"""


def parse_ltl(text: str, start: int = 0) -> Ltl:
    from lark import UnexpectedInput

    # Spaces in place of the prefix keep the columns true.
    formula = " " * start + text[start:].translate({0x201C: '"', 0x201D: '"'})
    try:
        levels, parsed = cast(tuple[int, Ltl], _parser().parse(formula))
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        at = len(text.rstrip()) if at_end else error.pos_in_stream or 0
        problem = "The formula stops short." if at_end else f"{text[at]!r} does not fit here."
        raise SentenceError(problem, _ADVICE, at + 1) from None
    if levels > MOST_LEVELS:
        raise SentenceError(f"The formula is nested over {MOST_LEVELS} deep.", "Split it.")
    return parsed


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, start="iff", parser="lalr", transformer=_Builder())


class _Builder:
    """Each node comes with its depth, which is counted here because no recursion is needed."""

    def binary(self, parts: list[Any]) -> tuple[int, Ltl]:
        (left_levels, left), token, (right_levels, right) = parts
        operator: Any = {"&&": "&", "||": "|"}.get(token, str(token))
        return max(left_levels, right_levels) + 1, Binary(operator, left, right)

    def unary(self, parts: list[Any]) -> tuple[int, Ltl]:
        token, (levels, body) = parts
        return levels + 1, Unary(token.value, body)

    def phrase(self, parts: list[str]) -> tuple[int, Ltl]:
        return 0, Atom(read_quoted(parts[0]))

    def tag(self, parts: list[str]) -> tuple[int, Ltl]:
        return 0, Atom(read_tag(parts[0]), is_tag=True)

    def word(self, parts: list[str]) -> tuple[int, Ltl]:
        word = str(parts[0])
        return 0, Fixed(word == "true") if word in ("true", "false") else Atom(word)
