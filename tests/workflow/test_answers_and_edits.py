import pytest

from planproof import workflow
from planproof.workflow import workspace as w

DAY = """Monday 3 May 2027
09:00-10:00 Korfball
12:00-13:00 Lunch ($20)
14:00-15:00 Pottery (TBC)
Tuesday 4 May 2027
09:00-10:00 Reading"""


@pytest.fixture(scope="module")
def engines():
    with w.Engines("none") as running:
        yield running


def brought(engines, *rules, plan=DAY, name="mine.txt"):
    space = w.add_rules(w.start("week", engines=engines), rules, engines)
    return w.bring_plan(space, workflow.parse_plan(plan, name), engines)


def verdicts(space, engines, plan_id=None):
    (checked,) = w.review(space, engines, [plan_id or space.picked]).plans
    return [rule.verdict for rule in checked.rules]


def steps(space, engines):
    report = w.review(space, engines, [space.picked], confirm=False)
    return {step["title"]: step for step in workflow.as_json(report)["plans"][0]["steps"]}


def test_a_match_is_answered_once_and_serves_later_plans(engines):
    space = brought(engines, 'there is no "zorblax"')
    assert verdicts(space, engines) == ["unknown"]
    for gap in w.open_questions(space, engines):
        space = w.answer(space, gap.id, "yes" if gap.title == "Korfball" else "no", engines)
    assert (verdicts(space, engines), w.open_questions(space, engines)) == (["broken"], ())
    later = workflow.parse_plan("10:00-11:00 Reading\n12:00-13:00 Lunch", "later.txt")
    space = w.bring_plan(space, later, engines)
    assert verdicts(space, engines) == ["holds"]
    reading = w.Gap("match", "Reading", "zorblax")
    assert verdicts(w.answer(space, reading, "yes", engines), engines) == ["broken"]
    assert verdicts(w.forget_answer(space, reading.id), engines) == ["unknown"]


def test_a_missing_cost_is_answered_and_never_overrules_a_stated_one(engines):
    table = "Task,Start,End,Cost\nLunch,12:00,13:00,$20\nPottery,14:00,15:00,{}"
    space = brought(
        engines, "the total cost is at most $50", plan=table.format("TBC"), name="a.csv"
    )
    (gap,) = w.open_questions(space, engines)
    assert gap.question == 'What does "Pottery" cost?'
    with pytest.raises(workflow.InputError, match="not a price"):
        w.answer(space, gap.id, "quite a lot", engines)
    space = w.answer(space, gap.id, "$25", engines)
    assert verdicts(space, engines) == ["holds"]
    space = w.bring_plan(space, workflow.parse_plan(table.format("$90"), "b.csv"), engines)
    assert verdicts(space, engines) == ["broken"]


def test_an_unread_line_can_be_declared_no_step(engines):
    plan = "10:00-11:00 Yoga\n12:00-13:00 Lunch\n\nP.S. the bakery might ring at 7am or so"
    space = brought(engines, "nothing before 9am", plan=plan)
    (gap,) = w.open_questions(space, engines)
    assert (gap.kind, verdicts(space, engines)) == ("unread", ["unknown"])
    assert verdicts(w.answer(space, gap.id, "no", engines), engines) == ["holds"]


def test_an_edit_is_a_new_version_and_the_old_one_stays(engines):
    space = brought(engines, "nothing before 9am")
    space = w.edit_step(space, "p1", "korf", {"start": "8:30"}, engines)
    assert (verdicts(space, engines, "p1"), verdicts(space, engines)) == (["holds"], ["broken"])
    assert (space.picked, space.version("p2").parent) == ("p2", "p1")
    assert steps(space, engines)["Korfball"]["end"] == "2027-05-03T09:30"


@pytest.mark.parametrize(
    ("fields", "start", "end"),
    [
        ({"start": "1:30"}, "03T13:30", "03T14:30"),
        ({"start": "Tuesday"}, "04T12:00", "04T13:00"),
        ({"start": "2027-05-05T07:15"}, "05T07:15", "05T08:15"),
        ({"start": "Tue 4 May 11am"}, "04T11:00", "04T12:00"),
        ({"end": "02:00", "start": "22:00"}, "03T22:00", "04T02:00"),
        ({"duration": "90 min"}, "03T12:00", "03T13:30"),
    ],
)
def test_times_as_typed(engines, fields, start, end):
    lunch = steps(w.edit_step(brought(engines), "p1", "Lunch", fields, engines), engines)["Lunch"]
    assert (lunch["start"], lunch["end"]) == (f"2027-05-{start}", f"2027-05-{end}")


@pytest.mark.parametrize(
    ("step", "fields", "problem"),
    [
        ("Lunch", {"start": "soonish"}, "is not a time"),
        ("Lunch", {"start": "1 May 2027 10:00"}, "before the plan"),
        ("Lunch", {"end": "3 May 10:00"}, "ends before it starts"),
        ("Lunch", {"title": " "}, "needs a title"),
        ("Supper", {"cost": "$1"}, "No steps"),
    ],
)
def test_a_bad_edit_says_what_is_wrong(engines, step, fields, problem):
    with pytest.raises(workflow.InputError, match=problem):
        w.edit_step(brought(engines), "p1", step, fields, engines)


def test_steps_are_added_and_removed(engines):
    space = w.remove_step(brought(engines, 'there is a "lunch"'), "p1", "Lunch", engines)
    assert verdicts(space, engines) != ["holds"]
    fields = {"title": "Lunch", "start": "Tue 13:00", "duration": "45 min", "who": "Ada; Bo"}
    space = w.add_step(space, "p2", fields, engines)
    assert verdicts(space, engines) == ["holds"]
    assert steps(space, engines)["Lunch"]["who"] == ["Ada", "Bo"]


def test_a_stated_total_moves_with_an_edited_price(engines):
    table = "Task,Start,End,Cost\nLunch,12:00,13:00,$20\nTotal,,,$100"
    space = brought(engines, "the total cost is at most $95", plan=table, name="a.csv")
    for cost, verdict in (("$19", "broken"), ("$5", "holds")):
        edited = w.edit_step(space, "p1", "Lunch", {"cost": cost}, engines)
        assert (verdicts(edited, engines) == ["broken"]) == (verdict == "broken")


def test_sampling_is_seeded_lists_what_it_skips_and_never_skips_a_must(engines):
    wishes = [f"nothing before {hour}:00" for hour in range(1, 9)]
    space = w.add_rules(brought(engines, "nothing after 9pm"), wishes, engines, hard=False)
    reports = [w.review(w.change_settings(space, sample=seed), engines) for seed in (1, 1, 2)]
    used = [[rule.text for rule in report.plans[0].rules] for report in reports]
    assert used[0] == used[1] != used[2]
    assert all("nothing after 9pm" in texts for texts in used)
    assert all((wish in reports[0].notes[0]) != (wish in used[0]) for wish in wishes)
