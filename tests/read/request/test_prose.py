"""The sentences around a list: they make no tasks of their own, and what they say is used."""

import pytest

from planproof.plan import DAY, InputError
from planproof.read.request import read_request
from tests.read.request.reading import busy, days, minutes, read, steps, times

JOBS = "Weeding (1h), mowing (30 min), pruning (45 min)."
LISTED = [("Weeding", 60), ("Mowing", 30), ("Pruning", 45)]
ON_A_DAY = f"Plan 6 March 2027. Team: Ana, Bo. {JOBS}"


def titles(request):
    return "|".join(task.step.title for task in request.tasks)


@pytest.mark.parametrize(
    "sentence",
    [
        "Please show start times, person and location.",
        "State who, when and cost for each job.",
        "The output should show owner + cost.",
        "Just dates will do.",
        "With thanks, the Secretary",
        "thx",
    ],
)
def test_words_for_the_planner_are_passed_over(sentence):
    request = read(f"{ON_A_DAY} {sentence}")
    assert (minutes(request), request.musts, request.unused) == (LISTED, (), ())


@pytest.mark.parametrize(
    "sentence", ["Small jobs may share a day", "The neighbours do not mind", "We only just moved"]
)
def test_what_states_no_rule_is_listed_as_unused(sentence):
    request = read(f"{ON_A_DAY} {sentence}.")
    assert (minutes(request), request.musts, request.unused) == (LISTED, (), (sentence,))


@pytest.mark.parametrize(
    ("opening", "expected"),
    {
        "Make me two weeks of gardening, 1 to 14 March 2027.": "2027-03-01 x14",
        "We're there 1 to 3 March 2027. Can you fill the three days?": "2027-03-01 x3",
        "Need to get the plot ready, between 1 March and 5 March 2027.": "2027-03-01 x5",
        "Everything has to happen between 1 March and 5 March 2027.": "2027-03-01 x5",
        "A plan for November to January 2028, please.": "2027-11-01 x92",
        "A plan for summer 2027, please.": "2027-06-01 x92",
        "Spending for Q2 2027, please.": "2027-04-01 x91",
        "Plan 1, 2 and 3 March 2027.": "2027-03-01 x3",
        "Work window: Mon 1 March 2027 22:00 – Tue 2 March 06:00.": "2027-03-01 x2",
        "The week of 1 March 2027 (Mon-Fri).": "2027-03-01 x5",
    }.items(),
)
def test_the_opening_gives_the_days(opening, expected):
    request = read(f"{opening} {JOBS}")
    assert (minutes(request), days(request)) == (LISTED, expected)
    assert request.musts == request.unused == ()


@pytest.mark.parametrize(
    ("sentence", "people"),
    {
        "crew is zed, oz and kip.": "Zed Oz Kip",
        "Team = Ana, Bo.": "Ana Bo",
        "It's Ana and Ben.": "Ana Ben",
        "In: Ana, Ben, Kip.": "Ana Ben Kip",
        "Helpers are the Rector, Ana and Bo.": "Rector Ana Bo",
        "Fitters: A. Roy, B. Lam.": "A._Roy B._Lam",
        "It is for our firm (Ana, Ben).": "Ana Ben",
        "Supervisors Ana and Bo.": "Ana Bo",
        "It's Ana, Ben and the nursery.": "Ana Ben Nursery",
        "Ana is the owner, Ben does machinery.": "Ana Ben",
        "Put a name on each: Ana, Bo or Cy.": "Ana Bo Cy",
    }.items(),
)
def test_people_are_not_tasks(sentence, people):
    request = read(f"Plan 6 March 2027. {sentence} {JOBS}")
    assert minutes(request) == LISTED
    assert request.tasks[0].choose_who == tuple(name.replace("_", " ") for name in people.split())


@pytest.mark.parametrize(
    ("sentence", "rooms"),
    {
        "We have two rooms, the Annex and Room B.": ("Annex", "Room B"),
        "We have the lawn, the orchard and the rockery.": ("Lawn", "Orchard", "Rockery"),
        "Fields 1, 2 and 3.": ("Field 1", "Field 2", "Field 3"),
    }.items(),
)
def test_places_are_not_tasks(sentence, rooms):
    request = read(f"{ON_A_DAY} {sentence}")
    assert (minutes(request), request.tasks[0].choose_where) == (LISTED, rooms)


