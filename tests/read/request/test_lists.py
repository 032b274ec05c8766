from decimal import Decimal

import pytest

from planproof.plan import DAY, InputError, Money, Range
from tests.read.request.reading import days, minutes, read, steps, times

CHORES = [("Wash the car", 45), ("Shopping", 60), ("Lunch", 45)]


@pytest.mark.parametrize(
    "text",
    [
        "On 6 March 2027 I need to fit in: wash the car (45 min), shopping (1h), lunch (45 min)",
        "Plan 6 March 2027.\n- wash the car, 45 min\n- shopping: 1 hour\n- lunch – 45 mins",
        "March 6 jobs\nwash the car 45m\nshopping 1h\nlunch 45",
        "Plan my day on 2027-03-06 with wash the car for 45 minutes, an hour of shopping and lunch"
        " (three quarters of an hour)",
        "It's for Saturday 6th March. Wash the car takes 45 minutes and shopping is an hour. We"
        " also want a 45-minute lunch.",
        "Date: 6 March 2027\n\n1. Wash the car\t45 min\n2. Shopping\t60 min\n3. Lunch\t45 min"
        "\n\nThanks,\nOlu",
    ],
)
def test_one_list_in_many_styles(text):
    request = read(text)
    assert minutes(request) == CHORES
    assert days(request) == "2027-03-06 x1"
    assert [task.step.id for task in request.tasks] == ["s1", "s2", "s3"]
    assert request.musts == request.unused == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "nails and hair (2h), photos (1h) and a toast (5 min)": "Nails and hair|Photos|Toast",
        "I need to buy milk and call mom": "Buy milk|Call mom",
        "Maths and French are an hour each": "Maths|French",
        "Scenes 1, 2 and 3 take 20 minutes each": "Scene 1|Scene 2|Scene 3",
        "sand the door (30 min), then prime it (20 min)": "Sand the door|Prime the door",
        "Bread: mix (20 min), then bake (1h)": "Mix bread|Bake bread",
        "I need two coats of varnish (1h each)": "Coat of varnish|Coat of varnish",
        "I need to wash 3 cars (2h)": "Wash 3 cars",
        "I need to paint two doors (1h each)": "Paint door|Paint door",
        "I need to walk the dog twice, 20 min each": "Walk the dog|Walk the dog",
        "I need 4 hours of revision in 2-hour blocks": "Revision|Revision",
        "Candidates: Ada, Ben. Each interview is 45 minutes.": "Interview (Ada)|Interview (Ben)",
    }.items(),
)
def test_titles(text, expected):
    assert "|".join(title for title, _ in minutes(read(text))) == expected


def test_details_of_an_entry():
    request = read(
        "Fitters: Aziz, Bron.\n"
        "- Replace bearings, 2-3 hours, Aziz, Plant Room, €1,900, hoist or not\n"
        "- Lift the motor (1h, 3 workers, needs the crane, Aziz or Bron)\n"
        "- Paint the rails (1h) if there is time"
    )
    bearings, motor, rails = request.tasks
    assert bearings.step.duration == Range(120, 180)
    assert (bearings.step.who, bearings.step.where) == (("Aziz",), "Plant Room")
    assert bearings.step.cost == Money(Decimal(1900), "EUR")
    assert bearings.step.notes == ("hoist or not",)
    assert motor.step.uses == {"workers": 3, "crane": 1}
    assert motor.choose_who == ("Aziz", "Bron")
    assert [task.optional for task in request.tasks] == [False, False, True]
    assert rails.step.source.line == 4


def test_headings_give_their_items_a_place_a_person_or_a_tag():
    request = read(
        "Team: Ana and Bo.\nGarden: weed (1h), mow the lawn (30 min).\nAna: ring the vet (5 min).\n"
        "Paperwork, 20 min each: tax form, visa form."
    )
    assert [(t.step.where, t.step.who, t.step.tags) for t in request.tasks] == [
        *[("Garden", (), ())] * 2,
        (None, ("Ana",), ()),
        *[(None, (), ("paperwork",))] * 2,
    ]
    assert minutes(request)[-1] == ("Visa form", 20)


@pytest.mark.parametrize(
    "text",
    [
        "wash (1h), then dry (1h), then iron (1h)",
        "wash 1h -> dry 1h -> iron 1h",
        "- wash (1h)\n- dry (1h, after washing)\n- iron, 1h, after drying",
        "Wash (1h) before drying. Dry (1h). Afterwards iron (1h).",
        "1. wash, 1h\n2. dry, 1h, after 1\n3. iron, 1h, after 2",
    ],
)
def test_order(text):
    assert [task.step.after for task in read(text).tasks] == [(), ("s1",), ("s2",)]


