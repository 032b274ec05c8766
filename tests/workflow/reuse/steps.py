from datetime import date

from planproof.read import parse_plan
from planproof.workflow import workspace as ws

TODAY = date(2027, 2, 24)


def empty(engines, *terms, request="", name="w"):
    made = ws.start(name, request, engines=engines, today=TODAY)
    return ws.change_settings(ws.add_terms(made, terms, engines), count=1)


def with_plan(workspace, text, engines):
    return ws.bring_plan(workspace, parse_plan(text, "plan.md"), engines)


def readings(workspace):
    return [saved.rule.reading for saved in workspace.rules]


def checked(workspace, engines):
    return ws.review(workspace, engines, confirm=False).plans[0]


def verdicts(workspace, engines):
    return [rule.verdict for rule in checked(workspace, engines).rules if rule.id]


def accepted(workspace):
    return ws.accept_rules(workspace, [saved.id for saved in workspace.rules])
