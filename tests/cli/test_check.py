import subprocess
import sys

import pytest

from planproof import storm

CSV = """\
Date,Start,End,Activity,Who,Cost
2027-05-03,09:00,09:50,Yoga,Bob,$20
2027-05-03,12:00,13:00,Lunch,Bob,$42.50
2027-05-03,14:00,16:00,Pottery,Ann,$42.50
"""
MARKDOWN = """\
Sure! Here is your day:

**Monday, May 3, 2027**
- 🧘 **9:00 AM – 10:00 AM**: Yoga ($20)
- 🥪 **12:00 PM – 1:00 PM**: Lunch ($30)

Have fun!
"""
RULES = "nothing before 9am\nyoga must last at least 1 hour\nspend no more than $100\n"
CHECK = ("check", "plan.csv", "--rules", "rules.txt")


def test_broken_rules_come_first_with_reading_lines_and_the_size_of_the_miss(run):
    done = run(*CHECK, plan_csv=CSV, rules_txt=RULES)
    assert done.status == 1
    assert done.out.startswith("plan.csv: 2 broken, 1 holds")
    assert (
        'BROKEN yoga must last at least 1 hour Read as: "yoga" lasts at least 1 hour '
        "Yoga (09:00–09:50) lasts 50 minutes: 10 minutes short. "
        "line 2: 2027-05-03,09:00,09:50,Yoga,Bob,$20"
    ) in done.text
    assert "The total cost is $105: $5 over." in done.text
    assert done.text.index("$5 over") < done.text.index("nothing before 9am")
    assert "Checked by the evaluator and Storm." in done.text


def test_json_has_the_contracts_shape_and_keeps_the_order_of_plans_and_rules(run):
    files = {"plan_csv": CSV, "plan_md": MARKDOWN, "rules_txt": RULES, "soft_txt": "no pottery"}
    done = run(*CHECK, "plan.md", "--prefer", "soft.txt", "--json", **files)
    first, second = done.json["plans"]
    assert (first["name"], second["name"], done.json["conflict"]) == ("plan.csv", "plan.md", None)
    lunch = {"id": "s2", "title": "Lunch", "start": "2027-05-03T12:00", "end": "2027-05-03T13:00"}
    assert (lunch | {"who": ["Bob"], "where": None, "cost": "42.50"}).items() <= (
        first["steps"][1].items()
    )
    assert [(r["hard"], r["verdict"], r["steps"]) for r in first["rules"]] == [
        (True, "holds", []),
        (True, "broken", ["s1"]),
        (True, "broken", ["s1", "s2", "s3"]),
        (False, "broken", ["s3"]),
    ]
    assert [rule["text"] for rule in first["rules"]][:3] == RULES.splitlines()
    assert {"reading", "explanation", "assumptions", "questions"} <= first["rules"][0].keys()
    assert [rule["checked_by"] for rule in second["rules"][:3]] == [["evaluator", "storm"]] * 3
    assert (second["verdict"], done.status) == ("holds", 1)


@pytest.mark.parametrize(
    ("rules", "prefer", "status"),
    [
        ("nothing before 9am", "nothing before 11am", 0),
        ("nothing before 10am\nit must sparkle with joy", "nothing before 9am", 1),
        ("nothing before 9am\nit must sparkle with joy", "nothing before 9am", 3),
    ],
)
def test_the_exit_status_goes_by_the_hard_rules(run, rules, prefer, status):
    done = run(*CHECK, "--prefer", "soft.txt", plan_csv=CSV, rules_txt=rules, soft_txt=prefer)
    assert done.status == status


def test_what_is_not_understood_is_unknown_with_advice(run):
    done = run(*CHECK, "--json", plan_csv=CSV, rules_txt="keep the vibes sort of whatever")
    (rule,) = done.json["plans"][0]["rules"]
    assert (rule["verdict"], rule["reading"], rule["checked_by"]) == ("unknown", None, [])
    assert rule["questions"]


def test_strict_turns_an_assumption_into_a_question(run):
    files = {"plan_csv": CSV.replace("$20", ""), "rules_txt": "spend no more than $100"}
    done = run(*CHECK, **files)
    assert done.status == 0
    assert "with $15 to spare" in done.text
    assert "Assumed: A step with no price is free." in done.text
    done = run(*CHECK, "--strict", **files)
    assert done.status == 3
    assert 'What does "Yoga" cost?' in done.text


