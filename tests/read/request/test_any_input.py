"""Whatever is typed, the readers give a sound request or an InputError."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from planproof.plan import InputError
from planproof.read.tasks import read_tasks
from tests.read.request.reading import read

PHRASES = [
    *("I need to ", "plan my week", "Ana", "Bo and Cy", "Team: ", "Rules:\n", " is busy ", "wash "),
    *("the car", " then ", ", ", "; ", ". ", ": ", "\n", "\n- ", "\n2. ", " and ", " or ", " - "),
    *("(", ")", " 45 min", " 0 min", " 3 days", " 2 months", " 1-2 hours", " $20", " €5 an hour"),
    *(" on Monday", " 6 March 2027", " Feb 29", " Day 2", " Day 0", " tomorrow", " Mon-Fri"),
    *(" weekends", " in May", " at 3pm", " 9-5", " 10pm to 2am", " midnight", " by ", " from "),
    *(" after ", " before ", " during ", " each", " every day", " twice", " a week", "three "),
    *(" in the evening", " in the hall", "starts ", " must ", "list of moves", " start in ", "0"),
    *(" working days", " in 2-hour blocks", " if there is time", " to ", "work hours ", " only "),
]
HEADINGS = [
    *("Task", "Duration", "After", "Who", "Where", "From", "To", "Cost", "Uses", "Repeat", "Day"),
    *("Optional", "Start", "End", "Earliest", "Deadline", "Part of", "ID", "Hours", "Size", ""),
]
CELLS = [
    *("", "", "", "A", "B", "1", "0", "2-4", "30 min", "2 days", "Ana or Bo", "2 of Ana; Bo", "no"),
    *("anyone", "daily", "$5", "-3", "crane: 2", "Tue", "Day 3", "2027-03-01", "9:00", "9-5", ";"),
    *("2026-12-30 14:00", "morning", "Mon-Wed", "TBC", "twice a week"),
]
QUICK = settings(deadline=None, max_examples=300, suppress_health_check=list(HealthCheck))


def assert_sound(request):
    request.as_plan()
    assert [task.step.id for task in request.tasks] == [
        f"s{n + 1}" for n in range(len(request.tasks))
    ]
    for step in (task.step for task in request.tasks):
        assert step.title
        assert all(not r or r.low <= r.high for r in (step.start, step.end, step.duration))
    assert all(busy.start < busy.end for busy in request.facts.busy)
    # The characters that stand for values must never reach the user.
    assert "\\U000f" not in ascii(request) and "\\U0010" not in ascii(request)


@QUICK
@given(
    st.one_of(
        st.text(st.characters(exclude_categories=["Co", "Cn"]), max_size=60),
        st.lists(st.sampled_from(PHRASES), max_size=16).map("".join),
    )
)
def test_any_request(text):
    with suppress(InputError):
        assert_sound(read(text))


@QUICK
@given(
    headings=st.lists(st.sampled_from(HEADINGS), max_size=4),
    rows=st.lists(st.lists(st.sampled_from(CELLS), min_size=4, max_size=4), max_size=3),
    text=st.sampled_from(["", "Start on 2027-03-01.", "plan my weekend"]),
)
def test_any_table(tmp_path, headings, rows, text):
    named = [[title, *row[: len(headings)]] for title, row in zip("ABC", rows, strict=False)]
    path = tmp_path / "tasks.csv"
    path.write_text("\n".join(",".join(row) for row in [["Task", *headings], *named]))
    with suppress(InputError):
        assert_sound(read_tasks(path, read(text)))
