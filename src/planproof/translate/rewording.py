"""Turns roundabout ways of asking into the plain clauses that the readers know."""

from __future__ import annotations

from planproof.translate.tokens import Found, Token, Tokens, content, has, rewrite, words
from planproof.translate.vocabulary import verb_of

_BREAKS = ".|,|:|-|(|so|and|but"


def reworded(tokens: Tokens) -> Tokens:
    tokens = rewrite(tokens, "@determiners? WORD|NAME+ says|say|said|insists|reckons that?", _hearsay)
    tokens = rewrite(tokens, "as a|an WORD+ ,? main=@speakers", _preamble)
    tokens = rewrite(tokens, "must @determiners|@speakers|there ... , ", _inverted_if)
    tokens = rewrite(tokens, "it must|is be? who=NAME who|that", lambda f: (*f["who"], *words("must do")))
    tokens = rewrite(tokens, ", who|which WORD|is|has|are ... ,", _aside)
    tokens = rewrite(tokens, "@speakers not=do|not* needs what=... to verb=WORD|@auxiliaries", _wish)
    return rewrite(tokens, "aside", _left_aside)


def _opens(found: Found) -> bool:
    return not found["before"] or has(found["before"][-1:], _BREAKS)


def _hearsay(found: Found) -> Tokens | None:
    """ "The vet says ..."."""
    return () if _opens(found) and found["after"][1:] else None


def _preamble(found: Found) -> Tokens | None:
    """ "As a charity, we ..."."""
    return found["main"] if _opens(found) else None


def _inverted_if(found: Found) -> Tokens | None:
    """ "Should it rain, ..."."""
    first, *rest = found["all"]
    if not _opens(found) or first.text.lower() != "should":
        return None
    return (Token("if", first.text), *rest)


def _aside(found: Found) -> Tokens | None:
    """ "Ada, who has the key, ..." is about Ada all the same."""
    tells_more = has(found["all"], "must|NUMBER|LENGTH|MONEY|CLOCK|DAYS")
    return () if has(found["after"][:1], "@finite|@personal") and not tells_more else None


def _wish(found: Found) -> Tokens | None:
    """ "I want the talk to end by 5" is "the talk must end by 5"."""
    what, verb = found["what"], found["verb"][0]
    is_verb = has((verb,), "@auxiliaries|@light|@length_words|@money_words|start|finish") or verb_of(verb.key)
    if not is_verb or has(what, "@amounts|time|a|an|@joints") or not (content(what) or has(what, "step|NAME|it|@occasions")):
        return None
    return (*what, Token("must"), *found["not"][1:], verb)


def _left_aside(found: Found) -> Tokens | None:
    """ "Lunch aside, ..."."""
    return (Token("FINE", "aside"),) if not content(found["after"][:1]) else None
