"""Finding a time to meet, however people say when they are busy."""

import pytest

from tests.read.request.reading import busy, days, minutes, read

ASK = "Find an hour for Ada and Bram on Monday 11 January 2027, 9 to 5."


def taken(request):
    return [f"{who} {start[-5:]}-{end[-5:]}" for who, start, end in busy(request)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    {
        "Ada's got gym 9-10 and Bram is in class until noon": "Ada 09:00-10:00|Bram 00:00-12:00",
        "Ada: 9-10, 2-3 busy": "Ada 09:00-10:00|Ada 14:00-15:00",
        "Busy:\n- Ada: 9-10\n- Bram: 1-2": "Ada 09:00-10:00|Bram 13:00-14:00",
        "Ada is busy:\n- 9-10\n- 1-2": "Ada 09:00-10:00|Ada 13:00-14:00",
        "Ada is booked at 9 and 2": "Ada 09:00-10:00|Ada 14:00-15:00",
        "Availability:\nAda: 2-4": "Ada 00:00-14:00|Ada 16:00-00:00",
        "Ada is free all day except 10 to 11": "Ada 10:00-11:00",
        "Ada is booked all day apart from 3-4": "Ada 00:00-15:00|Ada 16:00-00:00",
        "Ada has nothing on but a 10-11 viva": "Ada 10:00-11:00",
        "Ada doesn't get in until 10": "Ada 00:00-10:00",
        "Ada has to leave by 3": "Ada 15:00-00:00",
        "Mornings are no good for Bram": "Bram 05:00-12:00",
        "Bram is out at 9 for 90 minutes": "Bram 09:00-10:30",
        "Bram fetches the twins at 3 and is gone after that": "Bram 15:00-00:00",
        "Neither can do before 11": "None 00:00-11:00",
        "Keep 12-1 clear": "None 12:00-13:00",
        "I'm teaching from 9 till 11": "None 09:00-11:00",
    }.items(),
)
def test_whatever_somebody_has_on_is_a_busy_time(sentence, expected):
    request = read(f"{ASK}\n{sentence}")
    assert minutes(request) == [("Meeting", 60)]
    assert taken(request) == expected.split("|")
    assert request.unused == request.musts == ()


@pytest.mark.parametrize(
    ("text", "title", "length"),
    [
        ("When can Ada and Bram meet for 45 minutes on Monday?", "Meeting", 45),
        ("Get Ada and Bram together for an hour on Monday.", "Meeting", 60),
        ("A 20 min budget review with Ada and Bram, Monday.", "Budget review", 20),
        ("Call, Monday, Ada and Bram. It should take 10 minutes.", "Call", 10),
    ],
)
def test_ways_to_ask(text, title, length):
    request = read(f"{text} Ada is busy 9-10.")
    assert (minutes(request), days(request)) == ([(title, length)], "2027-01-11 x1")
    assert request.tasks[0].step.who == ("Ada", "Bram")


@pytest.mark.parametrize(
    ("sentence", "wish"),
    {
        "The sooner the better": "finish as early as possible",
        "First free slot please": "finish as early as possible",
        "As late as we can": "step starts as late as possible",
        "Ada prefers afternoons": 'every "Meeting" is between 12:00 and 18:00',
        "Bram would rather not meet before 2": 'there is no "Meeting" between 00:00 and 14:00',
    }.items(),
)
def test_wishes_are_not_busy_times(sentence, wish):
    request = read(f"{ASK} {sentence}.")
    assert (request.prefers, request.facts.busy) == ((wish,), ())


def test_work_is_busy_time_for_a_meeting_at_the_weekend():
    request = read("Book a 1 hour rehearsal for Ada and Bram on Saturday. Ada works until 2.")
    assert taken(request) == ["Ada 00:00-14:00"]
    assert any("not free" in guess for guess in request.guesses)


def test_a_diary_that_cannot_be_read_is_left_to_be_checked_as_a_rule():
    assert read(f"{ASK} Ada is out 9-10 unless it rains.").musts == (
        "Ada is out 9-10 unless it rains",
    )


def test_a_further_task_is_not_taken_for_a_busy_time():
    request = read("Book a 1 hour call with Ada on Monday. Mend the fence on Monday (2 hours).")
    assert [length for _, length in minutes(request)] == [60, 120]
