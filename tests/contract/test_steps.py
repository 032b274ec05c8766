"""Ways in which a careless reading of order, people and places says "holds"."""

import pytest

from planproof.plan import InputError
from tests.contract.verdicts import checked, expect


def test_a_prerequisite_must_exist_whenever_its_trigger_does():
    expect(
        "09:00-10:00 Lunch\n10:00-11:00 Dive",
        given=['"briefing" means nothing here'],
        broken=[
            'every "dive" starts after "briefing" ends',
            'every "dive" is preceded by "briefing"',
        ],
        holds=['every "briefing" ends before "dive" starts'],
    )


def test_a_step_that_a_rule_fixes_must_exist():
    expect(
        "## Friday\n- 15:00-16:00 Choir",
        given=['"tennis" means nothing here'],
        broken=['"tennis" starts at 15:00 on Friday', '"tennis" comes first'],
    )


def test_one_sound_check_does_not_serve_two_acts():
    expect(
        "16:00-17:00 Sound check\n18:00-19:00 Concert\n20:00-21:00 Concert",
        holds=['every "concert" is preceded by "sound check"'],
        broken=['every "concert" has its own earlier "sound check"'],
    )


def test_pairing_finds_the_way_that_works():
    expect(
        "09:00-10:00 Rinse\n11:00-12:00 Rinse\n12:00-13:00 Dye\n14:00-15:00 Dye",
        holds=['every "dye" has its own earlier "rinse" within 2 hours'],
        broken=['every "dye" has its own earlier "rinse" within 1 hour'],
    )


def test_one_pill_at_night_does_not_serve_three_meals():
    plan = "08:00-08:30 Breakfast\n12:00-12:30 Lunch\n18:00-18:30 Dinner\n21:00-21:05 Medication"
    result = checked(plan, 'every "meal" is followed by "medication"')
    assert result.verdict == "broken"
    assert [step.title for step in result.steps] == ["Breakfast", "Lunch"]


def test_the_last_trigger_needs_its_response_too():
    expect(
        "08:00-08:30 Swim\n08:30-08:45 Shower\n18:00-18:30 Swim",
        broken=['every "swim" is followed by "shower"', 'ltl: G("swim" -> F "shower")'],
    )


def test_a_step_is_not_its_own_response():
    expect(
        "08:00-08:30 Swim",
        broken=['every "swim" is followed by "swim"', 'every "swim" overlaps some "swim"'],
    )


def test_order_goes_by_the_clock_and_not_by_the_list():
    expect(
        "Task,Start,End\nPrime,14:00,15:00\nVarnish,09:00,10:00",
        broken=['"prime" ends before "varnish" starts', '"prime" comes first'],
    )


def test_starting_earlier_is_not_ending_before():
    expect(
        "09:00-11:00 Prime\n10:00-12:00 Varnish", broken=['"prime" ends before "varnish" starts']
    )


def test_every_pair_is_in_order_and_not_just_the_first():
    expect(
        "09:00-10:00 Prime\n10:00-11:00 Varnish\n11:00-12:00 Prime",
        broken=['every "prime" ends before any "varnish" starts'],
    )


def test_titles_that_look_like_ltl_operators_are_only_titles():
    expect(
        "Task,Start,End\nG,09:00,10:00\nX-ray,10:00,11:00\nF & U,11:00,12:00",
        holds=['ltl: "G" U "X-ray"', '"G" is directly followed by "X-ray"'],
        broken=['ltl: G !"X-ray"', 'there is no "G"', 'there is no "F & U"'],
    )


def test_ltl_has_no_next_moment_after_the_last():
    expect(
        "09:00-10:00 Swim\n10:30-11:00 Shower",
        holds=['ltl: "swim" & X X "shower"', 'ltl: G("shower" -> WX false)'],
        broken=['ltl: X "shower"', 'ltl: G("shower" -> X true)'],
    )


WORKSHOP = """
    - 09:00-11:00 Writing workshop
      - 09:00-10:00 Writing warm-up
      - 10:00-11:00 Feedback
    - 12:00-13:00 Lunch
"""


def test_a_step_does_not_clash_with_its_own_parts():
    expect(WORKSHOP, holds=["step never overlaps step", '"workshop" comes first'])


def test_the_time_of_a_part_is_not_added_to_its_whole():
    expect(
        WORKSHOP,
        holds=['the total duration of "writing" is at least 2 hours'],
        unknown=[
            'the total duration of "writing" is at least 3 hours',
            "the total duration is at most 3 hours",
        ],
    )


ROTA = """
    Task,Date,Start,End,Who
    Desk,2027-03-01,09:00,13:00,Ines
    Desk,2027-03-01,11:00,13:00,Ines
    Desk,2027-03-01,13:00,17:00,Omar
    Desk,2027-03-03,09:00,17:00,Omar
"""


