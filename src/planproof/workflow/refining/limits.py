"""Which rule some words mean, and that rule with another limit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from planproof.explain import listed, quoted
from planproof.plan import Money, written
from planproof.plan.days import write_clock
from planproof.plan.money import write_number
from planproof.rules import Rule
from planproof.rules.tokens import words_of
from planproof.workflow.refining.pointing import MisreadError, UnmetError, key_words
from planproof.workflow.refining.trials import rule_name

_A_RULE = r"rules?|limit|cap|constraint|requirement|restriction|preference"
_KINDS = {"budget": "MONEY", "spending": "MONEY", "deadline": "DAY", "curfew": "CLOCK"}
_ROUGHLY = re.compile(r"(?i)^(?:only|just|about|up to|until|by|at|on|from)\s+|\s+higher$")


def names_a_rule(words: str) -> bool:
    return bool(re.search(rf"(?i)^r[0-9]+$|\b(?:{_A_RULE}|{'|'.join(_KINDS)})\b", words))


def rule_meant(words: str, rules: Sequence[Rule]) -> Rule:
    own = [rule for rule in rules if rule.id]
    if re.fullmatch(r"r[0-9]+", words):
        for rule in own:
            if rule.id == words:
                return rule
        raise UnmetError(
            f"No rule {words} applies. Those that do: {listed(str(r.id) for r in own) or 'none'}."
        )
    said = key_words(re.sub(rf"(?i)\b(?:{_A_RULE}|about|my|our|on|for|that)\b", "", words))
    found = [rule for rule in own if said and said <= key_words(f"{rule.text} {rule.sentence}")]
    kinds = {_KINDS[word] for word in said if word in _KINDS}
    if not found and kinds:
        found = [r for r in own if kinds <= {w.kind for w in words_of(str(r.sentence), ())}]
        found = [r for r in found if (said - set(_KINDS)) & key_words(r.text)] or found
        found = [r for r in found if "deadline" in said and " by " in str(r.sentence)] or found
    if not found:
        raise MisreadError(f"No rule fits {quoted(words)}. Name it by its id, such as r1.")
    if found[1:]:
        raise UnmetError(
            f"Which is meant by {quoted(words)}: {listed(map(rule_name, found), 'or')}?"
        )
    return found[0]


def with_limit(rule: Rule, words: str) -> str | None:
    """The rule sentence with this value in place of its one value of that kind."""
    text, sentence = _ROUGHLY.sub("", words), str(rule.sentence)
    tokens = list(words_of(sentence, ()))

    def places(kind: str) -> list[tuple[int, int]]:
        return [(w.column - 1, w.column - 1 + len(w.text)) for w in tokens if w.kind == kind]

    unquoted = re.sub(r'"[^"]*"', lambda found: " " * len(found[0]), sentence)
    lengths = [found.span() for found in re.finditer(written.LENGTH, unquoted)]
    numbers = [
        place for place in places("NUMBER") if not any(a <= place[0] < b for a, b in lengths)
    ]
    old = {w.kind: w.value for w in tokens}
    money, clock, number = (
        written.parse_money(text),
        written.parse_clock(text),
        written.parse_number(text),
    )
    if isinstance(price := old.get("MONEY"), Money) and number is not None:
        money = Money(Decimal(number.numerator) / number.denominator, price.currency)
    was = old.get("CLOCK")
    near = was if isinstance(was, int) else 0
    minute = min(clock.readings, key=lambda own: abs(own - near)) if clock else None
    values: list[tuple[object, list[tuple[int, int]]]] = [
        (money, places("MONEY")),
        (written.parse_length(text), lengths),
        (written.parse_day(text), places("DAY")),
        (None if number is None else write_number(number), numbers),
        (None if minute is None else write_clock(minute), places("CLOCK")),
    ]
    for value, where in values:
        if value and where[1:]:
            raise UnmetError(f"{rule_name(rule)} has several such limits. Say the whole rule anew.")
        if value and where:
            return f"{sentence[: where[0][0]]}{value}{sentence[where[0][1] :]}"
    return None
