"""Why a step is where it is, and not elsewhere. Each alternative is put to the solver."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from planproof.explain import listed, quoted
from planproof.explain.wording import sentence
from planproof.feedback import Reference, Wish
from planproof.plan import DAY, Step
from planproof.plan.days import counted
from planproof.rules import Rule
from planproof.rules import patterns as p
from planproof.rules.matches import names_in
from planproof.workflow.differences import changes_between
from planproof.workflow.refining.demands import (
    Demand,
    about,
    has_clock,
    ids_of,
    marked_ids,
    numbered,
)
from planproof.workflow.refining.pointing import Pointer, UnmetError, key_words
from planproof.workflow.refining.telling import tell_changes
from planproof.workflow.refining.trials import Trial, new_overlaps, rule_name
from planproof.workflow.refining.wishes import demand_of

_MOST_ALTERNATIVES = 7
_NUDGE = 15


@dataclass(frozen=True)
class Reason:
    text: str
    rules: tuple[Rule, ...] = ()
    steps: tuple[Step, ...] = ()
    # Whether it can be done; None if time ran out.
    possible: bool | None = None
    # It can be done at no cost.
    free: bool = False


def why_not(demand: Demand, pointer: Pointer, trial: Trial) -> Reason:
    """What is in the way of a demand, or else what it would cost."""
    plan, own = pointer.plan, ids_of(demand.subjects)
    trial = trial.setting_aside(trial.broken(plan))
    tried = trial.grant([demand])
    if tried.plan is None:
        proved = tried.outcome.status == "impossible"
        return Reason(tried.obstacle, tried.blamed, possible=False if proved else None)
    changes = changes_between(plan, tried.plan)
    if not changes:
        return Reason("That is so already.", possible=True, free=True)
    others = [change for change in changes if change.step.id not in own]
    soft = [rule for rule in trial.rules if rule.formula and not rule.hard]
    lost = [rule for rule in trial.broken(tried.plan, soft) if not trial.broken(plan, [rule])]
    met = [pair[pair[0].id in own] for pair in new_overlaps(plan, tried.plan)]
    costs = [
        *[f"affects {counted(len(others), 'other step')}"] * bool(others),
        *[f"gives up {listed(map(rule_name, lost))}"] * bool(lost),
        *[f"overlaps {listed(step.title for step in met)}"] * bool(met),
    ]
    verdict = (
        f"It can be done, but the best way found {listed(costs)}"
        if costs
        else "Nothing is in the way"
    )
    steps = (*(change.step for change in others), *met)
    return Reason(f"{verdict}: {tell_changes(changes)}", tuple(lost), steps, True, not costs)


def why(step: Step, of: str, pointer: Pointer, trial: Trial, earlier: Sequence[Rule]) -> Reason:
    """`of` is "day", "time" or "who"."""
    where = pointer.mention(step)
    if step.pinned:
        return Reason(f"{where} is pinned: its time was given, and nothing may move it.")
    deadline, found = time.monotonic() + trial.seconds, dict[str, Reason]()
    for label, demand in _alternatives(step, of, pointer):
        left = deadline - time.monotonic()
        found[label] = (
            why_not(demand, pointer, replace(trial, seconds=left / 2))
            if left > 0
            else Reason("Time ran out before this was tried.")
        )
    if not found:
        return Reason(f"The plan has no other place for {where}.")
    labels: dict[str, list[str]] = {}
    for label, reason in found.items():
        labels.setdefault(reason.text, []).append(label)
    reasons = found.values()
    if free := [label for label, reason in found.items() if reason.free]:
        lead = f"Nothing forces it: {where} could also be {listed(free, 'or')}."
    elif all(reason.possible is False for reason in reasons):
        lead = f"{where} cannot be {listed(found, 'or')}."
    elif any(reason.possible for reason in reasons):
        lead = f"No rule forces it, but for {where} each other choice that was found has a cost."
    else:
        lead = f"It is not settled whether {where} could be elsewhere."
    said = listed(
        quoted(rule.text) for rule in earlier if marked_ids(rule.sentence)[:1] == [step.id]
    )
    lines = [*[f"You asked: {said}."] * bool(said), lead]
    for text, own in labels.items():
        lines.append(f"{sentence(listed(own, 'or'))[:-1]}? {text}" if own != list(found) else text)
    rules = tuple(rule for reason in reasons for rule in reason.rules)
    return Reason("\n".join(lines), rules, tuple(s for reason in reasons for s in reason.steps))


def _alternatives(step: Step, of: str, pointer: Pointer) -> Iterator[tuple[str, Demand]]:
    plan, span, day = pointer.plan, pointer.plan.span, pointer.day_of(step)
    it = Reference(said=step.id, words=step.id)

    def having(*predicates: p.OnDays | p.ByDay | p.ByClock) -> Demand:
        sentences = tuple(about(step, one) for one in predicates)
        return Demand(plan=plan, reading="", sentences=sentences, subjects=(step,))

    def wished(label: str, wish: Wish) -> Iterator[tuple[str, Demand]]:
        try:
            if demand := demand_of([wish], pointer):
                yield label, demand
        except UnmetError:
            return

    if of == "who":
        free = [n for n in names_in(plan, "person") if n not in (*step.who, *plan.facts.groups)]
        # Whoever does other steps of the kind is a likelier choice than, say, a supplier.
        alike = [s for s in plan.steps if key_words(s.title) & key_words(step.title)]
        free = [name for name in free if any(name in own.who for own in alike)] or free
        for name in free[:_MOST_ALTERNATIVES] if step.who else ():
            yield from wished(
                f"for {name}", Wish(kind="assign", what=it, name=name, old=step.who[0])
            )
    elif day is None or step.start is None:
        for sign, label in ((-1, "one place earlier"), (1, "one place later")):
            yield from wished(label, Wish(kind="shift", what=it, sign=sign))
    elif has_clock(step) and (of == "time" or span.days == 1):
        clock, same_day = span.wall(int(step.start.low))[1], p.OnDays("starts", numbered([day]))
        if clock >= _NUDGE:
            yield "earlier that day", having(same_day, p.ByClock("starts", "by", clock - _NUDGE))
        if clock < DAY - _NUDGE:
            yield (
                "later that day",
                having(same_day, p.ByClock("starts", "at or after", clock + _NUDGE)),
            )
    elif span.days <= _MOST_ALTERNATIVES + 1:
        for other in (other for other in range(span.days) if other != day):
            yield f"on {span.write_day(other)}", having(p.OnDays("starts", numbered([other])))
    else:
        if day:
            yield "on an earlier day", having(p.ByDay("starts", "before", numbered([day])[0]))
        yield "on a later day", having(p.ByDay("starts", "after", numbered([day])[0]))
