import pytest

from tests.read.request.reading import busy, days, minutes, read


@pytest.mark.parametrize(
    "introduction",
    [
        "The crew is Ana, Bo and Cy.",
        "Pickers: Ana, Bo, Cy.",
        "staff are ana, bo and cy.",
        "Ana, Bo and Cy are our volunteers.",
        "Team:\n- Ana\n- Bo (driver)\n- Cy\n\n",
        "Split the jobs between Ana, Bo and Cy.",
    ],
)
def test_tasks_are_shared_among_a_team(introduction):
    request = read(f"{introduction} Jobs: mop (20 min), dust (10 min).")
    assert [task.choose_who for task in request.tasks] == [("Ana", "Bo", "Cy")] * 2
    assert request.unused == ()


def test_companions_do_everything_together():
    request = read(
        "It's a trip for me (Jo) and the kids, Al and Di. Zoo (3h), Al's haircut (20 min)."
    )
    assert sorted(request.facts.default_who) == ["Al", "Di", "Jo"]
    assert request.facts.groups == {"kids": ("Al", "Di")}
    assert [task.step.who for task in request.tasks] == [(), ("Al",)]


def test_a_job_claimed_apart_from_the_list():
    request = read("Team: Ana, Bo. Paint the gate (1h), mop (1h). Bo will do the painting.")
    assert [(t.step.who, t.choose_who) for t in request.tasks] == [
        (("Bo",), ()),
        ((), ("Ana", "Bo")),
    ]


def test_pay():
    request = read("Nurses: Abi, Ben, Chen. Abi gets £22/hour, everyone else £18 an hour.")
    assert {name: str(rate) for name, rate in request.facts.pay.items()} == {
        "Abi": "£22",
        "Ben": "£18",
        "Chen": "£18",
    }


def test_one_meeting():
    request = read("schedule a half-hour meeting for Ana, Bo and Cy on Monday")
    assert (minutes(request), days(request)) == ([("Meeting", 30)], "2027-01-11 x1")
    assert request.tasks[0].step.who == ("Ana", "Bo", "Cy")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    {
        "Sam is busy Monday 9 to 11": ["11T09:00 11T11:00"],
        "Sam has class 2-4pm on Tuesday": ["12T14:00 12T16:00"],
        "Sam is out on Monday during 9:00 to 9:30, 13:00 to 14:00, Tuesday during 10:00 to 11:00": [
            "11T09:00 11T09:30",
            "11T13:00 11T14:00",
            "12T10:00 12T11:00",
        ],
        "Sam can't make Monday. Tuesday after 3": ["11T00:00 12T00:00", "12T15:00 13T00:00"],
        "Sam is only free on Tuesday afternoon": ["11T00:00 12T12:00", "12T18:00 13T00:00"],
        "Sam is free except Monday": ["11T00:00 12T00:00"],
        "Sam can start on Tuesday": ["11T00:00 12T00:00"],
        "Sam leaves at 2pm": ["11T14:00 12T00:00", "12T14:00 13T00:00"],
        "Sam is free the whole week": [],
    }.items(),
)
def test_busy_times_are_facts_and_never_tasks(sentence, expected):
    request = read(f"Book a 1 hour call for Sam and Kim on Monday or Tuesday. {sentence}.")
    assert minutes(request) == [("Call", 60)]
    assert [f"{start[3:]} {end[3:]}" for _, start, end in busy(request)] == expected
    assert {who for who, *_ in busy(request)} <= {"Sam"}
    assert request.unused == request.musts == ()


def test_travel_times():
    request = read("It takes 25 minutes from the depot to the park. The pier is 1h from the park.")
    assert request.tasks == ()
    assert request.facts.travel == {
        ("Depot", "Park"): 25,
        ("Park", "Depot"): 25,
        ("Pier", "Park"): 60,
        ("Park", "Pier"): 60,
    }


def test_moves_between_rooms():
    request = read(
        "Give me a list of moves. Ana and Bo start in the lobby, and Cy starts in the lab."
        " The lobby connects to the lab. The lab leads to the vault one way."
    )
    assert request.moves_between == ("Lobby", "Lab", "Vault")
    assert request.facts.starting_places == {"Ana": "Lobby", "Bo": "Lobby", "Cy": "Lab"}
    assert request.facts.links == {("Lobby", "Lab"), ("Lab", "Lobby"), ("Lab", "Vault")}
    assert (request.span.kind, request.tasks) == ("order", ())


def test_a_river_crossing():
    request = read("A farmer needs to get a fox and a hen across a river.")
    assert request.facts.starting_places == dict.fromkeys(["Farmer", "Fox", "Hen"], "Near side")
    assert request.musts == ('Fox ends at "Far side"', 'Hen ends at "Far side"')


def test_wishes_about_one_meeting_become_rule_sentences():
    request = read(
        "Book a 1 hour call for Sam and Kim next week. Kim would rather not meet on Monday or on"
        " Friday after 3pm. We would like to meet as soon as we can."
    )
    assert request.prefers == (
        'there is no "Call" on Monday or Friday between 15:00 and 24:00',
        "finish as early as possible",
    )
