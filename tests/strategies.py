"""Generated rule sentences and plans. Sentences come from the forms, so no pattern is left out."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from planproof.plan import (
    DAY,
    WEEKDAYS,
    WEEKENDS,
    Date,
    DayNumber,
    DayRange,
    Hours,
    Length,
    Money,
    Plan,
    Range,
    Span,
    Step,
    Weekday,
    exactly,
)
from planproof.rules import Fact, Match, Matches, SentenceError, Statement, checked, core, ltl
from planproof.rules import patterns as p
from planproof.rules.form import FORMS, Optional, Slot, pieces_of
from planproof.rules.limits import Limit
from planproof.rules.matches import names_in

TITLES = ["swim", "lunch", "talk"]
PEOPLE = ["Ada", "Ben", "Cy"]
PLACES = ["hall", "yard"]
FIRST_DATE = date(2027, 4, 30)  # a Friday, so that three days cross a weekend and a month

clocks = st.sampled_from([0, 480, 540, 570, 600, 660, 720, 780, 1320, DAY])
hours = st.builds(Hours, clocks.filter(lambda clock: clock < DAY), clocks)
single_days = st.sampled_from(
    [Weekday(4), Weekday(5), Weekday(0), Date(5, 1), Date(4, 30, 2027), DayNumber(2)]
)
day_ranges = st.sampled_from([WEEKDAYS, WEEKENDS, DayRange(Date(5, 1), Date(5, 9))])
lengths = st.sampled_from(
    [*(Length(n) for n in (0, 30, 60, 90, 120)), *(Length(n, "days") for n in (0, 1, 2))]
)
prices = st.sampled_from(["0", "10", "12.50", "20", "40"]).map(lambda n: Money(Decimal(n), "$"))
counts = st.integers(0, 3)
numbers = counts.map(Fraction)
names = st.sampled_from(PEOPLE)
_TEXTS = {
    "text": TITLES,
    "phrase": TITLES,
    "thing": ["van", "swim"],
    "column": ["guests"],
    "values": ["yes", "no"],
}


def _tuples(items, least=1):
    return st.lists(items, min_size=least, max_size=max(least, 2)).map(tuple)


def _limits(values):
    comparisons = st.sampled_from(["<", "<=", "==", ">=", ">"])
    return st.builds(Limit, comparisons, values) | st.builds(Limit, st.just(">="), values, values)


def _slot(cls, slot, depth):
    if slot.flag:
        return st.booleans()
    if slot.choices:
        return st.sampled_from(slot.choices)
    words = ["status"] if cls is p.HasText and slot.field == "column" else _TEXTS.get(slot.field)
    texts = st.sampled_from(words or PLACES)
    steps, statements = (of_kind(kind, depth - 1) for kind in ("steps", "statement"))
    quantities = of_kind("quantity", depth - 1)
    figures = numbers | prices | lengths
    return {
        **dict.fromkeys(("steps", "atom"), steps),
        **dict.fromkeys(("statement", "operand"), statements),
        **dict.fromkeys(("all_operands", "any_operands"), _tuples(statements, 2)),
        **dict.fromkeys(("all_names", "any_names"), _tuples(names)),
        **dict.fromkeys(("hours", "stretch"), hours),
        "options": _tuples(steps, 2),
        "predicate": of_kind("predicate", depth - 1),
        "measure": quantities,
        "amount": quantities | of_kind("sum", depth - 1),
        "term": figures | quantities,
        "text": texts,
        "texts": _tuples(texts),
        "tag": st.sampled_from(["a", "b"]),
        "name": names,
        "two_names": _tuples(names, 2),
        "crowd": _tuples(names, 0),
        "count": counts,
        "number": numbers,
        "money": prices,
        "length": lengths,
        "clock": clocks,
        "day": single_days,
        "days": _tuples(single_days | day_ranges),
        "count_limit": _limits(counts),
        "number_limit": _limits(numbers),
        "money_limit": _limits(prices),
        "length_limit": _limits(lengths),
        "bound_limit": _limits(numbers) | _limits(prices) | _limits(lengths) | _limits(quantities),
    }[slot.kind]


def of_pattern(cls, depth=2):
    fields = {}
    for piece in pieces_of(cls.form):
        if isinstance(piece, Optional):
            fields[piece.slot.field] = st.none() | _slot(cls, piece.slot, depth)
        elif isinstance(piece, Slot):
            fields[piece.field] = _slot(cls, piece, depth)
    return st.builds(cls, **fields)


@cache
def of_kind(kind, depth):
    """Anything that fills a kind of slot. At depth 0 it holds no part of its own kind."""
    fills = {"steps": ["head", "steps"], "statement": ["simple", "statement"]}.get(kind, [kind])
    classes = [cls for cls in FORMS if cls.fills in fills]
    nesting = (p.Not, p.Percent, p.Previous)
    if kind == "steps":
        plain = [p.Phrase] * 5 + [p.Tag, p.AnyStep]
        classes = plain if depth <= 0 else plain * 2 + classes
    elif kind == "statement":
        # These are favoured because each stands for every predicate.
        classes += [p.Every] * 8 + [p.The, p.Some, p.Is] * 2 + [p.Not, p.EachDay, p.ForEach] * 2
    if depth <= 0:
        classes = [cls for cls in classes if cls.fills != "statement" and cls not in nesting]
    depth = max(depth, 0)
    return st.sampled_from(classes).flatmap(lambda cls: _pattern(cls, depth))


_pattern = cache(of_pattern)


def is_well_formed(sentence):
    try:
        checked(sentence)
    except SentenceError:
        return False
    return True


ltl_formulas = st.recursive(
    st.sampled_from([ltl.Atom("a", True), ltl.Atom("b", True), *map(ltl.Atom, TITLES)]),
    lambda inner: (
        st.builds(ltl.Unary, st.sampled_from(["!", "X", "WX", "F", "G"]), inner)
        | st.builds(
            ltl.Binary, st.sampled_from(["&", "|", "->", "<->", "U", "W", "R"]), inner, inner
        )
    ),
    max_leaves=6,
)
# Negated and nested. No raw LTL, facts or goals.
statements = of_kind("statement", 2).filter(is_well_formed)
sentences = (
    statements | of_kind("alone", 2).filter(is_well_formed) | st.builds(p.RawLtl, ltl_formulas)
)
checkable = sentences.filter(lambda s: isinstance(s, Statement) and not isinstance(s, Fact))


@st.composite
def exact_steps(draw, number):
    day = draw(st.sampled_from([0, 0, 0, 1, 1, 2]))
    start = day * DAY + draw(st.sampled_from([480, 540, 570, 600, 660, 720, 1320]))
    place, onward = draw(st.sampled_from(PLACES)), draw(st.sampled_from([None] * 4 + PLACES))
    moves = onward not in (None, place)
    return Step(
        id=f"s{number}",
        title=draw(st.sampled_from(TITLES)),
        start=exactly(start),
        end=exactly(start + draw(st.sampled_from([0, 30, 60, 60, 90, 120, 240]))),
        who=tuple(draw(st.lists(names, min_size=1, max_size=2, unique=True))),
        where=None if moves else place,
        origin=place if moves else None,
        destination=onward if moves else None,
        cost=draw(prices),
        uses=draw(st.dictionaries(st.just("van"), st.integers(1, 2).map(Fraction))),
        numbers={"guests": draw(numbers)},
        texts={"status": draw(st.sampled_from(["yes", "no"]))},
        tags=tuple(draw(st.sets(st.sampled_from("ab")).map(sorted))),
    )


@st.composite
def exact_plans(draw, most_steps=5):
    """Dated plans with every value given."""
    steps = tuple(draw(exact_steps(n + 1)) for n in range(draw(st.integers(1, most_steps))))
    return Plan(name="plan", steps=steps, span=Span("dated", 3, FIRST_DATE))


@st.composite
def blurred(draw, plan):
    """The plan with things left out, such that the plan itself is one way to fill the gaps."""
    steps = []
    for step in plan.steps:
        gaps = draw(st.sets(st.sampled_from(_GAPS), max_size=2))
        start, end = step.start.low, step.end.low
        midnight = start // DAY * DAY
        # Only a stated time makes a milestone.
        if start < end and "date only" in gaps and end <= midnight + DAY:
            whole_day = Range(midnight, midnight + DAY - 1)
            step = replace(step, start=whole_day, end=whole_day.plus(exactly(1)))
        elif start < end and "end" in gaps:
            step = replace(step, end=None)
        elif "duration only" in gaps:
            step = replace(step, start=None, end=None, duration=exactly(end - start))
        blanks = {"who": {"who": ()}, "cost": {"cost": None}, "number": {"numbers": {}}}
        blanks["place"] = {"where": None, "origin": None, "destination": None}
        steps.append(
            replace(step, **{k: v for gap in gaps for k, v in blanks.get(gap, {}).items()})
        )
    return replace(plan, steps=tuple(steps))


_GAPS = ["date only", "end", "duration only", "who", "cost", "number", "place"]
# Plans with gaps, some with a stated total.
vague_plans = st.builds(
    replace, exact_plans().flatmap(blurred), stated_total=st.none() | st.none() | prices
)


def plain_matches(plan, *formulas):
    """A phrase means the steps with that very title, and a name means only itself."""
    steps = {
        phrase: {step.id: Match(step.title == phrase) for step in plan.steps}
        for phrase in core.phrases(formulas)
    }
    own = {
        (kind, said): {name: Match(name == said) for name in names_in(plan, kind)}
        for kind, said in core.names(formulas)
    }
    return Matches(steps, own)
