from datetime import date

import pytest

from planproof.plan import InputError
from planproof.workflow import reuse
from planproof.workflow import workspace as ws
from tests.workflow.reuse.steps import checked, empty, readings

SHEET = b"Rule,Priority\nnothing before 10am,must\nno calls on Friday,low\n"
SHEET += b"whichever is sort of nicer unless not,must\n"
EVENTS = (
    ("Dentist", "DTSTART:20270301T080000\nDTEND:20270301T120000"),
    ("Club", "DTSTART:20270201T220000\nDTEND:20270202T010000\nRRULE:FREQ=WEEKLY"),
    ("Course", "DTSTART;VALUE=DATE:20270303\nDTEND;VALUE=DATE:20270320"),
    ("Maybe", "DTSTART:20270302T090000\nDTEND:20270302T100000\nTRANSP:TRANSPARENT"),
)
CALENDAR = "BEGIN:VCALENDAR\nVERSION:2.0\n{}END:VCALENDAR\n".format(
    "".join(f"BEGIN:VEVENT\nUID:{t}\nSUMMARY:{t}\n{when}\nEND:VEVENT\n" for t, when in EVENTS)
).encode()


def test_rules_from_a_spreadsheet_wait_for_their_ticks(engines):
    made = ws.add_rules(empty(engines), ["nothing before 9am"], engines)
    review = reuse.review_rules(made, ws.File(name="in/rules.csv", data=SHEET), engines)
    later, calls, junk, own = review.offers
    assert [o.ticked for o in review.offers] == [False, True, False, True]
    assert review.clashes[0].between == (own.id, later.id) and "not understood" in junk.remark
    made = reuse.apply_review(made, review, engines, [later.id, calls.id])
    assert [(s.state, s.rule.strength, s.rule.source.line) for s in made.rules] == [
        ("off", "hard", None),
        ("on", "hard", 2),
        ("on", "low", 3),
    ]


@pytest.mark.parametrize(
    ("row", "strength"),
    [
        ("no swim (low),", "low"),
        ("no swim [Medium],", "medium"),
        ("no swim (high priority).,", "high"),
        ("no swim (optional),", "low"),
        ("no swim - nice to have,", "low"),
        ("no swim (low),must", "hard"),
        ("no swim (critical),", "hard"),
        ("no swim (important),", "hard"),
        ("no swim (low tide),", "hard"),
    ],
)
def test_a_mark_gives_the_strength_that_no_column_does(engines, row, strength):
    file = ws.File(name="rules.csv", data=f"Rule,Priority\n{row}\n".encode())
    (offer,) = reuse.review_rules(empty(engines), file, engines).offers
    assert offer.strength == strength and ("by its mark" in offer.remark) == (strength != "hard")


@pytest.mark.parametrize(("last", "said"), [(1, "Mon 1 Mar"), (2, "Mon 1 Mar to Tue 2 Mar")])
def test_a_calendar_review_names_the_days_looked_at(engines, last, said):
    days, file = (date(2027, 3, 1), date(2027, 3, last)), ws.File(name="c.ics", data=CALENDAR)
    review = reuse.review_calendar(empty(engines), file, days=days)
    assert review.notes[-1] == f"Only {said} was looked at."


def test_commitments_from_a_calendar_keep_their_times_free(engines):
    made = empty(engines, request="Plan 1 to 5 March 2027. Ana: write report on Monday (3 hours).")
    review = reuse.review_calendar(made, ws.File(name="ana.ics", data=CALENDAR, who="Ana"))
    assert [
        (offer.remark, offer.text.removeprefix("Ana is busy on ")) for offer in review.offers
    ] == [
        ("Dentist", "1 March 2027 from 08:00 to 12:00"),
        ("Club", "1 March 2027 from 22:00 to 24:00"),
        ("Club", "2 March 2027 from 00:00 to 01:00"),
        ("Course", "3 March 2027 to 5 March 2027"),
    ]
    assert "1 event marked as free" in " ".join(review.notes)
    made = reuse.apply_review(made, review, engines, [review.offers[0].id])
    assert readings(made) == [review.offers[0].text] and made.rule("r1").words == "Dentist"
    (step,) = checked(ws.make_plans(made, engines), engines).plan.steps
    assert step.start.low >= 12 * 60
    again = reuse.review_calendar(made, ws.File(name="ana.ics", data=CALENDAR, who="Ana"))
    assert again.offers[0].status == "present"


def test_a_calendar_needs_dates_and_a_known_owner(engines):
    file = ws.File(name="c.ics", data=CALENDAR)
    with pytest.raises(InputError, match="no dates"):
        reuse.review_calendar(empty(engines), file)
    days = date(2027, 3, 10), date(2027, 3, 11)
    (offer,) = reuse.review_calendar(empty(engines), file, days=days).offers
    assert offer.text == "everyone is busy on 10 March 2027 to 11 March 2027"
    made = empty(engines, request="Plan 1 March 2027. Ana: write report (3 hours).")
    with pytest.raises(InputError, match="Nobody in the plan"):
        reuse.review_calendar(made, ws.File(name="c.ics", data=CALENDAR, who="Zed"))
