import re
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planproof import solve, storm
from planproof.check import Checker
from planproof.plan import DAY, HOUR, Busy, InputError, Plan, Request, Span, Step, Task, exactly
from planproof.read.busy import read_busy
from planproof.rules import Matches, Rule
from planproof.rules.patterns.calendars import KeepsClear
from planproof.workflow.busy import BusyCalendar, calendars_of, for_span, with_busy
from planproof.workflow.facts import match_rules
from planproof.workflow.verifying import Verifier
from tests.read.reading import read

MAY = Span("dated", 2, date(2027, 5, 3))
DENTIST = "SUMMARY:Dentist\nDTSTART:20270503T100000\nDTEND:20270503T110000"


def ics(*events, head="", kind="VEVENT"):
    body = "".join(f"BEGIN:{kind}\n{event}\nEND:{kind}\n" for event in events)
    return f"BEGIN:VCALENDAR\n{head}{body}END:VCALENDAR\n".encode()


def stretches(data, span=MAY, who=None, zone=None):
    busy, _ = read_busy(data, "work.ics", span, who, zone)
    return [f"{span.write_time(b.start)[8:]}/{span.write_time(b.end)[8:]}" for b in busy]


@pytest.fixture(scope="module")
def checks():
    with storm.Storm() as second:
        yield Verifier(second, False, None)


def verdict(checks, text, data, who=None, **options):
    plan, rules, _ = with_busy(read(text), [BusyCalendar("work.ics", data, who)], **options)
    (rule,) = checks.verify(plan, rules, match_rules(plan, rules)).rules
    return rule


def test_old_series_are_written_out_over_the_span_only_and_old_faults_do_not_matter():
    data = ics(
        "DTSTART:19900101T090000\nDURATION:PT15M\nRRULE:FREQ=DAILY\nEXDATE:20270504T090000",
        "DTSTART;VALUE=DATE:16040504\nRRULE:FREQ=YEARLY",
        "DTSTART:20270420T090000\nDTEND:20270503T080000",
        "DTSTART:20100101T100000\nDTEND:20100101T090000",
    )
    assert stretches(data) == ["20T09:00/03T08:00", "03T09:00/03T09:15", "04T00:00/05T00:00"]


def test_an_occurrence_moved_into_or_out_of_the_span():
    data = ics(
        "UID:a\nDTSTART:20270405T090000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY",
        "UID:a\nRECURRENCE-ID:20270503T090000\nDTSTART:20270701T090000\nDURATION:PT1H",
        "UID:a\nRECURRENCE-ID:20270906T090000\nDTSTART:20270504T150000\nDURATION:PT1H",
    )
    assert stretches(data) == ["04T15:00/04T16:00"]


@pytest.mark.parametrize(
    ("more", "busy"),
    [
        ("TRANSP:TRANSPARENT", False),
        ("X-MICROSOFT-CDO-BUSYSTATUS:FREE", False),
        ("STATUS:CANCELLED", False),
        ("STATUS:TENTATIVE", True),
        ("ATTENDEE;PARTSTAT=DECLINED:mailto:ADA@example.org", False),
        ("ATTENDEE;CN=Ada;PARTSTAT=DECLINED:mailto:x@example.org", False),
        ("ATTENDEE;CN=Ben;PARTSTAT=DECLINED:mailto:ben@example.org", True),
    ],
)
def test_what_counts_as_busy(more, busy):
    data = ics(f"{DENTIST}\n{more}", head="X-WR-CALNAME:ada@example.org\n")
    assert bool(stretches(data, who="Ada")) == busy


def test_free_busy_periods_in_utc_need_a_zone():
    periods = "FREEBUSY:20270503T080000Z/PT1H,20270503T120000Z/20270503T123000Z"
    data = ics(f"{periods}\nFREEBUSY;FBTYPE=FREE:20270504T080000Z/PT1H", kind="VFREEBUSY")
    assert stretches(data, zone="Europe/Paris") == ["03T10:00/03T11:00", "03T14:00/03T14:30"]
    assert stretches(data, replace(MAY, zone="Asia/Tokyo"))[0] == "03T17:00/03T18:00"
    with pytest.raises(InputError, match=r"in UTC.*--zone"):
        stretches(data)


def test_a_plan_with_no_zone_is_taken_to_be_in_the_calendars_and_a_note_says_so():
    data = ics("DTSTART:20270503T140000Z\nDURATION:PT1H", head="X-WR-TIMEZONE:America/Chicago\n")
    assert stretches(data) == ["03T09:00/03T10:00"]
    assert "America/Chicago" in read_busy(data, "work.ics", MAY, None)[1][0]


def test_a_clash_is_proved_twice_and_names_the_event(checks):
    rule = verdict(checks, "3 May 2027 10:30-12:00 Swim", ics(DENTIST))
    assert (rule.verdict, rule.checked_by) == ("broken", ("evaluator", "storm"))
    assert rule.explanation == (
        'Swim (10:30–12:00) clashes with "Dentist" (Mon 3 May 10:00–11:00) in work.ics.'
    )


