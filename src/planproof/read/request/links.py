"""Joins up items that name one another: "after the shopping", "Lunch takes an hour"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from planproof.plan import InputError
from planproof.read.request.findings import Findings
from planproof.read.request.items import Item
from planproof.read.request.marks import LENGTH
from planproof.read.request.words import capitalised, has, is_all, key_words

_THOSE = r"Each|Each one|They|They each|All"
_EVERYTHING = r"Everything(?: else)?|(?:Each|Every|All(?: the)?) (?:task|job|item|step|line)s?"


def named(words: str, items: Sequence[Item]) -> list[Item]:
    """The items with this title or, failing that, the only one whose title has all these words."""
    numbered = is_all(r"(?:step|task|item|job|#) ?([0-9/]+)", words)
    if numbered and (listed := [i for i in items if str(i.number) in numbered[1].split("/")]):
        return listed
    wanted = key_words(words)
    tagged = [item for item in items if wanted in map(key_words, item.tags)]
    same = [item for item in items if key_words(item.title) == wanted]
    close = [item for item in items if wanted and wanted <= key_words(item.title)]
    return same or tagged or (close if len(close) == 1 else [])


def about(words: str, items: Sequence[Item]) -> list[Item]:
    """Every item that has all these words in its title or its tags."""
    wanted = key_words(words)
    return [i for i in items if wanted and wanted <= key_words(" ".join([i.title, *i.tags]))]


def merge_items(items: list[Item], sentence: str, found: Findings) -> list[Item]:
    """The items that are new. A statement about one that is already known fills in that one."""
    statement = has(r"\b(?:is|are|takes?|lasts?|costs?|starts?|will be)\b", sentence)
    new, earlier = [], list(found.items)
    if (
        has(rf"^(?:say|allow|figure|reckon on) (?:about )?{LENGTH}", sentence)
        and (others := _with_lengths(items, earlier)) != items
    ):
        found.unused += [f"{item.title}: {item.length[0]}" for item in others if item.length]
        return [item for item in others if not item.length]
    for item in items:
        known = named(item.title, earlier) if statement and not has("^there|:", sentence) else []
        clash = any(old.differs_from(item) for old in known)
        if is_all(_EVERYTHING, item.title):
            found.for_all.append(item)
            continue
        if is_all(_THOSE, item.title):
            known, clash = earlier, False
        elif each := is_all(r"(?:Each|Every) (.+)", item.title):
            item.title = capitalised(each[1])
            known = [old for old in earlier if key_words(item.title) <= key_words(old.title)]
            item.one_for = () if known else tuple(found.cast.companions)
        if known and not clash:
            for old in known:
                old.inherit(item)
            for other in items:
                other.after = [known[0] if one is item else one for one in other.after]
        else:
            new.append(item)
    return new


def _with_lengths(items: list[Item], earlier: list[Item]) -> list[Item]:
    """ "Allow an hour to tidy" is about the tidying. Gives back those that are about nothing."""
    others = []
    for item in items:
        words = key_words(item.title) - {"in", "up", "out", "on"}
        meant = [old for old in earlier if not old.length and words & key_words(old.title)]
        if len(meant) == 1 and item.length:
            meant[0].length = item.length
        else:
            others.append(item)
    return others if 2 * len(others) < len(items) or not others else items


def link_back(items: list[Item], earlier: list[Item]) -> None:
    """Settles "Afterwards" and "Before that", which mean the items just before."""
    for item in items:
        for mention in item.mentions:
            if not mention.other and mention.relation == "after":
                item.after += earlier
            elif not mention.other:
                for other in earlier:
                    other.after.append(item)
        item.mentions = [mention for mention in item.mentions if mention.other]


def link_mentions(found: Findings) -> None:
    """An order that names no other item is left for the rule reader."""
    for item in found.items:
        others = [other for other in found.items if other is not item]
        for name in list(item.uses) if not found.from_table else ():
            # What "needs the design" waits for it, where that is another task.
            if needed := [other for other in others if key_words(other.title) == key_words(name)]:
                item.after += needed
                del item.uses[name]
        for relation, words, said, firm in item.mentions:
            parts = [named(part, others) for part in re.split(r",? and |, ", words)]
            each = [one for part in parts for one in part] if all(parts) else []
            meant = named(words, others) or each
            if not meant and not firm:
                found.unused.append(said)
            elif not meant:
                found.musts.append(f"{item.title} {said}")
            elif relation == "during":
                item.parent = meant[0]
            elif relation == "after":
                item.after += meant
            else:
                for other in meant:
                    other.after.append(item)
    for item in found.items:
        # What follows a part follows the whole, unless it is a part of it too.
        wholes = [o.parent if o.parent and o.parent is not item.parent else o for o in item.after]
        item.after = [other for other in dict.fromkeys(wholes) if other is not item]


def refuse_circles(items: Sequence[Item]) -> None:
    for link, problem, advice in (
        (lambda item: item.after, "wait for one another", "Take away one of these links."),
        (
            lambda item: filter(None, [item.parent]),
            "are parts of one another",
            "Make one the whole.",
        ),
    ):
        try:
            TopologicalSorter({item: list(link(item)) for item in items}).prepare()
        except CycleError as error:
            circle: list[Item] = error.args[1]
            raise InputError(
                f"These tasks {problem} in a circle: {' → '.join(i.title for i in circle)}.",
                advice,
                file=circle[0].source.file,
                line=circle[0].source.line,
            ) from None
