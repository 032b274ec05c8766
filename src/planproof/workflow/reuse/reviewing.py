"""Layering profiles over a workspace: the review, and applying what is ticked in it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from planproof.explain import listed, quoted
from planproof.plan import InputError, Plan, Source
from planproof.plan.days import counted
from planproof.rules import as_sentence
from planproof.translate.glossary import read_term
from planproof.workflow.defining import is_understood
from planproof.workflow.engines import Engines
from planproof.workflow.reuse.clashes import (
    against_the_request,
    clashes_among,
    definitions,
    meaning,
    rule_of,
    with_these_tasks,
)
from planproof.workflow.reuse.offers import (
    THIS_WORKSPACE,
    Clash,
    Offer,
    OfferKind,
    Review,
    short_id,
)
from planproof.workflow.reuse.profile_file import meaning_of
from planproof.workflow.reuse.profiles import KeptRule, Profile
from planproof.workflow.workspace.glossary import with_glossary
from planproof.workflow.workspace.readings import (
    new_rule,
    plans_of,
    read_anyway,
    remark_on,
    with_reading,
    with_rules,
)
from planproof.workflow.workspace.starting import set_request
from planproof.workflow.workspace.terms import glossary_of
from planproof.workflow.workspace.value import (
    Answer,
    CameFrom,
    File,
    MissingError,
    SavedRule,
    Workspace,
)

_REWORDED = "Its words have changed since its reading was confirmed, so it is read anew."


def review_profiles(
    workspace: Workspace,
    profiles: Sequence[Profile],
    engines: Engines,
    came_from: CameFrom = "profile",
) -> Review:
    """Nothing changes. In a clash the workspace's own is ticked, or else the later layer's."""
    names = [profile.name for profile in profiles]
    sources = [f"{x} ({n + 1})" if names.count(x) > 1 else x for n, x in enumerate(names)]
    frame = [one for layer in zip(profiles, sources, strict=True) for one in _frame(*layer)]
    # Rules are read beside the people, tasks and glossary that they would come with.
    framed = _framed(workspace, reviewed(workspace, frame, solving=False))
    plans = plans_of(framed)
    offers = []
    for profile, source in zip(profiles, sources, strict=True):
        offers += [offer for offer in frame if offer.source == source]
        offers += rule_offers(framed, profile.rules, source, came_from, plans, engines)
    return reviewed(workspace, offers)


def rule_offers(
    workspace: Workspace,
    rules: Sequence[KeptRule],
    source: str,
    came_from: CameFrom,
    plans: Sequence[Plan],
    engines: Engines | None,
) -> list[Offer]:
    new = [replace(_read(rule, source, plans), came_from=came_from, words=source) for rule in rules]
    unsure = [saved for saved in new if not saved.rule.confirmed]
    read = iter(with_rules(replace(workspace, rules=()), unsure, plans, engines)[0].rules)
    offers = []
    for kept, saved in zip(rules, new, strict=True):
        is_stale = kept.reading and not saved.rule.confirmed
        saved = saved if saved.rule.confirmed else replace(next(read), id="")
        remark = remark_on(saved).replace(f", {quoted(saved.rule.text)},", "It", 1)
        offer = _offer("rule", source, saved)
        offers.append(replace(offer, remark=f"{_REWORDED * bool(is_stale)} {remark}".strip()))
    return offers


def _read(kept: KeptRule, source: str, plans: Sequence[Plan]) -> SavedRule:
    rule = replace(read_anyway(kept.text, kept.strength, plans), source=Source(source))
    if not rule.hard and kept.strength != "hard":
        # The user may have overruled a mark such as "(low)".
        rule = replace(rule, strength=kept.strength)
    confirmed = as_sentence(kept.reading) if kept.reading else None
    if confirmed and (not kept.reworded or confirmed == rule.sentence):
        # Read alone, its words may have passed for a goal, which is never hard.
        rule = (
            rule if rule.hard and kept.strength == "hard" else replace(rule, strength=kept.strength)
        )
        rule = replace(rule, sentence=confirmed, confirmed=True, left_over="", advice="")
    saved = with_reading(new_rule(rule), rule)
    is_as_kept = kept.strictness is not None and saved.rule.strength == kept.strength
    return replace(saved, strictness=kept.strictness or 0) if is_as_kept else saved


def _frame(profile: Profile, source: str) -> Iterator[Offer]:
    yield from (_offer("people", source, text) for text in profile.people)
    yield from (_offer("task", source, text) for text in profile.tasks)
    if profile.table:
        yield _offer("table", source, File(name="tasks.csv", data=profile.table.encode()))
    yield from (_offer("term", source, text) for text in profile.glossary)
    yield from (_offer("answer", source, answer) for answer in profile.answers)


def _own(workspace: Workspace) -> Iterator[Offer]:
    values: list[tuple[OfferKind, SavedRule | Answer | File | str]] = [
        *(("task", text) for text in workspace.standing),
        *(("table", file) for file in [workspace.tasks] if file),
        *(("term", text) for text in workspace.glossary),
        *(("answer", one) for one in workspace.answers if one.gap.kind == "match"),
        *(("rule", saved) for saved in workspace.rules if saved.state == "on"),
    ]
    return (replace(_offer(kind, THIS_WORKSPACE, value), status="own") for kind, value in values)


def _offer(kind: OfferKind, source: str, value: SavedRule | Answer | File | str) -> Offer:
    reading, strength = None, None
    if isinstance(value, SavedRule):
        rule = value.rule
        text, reading, strength = rule.text, rule.reading, "hard" if rule.hard else rule.strength
    elif isinstance(value, Answer):
        text = str(meaning_of(value))
    elif isinstance(value, File):
        text = f"The table of tasks in {value.name}"
    else:
        text, reading = value, read_term(value).reading if kind == "term" else None
    return Offer(
        id=short_id("i", kind, source, text, strength),
        kind=kind,
        source=source,
        text=text,
        reading=reading,
        strength=strength,
        value=value,
    )


def reviewed(workspace: Workspace, offered: Sequence[Offer], *, solving: bool = True) -> Review:
    """With each marked as new or present, and the clashes, each with one side unticked."""

    def sameness(offer: Offer) -> object:
        if rule := rule_of(offer):
            return meaning(rule), offer.strength
        is_text = offer.kind in ("people", "task")
        return offer.text.casefold() if is_text else tuple(definitions(offer, workspace.today))

    own, offers = list(_own(workspace)), dict[str, Offer]()
    seen = {sameness(offer): offer.source for offer in own}
    off = {meaning(saved.rule) for saved in workspace.rules if saved.state == "off"}
    rules = {offer.id: rule for offer in offered if (rule := rule_of(offer))}
    otherwise = dict(zip(rules, against_the_request(workspace, [*rules.values()]), strict=True))
    for offer in (offer for offer in offered if offer.id not in offers):
        key, rule = sameness(offer), rule_of(offer)
        if key in seen:
            offer = replace(
                offer, status="present", ticked=False, remark=f"Already in {seen[key]}."
            )
        elif rule and meaning(rule) in off:
            offer = replace(offer, ticked=False, remark="You have switched this off here.")
        elif otherwise.get(offer.id):
            offer = replace(offer, ticked=False, remark=otherwise[offer.id])
        seen.setdefault(key, offer.source)
        offers[offer.id] = offer
    new = [offer for offer in offers.values() if offer.status == "new"]
    clashes = clashes_among([*own, *new], workspace.today)
    review = _settled(own, list(offers.values()), clashes)
    if solving and len({offer.source for offer in (*own, *new) if offer.kind == "rule"}) > 1:
        tried = _with_rules(_framed(workspace, review), review.offers, review.ticked)
        ticked = [offer for offer in review.offers if offer.status == "new"]
        if more := with_these_tasks(tried, [*own, *ticked]):
            review = _settled(own, list(offers.values()), [*clashes, *more])
    return review


def _settled(own: Sequence[Offer], offers: Sequence[Offer], clashes: Sequence[Clash]) -> Review:
    involved = {one for clash in clashes for one in clash.between}
    shown = [offer for offer in own if offer.id in involved]
    taken = {offer.id for offer in shown}
    for offer in reversed(offers):
        if offer.ticked and not any(set(c.between) - taken == {offer.id} for c in clashes):
            taken.add(offer.id)
    ticked = (replace(offer, ticked=offer.id in taken) for offer in (*offers, *shown))
    return Review(offers=tuple(ticked), clashes=tuple(clashes))


def apply_review(
    workspace: Workspace,
    review: Review,
    engines: Engines,
    ticked: Collection[str] | None = None,
    *,
    read_request: bool = True,
) -> Workspace:
    """With the offers whose ids are `ticked`; by default those that the review ticks.

    One of the workspace's own that is not ticked is taken out, or switched off if it is a rule.
    Without `read_request`, the rules that new tasks imply wait for the next `set_request`.
    """
    ticked, ids = set(review.ticked if ticked is None else ticked), [o.id for o in review.offers]
    for unknown in sorted(ticked - set(ids)):
        raise MissingError(
            f"There is no item {quoted(unknown)} in this review.", "Review it again."
        )
    for clash in review.clashes:
        if clash.exclusive and ticked.issuperset(clash.between):
            raise InputError(clash.explanation, f"Tick only one of {listed(clash.between)}.")
    chosen = replace(review, offers=tuple(replace(o, ticked=o.id in ticked) for o in review.offers))
    framed = _framed(workspace, chosen)
    # A request that cannot be read with them would fail every later operation.
    plans_of(framed)
    made = with_glossary(replace(framed, glossary=workspace.glossary), glossary_of(framed), engines)
    notes, first = list(made.notes), made.rules_made
    made = _with_rules(made, review.offers, ticked)
    made = _read_beside(made, first, review, chosen, engines)
    added = [saved for saved in made.rules if int(saved.id[1:]) > first]
    notes += [
        remark_on(saved) for saved in added if saved.ambiguity or not is_understood(saved.rule)
    ]
    if read_request and (made.standing, made.tasks) != (workspace.standing, workspace.tasks):
        made = set_request(made, made.request, engines)
        notes += made.notes
    notes += outcome_of_clashes(review, ticked)
    count = sum(offer.status == "new" and offer.id in ticked for offer in review.offers)
    return made.noting(
        f"Added {counted(count, 'item')}." if count else "Nothing was added.", *notes
    )


def outcome_of_clashes(review: Review, ticked: Collection[str]) -> Iterator[str]:
    named = {offer.id: f"{quoted(offer.text)} ({offer.source})" for offer in review.offers}
    for clash in review.clashes:
        left = listed(named[one] for one in clash.between if one not in ticked)
        yield f"{clash.explanation} " + (f"Left out: {left}." if left else "All apply.")


def _read_beside(
    made: Workspace, first: int, review: Review, chosen: Review, engines: Engines
) -> Workspace:
    """The new rules were read by the glossary that the review ticked, and the user may differ."""
    pairs = zip(review.offers, chosen.offers, strict=True)
    if all(a.ticked == b.ticked for a, b in pairs if a.kind == "term"):
        return made
    plans = plans_of(made)
    new = [s for s in made.rules if int(s.id[1:]) > first and not s.rule.confirmed]
    anew = [
        (s, read_anyway(s.rule.text, "hard" if s.rule.hard else s.rule.strength, plans))
        for s in new
    ]
    return with_rules(made, [with_reading(*pair) for pair in anew], plans, engines)[0]


def _framed(workspace: Workspace, review: Review) -> Workspace:
    """With all that is ticked but the rules."""
    gone = [offer.value for offer in review.offers if offer.status == "own" and not offer.ticked]
    new = [offer for offer in review.offers if offer.status == "new" and offer.ticked]
    standing = [*workspace.standing, *(str(o.value) for o in new if o.kind in ("people", "task"))]
    terms = [*workspace.glossary, *(str(o.value) for o in new if o.kind == "term")]
    answers = [*workspace.answers, *(o.value for o in new if isinstance(o.value, Answer))]
    tables = [workspace.tasks, *(o.value for o in new if isinstance(o.value, File))]
    return replace(
        workspace,
        standing=tuple(dict.fromkeys(text for text in standing if text not in gone)),
        glossary=tuple({read_term(x).key: x for x in terms if x not in gone}.values()),
        answers=tuple({one.gap.id: one for one in answers if one not in gone}.values()),
        tasks=next((file for file in reversed(tables) if file not in gone), None),
    )


def _with_rules(
    workspace: Workspace, offers: Sequence[Offer], ticked: Collection[str]
) -> Workspace:
    for offer in offers:
        if not isinstance(saved := offer.value, SavedRule):
            continue
        if offer.status == "own" and offer.id not in ticked:
            workspace = workspace.with_rule(replace(workspace.rule(saved.id), state="off"))
        elif offer.status == "new" and offer.id in ticked:
            same = [own for own in workspace.rules if meaning(own.rule) == meaning(saved.rule)]
            if any(own.state == "on" and own.strictness == saved.strictness for own in same):
                continue
            # It takes the place of the same rule that is only proposed, or is off.
            place = next((own.id for own in same if own.state != "on"), workspace.next_rule_id)
            workspace = workspace.with_rule(replace(saved, id=place))
    return workspace
