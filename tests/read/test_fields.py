"""People, places, prices and times, wherever in a line or a table they are written."""

import pytest

from planproof.plan import DAY, InputError, exactly
from tests.read.reading import read, summary, times, titles


def steps(text, name="plan.txt"):
    plan = read(text, name)
    assert plan.unread == ()
    return [summary(plan, step) for step in plan.steps]


def people(text, name="plan.txt"):
    return ["+".join(step.who) for step in read(text, name).steps]


def calendar(*events):
    body = "".join(
        f"BEGIN:VEVENT\nDTSTART:2027030{day}T090000\nDTEND:2027030{day}T100000\n{event}\nEND:VEVENT\n"
        for day, event in enumerate(events, 1)
    )
    return f"BEGIN:VCALENDAR\n{body}END:VCALENDAR\n"


@pytest.mark.parametrize(
    "form", ["{} ({})", "{} - {}", "{}, {}", "{} / {}", "{}. {}", "{} w/ {}", "{} {}", "{1}: {0}"]
)
def test_an_unfamiliar_name_is_a_person_where_other_lines_have_people(form):
    jobs = [("dig beds", "Ada"), ("sow beans", "Quillon"), ("rake paths", "Ada")]
    plan = read("\n".join(f"{9 + n}:00 {form.format(*job)}" for n, job in enumerate(jobs)))
    assert [(step.title, *step.who) for step in plan.steps] == jobs


def test_among_people_an_everyday_word_or_a_trade_is_one_too_but_a_status_is_not():
    text = (
        "9am Dig (Ada)\n10am Sow (Bob)\n11am Rake (Ada)\n12pm Mow (Bob)\n"
        "1pm Trim (Chip)\n2pm Pipes (plumber)\n3pm Nap (Optional)"
    )
    assert people(text)[-3:] == ["Chip", "plumber", ""]
    assert people("1. Dig - Quill's crew\n2. Wire - electrician\n3. Sign off - Orlo") == [
        "Quill's crew",
        "electrician",
        "Orlo",
    ]


def test_a_title_that_opens_with_a_capital_or_a_name_names_nobody():
    text = "3 May 2027 - Kiln repairs - Ada\n4 May 2027 - Gutter works - Bob\n5 May - Gutter checks"
    assert people(text) == ["Ada", "Bob", ""]
    assert people("9-10 Anne Frank Story\n11-12 Lunch") == ["", ""]


def test_what_follows_the_person_is_the_title_even_if_it_sounds_like_a_place():
    text = "Ada - flu clinic - 9am-1pm\nBob - filing - 9am-1pm\nAda - filing - 2pm-3pm"
    assert titles(read(text)) == ["flu clinic", "filing", "filing"]


def test_a_place_leaves_the_title_unless_nothing_would_be_left():
    assert steps(
        "9am Warm-up in the Gym\n10am Stop at the pharmacy\n11am Games, on the common\n"
        "1pm Lesson in French\n2pm Stretch (at: gym)"
    ) == [
        "Warm-up | 09:00 | Gym",
        "Stop at the pharmacy | 10:00 | pharmacy",
        "Games | 11:00 | common",
        "Lesson in French | 13:00",
        "Stretch | 14:00 | Gym",
    ]


def test_labelled_sentences_after_a_title():
    assert steps("9.00 to 9.30 Roll call. Staff: Mrs Vane, Jo. Cost £12.\n10.00 to 11.00 Walk") == [
        "Roll call | 09:00 | 09:30 | Mrs Vane+Jo | £12",
        "Walk | 10:00 | 11:00",
    ]


def test_a_label_inside_brackets_does_not_hide_the_step():
    text = "- Draft - 3 May 2027\n- Print flyers (Owner: Ada, 4 May)\n- Post - 7 May"
    assert titles(read(text)) == ["Draft", "Print flyers", "Post"]


def test_a_calendar_title_loses_the_person_only_where_that_is_the_habit():
    rota = calendar("SUMMARY:Till - Ada", "SUMMARY:Floor - Quillon", "SUMMARY:Till - Ada")
    assert [(s.title, *s.who) for s in read(rota).steps[:2]] == [
        ("Till", "Ada"),
        ("Floor", "Quillon"),
    ]
    diary = calendar("SUMMARY:Recital (Ada)", "SUMMARY:Swim", "SUMMARY:Write")
    assert (titles(read(diary))[0], people(diary)) == ("Recital (Ada)", ["", "", ""])


