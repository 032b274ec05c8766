"""Rules that the user may have forgotten. None applies until it is accepted."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from pathlib import Path

from pydantic import BaseModel

from planproof.models import Model
from planproof.plan import DAY, HOUR, Money, Plan
from planproof.rules import Rule, Sentence, core
from planproof.rules import patterns as p
from planproof.rules.limits import Limit
from planproof.rules.matches import names_in
from planproof.rules.sentence import Predicate

_HERE = Path(__file__).parent
_MOST_NAMES = 60
_MOST_FROM_A_MODEL = 5
_TOPICS: dict[str, tuple[type, ...]] = {
    "overlap": (p.NeverOverlaps, p.UnderWay),
    "predecessors": (p.Predecessors,),
    "gap": (p.Leaves, p.CanTravel, p.Travel),
    "streak": (p.Streak,),
    "share": (p.Share,),
    "length": (p.Lasts,),
    "hours": (p.NoneBeyond, p.NoneBetween, p.Between, p.WorkingHours),
    "days": (p.OnDays, p.On, p.WorkingHours),
    "deadline": (p.ByDay, p.ByMoment, p.Whole, p.TimeSpanned),
    "presence": (p.ThereIs, p.ThereAre, p.The),
}


@dataclass(frozen=True, slots=True)
class Forgotten:
    text: str
    why: str
    hard: bool = False


class Suggestion(BaseModel):
    rule: str
    why: str
    must: bool = False


class Reply(BaseModel):
    suggestions: list[Suggestion]


def forgotten_rules(request: str, plans: Sequence[Plan], rules: Sequence[Rule]) -> list[Forgotten]:
    """From a table of common sense, on the topics that none of the rules is on."""
    table = tomllib.loads((_HERE / "data" / "forgotten.toml").read_text("utf-8"))["rule"]
    said = " ".join([request, *(step.title for plan in plans for step in plan.steps)])
    features, total = set(_features(plans)), _total(plans)
    figures = {"total": total, "ceiling": _rounded_up(total)} if total else {}
    sentences = [rule.sentence for rule in rules if rule.sentence]
    found: dict[tuple[str, str], Forgotten] = {}
    for entry in table:
        topic, about = entry["topic"], entry.get("about", "")
        fits = features >= set(entry["needs"]) and _mentions(said, entry.get("words", ""))
        near = (s for s in sentences if _mentions(" ".join(_phrases(s)), about))
        if fits and not any(about or topic in _topics(s) for s in near):
            text, why = (entry[key].format(**figures) for key in ("text", "why"))
            found.setdefault((topic, about), Forgotten(text, why, entry.get("hard", False)))
    return list(found.values())


def is_covered(sentence: Sentence, rules: Sequence[Rule]) -> bool:
    """Whether a rule says the same kind of thing of the same steps, whatever its figures."""

    def outline(one: Sentence) -> tuple[set[object], set[str]]:
        kinds = {type(part) for part in core.walk(one) if isinstance(part, Sentence | Predicate)}
        return {*_topics(one)} or {*kinds}, {phrase.casefold() for phrase in _phrases(one)}

    kinds, phrases = outline(sentence)
    others = (outline(rule.sentence) for rule in rules if rule.sentence)
    return any(kinds <= own and phrases == its for own, its in others)


def forgotten_by_model(
    request: str, plans: Sequence[Plan], rules: Sequence[str], rejected: Sequence[str], model: Model
) -> list[Forgotten]:
    """Raises ModelError."""
    names = {
        "steps": [step.title for plan in plans for step in plan.steps],
        "people": [name for plan in plans for name in names_in(plan, "person")],
        "places": [name for plan in plans for name in names_in(plan, "place")],
    }
    some = {key: list(dict.fromkeys(own))[:_MOST_NAMES] for key, own in names.items()}
    told = {"request": request, **some, "rules": rules, "rejected": rejected}
    instructions = (_HERE / "prompts" / "forgotten.txt").read_text("utf-8")
    reply = model.ask(instructions, json.dumps(told, ensure_ascii=False), Reply)
    return [
        Forgotten(" ".join(one.rule.split()), " ".join(one.why.split()), one.must)
        for one in reply.suggestions[:_MOST_FROM_A_MODEL]
        if one.rule.strip() and one.why.strip()
    ]


def _mentions(text: str, words: str) -> bool:
    return not words or bool(re.search(rf"(?i)\b(?:{'|'.join(words.split())})s?\b", text))


def _phrases(sentence: Sentence) -> list[str]:
    return [part.text for part in core.walk(sentence) if isinstance(part, p.Phrase)]


def _topics(sentence: Sentence) -> Iterator[str]:
    parts = list(core.walk(sentence))
    yield from (t for t, kinds in _TOPICS.items() if any(isinstance(x, kinds) for x in parts))
    if any(isinstance(x, p.TotalOf) and x.of == "cost" and x.steps is None for x in parts):
        yield "budget"
    if any(isinstance(x, p.EachDay | p.EachPeriod) for x in parts) and any(
        isinstance(x, Limit) and x.comparison in ("<", "<=") and not isinstance(x.value, Money)
        for x in parts
    ):
        yield "load"


def _features(plans: Sequence[Plan]) -> Iterator[str]:
    for plan in plans:
        steps, facts, span = plan.steps, plan.facts, plan.span
        starts = [int(s.start.low) for s in steps if s.start and s.start.exact and not s.all_day]
        whole_days = [s.all_day or bool(s.duration and s.duration.low >= DAY) for s in steps]
        yield from (
            name
            for name, present in {
                "brought": plan.lines,
                "prices": sum(bool(step.cost) for step in steps) > 1 and _total([plan]),
                "people": len(names_in(plan, "person")) > 1,
                "places": len({s.where for s in steps} - {None}) > 1 and not facts.travel,
                "predecessors": any(step.after for step in steps),
                "hours": span.kind != "order" and not any(whole_days),
                "daytime": starts
                and all(span.wall(at)[1] // HOUR in range(6, 22) for at in starts),
                "days": span.days > 1,
                "weeks": span.days > 7,
                "weekdays": span.date_of(0) and not facts.working,
            }.items()
            if present
        )


def _total(plans: Sequence[Plan]) -> Money | None:
    """Of the dearest plan whose prices are all in one currency."""
    totals = []
    for plan in plans:
        costs = [step.cost for step in plan.steps if step.cost and step.cost.amount]
        if len({cost.currency for cost in costs}) == 1:
            totals.append(Money(sum((cost.amount for cost in costs), Decimal()), costs[0].currency))
    return max(totals, key=lambda total: total.amount, default=None)


def _rounded_up(total: Money) -> Money:
    """To two figures."""
    step = Decimal(10) ** max(total.amount.adjusted() - 1, 0)
    return Money((total.amount / step).to_integral_value(ROUND_CEILING) * step, total.currency)
