"""Which words of a clause say what happens."""

from __future__ import annotations

from planproof.match.lexicon import lexicon
from planproof.match.parts import Core
from planproof.match.terms import Term, term
from planproof.match.tokens import Token
from planproof.match.words import replaced


def acts_of(core: Core) -> tuple[Term, ...]:
    words = [(one, word) for one, word in core if not one.is_code and not one.negated] or core
    while len(words) > 1 and is_trailing(*words[-1]):
        words = words[:-1]
    while len(words) > 2 and words[0][0].kind == "quality":
        words = words[1:]
    first, last = words[0][0], words[-1][0]
    if has_verb(words):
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
    is_modifier = is_gerund or last.is_doing or not first.is_a("@handling", "@generic")
    if last.is_a("@occasion") or (last.is_a("@arranging") and is_modifier and first.kind):
        return (last,)
    is_noun_too = last.is_action or last.is_a("@format")
    if is_event(last) and (is_noun_too or not first.is_a("@handling")):
        return (first, last)
    return (first,)


def with_verb_sense(core: Core) -> Core:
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
        gerunds = (f"{root}ing" for root in (first.text, first.text.removesuffix("e")))
        doing = next((gerund for gerund in gerunds if gerund in lexicon().idioms), None)
        if doing and (first.kind != "doing" or first.is_a("transport")):
            return [(term(doing), word), *core[1:]]
    return core


def has_verb(core: Core) -> bool:
    if len(core) < 2:
        return False
    # "Tile Museum" is a name, and "tile the museum" a job.
    if core[0][0].is_a("construction") and core[1][0].is_a("@outing") and not core[1][1].is_object:
        return False
    return core[0][0].is_verb or (core[1][1].is_object and core[0][0].kind in (None, "doing"))


def is_event(one: Term) -> bool:
    """After a verb, the name of a trade is its material: "remove drywall"."""
    return one.is_doing and not one.is_a("construction")


def is_trailing(one: Term, word: Token) -> bool:
    """A name, a quality or a unit at the end changes nothing: "dentist Ada", "gym early"."""
    is_detail = one.kind in ("quality", "person") or one.is_a("@unit")
    return is_detail or (one.is_name and word.capital)
