"""Ways in which a careless reading of times and days says "holds"."""

from datetime import date

import pytest

from planproof.plan import DAY, WEEKDAYS, Facts, Hours, Plan, Span, Step, WorkingTime, exactly
from tests.contract.verdicts import expect

OVERNIGHT = """
    Task,Start,End,Who
    Patrol,2027-03-04 22:00,2027-03-05 06:00,Ines
    Debrief,2027-03-05 05:30,2027-03-05 07:00,Ines
"""


def test_back_to_back_steps_do_not_overlap():
    expect(
        "09:00-10:00 Yoga\n10:00-11:00 Pottery\n10:59-12:00 Choir",
        holds=['"yoga" never overlaps "pottery"', '"yoga" ends before "pottery" starts'],
        broken=['"pottery" never overlaps "choir"', '"yoga" overlaps some "pottery"'],
    )


def test_clock_rules_reach_past_midnight():
    expect(
        OVERNIGHT,
        holds=['"patrol" is between 22:00 and 06:00', '"patrol" ends on Friday'],
        broken=[
            'there is no "patrol" before 05:00',
            'there is no "patrol" between 02:00 and 03:00',
            'there is no "patrol" on Friday',
            'there is no ("patrol" on Friday or "debrief" on Monday)',
            '"patrol" ends by 23:00',
            '"patrol" is on Thursday',
            '"patrol" never shares a day with "debrief"',
        ],
    )


def test_an_overnight_step_is_counted_on_the_day_it_starts():
    expect(
        OVERNIGHT,
        holds=[
            'there are exactly 0 "patrol" on Friday',
            'the total duration of "patrol" on Thursday is exactly 8 hours',
            '"patrol" is on at most 1 day in a row',
        ],
        broken=['on each day, there is a "patrol"'],
    )


def test_each_day_does_not_lose_the_first_and_last_nights():
    expect(
        "## Monday\n- 03:00-04:00 Milking\n\n## Tuesday\n- 22:00-02:00 Patrol",
        broken=[
            'on each day, there is no "milking" between 22:00 and 06:00',
            'on each day, there is no "patrol" before 06:00',
        ],
    )


def test_an_overnight_step_still_clashes_the_next_morning():
    expect(
        OVERNIGHT,
        broken=[
            'on each day of Friday, "patrol" never overlaps "debrief"',
            'on each day of Friday, "patrol" never shares a day with "debrief"',
            "on each day of Friday, at most 1 step is under way at a time",
        ],
        holds=['on each day of Thursday, "patrol" never overlaps "debrief"'],
    )


@pytest.mark.parametrize(
    ("first", "third"),
    [
        ("Monday 1 March 2027", "Wednesday 3 March 2027"),
        ("Monday", "Wednesday"),
        ("Day 1", "Day 3"),
    ],
)
def test_each_day_includes_the_empty_one(first, third):
    expect(
        f"## {first}\n- 08:00-09:00 Yoga\n\n## {third}\n- 08:00-09:00 Yoga",
        broken=[
            'on each day, there is a "yoga"',
            'on each day, the total duration of "yoga" is at least 1 hour',
        ],
        holds=['the number of days without "yoga" is exactly 1'],
    )


def test_an_empty_last_day_is_part_of_the_span():
    expect(
        "## Monday\n- 08:00-09:00 Yoga\n\n## Tuesday\n- 08:00-09:00 Yoga\n\n## Wednesday\n",
        broken=['on each day, there is a "yoga"'],
    )


def test_numbered_days_have_no_weekdays_or_dates():
    expect(
        "## Day 1\n- 08:00-09:00 Yoga\n\n## Day 2\n- 08:00-09:00 Choir",
        holds=['there is no "yoga" on Day 2'],
        unknown=[
            'there is no "yoga" on Friday',
            'there is no "yoga" on weekends',
            '"choir" ends by 5 March',
            'on each day of weekdays, there is a "yoga"',
        ],
    )


def test_weekdays_have_no_dates():
    expect(
        "## Friday\n- 08:00-09:00 Yoga\n\n## Monday\n- 08:00-09:00 Choir",
        holds=['"choir" starts exactly 3 days after "yoga" ends', "there is no step on weekends"],
        unknown=['there is no "yoga" on 5 March'],
    )


def test_a_single_day_has_no_name():
    expect(
        "08:00-09:00 Yoga",
        holds=['on each day, there is a "yoga"', '"yoga" starts at 08:00'],
        unknown=['"yoga" starts at 08:00 on Friday', 'there is no "yoga" on Sunday'],
    )


def test_a_list_with_no_times_settles_order_and_nothing_else():
    expect(
        "1. Sand the door\n2. Prime the door\n3. Varnish the door",
        holds=[
            '"sand" ends before "varnish" starts',
            '"sand" comes first',
            '"sand" is directly followed by "prime"',
            'ltl: "sand" & X "prime"',
        ],
        broken=['"varnish" ends before "prime" starts', '"sand" is directly followed by "varnish"'],
        unknown=[
            '"sand" never overlaps "prime"',
            "at most 1 step is under way at a time",
            "every step lasts at most 2 hours",
            "there is no step after 18:00",
            '"sand" is followed by "prime" within 1 hour',
            "on each day, there are at most 2 step",
        ],
    )


