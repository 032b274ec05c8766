import pytest

from planproof.plan import InputError
from tests.read.reading import read, times, titles


def roles(text):
    return [line.role for line in read(text).lines]


def test_every_line_has_a_role():
    text = (
        "Sure! Here's a plan.\n\n**Monday**\n- 9am Swim\n  - bring a towel\n- 1pm Lunch\n\n"
        "**Tips**\n- Arrive by 8:45 to get a lane.\n\nP.S. the dentist rang, it's now at 3pm"
    )
    assert roles(text)[1:] == ["heading", "step", "note", "step", "heading", "chatter", "unread"]


def test_a_price_apart_from_the_steps_is_unread_unless_it_sums_them_up():
    steps = "- 9am Swim $10\n- 1pm Lunch $20\n\n**Costs**\n"
    assert roles(steps + "- Sport: $10\n- Food: $20")[-2:] == ["note", "note"]
    assert roles(steps + "- Hotel: $300\n- Food: $20")[-2:] == ["unread", "unread"]


def test_a_total_is_kept_and_a_budget_is_not():
    steps = "- 9am Swim $10\n- 1pm Lunch $20\n\n"
    assert read(steps + "**Total:** $45").stated_total.amount == 45
    assert read(steps + "Total budget: $500").stated_total is None
    assert titles(read("1. Total rewire - $900\n2. Paint")) == ["Total rewire", "Paint"]


def test_a_list_with_no_times_has_positions_and_a_timed_one_has_none():
    assert [step.position for step in read("1. Dig\n2. Pour\n3. Build").steps] == [1, 2, 3]
    assert [step.position for step in read("1. 9am Dig\n2. 2pm Pour").steps] == [None, None]


def test_a_part_of_the_day_is_a_range():
    plan = read("Day 1\n- Morning: Dig\n- Afternoon: Pour")
    assert times(plan)[0] == ("Day 1 05:00..Day 1 11:59", "Day 1 05:01..Day 1 12:00")


def test_a_timed_line_under_a_step_is_a_part_of_it():
    plan = read("- 9:00-12:00 Workshop\n  - 9:00-9:30 Warm-up\n- 13:00-14:00 Lunch")
    assert [step.parent for step in plan.steps] == [None, "s1", None]


def test_a_lone_unknown_word_is_not_taken_for_a_person():
    plan = read("- 9am Ferry (Zakynthos)\n- 1pm Lunch")
    assert (plan.steps[0].title, plan.steps[0].who) == ("Ferry (Zakynthos)", ())


def test_struck_out_and_hidden_lines_are_no_steps():
    assert titles(read("- 9am Dig\n- ~~10am Pour~~\n<!-- 11am Rest -->\n- 1pm Fill")) == [
        "Dig",
        "Fill",
    ]


def test_starting_places_and_roles():
    plan = read(
        "Start: Ada (porter) and Bo in the hall; Cy in the yard\n"
        "1. Ada takes Bo from the hall to the yard\n2. Ada goes from the yard to the hall"
    )
    assert plan.facts.starting_places == {"Ada": "hall", "Bo": "hall", "Cy": "yard"}
    assert plan.facts.groups == {"porter": ("Ada",)}


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("a.txt", "Sorry, I can't help with that request.", "No steps"),
        ("a.csv", "Task,Start,End\n", "No steps"),
        ("a.json", "[]", "No steps"),
        ("a.json", '[{"task": "Dig"},\n {"task": ', "line 2.*damaged or cut off"),
        ("a.json", "[" * 5000, "nested too deeply"),
        ("a.md", "- 9am Dig\n- 2pm-1pm Pour", "line 2.*ends before it starts"),
        ("a.md", "9am " * 2000, "line 1.*longer than 5,000"),
        ("a.html", "<script>9am Dig</script>", "No steps"),
        ("a.ics", "9am Dig", "not a calendar"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_plan_is_refused(name, text, problem):
    with pytest.raises(InputError, match=problem):
        read(text, name)


def test_a_step_may_end_on_another_day():
    plan = read("- Tue 2 Mar, 9am – Thu 4 Mar, 5pm: Cure\n- Free afternoon!\n- Fri 5 Mar: Check")
    assert titles(plan) == ["Cure", "Free afternoon!", "Check"]
    assert times(plan)[0] == ("2027-03-02T09:00", "2027-03-04T17:00")


def test_in_a_list_with_no_times_a_job_among_the_notes_is_unread():
    text = "## Jobs\n- Buy flour\n- Mix\n## Notes\n- Bake the bread\n- It keeps for a week."
    assert roles(text)[-2:] == ["unread", "chatter"]


@pytest.mark.parametrize(
    "line",
    [
        "\nThanks! The coach home leaves at 5:15pm.",
        "\nSee you there, and the raffle is on 5 June.",
        "  - Sound check at 3:30 PM",
        "\nThanks all, parking is $40.",
    ],
)
def test_a_time_date_or_price_that_no_step_has_leaves_its_line_unread(line):
    assert roles(f"- 9am Swim $10\n- 1pm Lunch $20\n{line}")[-1] == "unread"


@pytest.mark.parametrize(
    "line",
    [
        "\nLet me know if 3pm suits you better.",
        "\nSee you at 9am!",
        "  - Arrive by 12:45",
        "  - The kitchen closes at 2:30pm",
    ],
)
def test_an_offer_a_limit_or_a_time_said_again_is_not_unread(line):
    assert "unread" not in roles(f"- 9am Swim\n- 1pm Lunch\n{line}")


def test_a_time_left_over_in_a_step_is_reported():
    assert read("9:00 Swim with a talk 10:15 inside\n12:00 Lunch").guesses == (
        "Line 1 has a time, 10:15, that no step has.",
    )


def test_a_line_set_out_like_the_steps_is_one():
    assert titles(read("8:00 – Bus\n9:00 – Fort\nafter that – Market\n20:00 – Supper"))[2:] == [
        "after that - Market",
        "Supper",
    ]


def test_a_labelled_end_is_no_length():
    plan = read("Night train\nDepart: 08:30\nArrive: 13:01\n\nFerry\nStart: 14:00\nEnd: 15:10")
    assert times(plan) == [("08:30", "13:01"), ("14:00", "15:10")]
