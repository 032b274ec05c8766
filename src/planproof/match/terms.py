"""Terms, the words and fixed expressions that carry meaning, and how two of them are related."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property, lru_cache

from planproof.match.lexicon import lexicon
from planproof.match.words import forms, listed, one_apart, singular, slips, stem


class Term:
    """Made by `term`, which keeps one of each, so that comparing and hashing them is quick."""

    def __init__(self, text: str, name: str | None, negated: bool) -> None:
        known = lexicon()
        self.text = text
        self.negated = negated
        self.concept = known.concepts[name] if name else None
        self.kind = known.kinds.get(self.concept or "")
        # The word may be a real one that the lexicon lacks, so it is no ground for saying no.
        self.is_corrected = bool(name) and name != lexicon_name(text) and " " not in (name or "")
        self.is_category = self.concept in known.categories
        self.is_code = name is None and (
            len(text) == 1 or any(c.isdigit() or c == ":" for c in text)
        )
        spellings = (*forms(text.partition(" ")[0]), name)
        self.is_verb = self.kind != "quality" and not listed("verbs").isdisjoint(spellings)
        # It cannot be some rare member of a category, or a proper name.
        self.is_known = (
            bool(name) or self.is_code or self.is_verb or not listed("plain").isdisjoint(spellings)
        )
        # A verb, or a noun made from one.
        self.is_action = self.is_verb or self.concept in listed("verbs")
        self.is_idiom = name in known.idioms
        literal = self.is_idiom or self.is_code
        self.stems = ((name or text),) if literal else tuple(map(stem, text.split()))
        nothing: frozenset[str] = frozenset()
        self.above = known.above(self.concept) if self.concept else nothing
        self.perhaps = known.perhaps(self.concept) if self.concept else nothing
        self.may_hold = known.may_hold(self.concept) if self.concept else nothing
        if self.kind == "place":
            # Sightseeing may take in any sight, but one sight is not another.
            self.may_hold -= self.above

    def __repr__(self) -> str:
        return f"<{'not ' * self.negated}{self.text}>"

    def is_a(self, *concepts: str) -> bool:
        return not self.above.isdisjoint(concepts)

    @cached_property
    def words(self) -> tuple[Term, ...]:
        """Those of an expression that means what they do; none for any other term."""
        return tuple(term(word, self.negated) for word in self.text.split() if self.stems[1:])

    @property
    def is_name(self) -> bool:
        """Whether it may be the name of somebody or somewhere."""
        return self.concept is None or self.kind == "region"

    @property
    def is_doing(self) -> bool:
        # "Swing" is not made from a verb.
        is_gerund = self.text.endswith("ing") and stem(self.text) != self.text
        return self.kind == "doing" or (self.kind is None and is_gerund)


@lru_cache(maxsize=1 << 16)
def term(text: str, negated: bool = False) -> Term:
    return Term(text, lexicon_name(text) or _corrected(text), negated)


@lru_cache(maxsize=1 << 16)
def lexicon_name(text: str) -> str | None:
    """The lexicon's spelling of some words, in any inflection, written apart or together."""
    known = lexicon().concepts
    first, *rest = text.split()
    if not rest:
        return next((form for form in forms(first) if form in known), None)
    for start in forms(first):
        for end in forms(rest[-1]):
            if (name := " ".join((start, *rest[:-1], end))) in known:
                return name
            if len(rest) == 1 and len(start) > 1 and len(end) > 1 and start + end in known:
                return start + end
    return None


def _corrected(word: str) -> str | None:
    if not word.isalpha() or any(not listed(n).isdisjoint(forms(word)) for n in ("verbs", "plain")):
        return None
    known = lexicon().concepts
    for form in forms(word)[:2]:
        found = next((slip for slip in slips(form) if slip in known), None)
        if found and lexicon().kinds.get(known[found]) != "region":
            return found
    # Two words run together.
    splits = (f"{form[:at]} {form[at:]}" for form in forms(word) for at in range(3, len(form) - 1))
    return next((split for split in splits if split in known), None)


class Relation(IntEnum):
    """What a step's term is to a phrase's term. The higher, the closer."""

    NONE = 0
    OPPOSITE = 1
    MAYBE = 2
    MEMBER = 3
    SAME = 4