def test_names_with_lengths_are_tasks():
    request = read("Clients are Ana (cut, 30 min), Ben (colour, 2h) and Mia (trim, 15 min).")
    assert minutes(request) == [("Ana", 30), ("Ben", 120), ("Mia", 15)]


@pytest.mark.parametrize("before", [True, False])
def test_who_does_what_is_applied_wherever_it_is_said(before):
    said = "Bo leads the weeding and does the pruning."
    request = read(f"Team: Ana, Bo. {said} {JOBS}" if before else f"{ON_A_DAY} {said}")
    assert [task.step.who for task in request.tasks] == [("Bo",), (), ("Bo",)]
    assert request.unused == ()


def test_a_time_or_a_place_said_apart_is_applied():
    request = read(f"{ON_A_DAY} Mowing's at 3. The weeding and the pruning are in the orchard.")
    weeding, mowing, pruning = (task.step for task in request.tasks)
    assert times(request, mowing.start) == ("03-06T15:00", "03-06T15:00")
    assert (weeding.where, mowing.where, pruning.where) == ("Orchard", None, "Orchard")


def test_a_length_for_every_task_may_come_first():
    request = read(
        "Plan May 2027. Each job takes a day or less. Jobs: roof £90, gate £40, wall £5."
    )
    assert minutes(request) == [("Roof", DAY), ("Gate", DAY), ("Wall", DAY)]


def test_a_later_start_for_some_people_or_tasks():
    request = read(
        "I'm Ana. Plan 1 to 5 March 2027, and the contractors can start on 3 March."
        f" Crew: Bo, Cy. {JOBS} The pruning can start on 4 March."
    )
    assert busy(request) == [
        (who, f"03-0{day}T00:00", f"03-0{day + 1}T00:00") for who in ("Bo", "Cy") for day in (1, 2)
    ]
    assert times(request, steps(request, "Pruning")[0].start)[0] == "03-04T00:00"


def test_an_event_on_a_day_is_not_lost_among_the_days_of_the_plan():
    request = read(f"Plan March 2027. {JOBS} Payday is 9 March.")
    assert times(request, request.tasks[-1].step.start) == ("03-09T00:00", "03-09T23:59")
    assert days(request) == "2027-03-01 x31"


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "Coaching, two sessions at £30 each; hall hire £50": "Coaching|Coaching|Hall hire",
        "Tasks: walk, 1h; soup, salad and tea, 10 min each": "Walk|Soup|Salad|Tea",
        "Leafleting, 1h each, in Hove, Lewes and Rye": (
            "Leafleting in Hove|Leafleting in Lewes|Leafleting in Rye"
        ),
        "Talks in Hove (Mon), Lewes (Tue), 1h each": "Talk in Hove|Talk in Lewes",
        "Trips: to Hove 1h, to Lewes 2h": "Trip to Hove|Trip to Lewes",
        "We have 2 vans. Each van: wash (1h), wax (2h)": (
            "Wash van 1|Wash van 2|Wax van 1|Wax van 2"
        ),
        "2 dives (1h each), a kit check (10 min) before each dive": (
            "Dive|Dive|Kit check|Kit check"
        ),
        "Two pupils (Ana, Ben) each have a test (20 min)": "Test (Ana)|Test (Ben)",
        "Today: feeding morning and evening (20 min)": "Feeding (morning)|Feeding (evening)",
        "Today. Two shifts, early (6-2) and late (2-10).": "Early shift|Late shift",
        "sweep 10m / mop 20m (£2) / dust 5m": "Sweep|Mop|Dust",
        "extras - sweep 10m, mop 20m": "Sweep|Mop",
        "Sweep (10m), strip beds and wash sheets (1h)": "Sweep|Strip beds and wash sheets",
        "Peel potatoes (10m), boil them (20m), 2 pies (1h each)": (
            "Peel potatoes|Boil potatoes|Pie|Pie"
        ),
        "Sweep (10m), limit test (1h), add salt (1m)": "Sweep|Limit test|Add salt",
        "Hove → Lewes 1h, castle 2h": "Hove to Lewes|Castle",
    }.items(),
)
def test_entries(text, expected):
    assert titles(read(text)) == expected


