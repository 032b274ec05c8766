"""What one step's words say about one phrase, before the rest of the plan is considered."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from planproof.match.lexicon import lexicon
from planproof.match.terms import Relation, Term, relation, term
from planproof.match.titles import Clause, Title


class Finding(Enum):
    TAGGED = auto()
    NAMED = auto()
    # Of a kind that the phrase covers: tennis for "exercise".
    MEMBER = auto()
    MAYBE = auto()
    # About the thing without being it: "book dinner".
    MENTION = auto()
    # Has some of the phrase's words, and others in place of the rest.
    VARIANT = auto()
    UNRELATED = auto()
    # Recognised as something else.
    OTHER = auto()
    # Has another identifier, an opposite or a negation.
    CONFLICT = auto()


@dataclass(frozen=True, slots=True)
class Wording:
    """All that a step says in words."""

    title: Title
    labels: tuple[Title, ...]
    notes: tuple[Title, ...]
    place: Title | None
    # People, resources and the parent's title: they may supply a word, but never name the step.
    setting: tuple[Term, ...]


class Phrase:
    def __init__(self, title: Title, context: Iterable[Term] = ()) -> None:
        self.title = title
        acts = [act for clause in title.clauses for act in clause.acts]
        self.is_doing = any(one.is_doing for one in acts)
        # "Museum visit" asks for no more than "museum".
        spare = len(acts) > 1 and "@spare" in acts[0].above
        if spare and ("@outing" in acts[1].above or acts[1].concept is None):
            self.terms = tuple(one for one in title.terms if one is not acts[0])
            acts = acts[1:]
        else:
            self.terms = title.terms
        self.key = acts[0] if acts else self.terms[-1]
        self.acts = tuple(acts)
        # Found wherever it is written, as walnuts are in a note on dinner.
        self.is_content = all("@content" in t.above and not t.is_doing for t in self.terms)
        self.is_quality = all(one.kind == "quality" for one in self.terms)
        # Words that go without saying, since the whole plan is about them.
        self.given = {
            one
            for one in self.terms
            if one not in acts and "@occasion" in one.above
            if _best(one, context) == Relation.SAME
        }


def find(phrase: Phrase, step: Wording) -> Finding:
    if phrase.title.spelling == step.title.spelling:
        return Finding.NAMED
    if _codes_differ(phrase.title, step.title):
        return Finding.CONFLICT
    if any(_is_labelled(phrase, label) for label in step.labels):
        return Finding.TAGGED
    extra = [one for text in (*step.labels, *step.notes) for one in text.terms]
    extra += (*(step.place.terms if step.place else ()), *step.setting)
    if phrase.is_content or phrase.is_quality:
        found = _find_anywhere(phrase, step)
        if found is not None:
            return found
    own = step.title.terms
    relations = {said: _cover(said, own, phrase) for said in phrase.terms}
    if any(r < Relation.MEMBER and _is_opposed(said, own) for said, r in relations.items()):
        return Finding.CONFLICT
    found = _find_in_title(phrase, step, relations, extra)
    if found in (Finding.NAMED, Finding.MEMBER, Finding.MAYBE):
        return found
    if _is_there(phrase, step):
        return Finding.MEMBER
    beside = [*step.notes, *step.labels, *([step.place] if step.place else [])]
    if found is not Finding.MENTION and any(_hints(phrase, text) for text in beside):
        return Finding.MAYBE
    if phrase.key.is_category and _best(phrase.key, step.setting) >= Relation.MEMBER:
        return Finding.MAYBE
    return found


def _best(said: Term, own: Iterable[Term]) -> Relation:
    return max([relation(said, one) for one in own], default=Relation.NONE)


def _is_opposed(said: Term, own: Iterable[Term]) -> bool:
    return any(relation(said, one) == Relation.OPPOSITE for one in own)


def _cover(said: Term, own: tuple[Term, ...], phrase: Phrase) -> Relation:
    """As `_best`, but also where one side has as a fixed expression what the other has as words."""
    best = _best(said, own)
    if best >= Relation.MEMBER or said.negated or said.is_idiom:
        return best
    if len(said.stems) > 1:
        words = [term(word) for word in said.text.split()]
        if all(_best(word, own) >= Relation.MEMBER for word in words):
            return Relation.SAME
        # Plain "shift" may be a night shift.
        return max(best, min(_best(words[-1], own[-1:] if len(own) == 1 else ()), Relation.MAYBE))
    for one in own:
        if len(one.stems) > 1 and said.stems[0] in one.stems and not one.negated:
            whole = set(one.stems) <= {stem for other in phrase.terms for stem in other.stems}
            return Relation.SAME if whole or not said.is_doing else Relation.MAYBE
    return best


def _codes_differ(said: Title, own: Title) -> bool:
    for label, codes in said.codes.items():
        others = own.codes.get(label, ())
        if len(others) == 1 and others[0] not in codes:
            return True
    return False


def _is_labelled(phrase: Phrase, label: Title) -> bool:
    if label.spelling == phrase.title.spelling:
        return True
    return any(
        all(_best(said, clause.core) >= Relation.MEMBER for said in phrase.terms)
        and _accounts_for(phrase, clause.acts)
        and (len(label.clauses) == 1 or _best(phrase.key, clause.core) == Relation.MEMBER)
        for clause in label.clauses
    )


def _find_anywhere(phrase: Phrase, step: Wording) -> Finding | None:
    """For what a step contains or is like, as against what it is. None if nothing says."""
    place = step.place.terms if step.place else ()
    noted = [one for text in (*step.notes, *step.labels) for one in text.terms]
    if phrase.is_content:
        sure = [*step.title.terms, *noted]
    else:
        sure = [one for one in (*step.title.terms, *noted) if one.kind == "quality"]
        sure = sure if _best(phrase.key, sure) else [*sure, *place]
        if not _best(phrase.key, sure) or _best(phrase.key, sure) == Relation.MAYBE:
            sure += [one for clause in step.title.clauses for one in _happening(clause)]
    weakest = min(_best(said, sure) for said in phrase.terms)
    denied = any(_is_opposed(said, sure) for said in phrase.terms)
    if weakest >= Relation.MEMBER:
        if denied:
            return Finding.MAYBE
        return Finding.NAMED if weakest == Relation.SAME else Finding.MEMBER
    if denied and phrase.is_content:
        # A nut-free pudding in a note does not speak for the rest of the meal.
        whole = [step.title, *(text for text in (*step.notes, *step.labels) if not text.terms[1:])]
        denied = any(_is_opposed(said, text.terms) for said in phrase.terms for text in whole)
        return Finding.CONFLICT if denied else Finding.MAYBE
    if denied:
        return Finding.CONFLICT
    if phrase.is_quality and _best(phrase.key, step.title.terms) >= Relation.MAYBE:
        return Finding.MAYBE
    return None


def _happening(clause: Clause) -> list[Term]:
    """What is done and where."""
    return [*clause.acts, *(one for word, one in clause.asides if word in ("at", "in", "on"))]


def _find_in_title(
    phrase: Phrase, step: Wording, relations: dict[Term, Relation], extra: list[Term]
) -> Finding:
    shared = [said for said, found in relations.items() if found >= Relation.MEMBER]
    if shared:
        # The title must have the gist; the other fields may supply the rest.
        supplied = {said for said in phrase.terms if _best(said, extra) >= Relation.MEMBER}
        rest = [said for said in phrase.terms if said not in shared]
        if phrase.key in shared and not _unexplained(phrase, step.title):
            supplied |= phrase.given
        if supplied.issuperset(rest) and (phrase.key in shared or _is_label(phrase.key, step)):
            return _find_covered(phrase, step.title, shared)
        if supplied.issuperset(rest):
            return Finding.MAYBE
    missing = [said for said, found in relations.items() if found < Relation.MAYBE]
    if not missing:
        clauses = step.title.clauses
        if phrase.key.is_doing and all(_only_arranges(phrase, clause) for clause in clauses):
            return Finding.MAYBE if _is_vague(phrase, step.title) else Finding.OTHER
        return Finding.OTHER if _is_narrowed(phrase, step.title) else Finding.MAYBE
    if not shared and phrase.key in missing:
        return Finding.OTHER if _is_other(phrase, step.title) else Finding.UNRELATED
    return _find_partly(phrase, step.title, missing)


def _is_label(said: Term, step: Wording) -> bool:
    return any(_best(said, label.terms) >= Relation.MEMBER for label in step.labels)


def _find_covered(phrase: Phrase, title: Title, shared: list[Term]) -> Finding:
    """The title has all the words. It may still be about something else."""
    findings = []
    together = len(phrase.title.clauses) > 1
    for clause in title.clauses:
        own = title.terms if together else (*clause.core, *(one for _, one in clause.asides))
        weakest = min(_cover(said, own, phrase) for said in shared)
        if weakest >= Relation.MEMBER:
            yes = Finding.NAMED if weakest == Relation.SAME else Finding.MEMBER
            findings.append(_standing(phrase, clause) or yes)
    return min(findings, key=lambda finding: finding.value, default=Finding.MAYBE)


def _standing(phrase: Phrase, clause: Clause) -> Finding | None:
    """Why a clause with all the phrase's words is not a plain yes, or None if it is."""
    in_core = any(_cover(said, clause.core, phrase) >= Relation.MEMBER for said in phrase.terms)
    if in_core and _accounts_for(phrase, clause.acts):
        in_place = _cover(phrase.key, clause.core, phrase) >= Relation.MEMBER
        return None if in_place or not _only_arranges(phrase, clause) else Finding.MENTION
    words = {word for word, one in clause.asides if relation(phrase.key, one) >= Relation.MEMBER}
    visited = phrase.key.kind == "place"
    happens = phrase.is_doing or visited or (phrase.key.is_category and phrase.key.kind != "thing")
    if _only_arranges(phrase, clause):
        if happens:
            return Finding.MENTION
        return None if in_core and phrase.key.kind == "thing" else Finding.MAYBE
    if not in_core:
        if happens and words and words <= {"for", "to", "from", "about", "near", "re"}:
            return Finding.MENTION
        return (
            None
            if phrase.key.kind == "person" or (not happens and words == {":"})
            else (Finding.MAYBE)
        )
    if not happens:
        return None
    is_object = clause.acts[0] is clause.core[0] and clause.core[0].is_verb
    if is_object and clause.acts[0].kind == "doing":
        if any(relation(phrase.key, one) == Relation.MEMBER for one in clause.core[1:]):
            # To fit a boiler is plumbing, but to cook lunch is not a meal.
            if all(one.kind == "thing" for one in clause.core if relation(phrase.key, one) > 2):
                return None if "@generic" in clause.acts[0].above else Finding.MAYBE
        return Finding.MAYBE if visited else Finding.MENTION
    return None if clause.acts[0].concept in phrase.key.above else Finding.MAYBE


