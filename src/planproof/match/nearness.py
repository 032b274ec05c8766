"""How near a step comes to a phrase that it does not plainly match."""

from __future__ import annotations

from enum import IntEnum, auto

from planproof.match.findings import Finding, Wording
from planproof.match.groups import Group
from planproof.match.mentions import only_arranges
from planproof.match.phrases import Phrase
from planproof.match.shortening import is_shortened
from planproof.match.terms import Relation, Term, best, relation
from planproof.match.titles import Clause
from planproof.match.words import forms, listed


class _Nearness(IntEnum):
    FAR = auto()
    # The title is the phrase with words left out: "Briefing" for "safety briefing".
    SHORTER = auto()
    # It has some of the phrase's words, and a near word for each of the rest.
    REWORDED = auto()
    # It has all of them, in another grammar: "Vet arrives for check" for "vet check".
    WHOLE = auto()


def nearest(phrase: Phrase, found: list[tuple[Finding, Group]]) -> set[int]:
    """The positions of the groups that stand out as what is meant; none if it is not clear."""
    ranks = {
        at: rank
        for at, (finding, group) in enumerate(found)
        if Finding.MAYBE <= finding <= Finding.UNLIKE and not group.is_doubtful
        if (rank := _rank(phrase, finding, group.wording)) > _Nearness.FAR
    }
    if not ranks or any(finding is Finding.HEDGED for finding, _ in found):
        return set()
    top = max(ranks.values())
    meant = {at: found[at][1] for at, rank in ranks.items() if rank is top}
    if top is _Nearness.SHORTER:
        # A word that is left out must not be one that could tell this plan's steps apart.
        steps = [group for group in meant.values() for _ in group.ids]
        left_out = [said for said in _lacking(phrase, steps[0].wording) if not said.is_a("@format")]
        everything = frozenset().union(*(group.wording.terms for _, group in found))
        if any(steps[1:] or best(said, everything) >= Relation.MEMBER for said in left_out):
            return set()
    cores = {tuple(c.core for c in group.wording.title.clauses) for group in meant.values()}
    return set(meant) if len(cores) == 1 else set()


def is_akin(phrase: Phrase, step: Wording) -> bool:
    """Whether it may be the thing in other words, and is not just somehow related to it."""
    if not phrase.terms[1:]:
        if phrase.cover(phrase.key, step.title.terms) >= Relation.MEMBER:
            return True
        is_arranging = any(only_arranges(phrase, clause) for clause in step.title.clauses)
        return not is_arranging and any(_is_near(phrase.key, act) for act in step.title.acts)
    lacking = _lacking(phrase, step)
    unlinked = [said for said in lacking if not _has_near(said, step)]
    # Any meeting may be with a client, or outdoors, whatever its title says.
    return not unlinked or (phrase.key not in lacking and not _instead(phrase, step, unlinked))


def _rank(phrase: Phrase, finding: Finding, step: Wording) -> _Nearness:
    if finding is not Finding.MENTION and is_shortened(phrase, step.title):
        return _Nearness.WHOLE
    return _nearness(phrase, step) if finding in (Finding.MAYBE, Finding.VARIANT) else _Nearness.FAR


