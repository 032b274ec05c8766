import re
from dataclasses import replace
from datetime import UTC, date, datetime

import icalendar
import pytest
from hypothesis import given, settings

from planproof.formats.dating import dated
from planproof.plan import HOUR, InputError, Source, exactly
from planproof.read import parse_plan
from planproof.write.calendars import as_calendar, left_out
from tests.read.reading import read, times, titles
from tests.write.any_plans import TRICKY, plans

TRIP = """Date,Time,Task,Who,Where,Cost
2027-05-03,09:00-10:30,Swim,Ada; Ben,Lido,€12.50
2027-05-03,12:00,Lunch,Ada,,
2027-05-03,Afternoon,Walk,Ben,,€0
2027-05-04,09:00-09:00,Keys due,Ada,,
2027-05-04,All day,Fair,Ben,,
TBC,,Write up,Ada,,
"""


def text_of(plan):
    return as_calendar(plan).decode().replace("\r\n ", "").replace("\r\n", "\n")


def back(text):
    return parse_plan(text, "saved.ics")


def events(plan, **options):
    return icalendar.Calendar.from_ical(as_calendar(plan, **options)).walk("VEVENT")


def uids(plan):
    return [str(event["UID"]) for event in events(plan)]


def bare(plan):
    steps = tuple(replace(s, source=Source(), uid=None, occurrence=None) for s in plan.steps)
    unread = [line.text for line in plan.unread]
    return replace(plan, name="", steps=steps, lines=()), unread


@given(plans())
@settings(max_examples=80)
def test_any_plan_reads_back(plan):
    plan = dated(plan, None if plan.span.first_date else date(2027, 4, 30), None)
    assert bare(parse_plan(as_calendar(plan).decode(), "saved.ics")) == bare(plan)


def test_what_a_calendar_program_sees():
    swim, lunch, walk, keys, fair, _ = events(dated(read(TRIP, "t.csv"), None, "Europe/Rome"))
    assert (swim.start.isoformat(), swim["LOCATION"]) == ("2027-05-03T09:00:00+02:00", "Lido")
    assert swim["DESCRIPTION"] == "Who: Ada; Ben\nCost: €12.50"
    assert ("DTEND" in lunch, "DURATION" in lunch, keys.start == keys.end) == (False, False, True)
    assert (walk.start, walk["TRANSP"]) == (date(2027, 5, 3), "TRANSPARENT")
    assert walk["DESCRIPTION"].startswith("The time is not fixed: between 12:00 and 18:00.")
    assert (fair.start, fair.end, fair["TRANSP"]) == (date(2027, 5, 4), date(2027, 5, 5), "OPAQUE")


def test_the_zone_is_defined_in_the_file_and_a_plan_with_none_floats():
    plan = read(TRIP, "t.csv")
    zoned = icalendar.Calendar.from_ical(as_calendar(dated(plan, None, "europe/rome")))
    (zone,) = zoned.walk("VTIMEZONE")
    own = zone.to_tz(lookup_tzid=False)
    assert [datetime(2027, m, 3, tzinfo=own).utcoffset().seconds for m in (1, 5)] == [3600, 7200]
    assert "DTSTART:20270503T090000\n" in text_of(plan)
    assert "VTIMEZONE" not in text_of(plan)


def test_no_time_is_invented_when_a_program_drops_what_was_kept():
    plan = back(re.sub(r"(?m)^X-PLANPROOF.*\n", "", text_of(read(TRIP, "t.csv"))))
    assert dict(zip(titles(plan), times(plan), strict=True)) == {
        "Swim": ("2027-05-03T09:00", "2027-05-03T10:30"),
        "Lunch": ("2027-05-03T12:00", None),
        "Walk": ("2027-05-03T00:00..2027-05-03T23:59", "2027-05-03T00:01..2027-05-04T00:00"),
        "Keys due": ("2027-05-04T09:00", "2027-05-04T09:00"),
        "Fair": ("2027-05-04T00:00", "2027-05-05T00:00"),
        "Write up": (None, None),
    }
    swim = plan.steps[titles(plan).index("Swim")]
    assert (swim.who, swim.where, str(swim.cost)) == (("Ada", "Ben"), "Lido", "€12.50")


def test_changes_made_in_a_calendar_program_win_over_what_was_kept():
    text = text_of(read(TRIP, "t.csv"))
    text = text.replace("20270503T090000", "20270501T090000").replace("0503T103000", "0501T110000")
    text = text.replace("€12.50", "€40").replace("SUMMARY:Lunch", "SUMMARY:Brunch")
    text = text.replace(
        "END:VCALENDAR",
        "BEGIN:VEVENT\nSUMMARY:Run\nDTSTART:20270509T070000\nEND:VEVENT\nEND:VCALENDAR",
    )
    plan = back(text)
    assert titles(plan) == ["Swim", "Brunch", "Walk", "Keys due", "Fair", "Write up", "Run"]
    assert times(plan)[0] == ("2027-05-01T09:00", "2027-05-01T11:00")
    assert times(plan)[2][0] == "2027-05-03T12:00..2027-05-03T17:59"
    assert (str(plan.steps[0].cost), plan.span.days, plan.steps[-1].id) == ("€40", 9, "s7")


