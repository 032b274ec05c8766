import pytest

from planproof.workflow.examples import example_names

ERRANDS = (
    "On 6 March 2027 I need to fit in: wash the car (45 min), shopping (1 hour), lunch (45 min)"
)
DAY = """\
Task,Start,End,Who
Dentist,2027-05-03 11:00,2027-05-03 12:00,Ann
Lunch,2027-05-03 12:30,2027-05-03 13:30,Ann
Gym,2027-05-03 15:00,2027-05-03 16:00,Ann
Piano,2027-05-03 18:00,2027-05-03 19:00,Ann
"""


def test_a_request_and_rules_give_three_different_checked_plans(run):
    rules = "nothing before 10am\nshopping has to be done before lunch\n"
    done = run("plan", ERRANDS, "--rules", "rules.txt", "--json", rules_txt=rules)
    plans = done.json["plans"]
    assert (done.status, len(plans)) == (0, 3)
    for plan in plans:
        steps = {step["title"]: step for step in plan["steps"]}
        assert sorted(step["minutes"] for step in steps.values()) == [45, 45, 60]
        assert min(step["start"] for step in steps.values()) >= "2027-03-06T10:00"
        assert steps["Shopping"]["end"] <= steps["Lunch"]["start"]
        assert [rule["text"] for rule in plan["rules"][:2]] == rules.splitlines()
        assert all(rule["checked_by"] == ["evaluator", "storm"] for rule in plan["rules"][:2])
    assert len({tuple(step["title"] for step in plan["steps"]) for plan in plans}) == 3


def test_plans_are_printed_after_the_rules_and_the_defaults(run):
    done = run("plan", ERRANDS, "--rules", "rules.txt", "-n", "1", rules_txt="nothing before 10am")
    assert "must nothing before 10am Read as: there is no step before 10:00" in done.text
    assert "overlap step never overlaps step" in done.text
    assert "Plan 1: the rule holds Sat 6 Mar 10:00–" in done.text


@pytest.mark.parametrize("name", example_names())
def test_each_example_plans_with_no_model(run, name):
    done = run("plan", "--example", name, "--model", "none", "-n", "1", "--json")
    (plan,) = done.json["plans"]
    assert done.status == 0
    assert len(plan["steps"]) >= 7
    own = [rule for rule in plan["rules"] if rule["default"] is None and not rule["goal"]]
    assert [rule["text"] for rule in own if rule["verdict"] != "holds"] == []
    assert not any(note.startswith("Not used") for note in done.json["notes"])


def test_the_help_names_every_example(run):
    assert all(name in run("plan", "--help").out for name in example_names())


def test_the_escort_takes_seven_moves(run):
    steps = run("plan", "--example", "escort", "-n", "1", "--json").json["plans"][0]["steps"]
    assert len(steps) == 7
    assert steps[0]["who"] == steps[-1]["who"] == ["P1", "P3"]


def test_a_conflict_names_its_rules_and_the_least_loosening_of_each(run):
    rules = "nothing before 10am\nshopping before lunch\neverything has to be over by noon\n"
    done = run("plan", ERRANDS, "--rules", "rules.txt", "--json", rules_txt=rules)
    conflict = done.json["conflict"]
    assert (done.status, done.json["plans"]) == (1, [])
    assert conflict["rules"] == [*rules.splitlines()[::2], "one thing at a time"]
    assert conflict["suggestions"] == [
        'Allow from 09:30, in place of "nothing before 10am"',
        'Allow until 12:30, in place of "everything has to be over by noon"',
        'Do without "one thing at a time" (--no-default overlap)',
    ]
    assert [way["plan"]["verdict"] for way in conflict["ways_out"]] == ["holds"] * 3
    assert "Way out 2: Allow until 12:30" in run("plan", ERRANDS, "--rules", "rules.txt").text
    assert run("plan", ERRANDS, "--rules", "rules.txt", "--no-default", "overlap").status == 0


def test_repair_moves_only_what_it_must_and_shows_before_and_after(run):
    files = {"day_csv": DAY, "rules_txt": "The dentist moved to 3; keep the rest"}
    done = run("repair", "day.csv", "--rules", "rules.txt", "--json", **files)
    changes = done.json["plans"][0]["changes"]
    assert done.status == 0
    assert [(change["title"], change["kinds"]) for change in changes] == [
        ("Dentist", ["moved"]),
        ("Gym", ["moved"]),
    ]
    shown = run("repair", "day.csv", "--rules", "rules.txt").text
    assert "Dentist: moved before Mon 3 May 11:00–12:00, Ann after Mon 3 May 15:00–16:00" in shown


def test_repair_leaves_a_sound_plan_alone(run):
    done = run(
        "repair", "day.csv", "--rules", "rules.txt", day_csv=DAY, rules_txt="no gym before 9am"
    )
    assert done.status == 0
    assert "nothing was changed" in done.text


def test_translate_shows_the_sentence_and_the_ltl_and_prism_forms_where_they_exist(run):
    done = run("translate", "no swimming", "nothing before 10am", "--json")
    ban, clock = done.json["rules"]
    assert done.status == 0
    assert (ban["reading"], ban["ltl"]) == ('there is no "swimming"', 'G !"swimming"')
    assert ban["prism"].startswith("(P>=1 [G")
    assert (clock["reading"], clock["ltl"]) == ("there is no step before 10:00", None)
    assert clock["gloss"]["fails"] == "One that starts at 09:59."
    assert 'Read as there is no "swimming"' in run("translate", "no swimming").text


def test_translate_says_when_it_did_not_understand(run):
    done = run("translate", "keep the vibes sort of whatever")
    assert done.status == 3
    assert "It was not understood. Advice" in done.text


@pytest.mark.parametrize(
    ("heading", "start"),
    [("3 May 2027", "2027-05-03T09:00"), ("Day 2", "Day 2 09:00"), ("Tuesday", "Tue 09:00")],
)
def test_show_prints_times_as_the_plan_counts_them(run, heading, start):
    text = f"Here you go!\n\n## {heading}\n- 9:00-10:00 Swim ($4)\n- 11:00 Nap\n"
    swim, nap = run("show", "plan.md", "--json", plan_md=text).json["plans"][0]["steps"]
    assert (swim["start"], swim["cost"], nap["end"]) == (start, "4.00", None)
    shown = run("show", "plan.md")
    assert shown.status == 0
    assert "line 4 09:00–10:00 Swim $4" in shown.text
    assert "Here you go!" in shown.text