def _nearness(phrase: Phrase, step: Wording) -> _Nearness:
    lacking = _lacking(phrase, step)
    # Nearly anything is somebody's work.
    shared = [said for said in phrase.terms if said not in lacking and said.concept != "work"]
    if not any(phrase.cover(said, step.title.terms) >= Relation.MEMBER for said in shared):
        return _Nearness.FAR
    if not phrase.title.figures <= step.title.figures:
        return _Nearness.FAR
    if not phrase.terms[1:]:
        # Wedding photos are not the wedding, but to check in at a hotel is to stay there.
        is_place = phrase.key.kind == "place" or phrase.key.is_a("accommodation")
        is_there = is_place and best(phrase.key, step.title.core) == Relation.SAME
        is_name = not (phrase.key.kind or phrase.key.is_action or phrase.is_doing)
        return _Nearness.WHOLE if is_there or is_name else _Nearness.FAR
    if not lacking:
        clauses = step.title.clauses
        # "Rinse the jug and dry it" and "Fitting, Mr Okoro" each tell of one thing.
        is_one = step.title.words[-1] in ("it", "them") or not any(
            act.kind not in (None, "person") or act.is_action for c in clauses[1:] for act in c.acts
        )
        is_together = is_one or any(_has_all(phrase, clause) for clause in clauses)
        return _Nearness.WHOLE if is_together else _Nearness.FAR
    if any(map(_narrows, lacking)):
        return _Nearness.FAR
    spare = [
        one
        for one in step.title.core
        if all(relation(said, one) < Relation.MEMBER for said in phrase.terms)
        and one.text not in listed("idle")
    ]
    if all(any(_is_near(said, one) for one in spare) for said in lacking):
        # A further thing would make it another job: "Pay gas bill" for "pay rent".
        rest = [one for one in spare if not any(_is_near(said, one) for said in lacking)]
        is_other = phrase.key not in lacking and any(one.kind for one in rest)
        return (
            _Nearness.FAR if is_other or _is_next_stage(phrase.key, spare) else _Nearness.REWORDED
        )
    # A bare "Hotel" is not the booking of it, nor "Dinner" the washing up after it.
    is_about = phrase.key.is_a("@arranging", "@handling") or any(
        one.is_doing for one in step.title.core
    )
    is_lost = phrase.key in lacking and is_about and not phrase.key.is_a("@format")
    return _Nearness.FAR if spare or is_lost else _Nearness.SHORTER


def _is_next_stage(verb: Term, own: list[Term]) -> bool:
    """Writing, editing and sending are near words, but one report goes through them all."""
    stages = [one for one in own if one.is_a("@handling") and one.concept not in verb.above]
    return verb.is_a("@handling") and not verb.is_a("@checking") and bool(stages)


def _has_all(phrase: Phrase, clause: Clause) -> bool:
    own = (*clause.core, *(one for _, one in clause.asides))
    telling = [said for said in phrase.terms if not _is_idle(phrase, said)]
    return all(phrase.cover(said, own) >= Relation.MEMBER for said in telling)


def _lacking(phrase: Phrase, step: Wording) -> list[Term]:
    return [
        said
        for said in phrase.terms
        if phrase.cover(said, step.title.terms) < Relation.MEMBER
        and not _is_idle(phrase, said)
        and (said is phrase.key or best(said, step.terms) < Relation.MEMBER)
    ]


def _is_idle(phrase: Phrase, said: Term) -> bool:
    """As "main" is, and the crowd that a whole plan is for: "campers swim"."""
    is_crowd = said.kind == "person" and said.text.endswith("s") and said.text != said.concept
    is_vague = said.text in listed("idle") or said.concept in listed("vague verbs")
    return is_vague or (is_crowd and said is phrase.terms[0] is not phrase.key)


def _narrows(said: Term) -> bool:
    """Whether a word is what a rule turns on, as in "vegan lunch" and "second coat"."""
    is_mark = said.negated or said.is_code or said.is_a("@content")
    return is_mark or said.kind in ("quality", "region", "person")


def _instead(phrase: Phrase, step: Wording, unlinked: list[Term]) -> bool:
    """Whether the title has a word of the same sort in place of one that it lacks."""
    others = [one for one in step.title.terms if not phrase.touches(one)]
    others += [one for one in step.place.terms if one.kind == "region"] if step.place else []
    return any(
        said.kind == own.kind or (said.kind not in ("quality", "person") and own.kind != "quality")
        for said in unlinked
        for own in others
    )


def _has_near(said: Term, step: Wording) -> bool:
    return any(_is_near(said, own) for own in step.title.terms)


def _is_near(said: Term, own: Term) -> bool:
    """A dinner may hold pasta, but it is not another word for it."""
    if (
        said.is_verb
        and own.is_verb
        and not listed("vague verbs").isdisjoint((*forms(said.text), own.text))
    ):
        return not (said.is_a("@arranging") or own.is_a("@arranging"))
    if relation(said, own) == Relation.MAYBE:
        return own.may_hold.isdisjoint(said.above)
    return said.negated == own.negated and own.concept in said.perhaps and not said.may_hold