def test_an_unsure_match_is_settled_by_the_line_that_the_question_offers(run):
    rule = 'there is no "faffing"\n'
    done = run(*CHECK, plan_csv=CSV, rules_txt=rule)
    assert done.status == 3
    denial = '"faffing" does not mean "Yoga" or "Lunch" or "Pottery"'
    assert denial in done.text
    assert run(*CHECK, "--rules", "answers.txt", answers_txt=denial).status == 0
    assert run(*CHECK, rules_txt=rule + '"faffing" means nothing here').status == 0
    assert run(*CHECK, rules_txt=rule + '"faffing" means "pottery"').status == 1


def test_an_answer_that_names_no_step_proves_nothing(run):
    done = run(
        *CHECK, plan_csv=CSV, rules_txt='there is no "faffing"\n"faffing" means only "Potery"'
    )
    assert done.status == 3
    assert 'No plan has anything called "Potery"' in done.text


def test_without_storm_the_output_says_that_only_the_evaluator_checked(run, monkeypatch):
    monkeypatch.setattr("planproof.storm.checker.find_spec", lambda _: None)
    done = run(*CHECK, plan_csv=CSV, rules_txt=RULES)
    assert done.status == 1
    assert "Only the evaluator checked: Storm is not installed." in done.text
    rules = run(*CHECK, "--json").json["plans"][0]["rules"]
    assert [rule["checked_by"] for rule in rules] == [["evaluator"]] * 3


def test_if_the_engines_disagree_the_verdict_is_unknown(run, monkeypatch):
    def contrary(self, scene, formulas):
        return [storm.Confirmation("broken")] * len(formulas)

    monkeypatch.setattr(storm.Storm, "confirm", contrary)
    done = run(*CHECK, plan_csv=CSV, rules_txt="nothing before 9am")
    assert done.status == 3
    assert "Please report this bug" in done.text


def test_a_storm_crash_leaves_the_evaluators_verdict_and_says_so(run, monkeypatch):
    crash = storm.Confirmation("crashed", "Storm stopped without an answer")
    monkeypatch.setattr(storm.Storm, "confirm", lambda self, scene, formulas: [crash])
    done = run(*CHECK, plan_csv=CSV, rules_txt="nothing before 9am")
    assert done.status == 0
    assert 'without an answer, so only the evaluator checked "nothing before 9am"' in done.text


LOAD = """
import sys, stormpy
program = stormpy.parse_prism_program(sys.argv[1] + ".prism")
properties = stormpy.parse_properties(open(sys.argv[1] + ".props").read(), program)
model = stormpy.build_model(program, options=stormpy.BuilderOptions(properties))
for found in properties:
    print(stormpy.model_checking(model, found)[model.initial_states[0]])
"""


def test_prism_files_load_in_storm_and_give_the_same_verdicts(run, tmp_path):
    files = {"plan_csv": CSV, "plan_md": MARKDOWN, "rules_txt": RULES}
    run(*CHECK, "plan.md", "--prism", "out", **files)
    for stem, verdicts in (("plan", "True False False"), ("plan-2", "True True True")):
        command = [sys.executable, "-c", LOAD, str(tmp_path / "out" / stem)]
        loaded = subprocess.run(command, capture_output=True, text=True, check=True)
        assert loaded.stdout.split() == verdicts.split()


def test_a_title_cannot_steer_the_terminal(run):
    done = run(*CHECK, plan_csv=CSV.replace("Yoga", "Yoga \x1b[2J[bold]"), rules_txt=RULES)
    assert "\x1b" not in done.out
    assert "[2J[bold]" in done.out


def test_checking_loads_no_solver_and_no_model_library(tmp_path):
    (tmp_path / "plan.csv").write_text(CSV)
    (tmp_path / "rules.txt").write_text(RULES)
    command = [sys.executable, "-X", "importtime", "-m", "planproof", *CHECK]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 1
    assert "planproof.check" in loaded
    assert not loaded & {
        "ortools",
        "numpy",
        "pydantic",
        "stormpy",
        "pydantic_ai",
        "rich",
        "planproof.solve",
    }


def test_rules_that_their_file_makes_preferences_are_set_apart(run):
    rules = "# Must\n- nothing after 6pm\n# Prefer\n- nothing before 10am\n"
    done = run("check", "day.md", "--rules", "r.md", day_md="9:00-10:00 Swim\n", r_md=rules)
    musts, preferences = done.out.split("Preferences: a plan that misses these is still valid")
    assert "nothing after 6pm" in musts
    assert "nothing before 10am" in preferences
