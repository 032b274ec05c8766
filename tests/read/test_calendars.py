import pytest

from planproof.plan import DAY, HOUR, InputError
from tests.read.reading import read, times, titles

BERLIN = "DTSTART;TZID=Europe/Berlin:"


def calendar(*events, head=""):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return read(f"BEGIN:VCALENDAR\n{head}{body}END:VCALENDAR\n", "plan.ics")


def test_fields_and_labels_in_the_description():
    plan = calendar(
        "SUMMARY:Dig\nDTSTART:20270301T090000\nDURATION:PT1H\nLOCATION:Yard\nCATEGORIES:a,b\n"
        "ATTENDEE;CN=Ana:mailto:a@example.org\nDESCRIPTION:Cost: $1\\,200\\nMind the drain"
    )
    (step,) = plan.steps
    assert (step.who, step.where, step.tags) == (("Ana",), "Yard", ("a", "b"))
    assert (str(step.cost), step.notes, step.source.line) == ("$1,200", ("Mind the drain",), 2)


def test_moved_cancelled_and_left_out_occurrences():
    plan = calendar(
        f"UID:a\nSUMMARY:Choir\n{BERLIN}20270301T190000\nRRULE:FREQ=DAILY;COUNT=4\n"
        "EXDATE;TZID=Europe/Berlin:20270302T190000",
        f"UID:a\nSUMMARY:Choir\n{BERLIN}20270306T100000\nRECURRENCE-ID:20270303T180000Z",
        f"UID:a\nSTATUS:CANCELLED\n{BERLIN}20270304T190000\nRECURRENCE-ID:20270304T180000Z",
    )
    assert times(plan) == [("2027-03-01T19:00", None), ("2027-03-06T10:00", None)]


def test_a_night_on_which_the_clocks_change_is_shorter():
    zone = "TZID=W. Europe Standard Time"
    plan = calendar(f"SUMMARY:Watch\nDTSTART;{zone}:20270327T220000\nDTEND;{zone}:20270328T060000")
    (step,) = plan.steps
    assert (plan.span.zone, step.end.low - step.start.low) == ("Europe/Berlin", 7 * HOUR)


def test_utc_times_are_shown_in_the_calendars_zone():
    plan = calendar("SUMMARY:Call\nDTSTART:20270302T020000Z", head="X-WR-TIMEZONE:US/Eastern\n")
    assert times(plan) == [("2027-03-01T21:00", None)]


def test_an_all_day_event_ends_at_midnight():
    plan = calendar("SUMMARY:Fair\nDTSTART;VALUE=DATE:20270301\nDTEND;VALUE=DATE:20270303")
    assert (plan.steps[0].all_day, plan.steps[0].end.low, plan.span.days) == (True, 2 * DAY, 2)


def test_an_endless_series_is_cut_off_and_says_so():
    plan = calendar("SUMMARY:Swim\nDTSTART:20270301T070000\nRRULE:FREQ=WEEKLY;BYDAY=MO, TH")
    assert len(plan.steps) == 8
    assert plan.guesses[0].startswith("Events that repeat for ever were read up to 28 March 2027.")


def test_events_that_share_a_uid_are_both_kept_and_one_with_no_start_is_unread():
    same = "UID:a\nDTSTART:20270301T070000\nSUMMARY:"
    plan = calendar(f"{same}Swim", f"{same}Run", "SUMMARY:Row")
    assert (titles(plan), [line.number for line in plan.unread]) == (["Swim", "Run"], [12])


@pytest.mark.parametrize(
    ("event", "problem"),
    [
        ("DTSTART:20270301T100000\nDTEND:20270301T090000", "line 2.*ends before it starts"),
        ("DTSTART:soon", "line 2.*DTSTART cannot be read"),
        ("DTSTART:20270301T100000\nRRULE:FREQ=SECONDLY", "repeats within the minute"),
    ],
)
def test_bad_events_are_refused(event, problem):
    with pytest.raises(InputError, match=problem):
        calendar(event)


def test_a_calendar_that_is_cut_off_is_refused():
    with pytest.raises(InputError, match="cut off"):
        read("BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20270301T100000\nEND:VEVENT\n", "plan.ics")


def test_events_are_in_order_of_time():
    plan = calendar(
        "SUMMARY:Swim\nDTSTART:20270301T070000\nRRULE:FREQ=DAILY;COUNT=2",
        "SUMMARY:Run\nDTSTART:20270301T180000",
    )
    assert titles(plan) == ["Swim", "Run", "Swim"]


