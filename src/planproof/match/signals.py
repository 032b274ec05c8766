"""All that bears on an unsure pair, as numbers: the models' scores, the words, and the rivals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Protocol, TypeAlias

from planproof.match.evidence import find
from planproof.match.findings import Finding
from planproof.match.groups import Group
from planproof.match.phrases import Phrase
from planproof.match.rows import Row
from planproof.match.terms import Relation, Term
from planproof.match.titles import read_title

Signals: TypeAlias = dict[str, float]

_PREMISE = "Our next task: {}."
_HYPOTHESIS = "The task has to do with {}."
# A vague phrase seems to follow from any step, and this one shows by how much.
_NO_STEP = "the usual"
# Puts a cosine on the scale of the log-odds, for ranking the steps.
_LIKENESS = 12


class Scorer(Protocol):
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...

    def similarity(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...


def signals(rows: Sequence[Row], scorer: Scorer) -> list[list[Signals]]:
    """For each unsure group of each row."""
    told = [(row.phrase, text) for row in rows for text in (_NO_STEP, *map(_told, row.unsure))]
    asked = [(_PREMISE.format(text), _HYPOTHESIS.format(phrase)) for phrase, text in told]
    follows = iter(scorer.entailment(asked))
    alike = iter(scorer.similarity([(row.phrase, _title(g)) for row in rows for g in row.unsure]))
    found = []
    for row in rows:
        of_anything = next(follows)
        own = _among_rivals(row, [(next(follows), next(alike)) for _ in row.unsure])
        found.append([{**one, "follows from anything": of_anything / 4} for one in own])
    return found


def _title(group: Group) -> str:
    return group.title.lower()


def _told(group: Group) -> str:
    return f"{group.title} ({'; '.join(group.details)})".removesuffix(" ()").lower()


def _among_rivals(row: Row, scores: list[tuple[float, float]]) -> list[Signals]:
    phrase = Phrase(read_title(row.phrase)) if read_title(row.phrase).terms else None
    worded = [_by_words(phrase, group) if phrase else {} for group in row.unsure]
    strengths = [
        follows + _LIKENESS * alike + 3 * words.get("words shared", 0)
        for (follows, alike), words in zip(scores, worded, strict=True)
    ]
    # Steps with one title do not compete.
    by_title: dict[str, float] = {}
    for group, strength in zip(row.unsure, strengths, strict=True):
        by_title[_title(group)] = max(strength, by_title.get(_title(group), strength))
    # Two imagined unrelated steps give a short list a runner-up.
    first, second, *_ = sorted([*by_title.values(), 0, 0], reverse=True)
    most_words = max(words.get("words shared", 0) for words in worded)
    found = []
    for (follows, alike), words, group in zip(scores, worded, row.unsure, strict=True):
        strength, alone = by_title[_title(group)], not row.meant
        found.append(
            {
                "always": 1,
                "follows": follows / 4,
                "alike": alike * 4,
                "behind": min(first - strength, 8) / 4,
                "lead": math.log1p(max(strength - second, 0)) * alone,
                "beside a yes": not alone,
                "forbidden": row.use == "forbidden",
                "required": row.use == "required",
                "a partner's": group.ids[0] in row.partners,
                "taken": group.ids[0] in row.taken,
                "fewer words": most_words - words.get("words shared", 0),
                **words,
            }
        )
    return found


def _by_words(phrase: Phrase, group: Group) -> Signals:
    own = group.wording.title.terms
    covers = {said: phrase.cover(said, own) for said in phrase.terms}
    lacking = [said for said, found in covers.items() if found < Relation.MEMBER]
    finding = find(phrase, group.wording)
    return {
        "words shared": 1 - len(lacking) / len(covers),
        "words near": fmean(found is Relation.MAYBE for found in covers.values()),
        "all words": not lacking,
        "many words": len(covers) > 2,
        "lacks a detail": len(lacking) < len(covers) and any(map(_is_detail, lacking)),
        "category": phrase.is_category,
        "ingredient": phrase.is_content,
        "maybe": finding is Finding.MAYBE,
        "variant": finding is Finding.VARIANT,
    }


def _is_detail(said: Term) -> bool:
    return said.negated or said.is_code or said.kind in ("quality", "region", "person")
