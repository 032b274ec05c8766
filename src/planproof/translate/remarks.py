"""Takes out reasons and chatter, but never a condition."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from planproof.translate.setting import Setting
from planproof.translate.tokens import (
    Found,
    Token,
    Tokens,
    content,
    drop,
    find,
    has,
    pick,
    said,
    strip,
    whole,
    words,
)
from planproof.translate.vocabulary import is_participle

Readable = Callable[[Tokens], bool]
_BREAKS = (",", ".", "(", ")", ":", "-", "because", "so", "otherwise")
_SUBJECTS = "@speakers|it|they|he|she|that|this|there|NAME|@determiners|WORD"
_FIGURES = "@amounts|CLOCK|HOURS|DEADLINE|PER"
_BINDING = "must|needs|REQUIRED|BANNED|@limits"


@dataclass(frozen=True, slots=True)
class _Piece:
    # What came before it: a mark of punctuation, "because", "so", "or", "and", or "" at the start.
    lead: str
    tokens: Tokens


def without_remarks(tokens: Tokens, readable: Readable, setting: Setting) -> Tokens:
    sentences: list[list[_Piece]] = [[]]
    for piece in _pieces(tokens):
        if piece.lead == "." and sentences[-1]:
            sentences.append([])
        sentences[-1].append(piece)
    alone = len(sentences) == 1
    whole_text: Tokens = ()
    told: Tokens = ()
    for pieces in sentences:
        sentence = _sentence(pieces, readable, alone, tokens, whole_text, setting)
        if not sentence:
            told = _joined(pieces)
            continue
        sentence = sentence if whole_text else _resolved(sentence, told, readable)
        joint = "," if has(sentence[:1], "except|unless|if|then") or _is_fragment(sentence) else "."
        whole_text += (*words(joint) * bool(whole_text), *sentence)
    return whole_text or tokens


def _resolved(rule: Tokens, remark: Tokens, readable: Readable) -> Tokens:
    """With its first pronoun replaced by what the remark before it was about."""
    when = pick(remark, "@times")
    if when and (back := whole(rule, "... word=by|LINK? then") or whole(rule, "... word=LINK")):
        return _at_that_time(back, when) or rule
    found = find(rule, "pronoun=he|she|him|it|they|them")
    if not found or not remark or (readable(rule) and found["before"]):
        return rule
    if has(found["pronoun"], "he|she|him"):
        names = pick(remark, "NAME") or tuple(t for t in remark[:1] if t.is_content)
        meant = names if len(names) == 1 else ()
    else:
        subject = whole(remark, "noun=@determiners|WORD|NAME|'s+ @finite|@stative|on ...")
        last = whole(remark, "@speakers ... @determiners noun=WORD+")
        meant = (subject or last or {}).get("noun", ())
        is_hidden = has(remark[:1], "@speakers") or has(meant[-1:], "@heads")
        meant = () if is_hidden and has(found["pronoun"], "they") else meant
    meant = drop(meant, "new|old")
    return (*found["before"], *meant, *found["after"]) if meant else rule


def _at_that_time(rule: Found, when: Tokens) -> Tokens | None:
    """ "By then" and "that day", after a reason that gave the time."""
    word, last = rule["word"], rule["all"][-1]
    if last.key == "LINK":
        return (*rule[""], *pick(when, "DAYS")) if last.value.kind == "same day" else None
    if not word:
        return (*rule[""], *when) if not has(rule[""], "step") or has(rule[""], "NAME") else None
    relation = "by" if word[0].key == "by" else word[0].value.kind
    marks = pick(when, "CLOCK") or tuple(
        replace(t, key="DEADLINE") for t in pick(when, "DAYS|DEADLINE")
    )
    if len(marks) != 1 or relation not in ("by", "before", "after", "until"):
        return None
    moved = replace(marks[0], value=replace(marks[0].value, relation=relation))
    return (*rule[""], moved, *pick(when, "DAYS") * (moved.key == "CLOCK"))


def _is_fragment(tokens: Tokens) -> bool:
    return not content(tokens) and not has(tokens, "no|not|step|NAME|it|they|must|@crowd")


def _pieces(tokens: Tokens) -> list[_Piece]:
    pieces = [_Piece("", ())]
    for at, token in enumerate(tokens):
        rest = tokens[at + 1 :]
        lead = token.key
        if token.key == "or" and _is_threat(rest):
            lead = "otherwise"
        elif (
            token.key in ("and", "but")
            and not has(rest, "@marks")
            and (_opens_remark(rest) or has(rest[:3], "FIXED") or has(rest[:1], "will"))
        ):
            lead = ","
        elif (
            token.key == "as"
            and at
            and _is_statement(rest)
            and not has(tokens[:at], "as|same|LOW|HIGH")
        ):
            lead = "because"
        elif (
            token.key == "but"
            and _is_statement(pieces[-1].tokens)
            and not has(pieces[-1].tokens, f"@marks|{_BINDING}|can")
        ):
            lead = ","
        if lead in _BREAKS:
            empty = not pieces[-1].tokens
            stronger = empty and (pieces[-1].lead == "." or lead in (",", ")"))
            lead = (
                pieces[-1].lead if stronger and lead not in ("because", "so", "otherwise") else lead
            )
            pieces[len(pieces) - empty :] = [_Piece(lead, ())]
        else:
            pieces[-1] = replace(pieces[-1], tokens=(*pieces[-1].tokens, token))
    return [piece for piece in pieces if piece.tokens]


def _is_threat(rest: Tokens) -> bool:
    """ "... or the boss will kill me"."""
    if has(rest, "@times|@amounts|must"):
        return False
    tells = has(rest[:1], "the|@possessives|NAME|@crowd") and has(
        rest[1:4], "gets|get|goes|go|@stative"
    )
    return (
        tells
        or has(rest[:7], "will|would|going")
        or has(rest[:1], "@speakers|it|they|he|she|there")
    )


def _opens_remark(rest: Tokens) -> bool:
    return bool(whole(rest[:2], "that|i|this is|am|will|do")) and not has(rest, _BINDING)


def _is_statement(tokens: Tokens) -> bool:
    """Whether it has a subject and a verb that tells how things are."""
    tokens = strip(tokens, "and|but")
    if not has(tokens[:1], f"{_SUBJECTS}|no|@crowd|will") and not content(tokens[:1]):
        return False
    if has(tokens[:1], "@speakers|it|they|he|she|that|this|will") and tokens[1:]:
        return True
    verbs = "is|are|am|was|were|has|have|had|will|would|did|does|do|get|can|@stative"
    acts = has(tokens[:1], "the|@possessives|NAME") and any(
        t.key.endswith("s") for t in content(tokens[2:-1] or tokens[2:])
    )
    return acts or has(tokens[1:], verbs) or any(is_participle(token.key) for token in tokens[1:-1])


def _sentence(
    pieces: list[_Piece],
    readable: Readable,
    alone: bool,
    everything: Tokens,
    before: Tokens,
    setting: Setting,
) -> Tokens:
    pieces = _without_reasons(pieces, readable)
    kept: list[_Piece] = []
    told: Tokens = ()
    for at, piece in enumerate(pieces):
        completes = at > 0 and _is_open(kept)
        is_all = alone and len(pieces) == 1
        if allowed := _allowance(piece.tokens, everything):
            kept.append(_Piece(",", allowed))
        elif at and whole(piece.tokens, "@speakers can not WORD|do|have|@light+ both"):
            kept.append(_Piece(",", words("not both")))
        elif at == len(pieces) - 1 and _is_tag(piece, kept[-1].tokens if kept else before, setting):
            continue
        elif (at or not alone) and _says_nobody_else(piece.tokens):
            kept.append(_Piece(",", words("only")))
        elif completes or is_all or not _is_remark(piece, pieces[at + 1 :], readable, everything):
            kept.append(piece)
        elif not kept:
            told = piece.tokens
    return _resolved(_joined(kept), told, readable)


def _is_tag(piece: _Piece, before: Tokens, setting: Setting) -> bool:
    """A word or two of excuse after a finished rule: "by 11pm, curfew"."""
    tokens = piece.tokens
    is_finished = has(drop(before, "only|EXACT|MAX|MIN")[-1:], "@times|LENGTH|MONEY|PER")
    is_bare = len(tokens) < 4 and len(content(tokens)) == len(drop(tokens, "the|my|our|'s"))
    says_more = has(tokens, "@qualities|@light|@often_light") or setting.is_place(said(tokens))
    is_step = bool(setting.titled(said(tokens))) and piece.lead == ","
    return (
        is_finished
        and is_bare
        and bool(content(before) or has(before, "step"))
        and not (says_more or is_step)
    )


def _says_nobody_else(tokens: Tokens) -> bool:
    others = whole(tokens, "and? no|not anyone else ...") or whole(
        tokens, "and? no other @persons ..."
    )
    return bool(others) and not has(tokens, "@marks|NAME")


def _joined(pieces: list[_Piece]) -> Tokens:
    tokens: Tokens = ()
    for piece in pieces:
        joint = piece.lead if piece.lead in (":", "so", "otherwise", "because") else ","
        tokens += (*(Token(joint, joint),) * bool(tokens), *piece.tokens)
    return tokens


def _is_open(kept: list[_Piece]) -> bool:
    """Whether "if ..." or "after ..." still waits for its main clause."""
    return len(kept) == 1 and has(kept[0].tokens[:1], "if|when|unless|LINK|DAYSWHEN")


def _without_reasons(pieces: list[_Piece], readable: Readable) -> list[_Piece]:
    for at, piece in enumerate(pieces):
        before, after = _joined(pieces[:at]), _joined(pieces[at:])
        if piece.lead in ("so", ":", "-") and at and (days := _days_for(before, after, readable)):
            return _without_reasons(
                [_Piece("", (*days, *words(","), *piece.tokens)), *pieces[at + 1 :]], readable
            )
        if (
            piece.lead == "so"
            and at
            and _follows_from(before, _resolved(after, before, readable), readable)
        ):
            piece = replace(piece, tokens=_resolved(piece.tokens, before, readable))
            if _is_needed(before, _joined([piece, *pieces[at + 1 :]])):
                return pieces
            if has(before, "must|no") and readable(before) and not has(before[:2], "@speakers"):
                return [*pieces[:at], replace(piece, lead=","), *pieces[at + 1 :]]
            return _without_reasons([replace(piece, lead=""), *pieces[at + 1 :]], readable)
        if piece.lead in ("so", "because", "otherwise") and (at or piece.lead == "because"):
            end = next(
                (n for n in range(at + 1, len(pieces)) if _resumes(pieces[n], at)), len(pieces)
            )
            reason = _joined(pieces[at:end])
            is_branch = piece.lead == "otherwise" and (
                has(before, "if|when") or (has(reason, _FIGURES) and not _is_statement(reason))
            )
            if is_branch or (
                piece.lead == "so"
                and has(reason, f"{_FIGURES}|must|no")
                and (not has(reason, "can|will") or has(reason[:1], "no"))
            ):
                return pieces
            return _without_reasons([*pieces[:at], *pieces[end:]], readable)
    return pieces


def _days_for(reason: Tokens, rule: Tokens, readable: Readable) -> Tokens:
    """In "Sunday is for resting, so nothing before 11", the ban is about Sunday."""
    days = pick(reason, "DAYS")
    is_ban = has(rule[:3], "no|not") and not has(rule, "DAYS|DEADLINE|PER|LINK|then")
    is_local = has(rule, "CLOCK|HOURS") or has(reason, "closed|shut|away|off|busy")
    fits = (
        len(days) == 1
        and is_ban
        and is_local
        and content(reason)
        and not has(reason, "no|must|HOURS")
    )
    return days if fits and readable(rule) else ()


def _resumes(piece: _Piece, reason_at: int) -> bool:
    """Whether the rule goes on after a reason."""
    goes_on = has(piece.tokens, f"@conditions|{_BINDING}|{_FIGURES}") or has(
        piece.tokens[:2], "no|not"
    )
    return reason_at == 0 or goes_on or piece.lead == ")"


def _follows_from(reason: Tokens, rule: Tokens, readable: Readable) -> bool:
    """ "So" brings in the rule, and not a purpose as in "so we can rest"."""
    is_purpose = has(rule[:4], "can|will") and not has(rule, "not|only|@limits|@marks")
    tells = find(rule[:4], "it|they|we|i|he|she|anyone|everyone|people is|are|does|do|has|have|am")
    if (is_purpose or (tells and not has(rule, "must|@marks"))) and readable(reason):
        return False
    return readable(rule) or not readable(reason)


def _is_needed(reason: Tokens, rule: Tokens) -> bool:
    """In "it's hot on Tuesday, so no hiking", the day belongs to the rule."""
    return has(reason, "@times|if|when") and not has(rule, "@marks")


def _allowance(tokens: Tokens, everything: Tokens) -> Tokens | None:
    """ "Stand-ups are fine" is an exception."""
    found = whole(strip(tokens, "but|and|though|although"), "what=... FINE though?")
    if not found or not found["what"] or _changes_nothing(found["what"], everything):
        return None
    return (*words("except"), *found["what"])


def _changes_nothing(allowed: Tokens, everything: Tokens) -> bool:
    vague = "either|any|one|both|order|day|time|more|less|fewer|BACKTOBACK|that|step|else|every"
    edges = "EXACT|LINK|longer|shorter|way|whichever|it|finish|start|at|LATEST|EARLIEST"
    rest = drop(allowed, f"{vague}|{edges}")
    figures = [t.text.split()[-1] for t in pick(everything, "@amounts|CLOCK") if t.text]
    return all(t.text and figures.count(t.text.split()[-1]) > 1 for t in rest)


def _tells_a_need(tokens: Tokens) -> bool:
    """ "..., I need my sleep" gives a reason, where "..., we must sleep" gives a rule."""
    found = find(tokens, "@speakers|he|she|they|NAME|@persons all? verb=needs|must")
    if (
        not found
        or has(tokens, "@marks|@conditions|not|no|only|first")
        or has(found["after"][:1], "a|an|be")
    ):
        return False
    return found["verb"][0].text.lower().startswith(("need", "ha", "want"))


def _is_remark(
    piece: _Piece, following: list[_Piece], readable: Readable, everything: Tokens
) -> bool:
    tokens = piece.tokens
    if (
        has(tokens, "FINE")
        or whole(tokens, "not LINK")
        or (has(tokens, "FIXED") and not has(tokens, "@marks"))
    ):
        return True
    is_heading = (
        following and following[0].lead in (":", "-", ",") and not drop(tokens, "@headings|NUMBER")
    )
    is_listed = len(tokens) == 1 and tokens[0].is_content and piece.lead in (",", "")
    is_stock = not drop(tokens, "@asides") or not (is_listed or drop(tokens, "@remarks|@speakers"))
    if (is_heading and content(tokens) and (following[0].lead != "," or not is_listed)) or (
        is_stock and not find(tokens, "not both")
    ):
        return True
    if following and not any(
        content(other.tokens) or has(other.tokens, "step|it|no|@anything|@crowd|NAME")
        for other in following
    ):
        return False
    if has(tokens[:1], "no|not") and not has(tokens, "will|would|was|did|@stative"):
        return False
    if has(tokens[:1], "including") or has(tokens[-1:], "counts|count|included"):
        return has(everything, "step|@anything|@moves|people") and not has(tokens, "@marks|not")
    if (
        whole(tokens, "no step else? @light|booked|on*")
        and piece.lead
        and has(everything, "off|free|clear")
    ):
        return True
    is_own_news = whole(tokens, "i|he|she|they|we am|is|are|has|was|were|had ...")
    if (
        is_own_news
        and not has(tokens, f"@times|@amounts|{_BINDING}|@conditions|only|doing")
        and (not has(tokens, "LINK") or has(tokens[:1], "he|she"))
        and not (has(tokens[:1], "we|i") and has(tokens, "not") and readable(tokens))
    ):
        return True
    if piece.lead in (",", "-", "(") and _tells_a_need(tokens):
        return True
    if (
        has(tokens, f"{_FIGURES}|@conditions|{_BINDING}|only|INORDER|NOGAP|NOPAUSE")
        or has(tokens[:-1], "then")
        or find(tokens, "not both")
    ):
        return False
    if piece.lead == "(" and not has(tokens, "@marks|not|no|NAME|each|TOTAL"):
        return True
    if following and following[0].lead == ":" and not has(tokens, "@marks|NAME|no|not"):
        return not readable(_joined([piece, *following])) and readable(_joined(following))
    if has(tokens, "LINK|DAYS") and not has(tokens[:2], "it|was|were|will|had"):
        return False
    return _is_statement(tokens) and not readable(tokens)
