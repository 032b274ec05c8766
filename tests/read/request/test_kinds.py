"""Ways of telling tasks that once lost some of them, or made tasks and rules of remarks."""

import pytest

from tests.read.request.reading import days, minutes, read, steps

DAY = "Plan Saturday 6 March 2027. "
JOBS = " Sweep (20 min), mop (30 min), dust (10 min), polish (15 min)."
CREW = "Rota for Monday 8 to Wednesday 10 March 2027. Staff are Ana, Bo, Cy and Di. "


def titles(request):
    return [task.step.title for task in request.tasks]


def test_a_legend_says_what_the_bare_numbers_and_names_are():
    request = read(DAY + "Jobs (hours, firm, price): dig (2, Acme, $90); pave (3, Zenco, $200).")
    assert minutes(request) == [("Dig", 120), ("Pave", 180)]
    assert [task.step.who for task in request.tasks] == [("Acme",), ("Zenco",)]


def test_a_head_count_after_a_task_is_no_task():
    request = read(DAY + "Jobs (hours, workers).\nHoist sail 1h, 3. Scrub deck 2h, 2.")
    assert [(t.step.title, t.step.uses["workers"]) for t in request.tasks] == [
        ("Hoist sail", 3),
        ("Scrub deck", 2),
    ]


@pytest.mark.parametrize(("last", "length"), [("2", 120), ("10", 10)])
def test_a_bare_number_is_in_the_unit_before_it_unless_it_is_far_larger(last, length):
    request = read(DAY + f"I need to stew plums (3 hours), stew pears ({last}), label (5 min).")
    assert ("Stew pears", length) in minutes(request)


def test_m_is_metres_beside_a_length_in_minutes():
    request = read(DAY + "Races: 60m sprint (10 min), 80m hurdles (15 min)." + JOBS)
    assert minutes(request)[:2] == [("60-metre sprint", 10), ("80-metre hurdles", 15)]


def test_plain_numbers_are_prices_once_a_currency_is_stated():
    request = read(DAY + "Prices are in euros. Zoo (2 hours, 45), boat hire (1 hour, 1,200).")
    assert [str(task.step.cost) for task in request.tasks] == ["€45", "€1,200"]


def test_free_among_prices_is_a_price():
    request = read(DAY + "Hall £90. Band £200. Flowers £40. Permit, free.")
    assert str(steps(request, "Permit")[0].cost) == "0"


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("Heats 1 to 3 (10 min each).", ["Heat 1", "Heat 2", "Heat 3"]),
        ("Marking for sets 2, 4 and 5 (1 hour each).", [f"Marking for set {n}" for n in "245"]),
        ("We need a song each from Ana and Bo (5 min).", ["Song from Ana", "Song from Bo"]),
        (
            "Papers, 1 hour each: physics mock and resit, history mock and resit, art.",
            ["Physics mock", "Physics resit", "History mock", "History resit", "Art"],
        ),
        (
            "Plots: onions (1 hour), beans (2 hours). Each one gets a weeding (20 min).",
            ["Onions", "Beans", "Weeding (Onions)", "Weeding (Beans)"],
        ),
    ],
)
def test_one_entry_may_stand_for_several(said, wanted):
    assert titles(read(DAY + said)) == wanted


def test_exactly_one_of_two_priced_choices_is_asked_for():
    request = read(DAY + "We need a quiz (1 hour, $10), a picnic ($20) or a barbecue ($50).")
    assert [(t.step.title, t.optional) for t in request.tasks[1:]] == [
        ("Picnic", True),
        ("Barbecue", True),
    ]
    assert request.musts == (f"there is exactly 1 tag:{request.tasks[1].step.tags[0]}",)


def test_shifts_told_as_what_the_days_have():
    request = read(
        CREW + "Every day has an early shift (6am to 2pm) and a late shift (2pm to 10pm), with a"
        " team of two on each. Monday and Tuesday also have a night shift (10pm to 6am)."
    )
    assert [len(steps(request, f"{s} shift")) for s in ("Early", "Late", "Night")] == [3, 3, 2]
    assert ({task.need for task in request.tasks}, request.span.hours) == ({2}, None)


