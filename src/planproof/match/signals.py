"""All that bears on an unsure pair, as numbers: the models' scores, the words, and the rivals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol, TypeAlias

from planproof.match.evidence import find
from planproof.match.findings import Finding
from planproof.match.groups import Group
from planproof.match.phrases import Phrase
from planproof.match.terms import Relation, Term
from planproof.match.titles import read_title

Signals: TypeAlias = dict[str, float]

_PREMISE = "Our next task: {}."
_HYPOTHESIS = "The task has to do with {}."
# Puts a cosine on the scale of the log-odds, for ranking the steps.
_LIKENESS = 12


class Scorer(Protocol):
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...

    def similarity(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...


@dataclass(frozen=True, slots=True)
class Row:
    """A phrase, the steps that the words leave unsure, and those that they say it means."""

    phrase: str
    unsure: Sequence[Group]
    meant: Sequence[Group]


def signals(rows: Sequence[Row], scorer: Scorer) -> list[list[Signals]]:
    """For each unsure group of each row."""
    pairs = [(row.phrase, group) for row in rows for group in row.unsure]
    asked = [(_PREMISE.format(_told(g)), _HYPOTHESIS.format(phrase)) for phrase, g in pairs]
    follows = iter(scorer.entailment(asked))
    alike = iter(scorer.similarity([(phrase, _title(group)) for phrase, group in pairs]))
    found = [_among_rivals(row, [(next(follows), next(alike)) for _ in row.unsure]) for row in rows]
    # A step like the likeliest is likelier itself: one "rinse" is enough to show what the rest are.
    leaders = [
        row.meant[0]
        if row.meant
        else row.unsure[max(range(len(own)), key=lambda n: own[n]["lead"])]
        for row, own in zip(rows, found, strict=True)
    ]
    beside = [
        (_title(leader), _title(group))
        for row, leader in zip(rows, leaders, strict=True)
        for group in row.unsure
    ]
    kinship = iter(scorer.similarity(beside))
    for row, own in zip(rows, found, strict=True):
        for one in own:
            near = next(kinship)
            one["like a yes"] = near if row.meant else 0
            one["like the leader"] = near if one["behind"] and not row.meant else 0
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
    # Two imagined unrelated steps steady the figures of a short list.
    first, second, *_ = sorted([*by_title.values(), 0, 0], reverse=True)
    usual = fmean([*by_title.values(), 0, 0])
    most_words = max(words.get("words shared", 0) for words in worded)
    found = []
    for (follows, alike), words, group in zip(scores, worded, row.unsure, strict=True):
        strength, alone = by_title[_title(group)], not row.meant
        found.append(
            {
                "always": 1,
                "follows": follows / 4,
                "follows surely": max(follows - 2, 0) / 2,
                "alike": alike * 4,
                "above the usual": (strength - usual) / 4,
                "behind": min(first - strength, 8) / 4,
                "lead": math.log1p(max(strength - second, 0)) * alone,
                "leads": (strength == first) * alone,
                "beside a yes": not alone,
                "rivals": math.log(len(by_title)),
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
        "key shared": phrase.key not in lacking,
        "lacks a detail": len(lacking) < len(covers) and any(map(_is_detail, lacking)),
        "category": phrase.is_category,
        "ingredient": phrase.is_content,
        "known phrase": phrase.key.concept is not None,
        "maybe": finding is Finding.MAYBE,
        "mention": finding is Finding.MENTION,
        "variant": finding is Finding.VARIANT,
        "unlike": finding is Finding.UNLIKE,
    }


def _is_detail(said: Term) -> bool:
    return said.negated or said.is_code or said.kind in ("quality", "region", "person")
