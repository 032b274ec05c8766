"""Spells out a rule that is said once for several things or people."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal

from planproof.plan.written import parse_length
from planproof.translate.tokens import Token, Tokens, content, drop, find, has, pick, whole

_NOUN = "@determiners|WORD"
_FIGURE = "MONEY|LENGTH|NUMBER"
_VERBS = "@money_words|@length_words|@light|start|finish"


def spelt_out(tokens: Tokens) -> list[Tokens]:
    """A clause for each of them, or none."""
    return _same_again(tokens) or _each_of_them(tokens)


def in_unit_of(old: Token, figure: Token) -> Token:
    """The 45 of "breaks 20 minutes, lunch 45" is minutes too."""
    if figure.key != "NUMBER" or figure.value.upper:
        return figure
    number = float(figure.value.value)
    unit = re.search(r"\d ?(min\w*|hours?|hrs?|days?|weeks?)\b|\b(minutes|hours|days)\b", old.text)
    value: object = None
    if old.key == "LENGTH" and unit:
        value = parse_length(f"{number:g} {unit[1] or unit[2]}")
    elif old.key == "MONEY" and not re.search(r"\d ?[km]\b|grand|million|thousand", old.text, re.I):
        value = replace(old.value.value, amount=Decimal(str(number)))
    return (
        replace(figure, key=old.key, value=replace(figure.value, value=value)) if value else figure
    )


def _same_again(tokens: Tokens) -> list[Tokens]:
    """ "Hay is capped at $90, and straw at $40"."""
    found = whole(tokens, f"first=... old={_FIGURE} ,|.|and* other={_NOUN}+ at|to|:? new={_FIGURE}")
    first = found and whole(found["first"], f"one={_NOUN}+ rest=...")
    if not (found and first and content(drop(found["other"], _VERBS))):
        return []
    [old], [new], rest = found["old"], found["new"], first["rest"]
    new = in_unit_of(old, new)
    if has(found["other"][-1:], _VERBS) or has(rest, "@marks|NAME|@joints|@conditions"):
        return []
    is_paused = has(tokens[len(found["first"]) + 1 :][:1], ",|.|and")
    is_limited = old.value.how and (is_paused or new.value.how or new.key == "MONEY")
    if old.key != new.key or not is_limited or (has(rest, "not|no") and new.value.how):
        return []
    new = replace(new, value=replace(new.value, how=new.value.how or old.value.how))
    return [(*found["first"], old), (*found["other"], *pick(first["one"][1:], _VERBS), *rest, new)]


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