def test_a_column_of_details_gives_what_no_other_column_does():
    text = 'Start,Task,Details\n09:00,Dig,"Lead: Ada; Room 2; $5"\n10:00,Sow,Bob; Room 3; $7'
    assert steps(text, "a.csv") == [
        "Dig | 09:00 | Ada | Room 2 | $5",
        "Sow | 10:00 | Bob | Room 3 | $7",
    ]


@pytest.mark.parametrize(
    ("header", "row", "step"),
    [
        ("Task,Off,Back", "Dig,09:00,10:30", "Dig | 09:00 | 10:30"),
        ("Task,Evening of,Time", "Dig,3 May 2027,22:00-23:00", "Dig | 2027-05-03T22:00 | 23:00"),
        ("Task,Time,Roughly", "Dig,09:00,45 min", "Dig | 09:00 | 09:45"),
        ("Task,Time,Tender (€)", "Dig,09:00,40", "Dig | 09:00 | €40"),
        ("Task,Time,Pupil,Assessor", "Dig,09:00,Ada,Dr Orlo", "Dig | 09:00 | Ada+Dr Orlo"),
        ("Task,Time,Patch", "Dig,09:00,Orchard", "Dig | 09:00 | Orchard"),
        ("Task,Day (2029)", "Dig,3 May", "Dig | 2029-05-03T00:00~"),
    ],
)
def test_a_column_with_an_unknown_heading_is_told_by_its_cells(header, row, step):
    assert steps(f"{header}\n{row}", "a.csv") == [step]


@pytest.mark.parametrize(
    ("line", "start", "end"),
    [
        ("2:00pm-2:15pm guests leave", "14:00", "14:15"),
        ("8:00-8:20am x-ray", "08:00", "08:20"),
        ("Ada - trim hedge 10.30-11.30 in the garden", "10:30", "11:30"),
        ("Leave Ely 08:00, arrive Hull 10:10", "08:00", "10:10"),
        ("12:00 noon Lunch (1 h)", "12:00", "13:00"),
        ("1pm story hour", "13:00", "14:00"),
        ("1pm half-hour walk", "13:00", "13:30"),
        ("5pm happy hour", "17:00", None),
        ("supper 6", "18:00", None),
        ("9 swim", "09:00", None),
    ],
)
def test_times_in_a_line(line, start, end):
    assert times(read(f"7am-7:30am Feed\n{line}"))[1] == (start, end)


def test_a_figure_that_numbers_something_is_no_hour():
    text = "Mon\n- 9am Swim\n- 1pm Lunch\n- Read chapter 6\n- 3 laps"
    assert titles(read(text))[2:] == ["Read chapter 6", "3 laps"]
    assert titles(read("Mon\n- Primer 1\n- Primer 2\n- 1pm Lunch"))[:2] == ["Primer 1", "Primer 2"]


def test_each_person_s_line_starts_the_day_again():
    plan = read("Monday\nAda: 9-12 post, 1-2 filing\nBob: 9-11 stock, 2-4 calls\nZoe: off")
    assert [start for start, _ in times(plan)[2:]] == ["Mon 09:00", "Mon 14:00"]
    assert plan.unread == ()


def test_a_range_of_days_may_name_its_month_once():
    plan = read("Tue 4 to Thu 6 May 2027 - Dig\nFri 7 May - Fill")
    assert times(plan)[0] == ("2027-05-04T00:00", "2027-05-07T00:00")


def test_a_date_alone_is_a_whole_day_among_ranges_of_days():
    among = read("1-3 March 2027: Dig\n4 March: Survey\n5-9 March: Pour")
    alone = read("1 March 2027: Dig\n4 March: Survey\n5-9 March: Pour")
    assert (among.steps[1].all_day, alone.steps[1].all_day) == (True, False)