@pytest.mark.parametrize(
    ("text", "who", "expected"),
    [
        ("3 May 2027 11:00-12:00 Swim", None, "holds"),
        ("3 May 2027 Swim", None, "unknown"),
        ("3 May 2027 10:00-12:00 Swim", "Ada", "broken"),
        ("Date,Time,Task,Who\n2027-05-03,10:00-12:00,Swim,Ada", "ada", "broken"),
        (
            "Date,Time,Task,Who\n2027-05-03,10:00-12:00,Swim,Ben\n2027-05-03,13:00-14:00,Run,Ada",
            "Ada",
            "holds",
        ),
        ("Task,Start,End\nPaint,2027-05-03,2027-05-04", None, "holds"),
        ("Task,Start,End\nSail,2027-05-02 08:00,2027-05-04 08:00", None, "broken"),
    ],
)
def test_verdicts(checks, text, who, expected):
    assert verdict(checks, text, ics(DENTIST), who).verdict == expected


def test_a_step_with_no_day_is_not_cleared_by_an_empty_week(checks):
    text = "Date,Time,Task\n2028-05-03,10:00-12:00,Swim\nTBC,,Run"
    assert verdict(checks, text, ics(DENTIST)).verdict == "unknown"


def test_a_plan_with_no_dates_needs_its_first(checks):
    with pytest.raises(InputError, match="--start DATE"):
        verdict(checks, "Mon 10:00-11:00 Swim", ics(DENTIST))
    rule = verdict(checks, "Mon 10:00-11:00 Swim", ics(DENTIST), start=date(2027, 5, 3))
    assert rule.verdict == "broken"


def test_a_name_that_is_not_in_the_plan_is_refused(checks):
    with pytest.raises(InputError, match=re.escape('Nobody in the plan is called "Zed". Name Ada')):
        verdict(checks, "Date,Time,Task,Who\n2027-05-03,10:00-12:00,Swim,Ada", ics(DENTIST), "Zed")


def test_a_calendar_is_given_with_or_without_a_name(tmp_path):
    plain, odd = tmp_path / "a.ics", tmp_path / "b=c.ics"
    plain.write_bytes(b"1"), odd.write_bytes(b"2")
    found = calendars_of([f"Ada={plain}", str(odd), plain])
    assert [(one.who, one.data) for one in found] == [("Ada", b"1"), (None, b"2"), (None, b"1")]


stretch = st.tuples(st.integers(-4, 16), st.integers(0, 10)).map(
    lambda pair: (pair[0] * 6 * HOUR, (pair[0] + pair[1]) * 6 * HOUR)
) | st.tuples(st.integers(0, 3 * DAY), st.integers(0, 300)).map(lambda p: (p[0], p[0] + p[1]))


@given(stretch, stretch.filter(lambda event: event[0] < event[1]))
@settings(max_examples=200)
def test_the_rule_agrees_with_plain_arithmetic(step, event):
    span = replace(MAY, days=8)
    start, end = step
    plan = Plan(
        name="p",
        span=span,
        steps=(Step(id="s", title="A", start=exactly(start), end=exactly(end)),),
    )
    covered = replace(span, first_date=span.date_of(-2), days=12)
    busy = Busy(None, event[0] + 2 * DAY, event[1] + 2 * DAY)
    rule = Rule(text="", sentence=KeepsClear("c", None, covered, (busy,), 2))
    goes_around = (
        start < end and not start % DAY and not end % DAY and event[1] - event[0] < 23 * HOUR
    )
    clash = start < event[1] and event[0] < max(end, start + 1) and not goes_around
    assert Checker(plan, Matches(), False).check(rule.formula).verdict == (
        "broken" if clash else "holds"
    )


def test_an_event_in_the_hour_that_comes_twice_is_not_missed(checks):
    plan = ics(
        "SUMMARY:Watch\nDTSTART:20271031T011000Z\nDURATION:PT5M",
        head="X-WR-TIMEZONE:Europe/London\n",
    )
    assert verdict(checks, plan.decode(), plan).verdict == "broken"


def test_repair_moves_a_step_clear(checks):
    plan, rules, _ = with_busy(
        read("3 May 2027 10:30-12:00 Swim"), [BusyCalendar("w", ics(DENTIST))]
    )
    best = solve.repair(plan, rules, match_rules(plan, rules), count=1, seconds=30).candidates[0]
    assert best.plan.steps[0].start == exactly(11 * HOUR)


def test_a_span_that_is_lengthened_gets_the_busy_times_of_its_new_days():
    away = ics("SUMMARY:Away\nDTSTART;VALUE=DATE:20270501\nDTEND;VALUE=DATE:20270520")
    task = Task(Step(id="t", title="Paint", duration=exactly(HOUR)))
    asked = Request(span=MAY, tasks=(task,), open_ended=True)
    asked, rules, _ = with_busy(asked, [BusyCalendar("w", away)])
    longer = replace(asked, span=replace(MAY, days=18))

    def built(rules):
        return solve.build(longer, rules, match_rules(asked.as_plan(), rules), count=1, seconds=30)

    assert built(rules).status == "impossible"
    (step,) = built(for_span(rules, longer.span)).candidates[0].plan.steps
    assert step.start.low // DAY == 17
