from collections import Counter

import pytest

from planproof.workflow import reuse
from planproof.workflow import workspace as ws
from planproof.workflow.workspace.context import request_of
from tests.workflow.reuse.steps import TODAY

STAFF = "Staff are Hana (senior), Jo and Liv."
TASKS = {
    "Morning feed 7:00-8:00 every day.": ("Morning feed", 7),
    "Deep clean on Friday.": ("Deep clean", 1),
    "Vet visit on Tuesday (1 hour).": ("Vet visit", 1),
    "Dog walk every day (45 min), 2 people.": ("Dog walk", 7),
    "Paddling pool on Saturday (1 hour)": ("Paddling pool", 1),
}


@pytest.mark.parametrize("said", ["next week", "next week, Liv is off on Tuesday"])
@pytest.mark.parametrize("first", range(len(TASKS)))
def test_no_standing_task_is_lost_whichever_comes_first(said, first):
    entries = [*TASKS][first:] + [*TASKS][:first]
    made = ws.Workspace(name="w", request=said, standing=(STAFF, *entries), today=TODAY)
    request = request_of(made)
    assert Counter(task.step.title for task in request.tasks) == dict(TASKS.values())
    assert request.span.days == 7 and "Not used" not in " ".join(request.guesses)


def read(said, *first):
    standing = (STAFF, *first, *[*TASKS][2:])
    return request_of(ws.Workspace(name="w", request=said, standing=standing, today=TODAY))


@pytest.mark.parametrize(
    "said",
    [
        "next week, extra feed 12:00-13:00 on Monday",
        "Next week. Liv is off on Tuesday. Extra feed 12:00-13:00 on Monday.",
    ],
)
def test_a_task_in_the_sentence_is_not_taken_for_the_plans_hours(said):
    request = read(said)
    assert "Extra feed" in {task.step.title for task in request.tasks}
    assert request.span == read("next week").span


@pytest.mark.parametrize(
    "hours",
    [
        "Open 8:00-18:00 every day.",
        "We are open 8am to 6pm.",
        "Working hours 8:00-18:00.",
        "8:00-18:00 every day.",
        "The kennel runs 8:00-18:00 every day.",
        "Between 8:00 and 18:00 each day.",
    ],
)
def test_the_plans_hours_do_not_become_a_task(hours):
    for request in (read("next week", hours), read(f"next week. {hours}")):
        assert len({task.step.title for task in request.tasks}) == 3


def test_saving_keeps_the_tasks_that_come_first():
    made = ws.Workspace(name="w", request="next week", standing=(STAFF, *TASKS), today=TODAY)
    tasks = reuse.make_profile(made, "kennel", tasks=True).profile.tasks
    assert [task.rstrip(".") for task in tasks] == [task.rstrip(".") for task in TASKS]
