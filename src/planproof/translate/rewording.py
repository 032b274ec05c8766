"""Turns roundabout ways of asking into the plain clauses that the readers know."""

from __future__ import annotations

from dataclasses import replace

from planproof.translate.tokens import (
    Found,
    Token,
    Tokens,
    content,
    find,
    has,
    pick,
    rewrite,
    words,
)
from planproof.translate.vocabulary import is_participle, verb_of

_BREAKS = ".|,|:|-|(|so|and|but"


def reworded(tokens: Tokens) -> Tokens:
    tokens = rewrite(
        tokens, "@determiners? WORD|NAME+ says|say|said|insists|reckons that?", _hearsay
    )
    tokens = rewrite(tokens, "as a|an WORD+ ,? main=@speakers", _preamble)
    tokens = rewrite(tokens, "must @determiners|@speakers|there ... , ", _inverted_if)
    tokens = rewrite(
        tokens, "it must|is be? who=NAME who|that", lambda f: (*f["who"], *words("must"))
    )
    tokens = rewrite(tokens, ", who|which WORD|is|has|are ... ,", _aside)
    tokens = rewrite(
        tokens, "@speakers not=do|not* needs what=... to verb=WORD|@auxiliaries", _wish
    )
    tokens = rewrite(
        tokens, "WORD|NAME 's next=WORD|must|the|a|not|only|on|at|in|been|over|REQUIRED", _is
    )
    tokens = rewrite(
        tokens, "keep who=NAME away|off|no from?", lambda f: (*f["who"], *words("must not do"))
    )
    tokens = rewrite(
        tokens,
        "keep what=WORD+ off the menu|schedule|plan|agenda|list",
        lambda f: (*words("no"), *f["what"]),
    )
    tokens = rewrite(tokens, "WORD is|are out", _ruled_out)
    tokens = rewrite(tokens, "the? by for|on what=... is|:", _deadline)
    tokens = rewrite(tokens, "the|both|these|our NUMBER WORD", _known_number)
    tokens = rewrite(
        tokens, "lasts the duration|whole|entire|length of?", lambda _: words("THROUGHOUT")
    )
    tokens = rewrite(tokens, "NUMBER of NAME", _one_of)
    tokens = rewrite(
        tokens,
        "leave what=the|WORD+ to NAME",
        lambda f: (*f["what"], *words("goes to"), f["all"][-1]),
    )
    tokens = rewrite(
        tokens, "not do|have|@light no step", lambda f: (*f["all"][:2], *words("any step"))
    )
    tokens = rewrite(
        tokens, "has|have|need|needs|got NUMBER be|go|start|finish|happen", _to_as_figure
    )
    tokens = rewrite(
        tokens,
        "it is NAME 's job|responsibility|turn to",
        lambda f: (f["all"][2], *words("handles")),
    )
    tokens = rewrite(tokens, "no anyone but|except", lambda f: words("only") if _opens(f) else None)
    tokens = rewrite(
        tokens,
        "WORD in|at every|a step",
        lambda f: f["all"][:1] if has(f["before"], "no|not") else None,
    )
    tokens = rewrite(tokens, "over @meals", lambda f: (Token("during", "over"), f["all"][1]))
    tokens = rewrite(tokens, "the WORD one|ones", _same_noun)
    if not has(tokens, "@amounts|@money_words"):
        tokens = rewrite(
            tokens, "MORE", lambda f: words("then") if f["all"][0].text == ">" else None
        )
    tokens = rewrite(tokens, ", bar", lambda _: words(", except"))
    tokens = rewrite(tokens, "no", _no_more)
    tokens = rewrite(
        tokens,
        "about|around @amounts",
        lambda f: f["all"][1:] if f["all"][1].key != "NUMBER" else None,
    )
    tokens = rewrite(tokens, "it is either", lambda f: words("needs either") if _opens(f) else None)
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
    is_verb = has(
        (verb,), "@auxiliaries|@light|@length_words|@money_words|start|finish"
    ) or verb_of(verb.key)
    if (
        not is_verb
        or has(what, "@amounts|time|a|an|@joints")
        or not (content(what) or has(what, "step|NAME|it|@occasions"))
    ):
        return None
    return (*what, Token("must"), *found["not"][1:], verb)


def _same_noun(found: Found) -> Tokens | None:
    """ "The early trains and the late ones"."""
    earlier = find(found["before"], "@determiners WORD noun=WORD")
    return (*found["all"][:2], *earlier["noun"]) if earlier else None


def _one_of(found: Found) -> Tokens | None:
    number, _, names = found["all"]
    return (
        (replace(names, value=replace(names.value, all=False)),)
        if number.value.value == 1
        else None
    )


def _to_as_figure(found: Found) -> Tokens | None:
    """ "Has 2 be"."""
    return (Token("must"), found["all"][2]) if found["all"][1].text == "2" else None


def _ruled_out(found: Found) -> Tokens | None:
    is_whole_rule = not has(found["before"], "while|when|if|until|before|after|ONCE")
    at_end = not found["after"] or has(found["after"][:1], _BREAKS)
    return (found["all"][0], Token("BANNED", "is out")) if is_whole_rule and at_end else None


def _deadline(found: Found) -> Tokens | None:
    """ "The deadline for entries is Friday" is "entries by Friday"."""
    [by, *_] = pick(found["all"], "by")
    return (*found["what"], by) if by.text.lower() in ("deadline", "cutoff", "cut-off") else None


def _known_number(found: Found) -> Tokens | None:
    """ "The two fittings" sets no limit."""
    the, number, noun = found["all"]
    return (the, noun) if number.text.isalpha() and not has(found["before"][-1:], "of") else None


def _no_more(found: Found) -> Tokens | None:
    """ "Six hours, no more"."""
    at_end = not found["after"] or has(found["after"][:1], _BREAKS)
    return (Token("ORLESS", "no more"),) if at_end and found["all"][0].text == "no more" else None


def _is(found: Found) -> Tokens | None:
    """ "Ada's off" is "Ada is off"."""
    word = found["next"][0]
    is_state = has((word,), "got|off|away|busy|asleep|dry|@states|@ending_verbs") or is_participle(
        word.key
    )
    if word.is_content and (not is_state or (content(found["after"][:1]) and word.key != "got")):
        return None
    return (found["all"][0], *words("is") * (not has(found["next"], "must")), *found["next"])


def _left_aside(found: Found) -> Tokens | None:
    """ "Lunch aside, ..."."""
    return (Token("FINE", "aside"),) if not content(found["after"][:1]) else None
