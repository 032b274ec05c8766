"""From what each step's words say to yes, no or unsure, with the whole plan in view."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, cached_property, partial

from planproof.match.evidence import find
from planproof.match.findings import Finding, Wording
from planproof.match.names import match_names
from planproof.match.phrases import Phrase
from planproof.match.terms import Term
from planproof.match.titles import Title, read_title
from planproof.match.tokens import words_of
from planproof.match.words import forms, listed, singular
from planproof.plan import Plan, Step
from planproof.rules.core import NameKind
from planproof.rules.matches import UNSURE, Assumption, Match, Matches, names_in
from planproof.rules.scene import doubtful_steps

_YES, _NO = Match(True), Match(False)
_PRESUMED_NO = Match(False, "words", Assumption.PLAIN_WORDS)
_SETTLED = {
    Finding.TAGGED: Match(True, "tag"),
    Finding.NAMED: _YES,
    Finding.MEMBER: Match(True, "lexicon"),
    Finding.OTHER: Match(False, "lexicon"),
    Finding.CONFLICT: _NO,
}
_OR = re.compile(r"\s+or\s+|\s*/\s*", re.IGNORECASE)
_AND = re.compile(r"\s+(?:and|&)\s+|\s*,\s*", re.IGNORECASE)


def match(plan: Plan, phrases: Iterable[str], names: Iterable[tuple[NameKind, str]]) -> Matches:
    """Answer for every phrase and step, unread lines too, and for every name said and used."""
    steps = _Steps(plan)
    own = cache(partial(names_in, plan))
    return Matches(
        steps={phrase: steps.match(phrase) for phrase in phrases},
        names={(kind, said): match_names(plan, kind, said, own(kind)) for kind, said in names},
    )


class _Steps:
    """A plan's steps, with those that say the same thing judged once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.by_id = {step.id: step for step in plan.steps}
        self.resources = names_in(plan, "resource")

    @cached_property
    def groups(self) -> list[list[Step]]:
        groups: dict[object, list[Step]] = {}
        for step in (*self.plan.steps, *doubtful_steps(self.plan)):
            said = (step.title, step.tags, step.notes, step.where, step.who, *step.texts.items())
            parent = step.parent and self.by_id[step.parent].title
            uses = tuple(name for name, amount in step.uses.items() if amount)
            key = (said, parent, uses, _is_move(step), _is_priced(step), step.id in self.by_id)
            groups.setdefault(key, []).append(step)
        return list(groups.values())

    @cached_property
    def wordings(self) -> list[Wording]:
        return [self._wording(step) for step, *_ in self.groups]

    @cached_property
    def context(self) -> list[Term]:
        """What the plan as a whole is about."""
        headings = [line.text for line in self.plan.lines if line.role in ("heading", "chatter")]
        return [one for text in (self.plan.name, *headings[:3]) for one in read_title(text).terms]

    def _wording(self, step: Step) -> Wording:
        notes = [*step.notes, *(t for name, t in step.texts.items() if not _is_category(name))]
        setting = [*step.who, *step.uses, *([self.by_id[step.parent].title] if step.parent else [])]
        return Wording(
            title=read_title(step.title),
            labels=tuple(map(read_title, _labels(step))),
            notes=tuple(map(read_title, notes)),
            place=read_title(step.where) if step.where else None,
            setting=tuple(one for text in setting for one in read_title(text).terms),
        )

    def match(self, phrase: str) -> dict[str, Match]:
        answers = self._answers(phrase)
        pairs = zip(self.groups, answers, strict=True)
        return {step.id: answer for group, answer in pairs for step in group}

    def _answers(self, text: str) -> list[Match]:
        title = read_title(text)
        exact = [title.spelling == wording.title.spelling for wording in self.wordings]
        words = [singular(word) for word in words_of(text)]
        is_anything = words and not any(exact) and listed("anything").issuperset(words)
        if is_anything and not any(_has_label(wording, words) for wording in self.wordings):
            return [_YES] * len(exact)
        if not title.terms:
            return self._by_light_words(words, exact)
        parts = [] if any(exact) else _alternatives(text, title)
        if parts:
            return [_any(answers) for answers in zip(*map(self._answers, parts), strict=True)]
        answers = self._by_findings(Phrase(title, self.context))
        if len(words) == 1 and not listed("moves").isdisjoint(forms(words[0])):
            pairs = zip(self.groups, answers, strict=True)
            answers = [_YES if _is_move(group[0]) else answer for group, answer in pairs]
        bought = [word for word in words_of(text) if listed("spending").isdisjoint(forms(word))]
        if len(bought) < len(words) and read_title(" ".join(bought)).terms:
            answers = self._with_costs(answers, self._answers(" ".join(bought)))
        return self._with_resource(text, answers)

    def _with_costs(self, answers: list[Match], things: list[Match]) -> list[Match]:
        """In a budget, a priced line that names a thing is the purchase of it."""

        def answer(step: Step, wording: Wording, by_words: Match, thing: Match) -> Match:
            if not _is_priced(step) or by_words.answer:
                return by_words
            has_verb = any(act.is_verb for c in wording.title.clauses for act in c.acts)
            if thing.answer and (thing.by == "tag" or not has_verb):
                return thing
            return thing if thing.answer is False else UNSURE

        rows = zip(self.groups, self.wordings, answers, things, strict=True)
        return [answer(group[0], wording, one, thing) for group, wording, one, thing in rows]

    def _by_light_words(self, words: list[str], exact: list[bool]) -> list[Match]:
        """A phrase such as "sessions" has nothing else to go by."""
        having = [
            same
            or _has_label(wording, words)
            or (bool(words) and set(words) <= set(map(singular, wording.title.spelling.split())))
            for same, wording in zip(exact, self.wordings, strict=True)
        ]
        labelled = any(_has_label(wording, words) for wording in self.wordings)
        rest = _PRESUMED_NO if labelled or any(exact) else UNSURE
        return [_YES if has else rest for has in having]

    def _by_findings(self, phrase: Phrase) -> list[Match]:
        findings = [find(phrase, wording) for wording in self.wordings]
        real = [
            f for f, group in zip(findings, self.groups, strict=True) if group[0].id in self.by_id
        ]
        sorted_by_label = Finding.TAGGED in real
        named = Finding.NAMED in real or sorted_by_label
        found = named or Finding.MEMBER in real
        plainly = named and not phrase.key.is_category

        def answer(finding: Finding, step: Step, wording: Wording) -> Match:
            if finding in _SETTLED:
                return _SETTLED[finding]
            if finding is Finding.MENTION:
                # What is paid to book a flight is a cost of the flight.
                return _PRESUMED_NO if found and not _is_priced(step) else UNSURE
            if finding is Finding.MAYBE:
                return UNSURE
            if finding is Finding.UNLIKE:
                return _PRESUMED_NO if found else UNSURE
            filed_elsewhere = sorted_by_label and wording.labels and not phrase.is_content
            return _PRESUMED_NO if plainly or filed_elsewhere else UNSURE

        rows = zip(findings, self.groups, self.wordings, strict=True)
        return [answer(finding, group[0], wording) for finding, group, wording in rows]

    def _with_resource(self, text: str, answers: list[Match]) -> list[Match]:
        """Where the plan says who uses a thing, it is believed."""
        meant = match_names(self.plan, "resource", text, self.resources)
        if not any(found.answer for found in meant.values()):
            return answers

        def answer(step: Step, by_words: Match) -> Match:
            uses = [meant[name].answer for name, amount in step.uses.items() if amount and name]
            if True in uses:
                return Match(True, "tag")
            if by_words.answer or step.id not in self.by_id:
                return by_words
            return UNSURE if None in uses else Match(False, "tag")

        return [answer(g[0], found) for g, found in zip(self.groups, answers, strict=True)]