def test_a_milestone_is_an_instant():
    expect(
        """
        Task,Start,End
        Rehearsal,2027-03-04 15:00,2027-03-04 17:00
        Handover,2027-03-04 16:00,2027-03-04 16:00
        Deadline,2027-03-04 17:00,2027-03-04 17:00
        """,
        holds=[
            "every step is between 09:00 and 17:00",
            '"rehearsal" never overlaps "deadline"',
            '"handover" is during some "rehearsal"',
            'ltl: F("handover" & "rehearsal")',
        ],
        broken=[
            'there is no "handover" after 12:00',
            '"handover" is between 09:00 and 12:00',
            '"handover" is on Friday',
            '"rehearsal" never overlaps "handover"',
            'ltl: G !"deadline"',
        ],
    )


def test_a_bare_date_is_some_time_that_day():
    expect(
        "Task,Date\nInspection,2027-03-04\nDelivery,2027-03-04\nPlastering,2027-03-05",
        holds=['"inspection" is on Thursday', '"inspection" ends before "plastering" starts'],
        broken=['"inspection" ends by 3 March'],
        unknown=[
            'there is no "inspection" before 09:00',
            '"inspection" never overlaps "delivery"',
            '"plastering" starts at least 12 hours after "inspection" ends',
            '"inspection" lasts at least 2 hours',
        ],
    )


def test_an_all_day_step_fills_its_day_and_no_more():
    expect(
        "## Thursday 4 March 2027\n- All day: Regatta\n- 12:00-13:00 Interview",
        holds=['there is no "regatta" on Friday', '"regatta" ends by 4 March'],
        broken=['"regatta" never overlaps "interview"', 'there is no "regatta" after 20:00'],
    )


def test_a_range_of_dates_includes_its_last_day():
    expect(
        "Task,Start,End\nScaffolding,2027-03-01,2027-03-03\nRoofing,2027-03-04,2027-03-05",
        holds=[
            '"scaffolding" ends before "roofing" starts',
            '"scaffolding" lasts exactly 3 days',
            '"roofing" is on 4 March to 5 March',
        ],
        broken=[
            'there is no "scaffolding" on 3 March',
            '"scaffolding" ends before 3 March',
            '"scaffolding" lasts at most 2 days',
            '"scaffolding" is on at most 2 days in a row',
            '"roofing" starts at least 2 days after "scaffolding" ends',
        ],
    )


def test_a_step_of_several_days_counts_for_its_last_day_too():
    expect(
        "Task,Start,End\nTrek,2027-03-01 09:00,2027-03-03 17:00",
        broken=[
            '"trek" is on at most 2 days in a row',
            'the number of days without "trek" is at least 1',
        ],
    )


def test_a_step_that_pauses_counts_for_each_day_worked():
    friday, tuesday = 9 * 60, 4 * DAY + 12 * 60
    tiling = Step(
        id="s1",
        title="Tiling",
        start=exactly(friday),
        end=exactly(tuesday),
        duration=exactly(19 * 60),
        pauses=True,
    )
    plan = Plan(
        name="plan",
        steps=(tiling,),
        span=Span("dated", 5, date(2027, 3, 5)),
        facts=Facts(working=(WorkingTime(Hours(9 * 60, 17 * 60), (WEEKDAYS,)),)),
    )
    expect(
        plan,
        holds=[
            'there is no "tiling" on weekends',
            '"tiling" is between 09:00 and 17:00',
            '"tiling" lasts exactly 19 hours',
            'the number of days with "tiling" is exactly 3',
        ],
        broken=['"tiling" is on at most 1 day in a row', 'there is no "tiling" after 16:00'],
    )


def test_hours_are_elapsed_and_clocks_are_local_when_the_clocks_change():
    expect(
        """
        BEGIN:VCALENDAR
        VERSION:2.0
        BEGIN:VEVENT
        UID:1
        SUMMARY:Patrol
        DTSTART;TZID=Europe/Berlin:20270327T140000
        DTEND;TZID=Europe/Berlin:20270327T220000
        END:VEVENT
        BEGIN:VEVENT
        UID:2
        SUMMARY:Debrief
        DTSTART;TZID=Europe/Berlin:20270328T090000
        DTEND;TZID=Europe/Berlin:20270328T100000
        END:VEVENT
        END:VCALENDAR
        """,
        holds=[
            '"debrief" starts at 09:00',
            '"debrief" starts exactly 10 hours after "patrol" ends',
            '"debrief" starts exactly 1 day after "patrol" ends',
        ],
        broken=['"patrol" leaves at least 11 hours before any later step'],
    )


def test_a_month_is_a_difference_of_dates():
    expect(
        """
        Task,Date
        Notice,2027-03-01
        Auction,2027-03-31
        Survey,2027-01-31
        Valuation,2027-02-28
        """,
        holds=['"valuation" starts at least 1 month after "survey" ends'],
        broken=['"auction" starts at least 1 month after "notice" ends'],
    )


def test_a_duration_can_stand_alone():
    expect(
        "1. Knead the dough (10 min)\n2. Proof the dough (2 hours)\n3. Bake (40 min)",
        holds=['"proof" lasts exactly 2 hours'],
        broken=["the total duration is at most 2 hours"],
        unknown=['"bake" starts at most 3 hours after "knead" ends'],
    )


def test_a_vague_time_is_a_range():
    expect(
        "## Monday\n- Morning: Pottery\n- 10:00-11:00 Choir\n- 20:00-21:00 Yoga",
        holds=['"pottery" starts before "yoga" starts'],
        unknown=['"pottery" never overlaps "choir"', '"pottery" starts at or after 10:00'],
    )


def test_a_week_is_checked_by_the_calendar():
    expect(
        "Task,Date\nSwim,2027-03-07\nSwim,2027-03-08\nSwim,2027-03-22",
        holds=['in each week, there is at most 1 "swim"'],
        broken=['in each week, there is a "swim"', 'in each month, there are at most 2 "swim"'],
    )
