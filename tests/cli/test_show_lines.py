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
