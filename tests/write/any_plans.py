"""Generated plans that use every field, with texts that try to escape their place."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

from hypothesis import strategies as st

from planproof.plan import (
    DAY,
    INFINITY,
    Busy,
    Facts,
    Line,
    Money,
    Plan,
    Range,
    Source,
    Span,
    Step,
    WorkingTime,
    exactly,
)
from tests.strategies import day_ranges, hours, single_days

TRICKY = [
    "=SUM(A1)",
    "<b>bold</b>",
    "</style><script>alert(1)</script>",
    "Tea\r\nEND:VEVENT\r\nBEGIN:VEVENT",
    'a, b; "c" \\n \\, 100%2C',
    "Caf\u00e9\u00a0\uff11 \U0001f389 {{ 7*7 }}",
    "Till - Ada ($5, 30 min)",
]
texts = st.sampled_from(["swim", "Ada", "hall", *TRICKY]) | st.text(max_size=8)
names = st.lists(texts, max_size=2).map(tuple)
amounts = st.decimals(-100, 10**6, places=3)
numbers = st.fractions(-5, 10**6, max_denominator=1000) | st.just(Fraction(1, 10))
# The zoned spans hold a clock change.
spans = st.sampled_from(
    [
        Span(),
        Span("clock"),
        Span("numbered", 3),
        Span("weekdays", 10, first_weekday=4),
        Span("dated", 3, date(2027, 4, 30)),
        Span("dated", 3, date(2027, 3, 27), zone="Europe/Berlin"),
        Span("dated", 3, date(2027, 11, 7), zone="America/New_York"),
        Span("dated", 3, date(2027, 4, 3), zone="Australia/Lord_Howe"),
        Span("dated", 3, date(2027, 4, 3), zone="UTC"),
    ]
)
minutes = st.integers(-DAY, 9 * DAY) | st.integers(0, 4 * 48).map(lambda halves: 30 * halves)


@st.composite
def prices(draw):
    amount = draw(amounts)
    most = draw(st.sampled_from([None, amount + 5, Decimal("inf")]))
    return Money(amount, draw(st.sampled_from([None, "$", "EUR"])), most)


@st.composite
def ranges(draw, bounds, least=-INFINITY):
    low, high = sorted([draw(bounds), draw(bounds)])
    vague = [Range(low, high), Range(low, INFINITY), Range(least, high), Range(least, INFINITY)]
    return draw(st.none() | st.just(exactly(low)) | st.sampled_from(vague))


def named(values):
    return st.dictionaries(texts, values, max_size=2)


@st.composite
def steps(draw, number, times=minutes):
    start, end = draw(ranges(times)), draw(ranges(times))
    if start and end and end.high < start.low:
        start, end = end, start
    earlier = st.sampled_from([f"s{n}" for n in range(1, number)]) if number > 1 else st.nothing()
    optional = {
        "duration": ranges(st.integers(0, 3 * DAY), least=0),
        "position": st.integers(0, 9),
        **dict.fromkeys(("all_day", "pauses", "pinned"), st.booleans()),
        **dict.fromkeys(("who", "tags", "notes", "unverified"), names),
        **dict.fromkeys(("where", "origin", "destination", "uid"), texts),
        "cost": prices(),
        "uses": named(numbers),
        "numbers": named(numbers),
        "texts": named(texts),
        "parent": st.none() | earlier,
        "after": st.just(()) | st.tuples(earlier),
        "source": st.builds(Source, st.none() | texts, st.none() | st.integers(1, 9), texts),
    }
    fields = draw(st.fixed_dictionaries({}, optional=optional))
    return Step(id=f"s{number}", title=draw(texts), start=start, end=end, **fields)


ways = st.tuples(texts, texts)
facts = st.builds(
    Facts,
    people=names,
    places=names,
    default_who=names,
    groups=named(names),
    starting_places=named(texts),
    starting_times=named(minutes),
    travel=st.dictionaries(ways, st.integers(0, 500), max_size=2),
    links=st.none() | st.frozensets(ways, max_size=2),
    busy=st.lists(st.builds(Busy, st.none() | texts, minutes, minutes, texts), max_size=2).map(
        tuple
    ),
    pay=named(prices()),
    working=st.just(())
    | st.tuples(st.builds(WorkingTime, hours, st.just(()) | st.tuples(single_days | day_ranges))),
)
lines = st.builds(
    Line, st.integers(1, 9), texts, st.sampled_from(["step", "unread"]), st.booleans()
)


@st.composite
def plans(draw):
    return Plan(
        name=draw(texts),
        span=draw(spans),
        steps=tuple(draw(steps(number)) for number in range(1, draw(st.integers(2, 4)))),
        facts=draw(st.just(Facts()) | facts),
        stated_total=draw(st.none() | prices()),
        lines=tuple(draw(st.lists(lines, max_size=2))),
        guesses=draw(names),
    )
