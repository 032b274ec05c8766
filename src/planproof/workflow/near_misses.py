"""Hard rules that only just hold, or are only just broken."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from planproof.check import Checker
from planproof.explain import quoted
from planproof.judge.opinions import Flag
from planproof.plan import Length, Money
from planproof.rules import Rule, Sentence, Verdict
from planproof.rules.tokens import words_of

# Each limit costs up to two more evaluations, which a very large plan would feel.
_MOST_STEPS = 500
_MINUTES = 5
_SHARE_OF_A_SUM = 50


def near_misses(rule: Rule, verdict: Verdict, checker: Checker) -> Iterator[Flag]:
    """A time exactly on its limit is by design, so it is not flagged; a spent budget is."""
    sentence = rule.sentence
    if sentence is None or not rule.hard or len(checker.plan.steps) > _MOST_STEPS:
        return

    def moved(limit: int, by: int) -> Verdict:
        formula = replace(rule, sentence=sentence.looser(by)[limit]).formula
        return "unknown" if formula is None else checker.verdict(formula)

    limits = sentence.looser(1)
    for limit, looser in enumerate(limits):
        hair = _hair(sentence, looser)
        if hair is None:
            continue
        by = hair.count if isinstance(hair, Length) else int(hair.amount)
        if verdict == "broken" and moved(limit, by) == "holds":
            text = f"{quoted(rule.text)} is broken by no more than {hair}."
        elif (
            verdict == "holds"
            and len(limits) == 1
            and moved(limit, -by - 1) == "broken"
            and (isinstance(hair, Money) or moved(limit, -1) == "holds")
        ):
            text = f"{quoted(rule.text)} holds with no more than {hair} to spare."
        else:
            continue
        yield Flag(kind="near miss", text=text)
        return


def _hair(sentence: Sentence, looser: Sentence) -> Length | Money | None:
    """A very small amount of what this limit is on; None for counts and days, where one matters."""
    now = {word.text for word in words_of(str(looser), ())}
    for word in words_of(str(sentence), ()):
        if word.text in now:
            continue
        if isinstance(word.value, Money) and word.value.amount >= _SHARE_OF_A_SUM:
            return replace(word.value, amount=word.value.amount // _SHARE_OF_A_SUM)
        length = word.value if isinstance(word.value, Length) else None
        is_long = length and length.unit == "minutes" and length.count >= 4 * _MINUTES
        if word.kind == "CLOCK" or is_long:
            return Length(_MINUTES)
    return None