@lru_cache(maxsize=1 << 17)
def relation(said: Term, own: Term) -> Relation:
    if said.is_code or own.is_code:
        return Relation.SAME if said.text == own.text else Relation.NONE
    found = max(_by_meaning(said, own), _by_spelling(said, own))
    if said.negated == own.negated:
        # "Walnut-free" is not "nut-free".
        return min(found, Relation.MAYBE) if said.negated and found < Relation.SAME else found
    if found == Relation.SAME or (said.negated and found == Relation.MEMBER):
        return Relation.OPPOSITE
    if own.negated and own.concept in said.above:
        return Relation.OPPOSITE
    return Relation.NONE


def best(said: Term, own: Iterable[Term]) -> Relation:
    return max([relation(said, one) for one in own], default=Relation.NONE)


def is_opposed(said: Term, own: Iterable[Term]) -> bool:
    return any(relation(said, one) == Relation.OPPOSITE for one in own)


def is_slip(said: Term, own: Term) -> bool:
    """Whether one may be the other mistyped. Two known words are not taken to be."""
    if (said.concept and own.concept) or said.is_code or own.is_code:
        return False
    one, other = stem(said.text), stem(own.text)
    return len(one) > 4 and relation(said, own) == Relation.MAYBE and one_apart(one, other)


def _by_meaning(said: Term, own: Term) -> Relation:
    if said.concept is None or own.concept is None:
        return Relation.NONE
    known = lexicon()
    if said.concept == own.concept:
        return Relation.SAME
    if said.concept in own.above:
        return Relation.MEMBER
    if not own.above.isdisjoint(known.opposites(said.concept)):
        return Relation.OPPOSITE
    wider = own.concept in said.above or (own.is_category and own.concept in said.perhaps)
    if wider or said.concept in own.perhaps:
        return Relation.MAYBE
    # A dinner may hold any alcohol, but is no wine tasting; and one dish does not hold another.
    held = own.may_hold & said.above
    if own.kind == "thing":
        held -= said.may_hold
    if any(not said.is_doing or known.kinds[category] == "doing" for category in held):
        return Relation.MAYBE
    both = own.is_category and said.is_category
    if both and not known.below(own.concept).isdisjoint(known.below(said.concept)):
        return Relation.MAYBE
    return Relation.NONE


def _is_doer(noun: str, verb: str) -> bool:
    """A printer prints, and a surveyor surveys."""
    is_like = len(verb) > 3 and noun[:4] == verb[:4] and noun.endswith(("er", "or", "ers", "ors"))
    return is_like and stem(f"{singular(noun)[:-2]}ing") == stem(verb)


def _by_spelling(said: Term, own: Term) -> Relation:
    one, other = said.text.replace(" ", ""), own.text.replace(" ", "")
    if said.stems == own.stems or one == other:
        # "Marketing" and "market" share a stem and no more.
        differ = said.kind and own.kind and said.concept != own.concept
        return Relation.MAYBE if differ else Relation.SAME
    if said.is_idiom or own.is_idiom:
        return Relation.SAME if f"{one}s" == other and not said.concept else Relation.NONE
    if _is_doer(one, other) or _is_doer(other, one):
        return Relation.MAYBE
    if said.concept and own.concept:
        # "Brake" for "break".
        is_jumbled = len(one) > 4 and one[0] == other[0] and sorted(one) == sorted(other)
        return Relation.MAYBE if is_jumbled else Relation.NONE
    if stem(one) == stem(other):
        return Relation.SAME
    short, long = sorted((stem(one), stem(other)), key=len)
    if one[0] == other[0] and (one_apart(one, other) or one_apart(short, long)):
        is_swap = len(one) == len(other) and sorted(one) != sorted(other)
        if not is_swap and (other in slips(one) or one in slips(other)):
            return Relation.SAME
        return Relation.MAYBE if len(short) >= 4 else Relation.NONE
    # An abbreviation, a derived word, or a compound that the lexicon lacks.
    if min(len(one), len(other)) >= 4 and (long.startswith(short) or long.endswith(short)):
        return Relation.MAYBE
    return Relation.NONE
