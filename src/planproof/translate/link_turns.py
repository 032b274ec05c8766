"""Roundabout ways to link two things, put into the plain words that `link_marks` knows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from planproof.plan import HOUR, Length
from planproof.rules.core import Comparison
from planproof.translate.statements import ends_clause, opens_clause
from planproof.translate.tokens import (
    Found,
    Token,
    Tokens,
    content,
    drop,
    find,
    has,
    pick,
    rewrite_all,
    said,
    strip,
    whole,
    words,
)
from planproof.translate.values import Amount
from planproof.translate.vocabulary import is_participle

_EARLIER = "before|beforehand|BEFORE|PRECEDED"
_LATER = "after|afterwards|ONCE|FOLLOWED|follow|follows"
_SIDES = f"{_EARLIER}|{_LATER}"
_NOUN = "WORD|@determiners|'s|of"
_UNITS = {"hour": Length(HOUR), "day": Length(1, "days"), "week": Length(7, "days")}
_UNITS |= {"month": Length(1, "months")}


def with_plain_links(tokens: Tokens) -> Tokens:
    return _without_gloss(rewrite_all(tokens, _TURNS))


def _as(plain: str) -> Callable[[Found], Tokens]:
    """A word that names an element stands for its tokens."""

    def filled(found: Found) -> Tokens:
        named = {name: found[name] for name in found.keys() - {"before", "all", "after"}}
        return tuple(token for word in plain.split() for token in named.get(word, words(word)))

    return filled


def _unit(found: Found, how: Comparison | None = None) -> Token:
    return Token("LENGTH", said(found["all"]), Amount(_UNITS[found["unit"][0].key], how))


def _within_a_unit(found: Found) -> Tokens | None:
    """ "Within the hour" is a length, where "within the week" may be a deadline."""
    is_length = has(found["all"], "a|an|hour") and not content(found["after"][:1])
    return (Token("within"), _unit(found)) if is_length or has(found["after"][:1], "by") else None


def _clear_unit(found: Found) -> Tokens | None:
    """ "A clear week before"."""
    return (_unit(found, ">="),) if has(found["after"][:1], _SIDES) else None


def _by_so_much(found: Found) -> Tokens | None:
    """ "A precedes B by a week"."""
    if not ends_clause(found) or has(found["before"][-1:], "LENGTH"):
        return None
    return (*found["gap"], *found["side"], *found["what"])


def _at_most_later(found: Found) -> Tokens | None:
    """ "Followed by a rinse, ten minutes at most", and "... in ten minutes or less"."""
    gap = found["gap"][0]
    is_limit = gap.value.how == "<=" or (gap.value.how is None and found["limit"])
    is_answer = has(found["before"], "FOLLOWED|follow|follows") or (
        has(found["before"][:1], "after|when|ONCE") and has(found["all"][:1], "in")
    )
    if not (is_limit and is_answer and ends_clause(found)) or has(found["before"], "LENGTH|no|not"):
        return None
    return (Token("within"), gap)


def _since(found: Found) -> Tokens | None:
    """ "Until two hours have passed since lunch"."""
    is_since = found["all"][-1].text.lower() in ("since", "after", "from")
    return (*found["gap"], Token("after")) if is_since else None


def _counted_from(found: Found) -> Tokens | None:
    """ "No sooner than a week from the survey"."""
    goes_on = has(found["after"], "to|until|before|@times") or has(found["before"], "apart|between")
    is_placed = has(found["before"][-1:], "from|by") or has(found["all"], "on|post")
    is_named = content(found["after"][:2]) and (has(found["all"], "post") or not goes_on)
    return (*found["gap"], Token("after")) if is_placed and is_named else None


def _clear_of(found: Found) -> Tokens | None:
    """ "Book it ten days clear of the trip", but not "keep ten days clear of trips"."""
    is_placed = content(drop(found["before"], "@waiting|@light")) and content(found["after"][:2])
    return (*found["gap"], Token("before")) if is_placed else None


def _straight_into(found: Found) -> Tokens | None:
    """ "The talk runs straight into lunch". To go straight to a place is only a move."""
    if not content(found["before"]) or not content(found["after"][:2]):
        return None
    if has(found["before"][:1], "after|ONCE"):
        return words(", DIRECT")
    is_next = has(found["all"], "then|,|into|lead|leads|hands") or has(found["before"], "from")
    return words("DIRECT FOLLOWED") if is_next else None


def _from_one_into(found: Found) -> Tokens | None:
    """ "We go from the talk straight into lunch"."""
    is_direct = has(found["all"], "straight|DIRECT|right")
    return (
        (*found["what"], *words("DIRECT FOLLOWED")) if is_direct and opens_clause(found) else None
    )


def _then_at_once(found: Found) -> Tokens | None:
    is_pair = content(found["before"]) and not has((*found["before"], *found["after"]), "then|if")
    return words("DIRECT FOLLOWED") if is_pair and content(found["after"][:2]) else None


def _without_gloss(tokens: Tokens) -> Tokens:
    """ "Straight after" has said that nothing comes between, however it is said again."""
    found = find(
        tokens,
        f"link=DIRECT|right|straight side={_SIDES} main=..."
        " ,|and|with and|with? no|not|do|before|without",
    )
    if not found:
        return tokens
    again = tuple(takewhile(lambda token: not token.among("joints"), found["after"]))
    is_gloss = has(again, "between|middle|intervening|inbetween") or (
        has(again[-1:], "first|else|thing") and has(again, "step|thing")
    )
    if not is_gloss or has(again, "LENGTH|@times|gap|gaps|break|pause|delay|wait"):
        return tokens
    kept = (*found["before"], *found["link"], *found["side"], *found["main"])
    return (*kept, *found["after"][len(again) :])


def _not_the_reverse(found: Found) -> Tokens | None:
    """ "After the test, not before"."""
    other = _LATER if has(found["side"], _EARLIER) else _EARLIER
    is_said = has(found["before"], f"{other}|until") or (
        has(found["side"], "during") and has(found["before"], _LATER)
    )
    return () if is_said and ends_clause(found) else None


def _as_joint(found: Found) -> Tokens | None:
    """In "wash it, afterwards dry it", what follows the word comes later."""
    is_next = content(found["before"]) and content(found["after"][:3])
    if not is_next or has(found["before"], f"if|when|{_SIDES}") or has(found["after"][:1], ".|,"):
        return None
    return words(", then")


def _as_adjective(found: Found) -> Tokens | None:
    """ "Needs prior approval" is "needs approval beforehand"."""
    if found["side"][0].text.lower() not in ("prior", "earlier", "later", "previous"):
        return None
    is_linked = has(found["before"] + found["lead"], f"between|until|{_SIDES}")
    if has(found["lead"], "any|the|a|an") and not has(found["before"], "needs|without|between"):
        return None
    return (*found["lead"], *found["what"], *(() if is_linked else found["side"]))


def _one_each(found: Found) -> Tokens | None:
    """ "A purge before every change, one each" asks for its own."""
    before = found["before"]
    is_one = found["one"][0].text.lower() in ("one", "1") and ends_clause(found)
    if not is_one or not has(before, f"{_SIDES}|first") or has(before[:1], _SIDES):
        return None
    return (Token("ONEEACH", said(found["all"])),)


def _shut_until(found: Found) -> Tokens | None:
    return None if has(found["before"], "no|not") else words("must not start until")


def _for_it_to_start(found: Found) -> Tokens | None:
    """ "The check must be passed for the launch to go ahead"."""
    is_needed = has(found["before"], "must|needs|REQUIRED") and not has(found["before"], "not|no")
    is_plain = is_needed and ends_clause(found) and not has(found["before"], f"@amounts|{_SIDES}")
    return (Token("before"), *found["what"]) if is_plain else None


def _that_has_not(found: Found) -> Tokens | None:
    """ "Don't paint a wall that hasn't been primed"."""
    is_relative = found["all"][0].text.lower().startswith("that")
    if not (is_relative and has(found["before"], "no|not") and is_participle(found["verb"][0].key)):
        return None
    return (*words("until it is"), *found["verb"])


def _while_undone(found: Found) -> Tokens | None:
    """ "No painting as long as the walls aren't primed"."""
    word, verb = found["word"][0], found["verb"]
    lasts = word.key == "while" or word.text.lower().endswith("long as")
    is_done = has(verb, "@ending_verbs|had") or is_participle(verb[0].key)
    if not (lasts and is_done and has(found["before"], "no|not")):
        return None
    return (Token("until"), *found["what"], *found["is"], *verb)


def _runs_into(found: Found) -> Tokens | None:
    """ "The meeting must not run into lunch"."""
    is_step = content(drop(found["after"][:2], "@circumstances|@day_parts|@money_words"))
    is_pair = is_step and has(found["before"], "not") and not has(found["after"], "@marks")
    return words("OVERLAP") if is_pair else None


def _on_one_day(found: Found) -> Tokens | None:
    """ "A and B on one day", as against "two hours on one day"."""
    is_pair = find(found["before"], "WORD and") and not has(found["before"], "@amounts")
    is_one = said(found["all"]).lower() in ("on one day", "on the one day")
    is_one = is_one and not has(found["after"], "@amounts")
    return words("SAMEDAY") if is_pair and is_one else None


def _at_once(found: Found) -> Tokens | None:
    is_pair = find(found["before"], "WORD and") and has(found["before"], "not|no")
    is_bare = ends_clause(found) and not has(found["before"][-1:], "the")
    return words("ATONCE") if is_pair and is_bare else None


def _never_at_once(found: Found) -> Tokens | None:
    is_pair = find(found["before"], "WORD and") and not has(found["before"], "not|no|@amounts")
    return words("not OVERLAP") if is_pair else None


def _near_each_other(found: Found) -> Tokens | None:
    gap = found["gap"][0]
    if not has(found["before"], "not|no") or gap.value.value.unit != "minutes":
        return None
    return (replace(gap, value=Amount(gap.value.value, "<")), Token("apart"))


def _except_after(found: Found) -> Tokens | None:
    is_banned = has(found["before"], "not|no") and not has(found["before"], f"@marks|{_SIDES}")
    return words("until") if is_banned else None


def _span_between(found: Found) -> Tokens | None:
    """ "An hour from the end of A until B"."""
    is_gap = has((*found["before"], *found["after"]), "LENGTH")
    return (*found["all"][:-1], Token("to")) if is_gap else None


def _in_turn(found: Found) -> Tokens | None:
    return (Token("then"), *found["what"]) if ends_clause(found) else None


def _unpaused(found: Found) -> Tokens | None:
    """What comes before ", then" is a step of the chain, and no remark."""
    is_chain = not has(found["before"], "if|when|unless|DAYSWHEN|because|@marks|,|.")
    return found["all"][-1:] if is_chain and not has(found["before"][:1], _SIDES) else None


def _answered_no(found: Found) -> Tokens | None:
    """ "A and B on the same day? No." """
    is_asked = found["all"][1].text == "?" and not has(found["before"], "no|not|must")
    return (found["all"][0], Token("BANNED")) if is_asked and ends_clause(found) else None


def _same_day_added(found: Found) -> Tokens | None:
    """ "... after it. Same day." """
    is_added = has(found["before"], f"{_SIDES}|first") and ends_clause(found)
    return found["day"] if is_added else None


def _separated(found: Found) -> Tokens:
    """ "An hour must separate A from B"."""
    return (*found["gap"], Token("between"), *found["one"], Token("and"))


def _bounded(found: Found) -> Tokens | None:
    """ "At the earliest a week after"."""
    gap = found["gap"][0]
    if gap.value.how or gap.value.upper:
        return None
    is_floor = has(found["bound"], "EARLIEST") == has(found["side"], _LATER)
    return (replace(gap, value=replace(gap.value, how=">=" if is_floor else "<=")), *found["side"])


def _idle_one(found: Found) -> Tokens | None:
    """What is left of "a full" in "a full 24h after"."""
    return found["all"][1:] if found["all"][0].text == "1" else None


def _each_time_of(found: Found) -> Tokens | None:
    """ "Every delivery, we log it within an hour"."""
    main = strip(found["after"], ".")
    is_timed = whole(main, "... within LENGTH") and not pick(main, f"{_SIDES}|@joints")
    return (Token("after"), *found["all"]) if is_timed and not found["before"] else None


_MOVES = "go|goes|going|run|runs|roll|rolls|lead|leads|flow|flows|move|moves|hands"
_TURNS: tuple[tuple[str, Callable[[Found], Tokens | None]], ...] = (
    ("with in gap=LENGTH", _as("within gap")),
    ("within|inside of|like|about gap=LENGTH", _as("within gap")),
    ("within|inside the|a|an unit=hour|day|week|month", _within_a_unit),
    ("a|an clear|full|whole|good unit=hour|day|week|month", _clear_unit),
    (f"NUMBER LENGTH {_SIDES}", _idle_one),
    (f"like gap=LENGTH side={_SIDES}", _as("gap side")),
    ("in gap=LENGTH time limit=MAX?", _as("in gap limit")),
    ("in|within the BEFORE|previous gap=LENGTH", _as("within gap beforehand")),
    ("gap=LENGTH has|have passed|elapsed because|after|from", _since),
    ("gap=LENGTH on? from|post", _counted_from),
    ("gap=LENGTH clear of|before", _clear_of),
    ("gap=LENGTH out from", _clear_of),
    (f"bound=EARLIEST|LATEST gap=LENGTH side={_SIDES}", _bounded),
    (f"side=before|BEFORE|after|follow|follows what={_NOUN}+ by gap=LENGTH", _by_so_much),
    ("followed|succeeded how=DIRECT by|with", _as("how FOLLOWED")),
    ("preceded how=DIRECT by", _as("how PRECEDED")),
    (f"followed ,? within gap=LENGTH ,? by|with what={_NOUN}+", _as("FOLLOWED what within gap")),
    (f"preceded ,? within gap=LENGTH ,? by what={_NOUN}+", _as("PRECEDED what within gap")),
    (",|in gap=LENGTH ,? limit=LATEST|MAX?", _at_most_later),
    (f"every|each {_NOUN}+ ,", _each_time_of),
    (
        f"@speakers|must|it|is|go* straight|DIRECT? from what={_NOUN}+ straight|DIRECT|right? into",
        _from_one_into,
    ),
    (f",? then|it? is? @speakers? {_MOVES}? straight|DIRECT on|over? into|to|onto", _straight_into),
    (",? then DIRECT", _then_at_once),
    (",? and? not side=before|beforehand|BEFORE|after|afterwards|during it?", _not_the_reverse),
    (",|and only? afterwards then|only?", _as_joint),
    ("lead=needs|without|ONCE|a|an|any|the side=beforehand|afterwards what=WORD+", _as_adjective),
    (", OWN? one=NUMBER each|when|PER", _one_each),
    (", one=NUMBER for every|each WORD", _one_each),
    ("must? stay|stays|remain|remains shut|closed|off until", _shut_until),
    (f"hold off on? what={_NOUN}+ until", _as("no what until")),
    ("side=follow|follows|BEFORE , what=WORD", _as("side what")),
    ("until until", _as("until")),
    (f"until what={_NOUN}+ has|have had gap=LENGTH", _as("until gap after what")),
    (f"for what={_NOUN}+ to happen|start", _for_it_to_start),
    ("with not been? verb=WORD", _that_has_not),
    (
        f"word=if|while what={_NOUN}|@speakers+ is=is|are|has|have not yet? been? verb=WORD|had",
        _while_undone,
    ),
    (f"while what={_NOUN}+ is|are|'s @undone", _as("until what is finished")),
    ("run|runs|spill|cut|eat into|across", _runs_into),
    ("ATONCE with", _as("OVERLAP")),
    ("PER", _on_one_day),
    ("on the LENGTH", _on_one_day),
    ("same time", _at_once),
    ("ATONCE BANNED", _never_at_once),
    ("within gap=LENGTH of EACHOTHER", _near_each_other),
    ("except after|ONCE", _except_after),
    (f"from what={_NOUN}+ until", _span_between),
    ("FINE ,? but? if it|they is|are|happen side=before|after|during", _as("must only be side")),
    ("first ,|and+ what=WORD|@articles+ second", _in_turn),
    (", ,? then", _unpaused),
    ("SAMEDAY|ATONCE . no|not|nope", _answered_no),
    (",|. in|on? this? day=SAMEDAY", _same_day_added),
    (f"gap=LENGTH must? separate|separates one={_NOUN}+ from", _separated),
    ("separate|separated by gap=LENGTH", _as("gap apart")),
)
