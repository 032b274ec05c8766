"""From a text to the one statement that it can mean."""

from __future__ import annotations

from planproof.rules import Statement, core
from planproof.rules.sentence import Scope
from planproof.translate.setting import Setting
from planproof.translate.temporal import is_symbol, logic, routes
from planproof.translate.temporal.chart import Spans, TooAmbiguousError
from planproof.translate.temporal.names import Names, words_of

_MOST_WORDS = 100
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNTS = {said: n for n, word in enumerate(_NUMBERS, 1) for said in (word, str(n))}


def statement_of(text: str, setting: Setting, *, symbols_only: bool = False) -> Statement | None:
    words = words_of(text)
    if len(words) > _MOST_WORDS:
        return None
    names, plain = Names(words, setting), [word.lower() for word in words]
    numbers = {n: [(_COUNTS[word], n + 1)] for n, word in enumerate(plain) if word in _COUNTS}
    given: dict[str, Spans] = {"name": names.spans, "number": numbers}
    try:
        found = routes.GRAMMAR.readings(plain, given) | logic.GRAMMAR.readings(plain, given)
    except TooAmbiguousError:
        return None
    if len(found) != 1:
        return None
    statement: Statement = found.pop()
    used = set(core.phrases(statement.lower(Scope())))
    if symbols_only and not all(map(is_symbol, used)):
        return None
    # "Avoid the rush" is about no step. With no plan to ask, it takes two names to make a route.
    is_about_steps = used & names.certain or (len(used) > 1 and not setting.plans)
    return statement if is_about_steps else None
