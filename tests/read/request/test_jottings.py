"""Requests as they are typed on one command line. "Today" is Wednesday 6 January 2027."""

import pytest

from tests.read.request.reading import days, read


def short(request):
    """Each task as its title, its minutes and any fixed start."""

    def one(step):
        fixed = step.start and step.start.exact
        at = f" @{request.span.write_time(step.start.low)[-5:]}" if fixed else ""
        return f"{step.title} {step.duration.low}{at}"

    return ", ".join(one(task.step) for task in request.tasks)


JOTTINGS = {
    "tomorrow: swim 1h, call dad, errands 45m, optician at 4": (
        "Swim 60, Call dad 15, Errands 45, Optician 60 @16:00"
    ),
    "bank and gym tomorrow": "Bank 60, Gym 60",
    "tmrw - barber 11am, lunch w/ Jo 12:30": "Barber 60 @11:00, Lunch with Jo 60 @12:30",
    "lecture 9-11, lab 2-5, essay 2h": "Lecture 120 @09:00, Lab 180 @14:00, Essay 120",
    "read chapters 3-5, pilates 6-7": "Read chapters 3-5 60, Pilates 60 @18:00",
    "wake up 6, breakfast, dinner 8": "Wake up 5 @06:00, Breakfast 30, Dinner 60 @20:00",
    "brunch with Mia 11, ironing 20m": "Brunch with Mia 60 @11:00, Ironing 20",
    "tea 4ish, nap 20m": "Tea 60 @16:00, Nap 20",
    "swim 45, ironing 20, piano 30": "Swim 45, Ironing 20, Piano 30",
    "swim 1h, stretch (15), paint room 20": "Swim 60, Stretch 15, Paint room 20 60",
    "swim 1h ironing 45m vet at 3": "Swim 60, Ironing 45, Vet 60 @15:00",
    "calls 2x30m, slides 1h": "Calls 30, Calls 30, Slides 60",
    "plan tomorrow. swim 1h. ironing.": "Swim 60, Ironing 60",
    "Plan my Sunday with a swim, brunch and a film": "Swim 60, Brunch 60, Film 120",
    "ring mum, pay rent, bins out tonight": "Ring mum 15, Pay rent 15, Bins out 15",
    "tonight: cook 45m, quiz at 9": "Cook 45, Quiz 60 @21:00",
    "today from 2pm: nap 20m, essay 2h": "Nap 20, Essay 120",
    "vet at 3, also need stamps and to call dad": "Vet 60 @15:00, Stamps 60, Call dad 15",
    "swim, slides 2h max, lunch 30m": "Swim 60, Slides 120, Lunch 30",
    "car service (half a day), swim": "Car service 240, Swim 60",
    "2h writing, lunch, school run 3pm": "Writing 120, Lunch 60, School run 60 @15:00",
    "jog, row, swim - 45 min each": "Jog 45, Row 45, Swim 45",
    "buy sun cream, pack 1h": "Buy sun cream 60, Pack 60",
}


@pytest.mark.parametrize(("text", "expected"), JOTTINGS.items())
def test_jottings(text, expected):
    request = read(text)
    assert short(request) == expected
    assert request.musts == request.unused == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "tmrw: swim 1h": "2027-01-07 x1",
        "weekend: weeding 2h, match sun 10am": "2027-01-09 x2",
        "Latin 2h and Greek 3h over the next 3 days": "2027-01-07 x3",
        "Latin 6 hours over 3 days, swim twice": "numbered x3",
        "next week, 10-14 May 2027: swim 1h": "2027-05-10 x5",
    }.items(),
)
def test_their_days(text, expected):
    assert days(read(text)) == expected


def test_a_short_weekday_is_a_day():
    request = read("mon-fri: swim 1h, vet wed 2pm")
    assert request.span.write_time(request.tasks[1].step.start.low) == "2027-01-13T14:00"


def test_after_at_the_end_of_an_entry():
    assert [task.step.after for task in read("barber at 2, stamps after").tasks] == [(), ("s1",)]


def test_a_last_deadline_is_for_the_whole_list():
    request = read("swim 30m + slides 2h, done by 3pm")
    assert (short(request), request.span.hours.end) == ("Swim 30, Slides 120", 15 * 60)


def test_spare_time_is_not_the_length_of_the_first_task():
    request = read("i have 3 hours tonight, need to cook and do the ironing")
    assert short(request) == "Cook 60, Do the ironing 60"
    assert request.unused == ("i have 3 hours tonight",)


def test_a_trip_with_a_budget_is_an_open_request():
    request = read("4 days in Porto with friends, budget 600 euros")
    assert (request.tasks, days(request)) == ((), "numbered x4")
