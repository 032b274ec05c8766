from fractions import Fraction

import pytest

from planproof.match import match
from planproof.plan import Facts, Plan, Step

FIELDS = {
    "person": lambda name: {"who": (name,)},
    "place": lambda name: {"where": name},
    "resource": lambda name: {"uses": {name: Fraction(1)}},
    "column": lambda name: {"numbers": {name: Fraction(1)}},
    "value": lambda name: {"texts": {"Remark": name}},
}


def answers(kind, said, *names, groups=None):
    steps = tuple(Step(id=name, title="Work", **FIELDS[kind](name)) for name in names)
    plan = Plan(name="plan", steps=steps, facts=Facts(groups=groups or {}))
    row = match(plan, [], [(kind, said)]).names[kind, said]
    return [row[name].answer for name in names]


@pytest.mark.parametrize(
    ("said", "name", "answer"),
    [
        ("zoe", "Zoë", True),
        ("Okafor", "Prof. Okafor", True),
        ("Dr Lin", "Dr. Mei Lin", True),
        ("Mei", "Mei Lin", True),
        ("Mei Lin", "Lin, Mei", True),
        ("Mei", "Mei (nurse)", True),
        ("Mum", "Mom", True),
        ("Mum", "Dad", False),
        ("Grandma", "Nana", True),
        ("Mei", "Tariq", False),
        ("Mei Lin", "Mei Tan", False),
        ("Mr Shah", "Mrs Shah", False),
        ("P1", "P2", False),
        ("Nurse 1", "Nurse 2", False),
        ("Team A", "Team B", False),
        ("Red team", "Blue team", False),
        ("Crew North", "Crew South", False),
        ("Jonh", "John", None),
        ("Chris", "Christine", None),
        ("Bob", "Robert", None),
        ("M. Lin", "Mei Lin", None),
        ("me", "Tariq", None),
        ("I", "Me", True),
        ("staff", "Tariq", None),
        ("the kids", "Tariq", None),
        ("the kids", "Children", True),
        ("nurse", "Mei (nurse)", True),
        ("nurse", "Nurse Mei", True),
        ("nurse", "Mei (doctor)", False),
        ("faculty", "Prof. Okafor", True),
        ("faculty", "Tariq (student)", False),
        ("adult", "Dad", True),
        ("adult", "Tariq (chef)", None),
        ("senior nurse", "Mei (nurse)", None),
        ("Tariq", "Everyone", None),
        ("Tariq", "Staff", None),
        ("plumber", "Electrician", False),
        ("Baker", "Sam Baker", True),
        ("Sam Driver", "Sam", True),
        ("Sam Driver", "Lee", False),
        ("Sam", "TBC", None),
    ],
)
def test_people(said, name, answer):
    assert answers("person", said, name) == [answer]


def test_me_is_nobody_else_once_the_plan_has_a_me():
    assert answers("person", "I", "Me", "Tariq") == [True, False]
    assert answers("person", "Tariq", "Me", "Tariq") == [False, True]


def test_mum_is_nobody_else_once_the_plan_has_one():
    assert answers("person", "Mum", "Mom", "Tariq") == [True, False]
    assert answers("person", "Mum", "Tariq") == [None]


def test_a_first_name_that_two_people_share_is_unsure():
    assert answers("person", "Sam", "Sam Lee", "Sam Roy", "Ida") == [None, None, False]


def test_a_near_spelling_is_someone_else_when_both_are_short_names_in_the_plan():
    assert answers("person", "Dan", "Dan", "Dana", "Jan") == [True, False, False]


def test_groups_settle_a_group_word():
    groups = {"Children": ("Ida",), "Adults": ("Tariq",)}
    assert answers("person", "the kids", "Ida", "Tariq", "Mei", groups=groups) == [
        True,
        False,
        None,
    ]


