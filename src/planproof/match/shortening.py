"""Phrases that say a title's words in short: by their starts, or by their initials."""

from __future__ import annotations

from planproof.match.phrases import Phrase
from planproof.match.terms import Relation, Term
from planproof.match.titles import Title
from planproof.match.words import listed


def is_shortened(phrase: Phrase, title: Title) -> bool:
    """Whether every word that the title lacks is there in full: "env audit", "send the PO"."""
    short = [said for said in phrase.terms if not said.is_known and said.text.isalpha()]
    if not short or any(said.negated for said in (*phrase.terms, *title.terms)):
        return False
    lacking = [said for said in phrase.terms if phrase.cover(said, title.terms) < Relation.MEMBER]
    # A few letters alone start too many words.
    least = 3 if phrase.terms[1:] else 5
    return bool(lacking) and all(
        said in short and (_is_clipped(said, title, least) or _is_initials(said, title, least - 2))
        for said in lacking
    )


def _is_clipped(said: Term, title: Title, least: int) -> bool:
    start = said.text.removesuffix("s")
    return len(start) >= least and any(
        word.startswith(start) and len(word) > len(start) + 2 for word in title.words
    )


def _is_initials(said: Term, title: Title, least: int) -> bool:
    initials = "".join(word[0] for word in title.words if word not in listed("prepositions"))
    spelt = (said.text, said.text.removesuffix("s"))
    return any(max(least, 2) <= len(letters) <= 5 and letters in initials for letters in spelt)
