"""Makes several items of one: for each person, place, part of the day or other task."""

from __future__ import annotations

from dataclasses import replace

from planproof.read.request.findings import Findings
from planproof.read.request.items import Item
from planproof.read.request.links import about


def with_copies(items: list[Item], found: Findings) -> list[Item]:
    copies = {item: _copies(item, items, found) for item in items}
    for each in copies.values():
        for n, one in enumerate(each):
            # Copies go in pairs: the second editing follows the second recording.
            earlier = [copies.get(other, [other]) for other in one.after]
            one.after = [
                other
                for some in earlier
                for other in ([some[n]] if len(some) == len(each) else some)
            ]
    return [one for each in copies.values() for one in each]


def _copies(item: Item, beside: list[Item], found: Findings) -> list[Item]:
    each = [Item(f"{item.title} ({name})", who=(*item.who, name)) for name in item.one_for] or [
        Item(f"{item.title} {form.title}", where=form.where, window=form.window)
        for form in item.forms
    ]
    if item.per and not each and item.count == 1 and not item.every:
        each = _one_per(item, *item.per, beside, found)
    if item.again and not each:
        each = [Item(item.title), *(replace(one, title=item.title) for one in item.again)]
    for one in each:
        one.source = item.source
        one.inherit(item)
    return each or [item]


def _one_per(item: Item, kind: str, words: str, beside: list[Item], found: Findings) -> list[Item]:
    """A copy to go with each other task of a kind. Where a count says it all, sets that."""
    said = found.words(words)
    others = [other for other in found.items + beside if other is not item and not other.per]
    others = beside[: beside.index(item)] if kind in ("one", "of them") else about(kind, others)
    title = item.title.replace(f" {said}", "") if said else item.title
    if others:
        # In "a wash after each match", each copy follows its own match.
        own = [mention for mention in item.mentions if mention.other.lower().endswith(kind)]
        item.mentions = [mention for mention in item.mentions if mention not in own]
        return [
            Item(
                title,
                days=other.days,
                count=other.count,
                every=other.every,
                where=other.where,
                mentions=[mention._replace(other=other.title) for mention in own],
            )
            for other in others
        ]
    if count := found.counts.get(kind):
        item.title, item.count = title, count
    elif said not in item.title:
        item.title = f"{title} {said}"
    return []
