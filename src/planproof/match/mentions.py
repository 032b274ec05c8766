"""A title with all of a phrase's words may be the thing, or may only mention it."""

from __future__ import annotations

from planproof.match.findings import Finding
from planproof.match.phrases import Phrase
from planproof.match.terms import Relation, Term, relation
from planproof.match.titles import Clause, Title

_POINTS_ELSEWHERE = frozenset({"for", "to", "from", "about", "near", "re", "regarding"})


def find_covered(phrase: Phrase, title: Title, shared: list[Term]) -> Finding:
    findings = []
    for clause in title.clauses:
        own = (*clause.core, *(one for _, one in clause.asides))
        own = title.terms if phrase.title.clauses[1:] else own
        weakest = min(phrase.cover(said, own) for said in shared)
        if weakest >= Relation.MEMBER:
            yes = Finding.NAMED if weakest == Relation.SAME else Finding.MEMBER
            findings.append(_doubt(phrase, clause) or yes)
    return min(findings, default=Finding.MAYBE)


def only_arranges(phrase: Phrase, clause: Clause) -> bool:
    """Whether it books, plans or prepares, and the phrase does not."""
    return any(act.is_a("@arranging") and not phrase.touches(act) for act in clause.acts)


def _doubt(phrase: Phrase, clause: Clause) -> Finding | None:
    """Why a clause with all the phrase's words is not a plain yes, or None if it is."""
    key = phrase.key
    in_core = phrase.cover(key, clause.core) >= Relation.MEMBER
    if phrase.accounts_for(clause.acts) and (in_core or not only_arranges(phrase, clause)):
        return None
    # To buy or move a thing is about that thing. To book or cook a meal is not to have it.
    happens = phrase.is_doing or key.kind == "place"
    if only_arranges(phrase, clause):
        is_thing = in_core and key.kind == "thing"
        return Finding.MENTION if happens else None if is_thing else Finding.MAYBE
    if not in_core:
        words = {word for word, one in clause.asides if relation(key, one) >= Relation.MEMBER}
        if happens and words and words <= _POINTS_ELSEWHERE:
            return Finding.MENTION
        return None if key.kind == "person" or (not happens and words == {":"}) else Finding.MAYBE
    if not happens:
        return None
    act = clause.acts[0]
    if _is_its_verb(key, clause.core[0]) and act.kind != "doing":
        return None
    if act is not clause.core[0] or not act.is_verb or act.kind != "doing":
        # A breakfast buffet is breakfast. A breakfast meeting may be.
        return None if act.concept in key.above or key.concept in act.perhaps else Finding.MAYBE
    if act.is_a("@format") or (act.is_a("watch") and key.is_a("@watched")):
        return None
    if key.is_a("construction") and act.is_a("@building work"):
        return None
    objects = [one for one in clause.core if relation(key, one) >= Relation.MEMBER]
    if all(one.kind == "thing" for one in objects):
        # To fit a boiler is heating work.
        return None if act.is_a("@generic") else Finding.MAYBE
    is_near = key.is_a("construction") and not act.is_a("remove", "inspect", "delivery")
    return (
        Finding.MAYBE if is_near or key.kind == "place" or phrase.touches(act) else Finding.MENTION
    )


def _is_its_verb(key: Term, first: Term) -> bool:
    """ "Sieving" shows that "sieve" is a verb in "sieve flour", known to the lexicon or not."""
    is_gerund = key.text.endswith("ing") and not first.text.endswith("ing")
    return is_gerund and first.kind in (None, "doing") and key.stems == first.stems