def _accounts_for(phrase: Phrase, acts: tuple[Term, ...]) -> bool:
    stems = {stem for said in phrase.terms for stem in said.stems}
    words = [term(word) for said in phrase.terms for word in said.text.split()]
    return any(
        stems.issuperset(act.stems)
        or any(relation(said, act) >= Relation.MEMBER for said in (*phrase.terms, *words))
        for act in acts
    )


def _only_arranges(phrase: Phrase, clause: Clause) -> bool:
    return any(
        "@arranging" in act.above and all(relation(s, act) < Relation.MAYBE for s in phrase.terms)
        for act in clause.acts
    )


def _is_vague(phrase: Phrase, title: Title) -> bool:
    return phrase.key.is_category and _best(phrase.key, title.terms) >= Relation.MAYBE


def _is_narrowed(phrase: Phrase, title: Title) -> bool:
    """Any tour may be of a museum, but a kayak tour is not."""
    doubts = [t for t in title.terms for s in phrase.terms if relation(s, t) >= Relation.MAYBE]
    if not doubts or any("@format" not in one.above for one in doubts):
        return False
    if any(
        one.concept in said.above or one.stems[0] in said.stems
        for one in doubts
        for said in phrase.terms
    ):
        narrow = all(clause.acts[-1].kind == "doing" for clause in title.clauses if clause.acts)
        if not narrow:
            return False
    return not phrase.is_content and all(
        len(clause.acts) > 1
        and "@outing" in clause.acts[-1].above
        and clause.acts[-1] not in doubts
        for clause in title.clauses
    )


