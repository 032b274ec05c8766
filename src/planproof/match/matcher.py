"""From what each step's words say to yes, no or unsure, with the whole plan in view."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial

from planproof.match.evidence import find
from planproof.match.findings import Finding
from planproof.match.groups import Group, group_steps
from planproof.match.mentions import find_beside_exact
from planproof.match.names import match_names
from planproof.match.phrases import Phrase
from planproof.match.titles import read_title
from planproof.match.words import forms, listed, singular
from planproof.plan import Plan
from planproof.rules.core import NameKind
from planproof.rules.matches import UNSURE, Assumption, Match, Matches, names_in

_YES = Match(True)
_PRESUMED_NO = Match(False, "words", Assumption.PLAIN_WORDS)
_SETTLED = {
    Finding.TAGGED: Match(True, "tag"),
    Finding.NAMED: _YES,
    Finding.MEMBER: Match(True, "lexicon"),
    Finding.MAYBE: UNSURE,
    Finding.OTHER: Match(False, "lexicon"),
    Finding.CONFLICT: Match(False),
}
_OR = re.compile(r"\sor\s|/", re.IGNORECASE)
_OR_AND = re.compile(r"\s(?:or|and|&)\s|[/,]", re.IGNORECASE)


def match(plan: Plan, phrases: Iterable[str], names: Iterable[tuple[NameKind, str]]) -> Matches:
    """Answer for every phrase and step, unread lines too, and for every name said and used."""
    phrases = list(dict.fromkeys(phrases))
    own = cache(partial(names_in, plan))
    steps = _Steps(plan, group_steps(plan, phrases), own("resource")) if phrases else None
    return Matches(
        steps={phrase: steps.match(phrase) for phrase in phrases} if steps else {},
        names={(kind, said): match_names(plan, kind, said, own(kind)) for kind, said in names},
    )


class _Steps:
    """Each list of answers has one for each group."""

    def __init__(self, plan: Plan, groups: list[Group], resources: list[str]) -> None:
        self.plan = plan
        self.groups = groups
        self.resources = resources
        headings = [line.text for line in plan.lines if line.role in ("heading", "chatter")]
        # What the plan as a whole is about.
        self.context = [t for text in (plan.name, *headings[:3]) for t in read_title(text).terms]

    def match(self, phrase: str) -> dict[str, Match]:
        pairs = zip(self.groups, self._answers(phrase), strict=True)
        return {step_id: answer for group, answer in pairs for step_id in group.ids}

    def _answers(self, text: str) -> list[Match]:
        title = read_title(text)
        words = [singular(word) for word in title.words]
        is_title = any(title.spelling == group.wording.title.spelling for group in self.groups)
        is_anything = bool(words) and listed("anything").issuperset(words)
        if is_anything and not is_title and not any(g.has_label(words) for g in self.groups):
            return [_YES] * len(self.groups)
        if not title.terms:
            return self._by_light_words(title.spelling, words)
        if not is_title and (parts := _alternatives(text)):
            return [_any(answers) for answers in zip(*map(self._answers, parts), strict=True)]
        if (
            not is_title
            and not title.terms[1:]
            and title.terms[0].negated
            and title.terms[0].is_doing
        ):
            return [_opposite(found) for found in self._answers(title.terms[0].text)]
        answers = self._by_findings(Phrase(title, self.context), is_title)
        if len(words) == 1 and words[0] in listed("moves"):
            pairs = zip(self.groups, answers, strict=True)
            answers = [_YES if g.is_move and not found.answer else found for g, found in pairs]
        bought = [one.text for one in title.terms if listed("spending").isdisjoint(forms(one.text))]
        if 0 < len(bought) < len(title.terms) and not any(one.negated for one in title.terms):
            things = self._answers(" ".join(bought))
            answers = list(map(_as_purchase, self.groups, answers, things))
        meant = match_names(self.plan, "resource", text, self.resources)
        if any(found.answer for found in meant.values()):
            answers = list(map(partial(_as_resource, meant), self.groups, answers))
        return answers

    def _by_light_words(self, spelling: str, words: list[str]) -> list[Match]:
        """A phrase such as "sessions" has nothing else to go by."""
        named = [g.wording.title.spelling == spelling or g.has_label(words) for g in self.groups]
        rest = _PRESUMED_NO if any(named) else UNSURE
        having = [set(map(singular, g.wording.title.words)).issuperset(words) for g in self.groups]
        return [
            _YES if is_named or (words and has) else rest
            for is_named, has in zip(named, having, strict=True)
        ]

    def _by_findings(self, phrase: Phrase, is_title: bool) -> list[Match]:
        findings = [find(phrase, group.wording) for group in self.groups]
        for at, group in enumerate(self.groups if is_title else ()):
            if findings[at] is Finding.NAMED and group.wording.title.terms != phrase.title.terms:
                findings[at] = find_beside_exact(phrase, group.wording.title)
        real = {f for f, group in zip(findings, self.groups, strict=True) if not group.is_doubtful}
        is_label = Finding.TAGGED in real
        is_found = not real.isdisjoint((Finding.TAGGED, Finding.NAMED, Finding.MEMBER))
        is_plain = (is_label or Finding.NAMED in real) and not phrase.key.is_category

        def answer(finding: Finding, group: Group) -> Match:
            if finding in _SETTLED:
                return _SETTLED[finding]
            if finding is Finding.MENTION:
                # What is paid to book a flight is a cost of the flight.
                return _PRESUMED_NO if is_found and not group.is_priced else UNSURE
            if finding is Finding.UNLIKE:
                return _PRESUMED_NO if is_found else UNSURE
            if finding is Finding.VARIANT and Finding.NAMED in real:
                return _PRESUMED_NO
            is_filed_elsewhere = is_label and group.wording.labels and not phrase.is_content
            return _PRESUMED_NO if is_plain or is_filed_elsewhere else UNSURE

        return list(map(answer, findings, self.groups))


def _as_purchase(group: Group, by_words: Match, thing: Match) -> Match:
    """In a budget, a priced line that names a thing is the purchase of it."""
    if by_words.answer or (by_words.answer is False and not group.is_priced):
        return by_words
    if not thing.answer:
        return thing if by_words.answer is None else by_words
    has_verb = any(act.is_verb for clause in group.wording.title.clauses for act in clause.acts)
    return thing if group.is_priced and (thing.by == "tag" or not has_verb) else UNSURE


def _as_resource(meant: dict[str, Match], group: Group, by_words: Match) -> Match:
    """Where the plan says which steps use a thing, it is believed."""
    uses = [meant[name].answer for name in group.uses]
    if True in uses:
        return Match(True, "tag")
    if by_words.answer or group.is_doubtful:
        return by_words
    return UNSURE if None in uses else Match(False, "tag")


def _alternatives(text: str) -> list[str]:
    """The phrases that "lunch or dinner" and "hats and coats" stand for; none for any other."""
    parts = [part.strip() for part in _OR_AND.split(text) if part.strip()]
    read = [read_title(part).terms for part in parts]
    whole = read_title(text)
    if len(parts) < 2 or len(whole.terms) < len(parts) or not all(read):
        return []
    if any(clause.asides and clause.asides[0][0] != ":" for clause in whole.clauses):
        return []
    if not _OR.search(text) and (any(terms[1:] for terms in read) or not whole.clauses[1:]):
        return []
    # "Early or late shift" shares its noun, and "wash car or van" its verb.
    noun = f" {read[-1][-1].text}" if read[-1][1:] else ""
    verb = f"{read[0][0].text} " if read[0][1:] and read[0][0].is_verb else ""
    found = []
    for part, terms in zip(parts, read, strict=True):
        if noun and not terms[1:] and terms[0].kind in (None, "quality"):
            found.append(part + noun)
        else:
            found.append(part if terms[0].is_doing or terms[0].is_verb else verb + part)
    return found


def _opposite(found: Match) -> Match:
    return found if found.answer is None else replace(found, answer=not found.answer)


def _any(answers: tuple[Match, ...]) -> Match:
    """A no rests on whatever any of its parts rests on."""
    return min(answers, key=lambda m: ((True, None, False).index(m.answer), not m.assumption))