def test_a_series_keeps_its_clock_time_when_the_clocks_change():
    plan = calendar(f"{BERLIN}20270327T090000\nDURATION:PT1H\nRRULE:FREQ=DAILY;COUNT=2")
    assert times(plan)[1] == ("2027-03-28T09:00", "2027-03-28T10:00")


def test_outlooks_all_day_event_stays_on_its_day_in_another_zone():
    plan = calendar(
        f"{BERLIN}20270301T000000\nDTEND;TZID=Europe/Berlin:20270302T000000\n"
        "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE",
        head="X-WR-TIMEZONE:America/Denver\n",
    )
    assert (plan.steps[0].all_day, times(plan)) == (
        True,
        [("2027-03-01T00:00", "2027-03-02T00:00")],
    )


def test_an_event_exported_twice_is_one_and_a_revision_replaces_it():
    swim = "UID:a\nSUMMARY:Swim\nDTSTART:20270301T070000"
    assert len(calendar(swim, swim).steps) == 1
    later = swim.replace("T07", "T08") + "\nSEQUENCE:1"
    assert times(calendar(swim, later)) == [("2027-03-01T08:00", None)]


def test_an_alarm_is_no_part_of_its_event():
    alarm = "BEGIN:VALARM\nTRIGGER:-PT5M\nDURATION:PT5M\nDESCRIPTION:Reminder\nEND:VALARM"
    (step,) = calendar(f"SUMMARY:Swim\nDTSTART:20270301T070000\n{alarm}").steps
    assert (step.end, step.notes) == (None, ())


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ("FREQ=MINUTELY;COUNT=9000000", "more than 50,000 events"),
        ("FREQ=DAILY;COUNT=9000000", "more than 50,000 events"),
        ("FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR;BYHOUR=1,2,3;UNTIL=21990101", "more than 50,000"),
        ("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "line 2.*never gives a date"),
        ("FREQ=DAILY;INTERVAL=7;BYDAY=TU;COUNT=3", "never gives a date"),
        ("FREQ=WEEKLY;BYDAY=MO;BYSETPOS=2", "never gives a date"),
        ("FREQ=MINUTELY;BYSETPOS=2;COUNT=1", "cannot be followed"),
        ("FREQ=DAILY;INTERVAL=0", "no time between"),
    ],
)
def test_repeats_that_would_take_for_ever_are_refused(rule, problem):
    with pytest.raises(InputError, match=problem):
        calendar(f"DTSTART:20270301T100000\nRRULE:{rule}")


@pytest.mark.parametrize(
    ("event", "problem"),
    [
        ("DTSTART;TZID=Mars/Olympus:20270301T100000", 'line 2.*"Mars/Olympus" is not known'),
        ("DTSTART:20270301T100000\nDTEND 20270301T110000", "line 2.*DTEND cannot be read"),
        ("DTSTART:20270301T100000\nSTATUS:CANCELLED", "only cancelled events"),
        ("DTSTART:20270301T100000\nBEGIN:VEVENT\nDTSTART:20270302T100000", "damaged"),
    ],
)
def test_what_the_library_would_pass_over_is_refused(event, problem):
    with pytest.raises(InputError, match=problem):
        calendar(event)


def test_two_calendars_may_define_one_zone_name_differently():
    def in_zone(offset):
        zone = (
            "X-WR-TIMEZONE:UTC\nBEGIN:VTIMEZONE\nTZID:Customized Time Zone\nBEGIN:STANDARD\n"
            f"DTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\n"
            "END:STANDARD\nEND:VTIMEZONE\n"
        )
        return times(calendar("DTSTART;TZID=Customized Time Zone:20270301T120000", head=zone))[0][0]

    assert (in_zone("+0100"), in_zone("-0500")) == ("2027-03-01T11:00", "2027-03-01T17:00")


def test_a_description_in_html_is_read_as_its_lines():
    description = 'DESCRIPTION:<b>Cost:</b> $40<br>See <a href="x">Q&amp\\;A</a>'
    (step,) = calendar(f"SUMMARY:Dig\nDTSTART:20270301T090000\n{description}").steps
    assert (str(step.cost), step.notes) == ("$40", ("See Q&A",))


def test_spaces_at_the_ends_of_lines_count_only_before_a_fold():
    plan = calendar("SUMMARY:Long \n walk \nDTSTART:20270301T090000 \nDURATION:PT1H\t")
    assert (titles(plan), times(plan)[0][1]) == (["Long walk"], "2027-03-01T10:00")
