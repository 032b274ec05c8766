"""How much of a phrase a step's own words have, as numbers for the models."""

from __future__ import annotations

from statistics import fmean

from planproof.match.evidence import find
from planproof.match.findings import Finding
from planproof.match.groups import Group
from planproof.match.phrases import Phrase
from planproof.match.terms import Relation, Term


def by_words(phrase: Phrase, group: Group) -> dict[str, float]:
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
