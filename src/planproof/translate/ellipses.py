"""Spells out a rule that is said once for several things or people."""

from __future__ import annotations

from dataclasses import replace

from planproof.translate.tokens import Tokens, content, drop, find, has, pick, whole

_NOUN = "@determiners|WORD"


def spelt_out(tokens: Tokens) -> list[Tokens]:
    """A clause for each of them, or none."""
    return _same_again(tokens) or _each_of_them(tokens)


def _same_again(tokens: Tokens) -> list[Tokens]:
    """ "Hay is capped at $90, and straw at $40"."""
    found = whole(tokens, f"first=... ,|and+ other={_NOUN}+ at|to|:? figure=MONEY|LENGTH|NUMBER")
    first = found and whole(found["first"], f"one={_NOUN}+ rest=...")
    if not (found and first and content(found["other"])):
        return []
    [figure], olds = found["figure"], pick(first["rest"], "@amounts")
    verbs = "@money_words|@length_words|@light|start|finish"
    if has(found["other"][-1:], verbs) or has(
        first["rest"], "@times|LINK|NAME|@joints|@conditions"
    ):
        return []
    if len(olds) != 1 or olds[0].key != figure.key or not (olds[0].value.how or figure.value.how):
        return []
    if has(first["rest"], "not|no") and figure.value.how:
        return []
    new = replace(figure, value=replace(figure.value, how=figure.value.how or olds[0].value.how))
    rest = (new if token is olds[0] else token for token in first["rest"])
    return [found["first"], (*found["other"], *pick(first["one"][1:], verbs), *rest)]


def _each_of_them(tokens: Tokens) -> list[Tokens]:
    """ "Ada and Ben each get a day off"."""
    names = pick(tokens, "NAME")
    if len(names) != 1 or not (names[0].value.all and names[0].value.names[1:]):
        return []
    is_apiece = has(tokens[-1:], "each") or find(tokens, "NAME must|are|will|can|to* each")
    if not is_apiece or len(pick(tokens, "each")) > 1 or has(tokens, "@joints|@conditions"):
        return []
    [all_of_them], rest = names, drop(tokens, "each")
    each = (replace(all_of_them.value, names=(one,), all=False) for one in names[0].value.names)
    return [tuple(replace(t, value=one) if t is all_of_them else t for t in rest) for one in each]