def _unexplained(phrase: Phrase, title: Title) -> list[Term]:
    return [
        one
        for clause in title.clauses
        for one in clause.core
        if all(relation(said, one) < Relation.MAYBE for said in phrase.terms)
    ]


def _find_partly(phrase: Phrase, title: Title, missing: list[Term]) -> Finding:
    instead = _unexplained(phrase, title)
    if phrase.key in missing:
        if all(_only_arranges(phrase, clause) for clause in title.clauses) and phrase.is_doing:
            return Finding.OTHER if phrase.key.kind == "doing" else Finding.VARIANT
        return Finding.VARIANT if instead else Finding.MAYBE
    for said in missing:
        for own in instead:
            if _are_rivals(said, own) and all(one.concept for one in instead):
                return Finding.OTHER
    if not any(relation(s, t) >= Relation.MEMBER for s in phrase.terms for t in title.terms):
        objects = [said for said in missing if said.kind == "thing"]
        if objects and _is_recognised(title) and any(one.kind == "thing" for one in instead):
            return Finding.OTHER
    # Any meeting may be with a client, or outdoors, whatever else its title says.
    telling = [s for s in missing if s.kind not in ("quality", "person") and not s.is_category]
    alike = any(said.kind == own.kind for said in missing for own in instead if said.kind)
    instead = [one for one in instead if one.kind != "quality" or one.negated]
    return Finding.VARIANT if (telling and instead) or (alike and instead) else Finding.MAYBE