def test_copied_and_deleted_events():
    table = "ID,Task,Start,End,After\n1,Dig,2027-05-03,2027-05-04,\n2,Pour,2027-05-05,2027-05-06,1"
    text = text_of(read(table, "t.csv"))
    dig, pour = re.findall(r"(?s)BEGIN:VEVENT.*?END:VEVENT\n", text)
    assert back(text).steps[1].after == ("s1",)
    plan = back(text.replace(dig, pour.replace("UID:", "UID:copy")))
    assert [(s.id, s.title, s.after) for s in plan.steps] == [
        ("s2", "Pour", ()),
        ("s1", "Pour", ()),
    ]


def test_damage_to_what_was_kept_is_reported():
    plan = back(text_of(read(TRIP, "t.csv")).replace("X-PLANPROOF:ey", "X-PLANPROOF:!!", 1))
    assert (len(plan.steps), "cannot be read" in plan.guesses[-1]) == (6, True)


def test_a_step_keeps_its_uid_through_a_repair_and_other_plans_have_their_own():
    plan = read(TRIP, "t.csv")
    moved = replace(plan.steps[1], start=exactly(15 * HOUR))
    repaired = replace(plan, name="Repair 1", steps=(*plan.steps[2:], moved))
    assert uids(repaired) == [*uids(plan)[2:], uids(plan)[1]]
    assert uids(back(text_of(plan))) == uids(plan)
    assert len({*uids(plan), *uids(read(TRIP.replace("Ben", "Cy"), "t.csv"))}) == 12


def test_a_later_save_has_a_higher_sequence():
    plan, moments = read(TRIP, "t.csv"), [datetime(2027, 1, 1, 9, 0, s, tzinfo=UTC) for s in (0, 1)]
    first, second = (events(plan, now=now)[0]["SEQUENCE"] for now in moments)
    assert first < second


def test_imported_events_and_occurrences_keep_their_own_names():
    plan = back(
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:choir\nDTSTART;TZID=Europe/Oslo:20270301T190000\n"
        "RRULE:FREQ=DAILY;COUNT=2\nEND:VEVENT\nBEGIN:VEVENT\nUID:once\nDTSTART:20270305T100000Z\n"
        "END:VEVENT\nEND:VCALENDAR"
    )
    names = [("choir", "20270301T180000Z"), ("choir", "20270302T180000Z"), ("once", None)]
    moved = replace(plan.steps[0], start=exactly(20 * HOUR))
    again = back(text_of(replace(plan, steps=(moved, *plan.steps[1:], replace(moved, id="new")))))
    assert [(step.uid, step.occurrence) for step in again.steps[:3]] == names
    assert (times(again)[0][0], again.steps[3].uid.endswith("@planproof")) == (
        "2027-03-01T20:00",
        True,
    )


@pytest.mark.parametrize("title", TRICKY)
def test_text_stays_text(title):
    plan = read(TRIP, "t.csv")
    step = replace(
        plan.steps[0], title=title, where=title, notes=(title,), tags=(title,), uid=title
    )
    (event,) = events(replace(plan, steps=(step,)))
    assert event["SUMMARY"] == event["LOCATION"] == " ".join(title.split())


def test_a_zone_keeps_the_clock_times_across_a_clock_change():
    plan = read("Sat 22:00-06:00 Watch\nSun 09:00-10:00 Swim")
    zoned = dated(plan, date(2027, 3, 27), "Europe/Berlin")
    assert times(zoned)[1] == ("2027-03-28T09:00", "2027-03-28T10:00")
    assert zoned.steps[0].end.low - zoned.steps[0].start.low == 7 * HOUR


@pytest.mark.parametrize(
    ("text", "start", "zone", "message"),
    [
        ("Day 1 09:00 Swim", None, None, "no dates.*--start DATE"),
        ("Mon 09:00 Swim", date(2027, 5, 4), None, "starts on a Monday, but 2027-05-04 is a Tues"),
        ("3 May 2027 09:00 Swim", date(2027, 5, 4), None, "has its own dates"),
        ("3 May 2027 09:00 Swim", None, "new york", "such as --zone America/New_York"),
    ],
)
def test_a_wrong_date_or_zone_is_refused(text, start, zone, message):
    with pytest.raises(InputError, match=message):
        dated(read(text), start, zone)


def test_the_user_is_told_of_steps_with_no_fixed_time():
    (note,) = left_out(read(TRIP, "t.csv"))
    assert note.startswith("2 steps with no fixed time")
