from planproof import workflow
from planproof.workflow.reuse import read_profile
from planproof.workflow.reuse.at_once import WithProfiles
from planproof.workflow.rule_reader import TaskTable

PROFILE = b"planproof profile 1\nname: Shop\n[glossary]\na stocktake takes 90 minutes\n"


def test_a_profile_applies_to_a_table_that_is_in_no_file(monkeypatch):
    monkeypatch.setattr("planproof.storm.checker.available", lambda: False)
    report = workflow.plan(
        "Plan 4 January 2027.",
        tasks=TaskTable("Task,Start\nStocktake,09:00\n", "tasks.csv"),
        count=1,
        model="none",
        reader=WithProfiles([read_profile(PROFILE, "shop.txt")]),
    )
    (step,) = workflow.as_json(report)["plans"][0]["steps"]
    assert step["end"] == "2027-01-04T10:30"
    assert report.notes[0] == 'Used the profile "Shop".'