def test_a_duration_in_working_days_pauses_at_weekends():
    header = "Task,Start,Finish,Duration\n"
    plan = read(header + "Dig,2027-03-04,2027-03-09,4 days", "a.csv")
    assert (plan.steps[0].pauses, plan.steps[0].duration) == (True, exactly(4 * DAY))
    assert [str(days) for days in plan.facts.working[0].days] == ["weekdays"]
    plan = read(header + "Dig,2027-03-04,2027-03-09,6 days", "a.csv")
    assert (plan.steps[0].pauses, plan.facts.working) == (False, ())


def test_a_blank_head_count_is_not_the_number_of_people_in_charge():
    text = "Task,Who,Guests,Price each\nTea,Ada,10,$3\nTour,Ada; Bob,,$5"
    assert [str(step.cost) for step in read(text, "a.csv").steps] == ["$30", "$5 or more"]


def test_more_evidence_for_the_order_of_day_and_month():
    def first(text):
        return read(text).span.first_date.isoformat()

    assert first("1/4/2027 Dig\n12/5/2027 Fill\n3/4/2027 Sow") == "2027-04-01"
    assert first("3/4/2027 Dig £5") == "2027-04-03"
    with pytest.raises(InputError, match="could be 3 April or 4 March"):
        first("3/4/2027 Dig $5")


def test_a_dated_opening_line_may_say_where_everyone_starts():
    plan = read(
        "Everyone starts in the barn on Monday 3 May 2027.\n\n"
        "1. Ada takes the calf from the barn to the field\n2. Ada goes from the field to the barn"
    )
    assert plan.facts.starting_places == {"Ada": "barn", "calf": "barn"}


def test_a_step_that_names_a_boat_and_stays_put_is_no_move():
    plan = read(
        "Start: Ada and the calf on the north bank\n"
        "1. Ada rows the calf from the north bank to the south bank\n"
        "2. Ada paints the boat on the south bank\n"
        "3. Ada rows from the south bank to the north bank"
    )
    assert [step.destination for step in plan.steps] == ["south bank", None, "north bank"]


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("0900hrs-1030hrs Drill", "Drill | 09:00 | 10:30"),
        ("Heat 1: 10:00-10:10, lanes 1-4", "Heat 1: lanes 1-4 | 10:00 | 10:10"),
        ("9am for 2 hours - Dig", "Dig | 09:00 | 11:00"),
        ("9am Dig // Ada // $4", "Dig | 09:00 | Ada | $4"),
        ("9am Dig. Led by Jo. Room 2", "Dig | 09:00 | Jo | Room 2"),
        ("9am Dig @ plot w/ Jo", "Dig | 09:00 | Jo | plot"),
        ("9am Bus Ely > Hull", "Bus Ely → Hull | 09:00 | Ely > Hull"),
        ("\x1b[32m9am Dig\x1b[0m (Dr\xa0Orlo)", "Dig | 09:00 | Dr Orlo"),
    ],
)
def test_other_ways_to_write_a_line(line, step):
    assert steps(f"7am-8am Feed\n{line}")[1:] == [step]


def test_a_price_still_to_come_is_not_free():
    plan = read("9am Dig - $5\n10am Sow - $7\n11am Fence - TBC")
    assert (plan.steps[2].title, str(plan.steps[2].cost)) == ("Fence", "price unknown")
    plan = read("Task,Cost\nDig,3.00E+02\nSow,#N/A", "a.csv")
    assert [str(step.cost) for step in plan.steps] == ["300", "price unknown"]


def test_money_in_and_out_is_no_time():
    assert steps("Date,Item,In,Out\n2027-05-01,Wage,900.00,\n2027-05-02,Rent,,450.00", "a.csv") == [
        "Wage | 2027-05-01T00:00~",
        "Rent | 2027-05-02T00:00~ | 450",
    ]


def test_a_time_above_a_block_is_that_of_its_step():
    text = "09:00 to 10:00\nSign-in\nAda, Foyer\n\n10:00 to 11:30\nGrafting\nBob, Room 2"
    assert steps(text)[0] == "Sign-in | 09:00 | 10:00 | Ada | Foyer"


def test_the_week_of_a_date_runs_to_its_end_only_if_the_steps_reach_the_weekend():
    week = "Rota w/c 3 May 2027\n\nMon 9am Dig\n{} 9am Sow"
    assert [read(week.format(day)).span.days for day in ("Wed", "Sat")] == [3, 7]
