"""The past workspaces that a request resembles, and what they lend to it."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from planproof.explain import listed, quoted
from planproof.plan import written
from planproof.plan.days import counted
from planproof.read.request.words import key_words
from planproof.translate.examples import Example
from planproof.translate.glossary import read_term
from planproof.translate.glossed import terms_in
from planproof.translate.setting import plain_words, stems
from planproof.workflow.engines import Engines
from planproof.workflow.reuse.clashes import meaning
from planproof.workflow.reuse.memory import Memory, Past
from planproof.workflow.reuse.offers import Review
from planproof.workflow.reuse.profiles import Profile
from planproof.workflow.reuse.reviewing import review_profiles
from planproof.workflow.workspace.value import (
    MissingError,
    PastPlan,
    Recalled,
    SavedRule,
    Workspace,
)

MOST_SIMILAR = 3
_ALIKE = 0.2
# Nearly every request has these, whatever it is about.
_COMMON = re.compile(
    rf"{written.LENGTH}|{written.DAYS}|{written.DAY_PART}|\b{written.MONTH}\b|\b\w*\d\w*"
    r"|\b(?:plan\w*|schedule|need|want|please|next|week|day|today|tomorrow|make|fit in|help)s?\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Similar:
    past: Past
    # From 0 to 1, and the words that they share, most telling first.
    likeness: float
    shared: tuple[str, ...]
    # How it went.
    notes: tuple[str, ...]


def similar(memory: Memory, workspace: Workspace, key: str | None = None) -> list[Similar]:
    """The most similar first. `key` is the workspace's own, which is left out.

    It is the cosine of their words, in which a word counts for more the fewer workspaces have it.
    """
    text = " ".join((workspace.request, *workspace.standing))
    asked = _words(text)
    pasts = [(p, _words(" ".join((p.request, *p.titles)))) for p in memory.plans if p.key != key]
    counts = Counter(word for _, words in pasts for word in words)

    def weight(words: frozenset[str]) -> float:
        return sum((1 + math.log((len(pasts) + 1) / (counts[word] + 1))) ** 2 for word in words)

    # A word that no workspace has says little against any one of them.
    whole = weight(asked & counts.keys()) + len(asked - counts.keys())
    scored = [
        (weight(asked & words) / math.sqrt(whole * weight(words)), number)
        for number, (_, words) in enumerate(pasts)
        if asked & words
    ]
    spelling = {stem: word for word in plain_words(text) for stem in stems(word)}
    return [
        Similar(
            past=past,
            likeness=round(likeness, 2),
            shared=tuple(
                spelling.get(w, w) for w in sorted(asked & words, key=lambda w: (counts[w], w))
            )[:6],
            notes=tuple(note.text for note in memory.notes if note.key == past.key),
        )
        for likeness, number in sorted(scored, reverse=True)[:MOST_SIMILAR]
        for past, words in [pasts[number]]
        if likeness >= _ALIKE
    ]


@lru_cache(maxsize=2048)
def _words(text: str) -> frozenset[str]:
    return stems(_COMMON.sub(" ", text))


def with_memory(workspace: Workspace, memory: Memory, key: str | None = None) -> Workspace:
    """Ready for an operation that reads rules or makes plans. None of this is stored with it."""

    def lent(found: Similar) -> PastPlan:
        past = found.past
        took = {
            key_words(one.title): one.minutes
            for note in memory.notes
            for one in note.took
            if note.key == past.key
        }
        steps = zip(past.titles, past.minutes, strict=False)
        return PastPlan(
            name=past.name,
            request=past.request,
            steps=tuple(
                (title, took.get(key_words(title)) or planned or None) for title, planned in steps
            ),
            rules=tuple(rule.text for rule in past.rules),
            notes=found.notes,
        )

    # In its own workspace a rule that is typed again is being reconsidered.
    examples = (
        Example(one.text, one.reading, one.hard) for one in memory.examples if one.key != key
    )
    plans = tuple(map(lent, similar(memory, workspace, key)))
    return replace(workspace, recalled=Recalled(tuple(examples), plans))


def review_past(workspace: Workspace, memory: Memory, past_id: str, engines: Engines) -> Review:
    """The rules of a past workspace and the glossary entries that they use, to tick and apply."""
    past = next((past for past in memory.plans if past_id in (past.id, past.key)), None)
    if past is None:
        advice = "Give the id of one of the similar workspaces."
        raise MissingError(f"No workspace is remembered as {quoted(past_id)}.", advice)
    layer = Profile(name=past.name, rules=past.rules, glossary=past.glossary)
    return review_profiles(workspace, [layer], engines, "history")


def propose_past_rules(
    workspace: Workspace, memory: Memory, past_id: str, engines: Engines
) -> Workspace:
    """With the rules of a past workspace as proposed rules. None applies until it is accepted."""
    review, made = review_past(workspace, memory, past_id, engines), workspace
    known = {meaning(saved.rule) for saved in workspace.rules}
    new, held_back = [offer for offer in review.offers if offer.status == "new"], []
    terms = tuple(read_term(offer.text) for offer in new if offer.kind == "term" and offer.ticked)
    for saved in (offer.value for offer in new if isinstance(offer.value, SavedRule)):
        if terms_in(saved.rule.text, terms):
            # A glossary entry cannot be only proposed, and the rule means something else without.
            held_back.append(quoted(saved.rule.text))
        elif meaning(saved.rule) not in known:
            made = made.with_rule(replace(saved, id=made.next_rule_id, state="proposed"))
    count = made.rules_made - workspace.rules_made
    told = f"Proposed {counted(count, 'rule')}. None applies until you accept it."
    return replace(made, conflict=workspace.conflict).noting(
        told if count else "" if held_back else "It has no rule that is new here.",
        f"Review its rules to take {listed(held_back)} with its glossary." if held_back else "",
        *(clash.explanation for clash in review.clashes),
    )
