"""The review: looking over what would enter a workspace, ticking it, and applying it."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Collection, Sequence
from dataclasses import asdict
from itertools import groupby

from planproof.cli.page import Page
from planproof.cli.workspace import rule_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.cli.workspace.verbs import flag, takes
from planproof.explain import listed, quoted
from planproof.formats.json_shapes import Json
from planproof.plan import InputError
from planproof.workflow.reuse import Offer, Review, apply_review

TICKING = (
    flag("--yes", "apply what is ticked, without asking"),
    *(
        takes(name, "ITEMS", f"{about}: ids with commas between", action="append", default=[])
        for name, about in (
            ("--tick", "tick these too"),
            ("--untick", "leave these out"),
            ("--only", "of the new items, tick only these"),
        )
    ),
)
_FIELDS = ("id", "kind", "source", "text", "reading", "strength", "status", "remark")
_KINDS = {"term": "glossary", "table": "tasks"}


def look_over(
    desk: Desk, given: Namespace, review: Review, action: str, again: Sequence[str]
) -> None:
    """Nothing changes without a yes. `again` is the command that gives this review."""
    ticked = set(review.ticked)
    if given.only:
        ticked -= {offer.id for offer in review.offers if offer.status == "new"}
    on, off = _ids(review, [*given.only, *given.tick]), _ids(review, given.untick)
    ticked = _reticked(review, ticked, on, off)
    if not any(offer.status == "new" for offer in review.offers):
        desk.tell("nothing to add", review.notes)
        _show(desk.page, review, ticked, numbered=False)
    elif given.yes:
        _apply(desk, review, ticked, action)
    elif desk.can_ask:
        if (chosen := _asked(desk, review, ticked)) is None:
            desk.tell("Nothing changed")
        else:
            _apply(desk, review, chosen, action)
    else:
        desk.tell("nothing changes until you add --yes", review.notes)
        _show(desk.page, review, ticked, numbered=False)
        desk.hints += _hints(given, review, ticked, again)
    desk.results["review"] = _json(review, ticked)


def _ids(review: Review, lists: Sequence[str]) -> set[str]:
    ids = {one for text in lists for one in text.lower().replace(",", " ").split()}
    for unknown in sorted(ids - {offer.id for offer in review.offers}):
        advice = "Run the command without it, and take the id from the list."
        raise InputError(f"There is no item {quoted(unknown)} in this review.", advice)
    return ids


def _reticked(review: Review, ticked: set[str], on: set[str], off: set[str]) -> set[str]:
    """To tick one of two things that cannot stand together unticks the other."""
    rivals = {one for c in review.clashes if c.exclusive and on & {*c.between} for one in c.between}
    return ((ticked - rivals) | on) - off


def _asked(desk: Desk, review: Review, ticked: set[str]) -> set[str] | None:
    by_number = {str(number): offer.id for number, offer in enumerate(review.offers, 1)}
    desk.tell("look these over", review.notes)
    _show(desk.page, review, ticked, numbered=True)
    while True:
        said = desk.ask("Apply what is ticked? [y/N, or numbers to tick or untick]").lower()
        if said in ("y", "yes", "n", "no", ""):
            return ticked if said.startswith("y") else None
        numbers = said.replace(",", " ").split()
        if all(number in by_number for number in numbers):
            ids = {by_number[number] for number in numbers}
            ticked = _reticked(review, ticked, ids - ticked, ids & ticked)
            _show(desk.page, review, ticked, numbered=True)
        else:
            desk.page.write(f"Type y, n, or numbers from 1 to {len(by_number)}.")


def _apply(desk: Desk, review: Review, ticked: set[str], action: str) -> None:
    before = desk.workspace
    made = apply_review(before, review, desk.engines, ticked)
    left = [
        f"Left out: {quoted(offer.text)}. {offer.remark}".strip()
        for offer in review.offers
        if offer.status == "new" and offer.id not in ticked and not offer.ticked
        if not any(offer.id in clash.between for clash in review.clashes)
    ]
    desk.change(rule_screens.news(made.noting(*made.notes, *left, *review.notes)), action)
    if made.standing != before.standing:
        rule_screens.standing(desk.page, made)
    if made.glossary != before.glossary:
        rule_screens.glossary(desk.page, made)
    rule_screens.rules(desk.page, made, [s.id for s in made.rules if s not in before.rules])


def _show(page: Page, review: Review, ticked: Collection[str], *, numbered: bool) -> None:
    names = {o.id: str(n) if numbered else o.id for n, o in enumerate(review.offers, 1)}
    width = max(map(len, names.values()), default=0)
    for source, offers in groupby(review.offers, lambda offer: offer.source):
        page.heading(f"From {source}")
        for offer in offers:
            box = "   " if offer.status == "present" else "[x]" if offer.id in ticked else "[ ]"
            _offer(page, offer, f"  {box} {names[offer.id]:>{width}}  ", width + 22)
    if review.clashes:
        page.heading("Clashes")
    for clash in review.clashes:
        which = listed((names[one] for one in clash.between), "or")
        advice = f"Tick only one: {which}." if clash.exclusive else f"To choose, untick {which}."
        page.labelled("  -", f"{clash.explanation} {advice}", 4, "yellow")


def _offer(page: Page, offer: Offer, label: str, indent: int) -> None:
    strength = "must" if offer.strength == "hard" else f"prefer {offer.strength}"
    kind = strength if offer.strength else _KINDS.get(offer.kind, offer.kind)
    page.labelled(label + kind, offer.text, indent)
    if offer.reading and offer.reading != offer.text and offer.reading not in offer.remark:
        page.write(f"Read as: {offer.reading}", indent, dim=True)
    own = "Unticked, it is switched off." if offer.kind == "rule" else "Unticked, it is taken out."
    if remark := own if offer.status == "own" else offer.remark:
        page.write(remark, indent)


def _hints(given: Namespace, review: Review, ticked: set[str], again: Sequence[str]) -> list[Hint]:
    under, *words = again
    for name in ("only", "tick", "untick"):
        words += [word for ids in getattr(given, name) for word in (f"--{name}", ids)]
    command = f"{shlex.join(words)} --yes"
    hints = [Hint(command, "apply what is ticked", under)]
    new = {offer.id for offer in review.offers if offer.status == "new"}
    if new - ticked:
        hints.append(Hint(f"{command} --tick ID,ID", "with more", under))
    return hints + [Hint(f"{command} --untick ID,ID", "with fewer", under)] * bool(new & ticked)


def _json(review: Review, ticked: Collection[str]) -> Json:
    return {
        "items": [
            {name: getattr(offer, name) for name in _FIELDS} | {"ticked": offer.id in ticked}
            for offer in review.offers
        ],
        "clashes": [asdict(clash) | {"exclusive": clash.exclusive} for clash in review.clashes],
    }
