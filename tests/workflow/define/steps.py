"""What these tests share."""

import json
from datetime import date

from planproof.read import parse_plan
from planproof.workflow.workspace.defining import add_rules, describe_rule
from planproof.workflow.workspace.value import Workspace

TODAY = date(2027, 1, 4)
DAY_OUT = parse_plan(
    "Task,Start,End,Who,Where,Cost\n"
    "Pottery,2027-05-03 09:00,2027-05-03 11:00,Ada; Ben,Studio,$64\n"
    "Lunch,2027-05-03 12:00,2027-05-03 13:00,Ada; Ben,Cafe,$47.50\n",
    "day.csv",
)


def having(engines, *texts, hard=True):
    return add_rules(Workspace(name="test", today=TODAY), texts, engines, hard=hard)


def reading(workspace, rule_id="r1"):
    return describe_rule(workspace, rule_id).reading


def says(sentence, answer="sentence"):
    return json.dumps({"answer": answer, "sentence": sentence})