def _are_rivals(said: Term, own: Term) -> bool:
    """Two different things in the same slot: "fit the door" and "fit the sink"."""
    if said.concept is None or own.concept is None or said.negated or own.negated:
        return False
    if said.kind == own.kind == "thing":
        return True
    known = lexicon()
    return said.kind == own.kind == "doing" and bool(
        known.parents(said.concept) & known.parents(own.concept)
    )


def _is_other(phrase: Phrase, title: Title) -> bool:
    key = phrase.key
    if key.kind not in ("doing", "thing", "place") or key.negated or not _is_recognised(title):
        return False
    acts = [act for clause in title.clauses for act in clause.acts]
    # A bare "windows" may be about fitting them, or cleaning them.
    acts_on_things = not key.above.isdisjoint(("@generic", "@arranging", "@transitive"))
    return not (acts_on_things and any(act.kind != "doing" for act in acts))


def _is_recognised(title: Title) -> bool:
    for clause in title.clauses:
        known = [act for act in clause.acts if act.kind in ("doing", "thing", "place")]
        if not known:
            return False
        if all("@generic" in act.above for act in known):
            things = [one for one in clause.core if one not in known and not one.is_code]
            if not things or things[-1].kind is None:
                return False
    return bool(title.clauses)


def _is_there(phrase: Phrase, step: Wording) -> bool:
    """Whatever is done at the zoo is a visit to it, though a meal or a meeting there may not be."""
    if phrase.key.kind != "place" or "@outing" not in phrase.key.above or phrase.terms[1:]:
        return False
    acts = [act for clause in step.title.clauses for act in clause.acts]
    if step.place is None or any(not act.above.isdisjoint(_NO_VISIT) for act in acts):
        return False
    heads = [act for clause in step.place.clauses for act in clause.acts]
    return _best(phrase.key, heads) >= Relation.MEMBER


_NO_VISIT = ("@arranging", "food", "meeting", "transport")


def _hints(phrase: Phrase, text: Title) -> bool:
    """Whether a note, a label or a place speaks of the thing."""
    floor = Relation.MAYBE if phrase.is_content else Relation.MEMBER
    return all(_best(said, text.terms) >= floor for said in phrase.acts or phrase.terms)
