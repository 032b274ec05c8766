from datetime import date

from planproof.workflow.templates import fill_template, start_filled, template
from planproof.workflow.workspace import change_settings, make_plans

# A Thursday.
TODAY = date(2026, 12, 31)


def filled(name, today=TODAY, **values):
    return fill_template(template(name), values, examples=True, today=today)


def planned(engines, given, seconds=30):
    started = start_filled("mine", given, engines=engines)
    return make_plans(change_settings(started, count=1, seconds=seconds), engines)
