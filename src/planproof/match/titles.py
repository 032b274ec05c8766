"""Reading a title or a phrase: what is done, to what, and what is only mentioned."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from planproof.match.acts import acts_of, has_verb, is_event, is_trailing, with_verb_sense
from planproof.match.parts import Part, split
from planproof.match.terms import Term
from planproof.match.tokens import (
    DETAIL,
    Token,
    figures,
    tokens,
    with_expressions,
    with_numbers,
)
from planproof.match.words import forms, listed


@dataclass(frozen=True, slots=True)
class Clause:
    core: tuple[Term, ...]
    # The terms of the core that say what happens: "wash" in "wash the car".
    acts: tuple[Term, ...]
    # What follows a preposition, with that preposition. A detail in brackets has ":".
    asides: tuple[tuple[str, Term], ...]


@dataclass(frozen=True, slots=True)
class Title:
    clauses: tuple[Clause, ...]
    terms: tuple[Term, ...]
    # Those of every clause.
    core: tuple[Term, ...]
    acts: tuple[Term, ...]
    # Whether it has a core, of words that are all known.
    is_plain: bool
    # Identifiers by the stem of what they number: {"round": ["2"]}.
    codes: dict[str, list[str]]
    words: tuple[str, ...]
    figures: frozenset[str]
    # The same for two texts that differ only in case, punctuation, spacing and articles.
    spelling: str

    @property
    def light_verb(self) -> str | None:
        """The "make" of "make the cake", which is no term."""
        first = forms(self.words[0]) if self.words[1:] else ()
        return next((form for form in first if form in listed("light verbs")), None)

    @property
    def ends(self) -> set[tuple[bool, str]]:
        """The words that it goes to (True) and comes from (False)."""
        before = ("", *self.words)
        return {
            (word in ("to", "into", "onto"), end)
            for earlier, word, end in zip(before, self.words, self.words[1:], strict=False)
            if word in ("to", "into", "onto", "from") or (earlier, word) == ("out", "of")
        }


@lru_cache(maxsize=1 << 15)
def read_title(text: str, *, expressions: bool = True) -> Title:
    words = tokens(text)
    written = tuple(word.text for word in words if word.text != DETAIL)
    spelling = "".join(word if word.isalpha() else f" {word} " for word in written)
    words = with_numbers(with_expressions(words) if expressions else words)
    parts, codes = split(words)
    clauses = _clauses(parts)
    terms = [t for clause in clauses for t in (*clause.core, *(t for _, t in clause.asides))]
    core = tuple(one for clause in clauses for one in clause.core)
    return Title(
        clauses,
        tuple(dict.fromkeys(terms)),
        core,
        tuple(act for clause in clauses for act in clause.acts),
        bool(core) and all(one.is_known for one in core),
        codes,
        written,
        figures(text),
        spelling or text.strip(),
    )


def _clauses(parts: list[Part]) -> tuple[Clause, ...]:
    main: list[Part] = []
    details: list[tuple[str, Term]] = []
    any_known = any(
        one.kind in ("doing", "thing", "place") for part in parts for one, _ in part.core
    )
    in_detail = False
    for part in parts:
        settled = any(_says_enough(one) for other in main for one, _ in other.core)
        in_detail = part.joined_by != "then" and (
            in_detail or (part.joined_by == DETAIL and settled)
        )
        if in_detail or not part.core or (any_known and _is_label(part)):
            details += [(DETAIL, one) for one, _ in part.core] + part.asides
        else:
            main.append(_promoted(part))
    for before, after in pairwise(main):
        if after.joined_by == DETAIL:
            details += [(DETAIL, one) for one, _ in (*before.core, *after.core)]
        elif after.joined_by != "then":
            _share(before, after)
    if not main and details:
        return (Clause((), (), tuple(details)),)
    return tuple(
        Clause(tuple(one for one, _ in core), acts_of(core), (*part.asides, *details))
        for part in main
        for core in [with_verb_sense(part.core)]
    )


def _is_label(part: Part) -> bool:
    """A part that only says when, which or who, as in "Morning: yoga" and "Late shift - Ada"."""
    return all(
        one.is_code
        or one.kind == "quality"
        or one.text in listed("numbered")
        or (part.joined_by == DETAIL and not part.core[1:] and is_trailing(one, word))
        for one, word in part.core
    )


def _says_enough(one: Term) -> bool:
    return one.kind == "doing" and not one.is_a("@format")


def _promoted(part: Part) -> Part:
    """ "Trip to the zoo" is about the zoo, and "glass of wine" about the wine."""
    if not part.asides or part.asides[0][0] in ("before", "after"):
        return part
    first = part.asides[0][0]
    is_frame = all(one.is_a("@format") or one.kind == "quality" for one, _ in part.core)
    arranges = any(one.is_a("@arranging") for one, _ in part.core)
    if (is_frame and first in ("to", "of", "at", "in", "on")) or (first == "of" and not arranges):
        inner = [(one, Token(one.text)) for word, one in part.asides if word == first]
        rest = [(word, one) for word, one in part.asides if word != first]
        happens = part.core[-1][0].is_doing
        return Part(part.joined_by, inner + part.core if happens else part.core + inner, rest)
    return part


def _share(before: Part, after: Part) -> None:
    """ "Wash and dry the car" shares its object; "book flights and hotel" shares its verb."""
    if has_verb(before.core) and not after.core[0][0].is_verb:
        if before.core[0][0].is_a("@arranging") or not is_event(after.core[-1][0]):
            after.core.insert(0, before.core[0])
    elif len(before.core) == 1 and before.core[0][0].is_verb and has_verb(after.core):
        before.core += after.core[1:]