def test_things_that_repeat_alike_are_paired():
    request = read("We need two shows (2h each) and two warm-ups (10 min each) before each show.")
    assert [step.after for step in steps(request, "Show")] == [("s3",), ("s4",)]


def test_a_part_of_another_task():
    request = read(
        "Gala (3h). A speech (10 min) and a raffle (20 min) both happen during the gala."
    )
    assert [task.step.parent for task in request.tasks] == [None, "s1", "s1"]


def test_a_circle_is_refused():
    with pytest.raises(InputError, match="wait for one another in a circle"):
        read("- wash (1h, after drying)\n- dry (1h, after washing)")


def test_each_day_gives_one_task_a_day():
    request = read("Plan 1 to 3 March 2027. A swim every morning (40 min, or 20 on Tuesday).")
    assert [minute for _, minute in minutes(request)] == [40, 20, 40]
    assert times(request, request.tasks[1].step.start) == ("03-02T05:00", "03-02T12:00")


def test_fixed_times():
    request = read(
        "Plan 1 to 3 March 2027. Dentist on Tuesday at 3 (30 min), choir on Monday 7-9pm,"
        " post the form by Tuesday (10 min), yoga at 8am (1h)."
    )
    dentist, choir, form, _ = (task.step for task in request.tasks)
    assert times(request, dentist.start) == ("03-02T15:00", "03-02T15:00")
    assert (times(request, choir.start)[0], choir.duration.low) == ("03-01T19:00", 120)
    assert times(request, form.end)[1] == "03-03T00:00"
    # No range can say "8am on whichever day".
    assert request.musts == ('every "Yoga" starts at 08:00',)


def test_days_and_long_work():
    request = read(
        "We start on 1 March 2027. Work hours are 9 to 5, Mon-Fri."
        " Jobs: survey (3 days), cure (2 weeks), paint (12 hours), sweep (1 hour)."
    )
    assert [(t.step.duration.low, t.step.all_day, t.step.pauses) for t in request.tasks] == [
        (3 * DAY, True, True),
        (14 * DAY, True, False),
        (720, False, True),
        (60, False, False),
    ]


def test_a_missing_length_is_guessed_aloud():
    request = read("I need to call the bank and visit the museum")
    assert minutes(request) == [("Call the bank", 15), ("Visit the museum", 120)]
    assert request.guesses[0] == 'No length was given for "Call the bank". Allowed 15 minutes.'


def test_prices():
    request = read(
        "Tour (1h, £25 a head, 30 people), tutor (90 min, £20 an hour), walk (1h)."
        " Everything else is free."
    )
    assert [task.step.cost.amount for task in request.tasks] == [750, 30, 0]


@pytest.mark.parametrize(
    "text",
    [
        "a two-day family trip to Venice",
        "plan my daughter's birthday party",
        "I need to plan a 3-hour retirement party",
        "my son's party is Saturday from 2 to 5pm, can you plan it",
        "Plan a weekend in Lisbon. We want to see a show.",
        "",
    ],
)
def test_open_requests_have_no_tasks(text):
    assert read(text).tasks == ()


def test_rules_wishes_and_leftovers_are_kept_word_for_word():
    request = read(
        "Hi! Jobs: mop (20 min), dust (10 min), and nothing before 10am. Mopping must come after"
        " dusting. Ideally we finish early. The cat is called Tibbs.\n\nRules:\n- no bleach"
    )
    assert request.musts == (
        "nothing before 10am",
        "Mopping must come after dusting",
        "no bleach",
    )
    assert request.prefers == ("Ideally we finish early",)
    assert request.unused == ("The cat is called Tibbs",)


def test_a_wish_inside_the_request_for_a_plan_is_not_lost():
    request = read("Plan Saturday without rushing. Jobs: mop (20 min), dust (10 min).")
    assert (days(request), request.unused) == ("2027-01-09 x1", ("Plan Saturday without rushing",))


def test_the_words_that_set_the_scene_are_not_tasks():
    request = read(
        "We're getting a kitten on 13 March 2027 and I need it organised."
        "\n- Visit 1 - 45 min\n- Vet – 30 min\n- Play ×2 — 10 min each"
    )
    assert minutes(request) == [("Visit 1", 45), ("Vet", 30), ("Play", 10), ("Play", 10)]
    assert days(request) == "2027-03-13 x1"
