from planproof import workflow

ROTA = """Date,Start,End,Duty,Who
2027-03-07,09:30,10:30,Coffee,Ada
2027-03-14,09:30,10:30,Coffee,Ada
2027-03-21,09:30,10:30,Coffee,Ben
"""


def test_a_weekly_duty_changes_hands_rather_than_weekday():
    plan = workflow.parse_plan(ROTA, "rota.csv")
    report = workflow.repair(plan, rules=["Ada is away on 14 March"], count=1)
    (change,) = report.plans[0].changes
    assert (change.kinds, change.step.who) == (("reassigned",), ("Ben",))
