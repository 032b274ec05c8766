"""Reading a title or a phrase: what is done, to what, and what is only mentioned."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from planproof.match.lexicon import lexicon
from planproof.match.terms import Term, lexicon_name, term
from planproof.match.tokens import (
    DETAIL,
    JOINS,
    Token,
    figures,
    tokens,
    with_expressions,
    with_numbers,
)
from planproof.match.words import forms, listed, replaced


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
    # Every term but those that only tell the time, as "lunch" does in "walk after lunch".
    terms: tuple[Term, ...]
    # Identifiers by the stem of what they number: {"round": ["2"]}.
    codes: dict[str, list[str]]
    words: tuple[str, ...]
    figures: frozenset[str]
    # The same for two texts that differ only in case, punctuation, spacing and articles.
    spelling: str


@dataclass
class _Draft:
    joined_by: str = ""
    core: list[tuple[Term, Token]] = field(default_factory=list)
    asides: list[tuple[str, Term]] = field(default_factory=list)
    preposition: str = ""


@lru_cache(maxsize=1 << 15)
def read_title(text: str, *, expressions: bool = True) -> Title:
    words = tokens(text)
    written = tuple(word.text for word in words if word.text != DETAIL)
    spelling = "".join(word if word.isalpha() else f" {word} " for word in written)
    words = with_numbers(with_expressions(words) if expressions else words)
    drafts, codes = _split(_without_receiver(_without_subject(words)))
    clauses = _clauses(drafts)
    terms = [t for clause in clauses for t in (*clause.core, *(t for _, t in clause.asides))]
    return Title(
        clauses,
        tuple(dict.fromkeys(terms)),
        codes,
        written,
        figures(text),
        spelling or text.strip(),
    )


def _without_subject(words: list[Token]) -> list[Token]:
    """ "Ada bakes the bread" is "bake the bread by Ada"."""
    if len(words) < 2 or not words[0].capital or term(words[0].text).kind not in (None, "person"):
        return words
    verb = words[1].text.partition(" ")[0]
    is_verb = term(words[1].text).is_verb or not listed("light").isdisjoint(forms(verb))
    goes_on = " " in words[1].text or (len(words) > 2 and words[2].text not in JOINS)
    if is_verb and verb.endswith("s") and goes_on and not term(words[0].text).is_verb:
        return [*words[1:], Token("by"), words[0]]
    return words


def _without_receiver(words: list[Token]) -> list[Token]:
    """ "Give Ada her pills" is "give her pills for Ada"."""
    if len(words) > 2 and words[2].is_object and words[0].text in listed("giving"):
        return [words[0], *words[2:], Token("for"), words[1]]
    return words


def _split(words: list[Token]) -> tuple[list[_Draft], dict[str, list[str]]]:
    drafts = [_Draft()]
    codes: dict[str, list[str]] = {}
    negated, label, skip = False, "", False
    for at, word in enumerate(words):
        text, draft = word.text, drafts[-1]
        following = words[at + 1].text if at + 1 < len(words) else ""
        if skip:
            skip = False
        elif text in JOINS:
            negated = negated and text == "or"
            starts_anew = text in ("then", DETAIL) or (following and term(following).is_verb)
            if starts_anew or not draft.preposition:
                drafts.append(_Draft(text))
        elif text in listed("negations") or (text == "free" and following in ("of", "from")):
            negated, skip = True, text == "free"
        elif text in ("pre", "post") and following and term(following).is_doing:
            skip = True
        elif text in listed("timing") and not draft.core and len(words) - at > 2:
            # "After-lunch walk".
            skip = True
        elif text in listed("prepositions") or text in listed("timing"):
            if draft.core or text in listed("timing") or draft.joined_by == DETAIL:
                draft.preposition = text
        elif not _is_light(text, following):
            free_of = following == "free" and not _is_free_time(words, at + 1)
            one = term(text, negated or free_of)
            skip, negated = free_of, negated and following not in ("", "and") and text != "non"
            negated = negated and (following == "or" or one.kind in (None, "quality"))
            if one.is_code:
                codes.setdefault(label, []).append(one.text)
            else:
                label = one.stems[-1]
            if not draft.preposition:
                draft.core.append((one, word))
            elif draft.preposition not in listed("timing"):
                draft.asides.append((draft.preposition, one))
    return [draft for draft in drafts if draft.core or draft.asides], codes


def _is_light(text: str, following: str) -> bool:
    if listed("light").isdisjoint(forms(text)) or text in listed("not light"):
        return False
    if lexicon_name(text):
        # "Eat lunch" is lunch, but "eat" alone says something.
        return following not in ("", *JOINS) and following not in listed("prepositions")
    # "Job 3" needs its "job".
    return not (following and text in listed("numbered") and term(following).is_code)


def _is_free_time(words: list[Token], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].text in listed("times of day")


def _clauses(drafts: list[_Draft]) -> tuple[Clause, ...]:
    main: list[_Draft] = []
    details: list[tuple[str, Term]] = []
    any_known = any(
        one.kind in ("doing", "thing", "place") for draft in drafts for one, _ in draft.core
    )
    in_detail = False
    for draft in drafts:
        settled = any(_says_enough(one) for other in main for one, _ in other.core)
        in_detail = draft.joined_by != "then" and (
            in_detail or (draft.joined_by == DETAIL and settled)
        )
        if in_detail or not draft.core or (any_known and _is_label(draft)):
            details += [(DETAIL, one) for one, _ in draft.core] + draft.asides
        else:
            main.append(_promoted(draft))
    for before, after in pairwise(main):
        if after.joined_by == DETAIL:
            details += [(DETAIL, one) for one, _ in (*before.core, *after.core)]
        elif after.joined_by != "then":
            _share(before, after)
    if not main and details:
        return (Clause((), (), tuple(details)),)
    return tuple(
        Clause(tuple(one for one, _ in core), _acts(core), (*draft.asides, *details))
        for draft in main
        for core in [_with_verb_sense(draft.core)]
    )


def _with_verb_sense(core: list[tuple[Term, Token]]) -> list[tuple[Term, Token]]:
    """In "milk the cows" and "run the payroll", the first word is neither a drink nor a jog."""
    if len(core) < 2:
        return core
    (first, word), last = core[0], core[-1][0]
    has_object = core[1][1].is_object
    if first.is_a("delivery") and last.is_a("talk", "class", "training", "workshop"):
        return core[1:]
    other = replaced("with an object").get(first.text)
    takes_it = last.kind == "thing" or (last.kind == "doing" and last.is_action)
    if other and (has_object or (takes_it and first.is_verb)):
        is_usual = last.kind == "place" or last.is_a("exercise", "@unit", "@format")
        return (
            core
            if is_usual and not last.is_a("workshop", "class")
            else [(term(other), word), *core[1:]]
        )
    if has_object or last.is_a("@role", "livestock"):
        doing = first.text + "ing"
        if doing in lexicon().idioms and (first.kind != "doing" or first.is_a("transport")):
            return [(term(doing), word), *core[1:]]
    return core


def _is_label(draft: _Draft) -> bool:
    """A part that only says when, which or who, as in "Morning: yoga" and "Late shift - Ada"."""
    return all(
        one.is_code
        or one.kind == "quality"
        or one.text in listed("numbered")
        or (draft.joined_by == DETAIL and not draft.core[1:] and _is_trailing(one, word))
        for one, word in draft.core
    )


def _says_enough(one: Term) -> bool:
    return one.kind == "doing" and not one.is_a("@format")


def _promoted(draft: _Draft) -> _Draft:
    """ "Trip to the zoo" is about the zoo, and "glass of wine" about the wine."""
    if not draft.asides:
        return draft
    first = draft.asides[0][0]
    is_frame = all(one.is_a("@format") or one.kind == "quality" for one, _ in draft.core)
    arranges = any(one.is_a("@arranging") for one, _ in draft.core)
    if (is_frame and first in ("to", "of", "at", "in", "on")) or (first == "of" and not arranges):
        inner = [(one, Token(one.text)) for word, one in draft.asides if word == first]
        rest = [(word, one) for word, one in draft.asides if word != first]
        happens = draft.core[-1][0].is_doing
        return _Draft(draft.joined_by, inner + draft.core if happens else draft.core + inner, rest)
    return draft


def _share(before: _Draft, after: _Draft) -> None:
    """ "Wash and dry the car" shares its object; "book flights and hotel" shares its verb."""
    if _has_verb(before.core) and not after.core[0][0].is_verb:
        if before.core[0][0].is_a("@arranging") or not _is_event(after.core[-1][0]):
            after.core.insert(0, before.core[0])
    elif len(before.core) == 1 and before.core[0][0].is_verb and _has_verb(after.core):
        before.core += after.core[1:]


def _has_verb(core: list[tuple[Term, Token]]) -> bool:
    if len(core) < 2:
        return False
    return core[0][0].is_verb or (core[1][1].is_object and core[0][0].kind in (None, "doing"))


def _acts(core: list[tuple[Term, Token]]) -> tuple[Term, ...]:
    words = [(one, word) for one, word in core if not one.is_code and not one.negated] or core
    while len(words) > 1 and _is_trailing(*words[-1]):
        words = words[:-1]
    while len(words) > 2 and words[0][0].kind == "quality":
        words = words[1:]
    first, last = words[0][0], words[-1][0]
    if _has_verb(words):
        return (first,) if words[1][1].is_object else _verb_or_noun(first, last)
    acts = [last]
    for one, _ in reversed(words[:-1]):
        if not acts[-1].is_a("@format") and acts[-1].concept != "work":
            break
        acts.append(one)
    return tuple(acts)


def _verb_or_noun(first: Term, last: Term) -> tuple[Term, ...]:
    """ "Cook dinner" is no dinner, but a "design review" is a review."""
    is_gerund = first.text.endswith("ing")
    if first.is_a("@arranging") and not (is_gerund and last.is_a("meeting", "@format")):
        return (first,)
    if last.is_a("@occasion") or (last.is_a("@arranging") and (last.is_doing or is_gerund)):
        return (last,)
    is_noun_too = last.is_action or last.is_a("@format")
    if _is_event(last) and (is_noun_too or not first.is_a("@handling")):
        return (first, last)
    return (first,)


def _is_event(one: Term) -> bool:
    """After a verb, the name of a trade is its material: "remove drywall"."""
    return one.is_doing and not one.is_a("construction")


def _is_trailing(one: Term, word: Token) -> bool:
    """A name or a quality at the end does not change what happens: "dentist Ada", "gym early"."""
    return one.kind in ("quality", "person") or (one.is_name and word.capital)
