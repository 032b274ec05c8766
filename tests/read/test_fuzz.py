"""No text makes a reader fail with anything but an InputError."""

from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from planproof.plan import InputError
from tests.read.reading import read

TESTS = Path(__file__).parent.parent
SAMPLES = sorted([*TESTS.glob("read/plans/*"), *TESTS.glob("cases/*/plan-*")])
WORDS = st.sampled_from(
    [
        *("Mon", "Friday", "Day 0", "Day 2", "Week 3", "week of", "every day", "weekends", "June"),
        *("3/4", "13/1/27", "2027-03-01", "0000-00-00", "31 Feb", "Feb 29", "Mon 31st", "9999"),
        *("9", "9:00", "24:00", "12am", "5pm", "0930", "noon", "midnight", "morning", "all day"),
        *("by", "until", "after", "at", "from", "to", "for", "with", "and", "then", "led by"),
        *("2 hours", "0 min", "3 days", "2 months", "999999999 weeks", "1:30", "$5", "-€1,50"),
        *("$3/hr", "each", "TBC", "free", "Total", "Ana", "Everyone", "Room 4", "oven", "takes"),
        *("Start:", "Time:", "Cost:", "Tips", "Date:", "End:", "→", "@", "-", "–", ":", ",", ";"),
        *("(", ")", "[", "|", '"', "**", "#", "1.", "\n", "\n", "\n\n", "\n- ", "\n  - ", "\t"),
        *("T-30", "+5 min", "2 days before", "an hour later", "next day", "next Friday", "PT"),
        *("tomorrow", "99999 weeks before", "0:00", "ET", "starts", "ends"),
        *("💡", "İ", "ſat", "٣", "²", "{", "}", "."),
    ]
)
PHRASES = st.lists(WORDS, max_size=4).map(" ".join)
HEADINGS = st.sampled_from(
    [
        *("Task", "Name", "Date", "Day", "Week", "Time", "Start", "End", "From", "To", "Hours"),
        *("Duration", "Who", "Room", "Cost", "Rate", "Qty", "Price", "Uses", "After", "ID", "Mon"),
        *("Tue", "Lunch", "Dinner", "All day", "Currency", "Parent", "", "$", "Arrive", "Depart"),
    ]
)


def survives(text, name):
    with suppress(InputError):
        plan = read(text, name)
        filled = [n for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        assert [line.number for line in plan.lines] == filled
        assert [step.id for step in plan.steps] == [f"s{n + 1}" for n in range(len(plan.steps))]
        for step in plan.steps:
            assert step.title
            for value in filter(None, (step.start, step.end, step.duration)):
                assert value.low <= value.high
            for value in filter(None, (step.start, step.end)):
                plan.span.write_time(value.high)


@settings(max_examples=200, deadline=None)
@given(st.lists(WORDS, max_size=30).map(" ".join))
def test_any_words(text):
    survives(text, "plan.md")


@settings(max_examples=150, deadline=None)
@given(st.lists(HEADINGS, min_size=1, max_size=5), st.data())
def test_any_table(header, data):
    row = st.lists(PHRASES, min_size=len(header), max_size=len(header))
    rows = [header, *data.draw(st.lists(row, max_size=4))]
    quoted = (",".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in rows)
    survives("\n".join(quoted), "plan.csv")


@settings(max_examples=200, deadline=None)
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 999), st.integers(0, 9), WORDS)))
def test_any_damage(path, edits):
    text = path.read_text(encoding="utf-8")
    for share, length, word in edits[:4]:
        at = len(text) * share // 1000
        text = text[:at] + word + text[at + length :]
    survives(text, path.name)


@settings(max_examples=100, deadline=None)
@given(st.text(st.characters(exclude_characters="\r\ufeff\x1a")), st.sampled_from(["a", "a.csv"]))
def test_any_characters(text, name):
    survives(text, name)