def _alternatives(text: str, title: Title) -> list[str]:
    """The phrases that "lunch or dinner" and "caps and hats" stand for; none for any other."""
    if len(title.clauses) < 2:
        return []
    parts = [part for either in _OR.split(text) for part in _AND.split(either) if part]
    read = [read_title(part).terms for part in parts]
    if len(parts) < 2 or not all(read):
        return []
    if not _OR.search(text) and any(len(terms) > 1 for terms in read):
        return []
    # "Early or late shift" shares its noun, and "wash car or van" its verb.
    noun = f" {read[-1][-1].text}" if len(read[-1]) > 1 else ""
    verb = f"{read[0][0].text} " if len(read[0]) > 1 and read[0][0].is_verb else ""
    return [
        part + noun
        if len(terms) == 1 and terms[0].kind in (None, "quality") and noun
        else part
        if terms[0].is_doing
        else verb + part
        for part, terms in zip(parts, read, strict=True)
    ]


def _any(answers: tuple[Match, ...]) -> Match:
    def rank(found: Match) -> tuple[int, bool]:
        return (True, None, False).index(found.answer), found.assumption is None

    return min(answers, key=rank)


def _labels(step: Step) -> list[str]:
    return [*step.tags, *(text for name, text in step.texts.items() if _is_category(name))]


def _has_label(wording: Wording, words: list[str]) -> bool:
    return any(list(map(singular, label.spelling.split())) == words for label in wording.labels)


def _is_category(column: str) -> bool:
    return singular(column.casefold().rpartition(" ")[2]) in listed("category columns")


def _is_move(step: Step) -> bool:
    return step.origin is not None or step.destination is not None


def _is_priced(step: Step) -> bool:
    return step.cost is not None and step.cost.range.high != 0
