"""Reads the unmarked words of a clause as a description of steps: who does what, and where."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import reduce

from planproof.plan import Money
from planproof.rules import Statement
from planproof.rules import patterns as p
from planproof.rules.limits import Limit
from planproof.rules.sentence import Steps
from planproof.translate.loose import loose_wording
from planproof.translate.phrases import Wording, wordings
from planproof.translate.setting import Setting
from planproof.translate.tokens import (
    Found,
    Token,
    Tokens,
    attempt,
    content,
    drop,
    find,
    has,
    needed,
    pick,
    require,
    rewrite,
    said,
    strip,
    whole,
    without,
    words,
)
from planproof.translate.values import Narrowing, People
from planproof.translate.vocabulary import is_participle, listed, singular, verb_of

_MODALS = "must|can|REQUIRED|SOMETIME|will|would"
_FILLERS = "FIXED|OWN|only|always|already|yet|else|@speakers|there|either|EXACT|TOTAL|HEDGE"
_PRONOUNS = "it|them|this|that|these|those|they"


@dataclass(frozen=True, slots=True)
class Context:
    setting: Setting
    # What "it" or a missing subject stands for.
    earlier: Event | None = None
    # In a condition, a plain statement needs no "must".
    supposed: bool = False
    soft: bool = False
    # Once nothing else has worked, a phrase need only be like one of the plan's titles.
    lenient: bool = False
    # What the rule goes by: "day", "week", "person", "step" and so on.
    per: frozenset[str] = frozenset()
    # Clauses that have been tried, so that no way of splitting a rule reads one twice.
    readings: dict[object, Statement | None] = field(default_factory=dict)

    @property
    def by_period(self) -> bool:
        return bool(self.per - {"person", "place", "resource", "step"})

    def after(self, earlier: Event | None) -> Context:
        return replace(self, earlier=earlier or self.earlier)


@dataclass(frozen=True, slots=True)
class Event:
    # None of them: any step.
    wordings: tuple[Wording, ...] = ()
    # Joined by "and", not by "or".
    all: bool = False
    who: People | None = None
    narrowings: tuple[Narrowing, ...] = ()
    # "the", "a", "every", "all" or "".
    quantifier: str = ""
    # About each person separately.
    crowd: bool = False
    negated: bool = False
    only: bool = False
    required: bool = False
    # Asked for, as in "we need a ..." or "there must be a ...".
    wanted: bool = False
    permitted: bool = False
    # "starts", "ends" or "".
    edge: str = ""
    # The edge that a verb such as "leave" or "land" points to.
    moment: str = ""
    # "first" or "last", where it picks among the steps and is no part of their name.
    ordinal: str = ""
    # Under way, as in "is open".
    state: bool = False
    refers_back: bool = False
    # "Its own", "every" as against "any", "they" or "their", and "wait".
    own: bool = False
    each_time: bool = False
    theirs: bool = False
    waits: bool = False

    @property
    def text(self) -> str:
        return " ".join(wording.text for wording in self.wordings)

    @property
    def plural(self) -> bool:
        return any(wording.plural for wording in self.wordings)

    @property
    def is_anything(self) -> bool:
        return not (self.wordings or self.who or self.narrowings)

    @property
    def is_generic(self) -> bool:
        """About whatever steps of the kind there are, so that there need be none."""
        return not self.wordings or self.only or self.quantifier in ("every", "all")

    @property
    def steps(self) -> Steps:
        steps = any_of([p.Phrase(wording.text) for wording in self.wordings] or [p.AnyStep()])
        if self.who and self.who.all and not self.negated:
            steps = reduce(p.With, self.who.names, steps)
        elif self.who:
            steps = any_of([p.With(steps, name) for name in self.who.names])
        for narrow in self.narrowings:
            steps = narrow(steps)
        return steps

    @property
    def each(self) -> list[Event]:
        """One for each of the things joined by "and"."""
        if not self.all or self.negated:
            return [self]
        return [replace(self, wordings=(wording,), all=False) for wording in self.wordings]

    def narrowed(self, narrowing: Narrowing) -> Event:
        return replace(self, narrowings=(*self.narrowings, narrowing))


def any_of(options: list[Steps]) -> Steps:
    return options[0] if len(options) == 1 else p.Either(tuple(options))


def event(tokens: Tokens, context: Context, ordinals: str = "") -> Event:
    """Every token must be accounted for. `ordinals` are those that the caller can deal with."""
    tokens = strip(tokens, "@joints|:|-")
    _require_one_clause(tokens)
    found = _manner(tokens)
    if lasting := find(tokens, "WORD|step must|can|not+ verb=run|continue|last|extend|go|wrap"):
        ends = words("finish") if has(lasting["verb"], "wrap") and not lasting["after"] else ()
        if not content(lasting["after"]):
            tokens = (*lasting["before"], *lasting["all"][:-1], *ends, *lasting["after"])
    if context.earlier is None:
        is_dummy = whole(tokens, "it needs ...") or whole(tokens, "it must include|have ...")
        tokens = tokens[1:] if is_dummy else tokens
    tokens = without(drop(tokens, f"{_MODALS}|not|no|BANNED"), "is|are|be|been allowed|permitted")
    found, tokens = _narrowings(found, tokens, context)
    found, tokens = _people(found, tokens, context)
    found, tokens = _aspect(found, drop(tokens, _FILLERS), context)
    found, tokens = _ordinal(found, tokens, context.setting)
    require(found.ordinal in ordinals)
    if found_on := whole(tokens, "main=... WORD on|in|to|with|for|over it|them"):
        # "Put tack on it" is about the tack.
        tokens = tokens[:-2] if content(found_on["main"]) else tokens
    pronouns = _pronouns(tokens)
    is_object = bool(find(tokens, f"WORD {_PRONOUNS}"))
    require(not find(tokens, "it needs|has|have|gets @articles|OWN"))
    # "It" in "while it is light" stands for nothing.
    said_to_be = find(tokens, "it is what=WORD")
    require(
        not said_to_be
        or is_participle(said_to_be["what"][0].key)
        or has(said_to_be["what"], "@settling")
    )
    tokens = tuple(token for token in tokens if not any(token is one for one in pronouns))
    strict = attempt(wordings, tokens, context.setting, found.negated)
    require(strict or context.lenient)
    own, joined = strict or ((loose_wording(tokens, context.setting),), False)
    found = replace(found, wordings=own, all=joined)
    if not own and (pronouns or not (has(tokens, "@anything|any|all") or found.who or found.crowd)):
        found = _as_earlier(found, context, needed=bool(pronouns))
    elif pronouns and (context.earlier or not context.lenient):
        found = _with_earlier_object(found, context, is_object)
    return _as_spending(_at_known_place(found, context.setting), context.setting)


def _as_spending(found: Event, setting: Setting) -> Event:
    """ "Spending money" is whatever has a price."""
    is_spending = found.wordings and all(word in listed("spending") for word in found.text.split())
    if not is_spending or setting.titled(found.text):
        return found
    priced = p.Costs(Limit(">", Money(Decimal(0))))
    return replace(found, wordings=()).narrowed(lambda steps: p.That(steps, priced))


def _require_one_clause(tokens: Tokens) -> None:
    second = find(tokens, "WORD|NAME ... and|or|,|but|. ... must|can|no|not|needs|only")
    if second:
        # "Tea and coffee must ..." has one subject, and "no tea and no coffee" two clauses.
        joint = next(n for n, token in enumerate(tokens) if token.among("joints"))
        require(not has(tokens[:joint], "must|can|needs|is|are|not"))
        require(not has(tokens[joint:], "no") and not has(tokens[joint + 1 :][:1], "not|only"))
    require(not has(tokens, "but|."))


def _manner(tokens: Tokens) -> Event:
    negations = pick(tokens, "not|no|BANNED")
    require(len(negations) < 2)
    # "Not every" denies less than "no" does.
    require(not find(tokens, "not every|all|both|each|always") or find(tokens, "not every step"))
    require(not (negations and has(tokens, "only|both")))
    quantifier = ""
    for token in pick(tokens, "@determiners|'s")[:1]:
        groups = {"a": "a|an|some", "every": "every|each|any|single", "all": "all"}
        quantifier = next((name for name, keys in groups.items() if has((token,), keys)), "the")
    return Event(
        quantifier=quantifier,
        negated=bool(negations),
        only=has(tokens, "only"),
        required=has(tokens, "must|needs|REQUIRED|SOMETIME"),
        wanted=bool(find(tokens, "needs|there|have|has|get|gets|include|give|take ... a|an|some")),
        own=has(tokens, "OWN"),
        each_time=has(tokens, "every|each"),
        theirs=has(tokens, "they|their"),
        permitted=has(tokens, "can|allowed|permitted"),
    )


def _narrowings(found: Event, tokens: Tokens, context: Context) -> tuple[Event, Tokens]:
    setting = context.setting
    narrowings = [token.value for token in pick(tokens, "NARROW")]

    def place(match: Found) -> Tokens | None:
        name, way, rest = said(match["name"]), match["way"][0], (*match["of"], *match["more"])
        if not setting.is_place(name):
            return None
        if match["more"] and setting.is_place(longer := said((*match["name"], *rest))):
            name, rest = longer, ()
        leaves = way.key == "from" or way.text.lower() == "out of"
        if setting.has_moves:
            narrowings.append(lambda steps: p.Going(steps, "from" if leaves else "to", name))
        elif way.key in ("at", "in", "on", "inside"):
            narrowings.append(lambda steps: p.AtPlace(steps, name))
        else:
            return None
        return rest

    ways = "at|in|on|inside|into|to|from|outside" + "|enter|enters|visit|visits" * setting.has_moves
    tokens = rewrite(
        drop(tokens, "NARROW"), f"way={ways} the|our|a? name=WORD+ of=of? more=WORD*", place
    )
    if setting.has_moves and narrowings:
        tokens = drop(tokens, "@moves|moved|taken|brought|escorted")
    return replace(found, narrowings=tuple(narrowings)), tokens


def _people(found: Event, tokens: Tokens, context: Context) -> tuple[Event, Tokens]:
    setting, earlier = context.setting, context.earlier
    names = pick(tokens, "NAME")
    who: People | None = names[0].value if names else None
    if len(names) > 1:
        require(all(len(name.value.names) == 1 for name in names) and not found.negated)
        who = People(tuple(name.value.names[0] for name in names), all=True)
    if has(tokens, "he|she|him") or (has(tokens, "his|her") and earlier and earlier.who):
        require(who or (earlier and earlier.who))
        who = who or (earlier and earlier.who) or None
    crowd = has(tokens, "anyone|everyone")
    role = find(drop(tokens, "@speakers"), "@determiners? kind=WORD? role=@persons")
    if (
        role
        and role["kind"]
        and (
            verb_of(role["kind"][0].key)
            or role["kind"][0].key.endswith("ing")
            or has(role["kind"], "@light|@often_light")
            or setting.titled(role["role"][0].key)
        )
    ):
        role = None
    if role and not role["before"] and _is_subject(role["role"][0], role["after"], setting):
        word = " ".join(singular(token.key) for token in role["kind"] + role["role"])
        crowd = crowd or has(role["all"], "every|each|any|all|a|single") or found.negated
        is_kind = role["role"][0].among("ranks") or (
            role["kind"] and not has(role["kind"], "team|staff|crew")
        )
        # "The plumber" is one person, where "plumbers" may be everyone.
        is_one = has(role["all"][:1], "the|our|my") and word.endswith(role["role"][0].key)
        is_one = is_one and role["role"][0].among("roles") and not has(role["role"], "team|faculty")
        is_one = is_one and not content(
            drop(role["after"], "@light|@often_light|start|finish|@particles")
        )
        if is_one and setting.plans and not (word in setting.role_words or setting.tells_roles):
            return replace(found, who=who, crowd=False), tokens
        is_told = setting.tells_roles and not role["role"][0].among("heads")
        is_some = is_kind or is_one or is_told or word in setting.role_words
        if is_some and not setting.is_everyone(word):
            who = People((word,))
        tokens = tuple(token for token in tokens if not any(token is t for t in role["all"]))
        found = replace(found, quantifier=_manner(tokens).quantifier)
        crowd = crowd or not content(tokens)
    tokens = without(tokens, "by|with|for|to? NAME 's?")
    return replace(found, who=who, crowd=crowd), drop(tokens, "@crowd|he|she|him")


def _is_subject(role: Token, after: Tokens, setting: Setting) -> bool:
    """ "Guests" in "guests eat first", but not "staff" in "staff meeting" or "the vet comes"."""
    if not content(drop(after, "@light|@often_light|start|finish|working")):
        is_known = singular(role.key) in setting.role_words
        if not after and singular(role.key) in (
            "visitor",
            "guest",
            "customer",
            "client",
            "patient",
        ):
            # "No visitors" is about visits.
            return is_known
        return is_known or (
            not setting.titled(role.key)
            and (role.among("heads") or has(after, "work|works|working|do|does|play|plays"))
        )
    word = after[0]
    if setting.titled(f"{role.key} {said(content(after))}"):
        return False
    if has(after[:1], "@auxiliaries|@light|works|work|start|finish|@determiners"):
        return not (
            has(after[:1], "@copulas|gets|get") and any(is_participle(t.key) for t in after)
        )
    plural = singular(role.key) != role.key or role.key in ("people", "children")
    return plural and verb_of(word.key) == word.key and word.key not in ("arrive", "leave")


def _ordinal(found: Event, tokens: Tokens, setting: Setting) -> tuple[Event, Tokens]:
    picked = find(tokens, "word=first|last|final noun=WORD|step|long|short|late|early")
    if not picked or setting.has_label(said(picked["all"])):
        return found, tokens
    if singular(picked["noun"][0].key) in listed("numbered"):
        return found, tokens
    word = picked["word"][0].key
    if word == "final" and not setting.titled(picked["noun"][0].key):
        return found, tokens
    rest = (*picked["before"], *picked["noun"], *picked["after"])
    return replace(found, ordinal="first" if word == "first" else "last"), rest


def _pronouns(tokens: Tokens) -> Tokens:
    """Not "this" in "this talk", and not "they" for people in general."""
    found = []
    for at, token in enumerate(tokens):
        is_article = token.key in ("this", "that", "these", "those") and content(
            drop(tokens[at + 1 :], "first|last|same")[:1]
        )
        is_article = is_article or (
            token.key == "that" and content(tokens[at - 1 : at]) and tokens[at + 1 :]
        )
        is_actor = token.key == "they" and content(tokens) and not _is_passive(tokens)
        if has((token,), _PRONOUNS) and not is_article and not is_actor:
            found.append(token)
    return tuple(found)


def _is_passive(tokens: Tokens) -> bool:
    return is_participle(content(tokens)[-1].key)


def _aspect(found: Event, tokens: Tokens, context: Context) -> tuple[Event, Tokens]:
    """Whether the words speak of a start, an end, or being under way."""
    edge, state = "", False
    if has(tokens, "start"):
        edge = "starts"
    if whole(tokens, "... WORD shuts|closes") and context.setting.titled(said(tokens[:-1])):
        tokens = (*tokens[:-1], Token("finish"))
    if _says_end(tokens, found):
        require(not edge)
        edge, tokens = "ends", without(tokens, "@ending_verbs of|with?")
    tokens = without(tokens, "the? start of|on|with?")
    tokens = rewrite(tokens, "is|are in use", lambda _: words("is on"))
    goods = whole(tokens, "what=@determiners|WORD+ be|is|are working|here|there?")
    if goods and context.setting.titled(f"deliver {said(goods['what'])}"):
        # What is on site has been delivered.
        tokens = (*goods["what"], *words("be delivered"))
    standing = find(tokens, "@copulas|keep|kept|stay|stays|remain|remains state=@states")
    if standing and not (
        content(standing["after"][:1]) or has(standing["after"][:1], "@determiners")
    ):
        state, tokens = True, (*standing["before"], *standing["after"])
    if has(tokens[-1:], "ready|present|available|working") or has(tokens[:1], "working"):
        state = state or not has(tokens[-1:], "running")
        tokens = strip(tokens, "ready|present|available|working") if tokens[1:] or state else tokens
    moment = ""
    if moving := pick(tokens, "@starting_verbs"):
        arrives = moving[0].key.startswith(("arriv", "land"))
        moment = "ends" if arrives and has(tokens, "@journeys") else "starts"
        is_goods = arrives and not has(tokens, "@persons|@journeys|NAME") and not found.who
        if is_goods and context.setting.titled("delivery") and not context.setting.titled("arrive"):
            tokens = (*drop(tokens, "@starting_verbs"), *words("delivery"))
        elif has(tokens, "@journeys") and not context.setting.titled(moving[0].key):
            tokens = drop(tokens, "@starting_verbs")
    return replace(found, edge=edge, moment=moment, state=state), tokens


def _says_end(tokens: Tokens, found: Event) -> bool:
    """Not "stop" in "fuel stop", nor "over" in "hand over"."""
    ending = find(tokens, "word=@ending_verbs")
    if not ending:
        return False
    word, before = ending["word"][0].key, ending["before"]
    if word in ("stop", "stops"):
        if not drop(before, "@determiners|NARROW") and not content(
            drop(ending["after"][:1], "@light|finish")
        ):
            return False
        return bool(content(ending["after"])) or (found.required and not has(tokens, "a|an"))
    return not (word == "over" and before and verb_of(before[-1].key) == before[-1].key)


def _as_earlier(found: Event, context: Context, needed: bool) -> Event:
    earlier = context.earlier
    if earlier is None:
        require(not needed)
        return found
    return replace(
        found,
        wordings=earlier.wordings,
        all=earlier.all,
        who=found.who or earlier.who,
        narrowings=(*earlier.narrowings, *found.narrowings),
        quantifier=earlier.quantifier,
        crowd=found.crowd or earlier.crowd,
        refers_back=True,
    )


def _with_earlier_object(found: Event, context: Context, is_object: bool) -> Event:
    """ "It" in "buy the paint before it is mixed"."""
    earlier = context.earlier
    earlier = needed(earlier)
    require(len(earlier.wordings) == 1 and len(found.wordings) == 1)
    own, noun = found.wordings[0], earlier.wordings[0].noun
    if " " in own.text and context.setting.is_title(own.text):
        return replace(found, quantifier="the")
    require(noun)
    # Of a whole clause, it stands for the last noun.
    known = [word for word in noun.split() if context.setting.titled(f"{own.text} {word}")]
    known = [word for word in known if word not in listed("closed") | listed("particles")]
    is_clear = len(known) == 1 and not context.setting.titled(f"{own.text} {noun}")
    noun = known[0] if is_clear else re.split(" (?:in|on|at|for|from|with|to|out) ", noun)[0]
    if noun.count(" ") > 1 and noun.split()[-1] not in listed("particles"):
        noun = noun.split()[-1]
    text = (
        f"{own.text} {noun}" if is_object or (own.verb and not own.noun) else f"{noun} {own.text}"
    )
    return replace(found, wordings=(replace(own, text=text, noun=noun),), quantifier="the")


def _at_known_place(found: Event, setting: Setting) -> Event:
    """ "The hall" means what is on in the hall, if the plan has it as a place and not as a step."""
    if len(found.wordings) != 1:
        return found
    name = found.wordings[0].noun
    if (
        setting.plans
        and found.text in listed("premises")
        and not (setting.titled(name) or setting.is_place(name))
    ):
        return replace(found, wordings=())
    if not setting.is_place(name) or (setting.titled(name) and not setting.has_moves):
        return found
    if found.wordings[0].verb not in ("", "use", "book"):
        return found
    return replace(found, wordings=()).narrowed(lambda steps: p.AtPlace(steps, name))