@pytest.mark.parametrize(
    ("said", "name", "answer"),
    [
        ("the library", "Library", True),
        ("Room 12", "12", True),
        ("12", "Rm 12", True),
        ("Room 12", "Room 120", False),
        ("Room 12", "Lab 12", True),
        ("Room 12", "Science block, room 12", True),
        ("Hall A", "Hall B", False),
        ("chapel", "St Anne's Chapel", True),
        ("church", "Cathedral", True),
        ("gym", "Gymnasium", True),
        ("lobby", "Foyer", True),
        ("kitchen", "Garage", False),
        ("main hall", "Small hall", False),
        ("main hall", "Hall", None),
        ("north field", "South field", False),
        ("station", "Station Road", None),
        ("Lyon", "Porto", False),
        ("L1", "L2", False),
        ("outdoors", "Rose garden", True),
        ("outdoors", "Garden room", False),
        ("outdoors", "The Pavilion", None),
        ("indoors", "Courtyard", False),
        ("online", "Zoom", True),
        ("campus", "Library", None),
        ("Paris", "Louvre", None),
        ("France", "Annecy", None),
        ("France", "Lyon", True),
        ("France", "Porto", False),
        ("home", "Kitchen", None),
        ("home", "Gym", False),
        ("hall", "TBC", None),
    ],
)
def test_places(said, name, answer):
    assert answers("place", said, name) == [answer]


@pytest.mark.parametrize(
    ("kind", "said", "name", "answer"),
    [
        ("resource", "vans", "Van", True),
        ("resource", "fridge", "Refrigerator", True),
        ("resource", "crane", "Tower crane", True),
        ("resource", "crane", "Crane operator", None),
        ("resource", "crane", "Forklift", False),
        ("resource", "kiln 1", "Kiln 2", False),
        ("resource", "vehicle", "Van", True),
        ("resource", "R1", "R2", False),
        ("column", "people", "Headcount", True),
        ("column", "people", "No. of guests", True),
        ("column", "people", "Expected attendees", True),
        ("column", "people", "Crew size", True),
        ("column", "people", "Calories", False),
        ("column", "people", "Cost per person", False),
        ("column", "people", "Guest rating", False),
        ("column", "workers", "Crew", True),
        ("column", "guests", "Headcount", True),
        ("column", "guests", "Staff", None),
        ("column", "calories", "kcal", True),
        ("column", "distance", "Distance (km)", True),
        ("column", "km", "Distance (km)", True),
        ("column", "miles", "Distance (km)", None),
        ("column", "distance", "km", True),
        ("column", "approved by", "Approver", True),
        ("column", "weight", "Volume", False),
        ("value", "approved", "Approved", True),
        ("value", "approved", "Not approved", False),
        ("value", "approved", "Pending approval", None),
        ("value", "yes", "Y", True),
        ("value", "yes", "No", False),
        ("value", "Mei", "Dr Mei Lin", True),
        ("value", "Mei", "Tariq", False),
        ("value", "Mei", "TBC", None),
        ("value", "high", "Low", False),
        ("value", "done", "Complete", True),
    ],
)
def test_resources_columns_and_values(kind, said, name, answer):
    assert answers(kind, said, name) == [answer]


def test_beside_the_very_place_only_a_slip_or_a_part_of_it_is_unsure():
    names = "Music room", "Head office", "Studio", "Music rom", "Room", "TBC"
    assert answers("place", "music room", *names) == [True, False, False, None, None, None]
    assert answers("place", "home", "Home", "Kitchen", "Gym") == [True, None, False]


def test_beside_the_very_place_its_namesakes_and_surroundings_are_other_places():
    assert answers("place", "Room 12", "Room 12", "Lab 12", "Rm 12") == [True, False, True]
    assert answers("place", "venue", "Venue", "Hotel", "Venue foyer") == [True, False, None]


def test_a_column_of_text_is_no_number_of_people():
    plan = Plan(name="plan", steps=(Step(id="1", title="Scan", texts={"Patient": "Mei"}),))
    assert (
        match(plan, [], [("column", "people")]).name("column", "people", "Patient").answer is False
    )