def test_cover_counts_people_and_not_rows():
    expect(ROTA, broken=['at least 2 people are on "desk" from 11:00 to 12:00 on Monday'])


def test_cover_allows_a_handover_and_not_an_empty_day():
    expect(
        ROTA,
        holds=['at least 1 person is on "desk" from 09:00 to 17:00 on Monday'],
        broken=['at least 1 person is on "desk" from 09:00 to 17:00'],
    )


def test_each_person_is_checked_alone():
    expect(
        ROTA,
        holds=['for each of Omar, "desk" never overlaps "desk"'],
        broken=[
            'for each person, "desk" never overlaps "desk"',
            'for each person, there is a "desk" on Wednesday',
        ],
    )


def test_a_person_with_no_steps_is_not_passed_over():
    expect(ROTA, broken=['for each of Ines and Priya, there is a "desk"'])


def test_a_group_stands_for_its_members():
    expect(
        "Task,Start,End,Who\nDrill,09:00,10:00,Crew\nDentist,09:30,10:30,Ines",
        given=["the group Crew is Ines and Omar"],
        broken=["for each person, step never overlaps step", 'there is no "drill" with Omar'],
    )


def test_a_blank_person_is_unknown_where_others_are_named():
    expect(
        "Task,Start,End,Who\nSwim,09:00,10:00,Ines\nSwim,09:30,10:30,",
        unknown=[
            'every "swim" includes Ines',
            "for each person, step never overlaps step",
            'there is no "swim" with Omar',
            'at most 1 person is on "swim" at a time',
        ],
    )


def test_a_missing_place_is_unknown():
    expect(
        "Task,Start,End,Where\nChoir,09:00,10:00,Hall\nChoir,11:00,12:00,",
        unknown=[
            'every "choir" is at "Hall"',
            'there is no "choir" at "Annex"',
            'the number of places of "choir" is at most 1',
            "everyone can get from each step to the next",
        ],
    )


TWO_PLACES = "Task,Start,End,Who,Where\nChoir,09:00,10:00,Ines,Hall\nSwim,10:15,11:00,Ines,Lido"


@pytest.mark.parametrize(
    ("fact", "verdict"),
    [
        ('travel from "Hall" to "Lido" takes 15 minutes', "holds"),
        ('travel from "Hall" to "Lido" takes 16 minutes', "broken"),
        ('travel between "Lido" and "Hall" takes 16 minutes', "broken"),
        ('travel from "Lido" to "Hall" takes 5 minutes', "unknown"),
    ],
)
def test_a_travel_time_is_one_way_and_never_taken_as_zero(fact, verdict):
    assert (
        checked(TWO_PLACES, fact, "everyone can get from each step to the next").verdict == verdict
    )


def test_people_stay_where_their_last_step_left_them():
    expect(
        """
        Task,Who,From,To
        Row over,Keeper; Fox,L1,L2
        Row back,Keeper,L2,L1
        Row over,Keeper; Hen,L1,L2
        Row back,Keeper,L2,L1
        """,
        given=['everyone starts at "L1"'],
        holds=['Fox and Hen end at "L2"', "everyone can get from each step to the next"],
        broken=['everyone ends at "L2"', "Fox and Hen are never in the same place without Keeper"],
    )


def test_nobody_leaves_from_where_they_are_not():
    expect(
        "Task,Who,From,To\nRow over,Keeper; Fox,L1,L2\nRow over,Keeper; Hen,L1,L2",
        broken=["everyone can get from each step to the next"],
    )


def test_someone_who_never_moves_is_left_behind():
    expect(
        "Task,Who,From,To\nRow over,Keeper,L1,L2",
        given=['Keeper and Fox and Hen start at "L1"'],
        broken=['everyone ends at "L2"', "Fox and Hen are never in the same place without Keeper"],
    )


def test_a_person_whom_the_plan_never_names_is_nowhere_known():
    expect(
        "Task,Who,From,To\nRow over,Keeper; Fox,L1,L2",
        unknown=[
            "Fox and Hen are never in the same place without Keeper",
            "Hen is never left alone",
        ],
    )


def test_a_capacity_adds_up_amounts():
    expect(
        "Task,Start,End,Uses\nHaul,09:00,10:00,van: 2\nCollect,09:30,11:00,van: 1",
        holds=['at most 3 "van" are in use at a time'],
        broken=['at most 2 "van" are in use at a time'],
    )


def test_looking_back_does_not_excuse_the_first_day_from_another_part():
    rule = (
        'on each day, there is a "run" and the number of "run" is at most'
        ' the previous value of the number of "run" plus 1'
    )
    with pytest.raises(InputError, match="Only one part looks at the previous value"):
        checked("## Monday\n- 08:00-09:00 Yoga\n\n## Tuesday\n- 08:00-09:00 Run", rule)