def test_a_place_for_both():
    request = read("Sweep (10m), chess (1h) and darts (1h), both in the lounge.")
    assert [task.step.where for task in request.tasks] == [None, "Lounge", "Lounge"]


def test_a_rota_by_posts():
    request = read(
        "Rota for 1 to 2 March 2027. Staff: Ana, Bo, Cy."
        " Every night 2 on bar 1 on door, 6 hours each, usually 8pm to 2am, £80 a shift."
    )
    assert [(t.step.title, t.need) for t in request.tasks] == [
        *[("Bar", 2)] * 2,
        *[("Door", 1)] * 2,
    ]
    assert times(request, request.tasks[1].step.start) == ("03-02T20:00", "03-02T20:00")


def test_a_trip_has_one_night_fewer_than_days():
    request = read("Plan 1 to 3 March 2027. Stargazing both nights (1h), hike (3h).")
    assert titles(request) == "Stargazing|Stargazing|Hike"


@pytest.mark.parametrize(
    ("text", "after"),
    {
        "round 2 (1h), round 1 (1h)": [("s2",), ()],
        "second coat (1h), first coat (1h)": [("s2",), ()],
        "bus back (1h), bus out (1h)": [("s2",), ()],
        "scene 2 (1h), scene 1 (1h)": [(), ()],
        "round 2 (1h), then round 1 (1h)": [(), ("s1",)],
        "talk in Hove (1h), train home (1h), train to Hove (1h)": [("s3",), ("s1",), ()],
        "Games: chess (1h), darts (1h). A tidy (5m) after each game.": [(), (), ("s1",), ("s2",)],
        "Steps: soak (1h), rinse (5m)": [(), ("s1",)],
        "In this order:\n- soak, 1h\n- rinse, 5m": [(), ("s1",)],
        "There's soaking (1h). Then rinsing (5m).": [(), ()],
    }.items(),
)
def test_natural_order(text, after):
    assert [task.step.after for task in read(text).tasks] == after


def test_what_titles_imply_is_only_preferred():
    request = read("Plan 1 to 3 March 2027: farewell tea (1h), evening swim (1h), lock up (5m).")
    assert request.prefers == (
        'every "Lock up" starts after any step except "Lock up" ends',
        'every "Farewell tea" is on 2027-03-03',
        'every "Evening swim" starts between 17:00 and 21:00',
    )


def test_one_of_those_who_travel_together_drives():
    request = read("A trip for Ana and Ben on 6 March 2027: drive to Hove (1h), beach (2h).")
    assert [task.choose_who for task in request.tasks] == [("Ana", "Ben"), ()]


def test_moves_to_the_other_room():
    request = read(
        "A1 and A2 both start in the lobby. The other room is the studio (we call it the den)."
        " Give me the moves, no times. Everyone must end up in the studio."
    )
    assert request.moves_between == ("Lobby", "Studio")
    assert request.musts == ('"den" means "Studio"', 'everyone ends at "Studio"')


def test_named_banks_replace_the_near_and_far_sides():
    request = read(
        "I have to get the animals over the river. Everyone starts on the north bank: Ana, the ram"
        " and the ewe. They want to be on the south bank. Each crossing takes 5 minutes."
    )
    assert request.moves_between == ("North bank", "South bank")
    assert request.facts.people == ("Ana", "Ram", "Ewe")
    assert request.facts.travel["South bank", "North bank"] == 5


def test_moves_with_no_places_are_refused():
    with pytest.raises(InputError, match="does not name two places"):
        read("Give me a list of moves for Ana and Bo.")


def test_a_task_with_no_length_is_kept_though_it_comes_first():
    text = "Next week. Feed 7:00-8:00 every day. Scrub on Friday. "
    text += "Walk (45 min). Vet (1 hour). Swim (1 hour)"
    titles = {task.step.title for task in read_request(text).tasks}
    assert titles == {"Feed", "Scrub", "Walk", "Vet", "Swim"}
