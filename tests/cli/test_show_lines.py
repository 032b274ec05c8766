"""`show` accounts for every line."""

PLAN = """\
Serve at 19:00
- 2 hours before: Roast
  - baste often
- 1 hour before: Whip the cream (cancelled)
- 30 min before: Carve

Total: 2 hours
"""


def test_lines_that_no_step_displays_are_listed(run):
    steps, others = run("show", "plan.md", plan_md=PLAN).out.split("Lines that are not steps")
    assert "baste often" in steps
    assert "baste often" not in others
    assert "Whip the cream" in others
    assert "Total: 2 hours" in others


def test_the_fields_of_json_steps_are_not_listed(run):
    text = '[\n {\n  "task": "Roast",\n  "start": "17:00"\n }\n]'
    assert '"start"' not in run("show", "plan.json", plan_json=text).out


def test_a_grid_is_shown_day_by_day(run):
    done = run("show", "plan.csv", plan_csv="Time,Mon,Tue\n9:00,Dig,Sow\n11:00,Rake,Water\n,,\n")
    steps, others = done.text.split("Lines that are not steps")
    assert [word for word in steps.split() if word.istitle()] == [
        *("Mon", "Dig", "Rake", "Tue", "Sow", "Water")
    ]
    assert others.split() == ["line", "1", "heading", "Time,Mon,Tue"]
