"""Whether a piece of text could change what a plan must do, going by its grammar and the plan.

`chatter` knows remarks by their wording. This knows them by what they lack, so it works on wording
that nobody foresaw: a piece that sets no condition, asks for nothing and fixes nothing only tells.
"""

from __future__ import annotations

from collections.abc import Callable

from planproof.translate.setting import Setting
from planproof.translate.tokens import Tokens, content, drop, find, has, pick, split, strip, whole
from planproof.translate.vocabulary import is_participle, verb_of

Readable = Callable[[Tokens], bool]

BINDING = "must|needs|REQUIRED|BANNED|@limits"
_DEMANDS = f"{BINDING}|@marks|no|not|only|first|last|then|ATONCE|SOMETIME|handles|INORDER|NAME"
_HANGS_ON = "@conditions|LINK|then|without|including|or|but|DIRECT|NOGAP|NOPAUSE|INORDER"
_QUALIFIES = "FINE|OPTIONAL|@qualifiers|except|unless|instead|INORDER|NOGAP|NOPAUSE|depending"
_PRONOUNS = "we|i|you|he|she|they|it|that|this|there"
_OBJECTS = "@articles|@possessives|it|him|them|us|me"
_IDLE = "@light|@often_light|@anything|@occasions|time|@particles"


def only_tells(piece: Tokens, rule: Tokens, readable: Readable, setting: Setting) -> bool:
    """`rule` is the rest of the text."""
    piece = strip(piece, "and")
    if not piece or not has(rule, _DEMANDS):
        return False
    if has(piece[:1], "@apologies|whatever|however") and not has(piece, f"{BINDING}|@marks|no"):
        return True
    if (
        has(piece[:1], f"{_HANGS_ON}|what|how|why")
        or has(piece, _QUALIFIES)
        or find(piece, "not both")
    ):
        return False
    # In "he sulks if he's hungry", the condition is the remark's own.
    main = split(piece, "if|when|what|how|why")[0]
    verb = _verb_at(main)
    if verb is None:
        return main == piece and _is_idle_fragment(piece, rule, setting)
    if _is_narrative(main, verb):
        is_fixture = has(main, "@times") and is_about_plan(main, setting)
        return not (is_fixture or has(main, "must")) and _stands_alone(rule, main)
    if has(main[:1], "no|only") or (not has(main, "@marks") and has(main, BINDING)):
        return False
    if not has(main, "@marks"):
        is_limit = has(main, "only|can") and not has(main[:1], "he|she|it|they")
        return not (is_limit or has(main, "can|first|last|then") or _is_rule(main, readable))
    return _gives_a_reason(main, verb, rule, readable, setting)


def is_about_plan(tokens: Tokens, setting: Setting) -> bool:
    """With no plan to go by, anything may be."""
    named = content(drop(tokens, _IDLE))
    return not setting.plans or any(setting.knows(token.key) for token in named)


def _verb_at(tokens: Tokens) -> int | None:
    """Where the verb of a statement is. People leave out "I" before a past or an "-ing"."""
    start = int(has(tokens[:1], "not"))
    first, second = tokens[start:][:1], tokens[start + 1 :][:1]
    is_inflected = content(first) and first[0].key.endswith("ing" if start else ("ing", "ed", "nt"))
    if (is_inflected and has(second, f"{_OBJECTS}|that")) or has(first, "had|been|got|was|having"):
        return start
    if start:
        return None
    if has(first, "is|has|have") and has(second, "not"):
        return start
    if has(tokens[:1], _PRONOUNS) and tokens[1:] and not has(tokens[:1], "that|this"):
        return 1
    for at, token in enumerate(tokens):
        if at and (has((token,), "@finite|would|did|had|@stative") or _is_verb(tokens, at)):
            return at
        is_noun = has((token,), "@determiners|@crowd|NAME|'s|of|that|next|last|no|not|and|one")
        if not (token.is_content or is_noun):
            return None
    return None


def _is_verb(tokens: Tokens, at: int) -> bool:
    token, after = tokens[at], tokens[at + 1 :][:1]
    if has(tokens[at - 1 : at], "@determiners|'s|of|and"):
        return has(tokens[at - 1 : at], "'s") and has((token,), "start|finish")
    if not token.is_content or not (token.key.endswith("s") or is_participle(token.key)):
        return False
    return has(after, _OBJECTS) or (verb_of(token.key) is not None and bool(after))


def _is_narrative(tokens: Tokens, verb: int) -> bool:
    """It tells of the past, of what would happen, or of what someone is busy with."""
    word, after = tokens[verb], drop(tokens[verb + 1 :], "not|already|always|all|only")[:1]
    if has(tokens, "only") and not has(tokens[:1], "he|she|they|it|i"):
        return False
    if has((word,), "was|were|had|did|would") or has(tokens[:1], "not"):
        return True
    if has((word,), "has|have|is|are|am") and after:
        is_perfect = has((word,), "has|have") and is_participle(after[0].key)
        is_ongoing = after[0].key.endswith("ing") and has(tokens[:1], "i|he|she|it")
        return is_perfect or is_ongoing or has(after, "been")
    is_past = is_participle(word.key) and not word.among("own_participle")
    return is_past and (verb == 0 or has(tokens[:1], _PRONOUNS))


def _stands_alone(rule: Tokens, remark: Tokens) -> bool:
    """Whether the rule has figures of its own, where the remark has some."""
    return has(rule, "@marks|then|first") or not has(remark, "@times|MONEY")


def _is_rule(tokens: Tokens, readable: Readable) -> bool:
    """ "Ada drives" is a rule; "the neighbours don't like it" is none, however it may be read."""
    return has(tokens[:1], "NAME|we|i|you|there|@crowd") and readable(tokens)


def _gives_a_reason(
    tokens: Tokens, verb: int, rule: Tokens, readable: Readable, setting: Setting
) -> bool:
    """A statement with figures, about something that is not in the plan."""
    if not has(rule, "@marks") or has(tokens, "can|only|@limits") or is_about_plan(tokens, setting):
        return False
    if any(mark.value.how for mark in pick(tokens, "@amounts")) or has(tokens, "PER"):
        return False
    if has(tokens[:1], "it|they|that|this|there|NAME|@crowd"):
        # These may stand for the rule's own steps, or for someone in the plan.
        return has(tokens[:1], "that|this|there") and not readable(tokens)
    # "Supper is at 7" asks for a supper, and most of all where the plan has none.
    fixes = has(tokens[verb:][:1], "@copulas|must|needs|start|finish|@light")
    return not fixes or has(tokens[:1], "i|he|she")


def _is_idle_fragment(tokens: Tokens, rule: Tokens, setting: Setting) -> bool:
    """Words with no verb that we know, none of which is in the plan or narrows the rule."""
    if whole(tokens, "no use|good|sense|point|excuse|excuses|arguing|arguments|buts|joke|rush ..."):
        return not has(tokens, "@times|@amounts")
    narrows = (
        f"{_DEMANDS}|@qualities|@places|each|both|TOTAL|always|alone|together|other|else|SOLID"
    )
    if has(tokens, narrows) or not has(rule, "@marks|must|not|only"):
        return False
    if has(tokens[:1], "for|to|as") and tokens[3:]:
        return not has(tokens[1:2], "every|each|all|any") and has(tokens, "who|that|to")
    is_order = verb_of(tokens[0].key) == tokens[0].key
    is_listed = has(tokens, "and|or|/") or has(tokens[:1], "@prepositions") or not tokens[2:]
    return not (is_order or is_listed or is_about_plan(tokens, setting))
