"""A title with all of a phrase's words may be the thing, or may only mention it."""

from __future__ import annotations

from itertools import zip_longest

from planproof.match.findings import Finding
from planproof.match.phrases import Phrase
from planproof.match.terms import Relation, Term, relation
from planproof.match.titles import Clause, Title
from planproof.match.words import listed

_POINTS_ELSEWHERE = frozenset(
    {"for", "to", "from", "about", "near", "re", "regarding", "past", "overlooking", "towards"}
)


def find_covered(phrase: Phrase, title: Title, shared: list[Term]) -> Finding:
    findings = []
    for clause in title.clauses:
        own = (*clause.core, *(one for _, one in clause.asides))
        own = title.terms if phrase.title.clauses[1:] else own
        weakest = min(phrase.cover(said, own) for said in shared)
        if weakest >= Relation.MEMBER:
            yes = Finding.NAMED if weakest == Relation.SAME else Finding.MEMBER
            findings.append(_doubt(phrase, clause) or yes)
    found = min(findings, default=Finding.MAYBE)
    is_choice = "or" in title.words and len(findings) < len(title.clauses)
    is_off = any(
        word in title.words and word not in phrase.title.words for word in listed("called off")
    )
    return max(found, Finding.MAYBE) if is_choice or is_off else found


def find_beside_exact(phrase: Phrase, title: Title) -> Finding:
    """Where one step is called just "Design", "Design review" is something else."""
    heads = [clause.core[-1] for clause in title.clauses if clause.core[1:]]
    others = [head for head in heads if head.kind == "doing" and not phrase.touches(head)]
    is_about = len(others) == len(title.clauses) and all(h.is_a("@checking") for h in others)
    return Finding.MENTION if is_about and not phrase.title.codes else Finding.NAMED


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
    happens = phrase.is_doing or key.kind in ("place", "region")
    if only_arranges(phrase, clause):
        is_thing = in_core and key.kind == "thing"
        return Finding.MENTION if happens else None if is_thing else Finding.MAYBE
    if not in_core:
        words = {word for word, one in clause.asides if relation(key, one) >= Relation.MEMBER}
        if happens and words and words <= _POINTS_ELSEWHERE:
            return Finding.MENTION
        return None if key.kind == "person" or (not happens and words == {":"}) else Finding.MAYBE
    if not happens:
        return Finding.MAYBE if is_modifier(key, clause) else None
    act = clause.acts[0]
    if _is_its_verb(key, clause.core[0]) and act.kind != "doing":
        return None
    # A breakfast buffet is breakfast. A breakfast meeting may be.
    if act.concept in key.above or key.concept in act.perhaps:
        return None
    if act is clause.core[0] and act.is_verb and act.kind == "doing":
        return _doubt_object(key, act, clause)
    return Finding.MAYBE


def _doubt_object(key: Term, verb: Term, clause: Clause) -> Finding | None:
    """The phrase names what the verb is done to."""
    if verb.is_a("@format") and (key.is_a("@distinct") or key.kind != "doing"):
        return None
    if verb.is_a("watch") and key.is_a("@watched"):
        return None
    if key.is_a("construction") and verb.is_a("@building work"):
        return None
    if all(one.kind == "thing" for one in clause.core if relation(key, one) >= Relation.MEMBER):
        # To fit a boiler is heating work.
        return None if verb.is_a("@generic") else Finding.MAYBE
    if key.is_a("construction") and verb.is_a("remove", "inspect") and not relation(key, verb):
        return Finding.UNLIKE
    is_other = verb.is_a("@handling") and key.kind != "place" and not relation(key, verb)
    return Finding.MENTION if is_other else Finding.MAYBE


def is_modifier(key: Term, clause: Clause) -> bool:
    """Whether the thing only describes another: there is no coffee in a coffee table."""
    following = [
        after
        for one, after in zip_longest(clause.core, clause.core[1:])
        if relation(key, one) >= Relation.MEMBER
    ]
    return (
        bool(following)
        and key.kind == "thing"
        and all(
            after
            and after.kind == "thing"
            and not after.is_a("food", "drink", "@holder")
            and relation(key, after) < Relation.MAYBE
            for after in following
        )
    )


def _is_its_verb(key: Term, first: Term) -> bool:
    """ "Sieving" shows that "sieve" is a verb in "sieve flour", known to the lexicon or not."""
    is_gerund = key.text.endswith("ing") and not first.text.endswith("ing")
    return is_gerund and first.kind in (None, "doing") and key.stems == first.stems
