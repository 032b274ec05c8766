"""All that bears on a pair, as numbers: the models' scores, the words, and the rivals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from planproof.match.groups import Group
from planproof.match.matcher import Steps
from planproof.match.phrases import Phrase
from planproof.match.rows import Row
from planproof.match.terms import lexicon_name
from planproof.match.titles import read_title
from planproof.match.trained.leanings import leanings
from planproof.match.worded import by_words
from planproof.models.scoring import Scorer
from planproof.rules import Match

Signals: TypeAlias = dict[str, float]

_PREMISE = "Our next task: {}."
_HYPOTHESIS = "The task has to do with {}."
# A vague phrase seems to follow from any step, and this one shows by how much.
_NO_STEP = "the usual"
# The entailment model is slow, so it is asked only where the network leans further than this.
_WORTH_ASKING = -4.0


def signals(steps: Steps, rows: Sequence[Row], scorer: Scorer) -> list[list[Signals]]:
    """For each group of each row."""
    leaning = leanings(steps, [_respelt(row.phrase) for row in rows], scorer)
    asked = [
        _question(row.phrase, text)
        for row, own in zip(rows, leaning, strict=True)
        for group, said, odds in zip(row.groups, row.by_words, own, strict=True)
        if odds > _WORTH_ASKING or said.answer
        for text in (_NO_STEP, _told(group))
    ]
    follows = dict(zip(asked, scorer.entailment(asked), strict=True))
    return [_among_rivals(row, own, follows) for row, own in zip(rows, leaning, strict=True)]


@lru_cache(maxsize=1 << 10)
def _respelt(phrase: str) -> str:
    """The lexicon sees through a slip of the pen, and the models do not."""
    for said in read_title(phrase).terms:
        if said.concept and not lexicon_name(said.text):
            phrase = phrase.lower().replace(said.text, said.concept)
    return phrase


def _question(phrase: str, step: str) -> tuple[str, str]:
    return _PREMISE.format(step), _HYPOTHESIS.format(_respelt(phrase))


def _told(group: Group) -> str:
    return f"{group.title} ({'; '.join(group.details)})".removesuffix(" ()").lower()


def _among_rivals(
    row: Row, leaning: Sequence[float], entailed: dict[tuple[str, str], float]
) -> list[Signals]:
    phrase = Phrase(read_title(row.phrase)) if read_title(row.phrase).terms else None
    follows = [entailed.get(_question(row.phrase, _told(group))) for group in row.groups]
    strengths = [
        odds + (-6 if score is None else score) / 4
        for odds, score in zip(leaning, follows, strict=True)
    ]
    # Steps with one title do not compete.
    by_title: dict[str, float] = {}
    for title, strength in zip((g.title.lower() for g in row.groups), strengths, strict=True):
        by_title[title] = max(strength, by_title.get(title, strength))
    # An imagined unrelated step gives a list of one a runner-up.
    first, second, *_ = sorted([*by_title.values(), -6], reverse=True)
    is_named = any(said.answer for said in row.by_words)
    is_wide = bool(phrase and (phrase.is_category or phrase.is_content))
    of_anything = entailed.get(_question(row.phrase, _NO_STEP), 0)
    found = []
    for group, said, odds, score in zip(row.groups, row.by_words, leaning, follows, strict=True):
        strength, is_first = by_title[group.title.lower()], by_title[group.title.lower()] == first
        own: Signals = {_kind(said): 1, "leaning": odds / 2}
        if score is not None:
            own |= by_words(phrase, group) if phrase else {}
            own |= {
                "asked": 1,
                "follows": score / 4,
                "follows from anything": of_anything / 4,
                "behind": min(first - strength, 6) / 2,
                "lead": math.log1p(max(strength - second, 0)),
                "beside a yes": is_named and not said.answer,
                "a partner's": group.ids[0] in row.partners,
                "another's": group.ids[0] in row.taken and not is_wide and not said.answer,
                "priced": group.is_priced and is_wide,
                f"the first, {row.use}": is_first and not is_named,
                "forbidden": row.use == "forbidden",
            }
        found.append(own)
    return found


def _kind(said: Match) -> str:
    answer = {True: "yes", False: "no", None: "unsure"}[said.answer]
    return f"{answer}, presumed" if said.assumption else f"{answer}, by {said.by}"