def test_a_shift_for_each_role():
    request = read(
        "Rota for 8 to 9 March 2027. Our guards are Ana, Bo and Cy. Our porters are Di and Ed."
        " Each night needs two guards and one porter, 10pm to 6am."
    )
    assert [(task.need, task.choose_who) for task in request.tasks[::2]] == [
        (2, ("Ana", "Bo", "Cy")),
        (1, ("Di", "Ed")),
    ]


@pytest.mark.parametrize(
    "remark",
    [
        "Put down times, who does it and which bucket.",
        "One date per line, with supplier and amount.",
        "I have never organised anything.",
        "Don't bother with the attic.",
        "Shuffle them a bit if you need to.",
        "It's our first ever open day.",
    ],
)
def test_a_remark_is_neither_task_nor_rule(remark):
    request = read(DAY + JOBS + " " + remark)
    assert (titles(request), request.musts) == (["Sweep", "Mop", "Dust", "Polish"], ())


@pytest.mark.parametrize(
    "rule",
    ["We must have lunch by 1pm every day", "Never mop after dusting, even if you need to"],
)
def test_a_rule_about_a_listed_task_is_no_further_task(rule):
    request = read(f"{DAY}{rule}.{JOBS} Lunch (1 hour).")
    assert (titles(request).count("Lunch"), len(request.tasks), request.musts) == (1, 5, (rule,))


def test_what_must_be_done_by_a_time_and_is_not_listed_is_a_task():
    assert "Post the parcel" in titles(read(f"{DAY}{JOBS} I must post the parcel by 5pm."))


def test_lengths_given_afterwards_go_to_their_tasks():
    request = read(
        DAY + "We need: a quiz, a raffle and tidying up. Allow an hour for the quiz and 20 minutes"
        " to tidy up."
    )
    assert minutes(request) == [("Quiz", 60), ("Raffle", 60), ("Tidying up", 20)]


def test_a_heading_shares_its_place_and_its_choice_of_people():
    request = read(DAY + "Talks, all in the Annex, 20 min slots, led by Ana or Bo: bees, moths.")
    assert {(t.step.where, t.choose_who, t.step.duration.low) for t in request.tasks} == {
        ("Annex", ("Ana", "Bo"), 20)
    }


def test_a_strange_name_beside_a_place_is_a_person():
    request = read(DAY + "Oil gate (Zorvath, 1 hour, yard), file bills (Zorvath, 1 hour, office).")
    assert [(t.step.who, t.step.where) for t in request.tasks] == [
        (("Zorvath",), "Yard"),
        (("Zorvath",), "Office"),
    ]


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("Plan our beds, April to August 2027. Bo comes on Sundays.", "2027-04-01 x153"),
        ("Plan 1 February through the end of April 2027.", "2027-02-01 x89"),
        ("Make a calendar year 2029 schedule.", "2029-01-01 x365"),
    ],
)
def test_the_days_of_a_long_plan(said, wanted):
    assert days(read(said + JOBS)) == wanted


def test_the_hours_of_one_place_are_not_those_of_the_plan():
    request = read(DAY + JOBS + " Bank visit (30 min). The bank is open 10 to 12.")
    assert (request.span.hours, steps(request, "Bank visit")[0].start.low) == (None, 600)


def test_an_event_with_its_own_day_and_hours_is_a_task():
    request = read(
        "Plan Monday 8 to Friday 12 March 2027. We collect the keys Monday at 1pm and our audit is"
        " Friday 3 to 5pm." + JOBS
    )
    assert (minutes(request)[1], len(request.tasks), request.span.hours) == (
        ("Our audit", 120),
        6,
        None,
    )


def test_tasks_with_their_own_prices_share_a_length():
    request = read(DAY + "Our list: castle $30, aquarium $45 (2 hours each), ferry $9 (20 min).")
    assert minutes(request) == [("Castle", 120), ("Aquarium", 120), ("Ferry", 20)]


def test_a_priced_task_may_have_the_word_for_a_plan_in_it():
    request = read(DAY + "\nStage: props £40.\nFoyer: timetable posters £30, tea and buns £15.")
    assert titles(request) == ["Props", "Timetable posters", "Tea and buns"]


def test_not_until_is_a_start():
    assert read(DAY + "We don't start until 10am." + JOBS).span.hours.start == 600
