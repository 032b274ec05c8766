"""Plans and what they are made of: steps, facts, time and money."""

from planproof.plan.days import (
    ALL_DAY,
    DAY,
    HOUR,
    WEEKDAYS,
    WEEKENDS,
    Date,
    Day,
    DayNumber,
    DayRange,
    Days,
    Hours,
    Length,
    Weekday,
)
from planproof.plan.errors import InputError, ModelError, PlanproofError
from planproof.plan.facts import Busy, Facts, WorkingTime
from planproof.plan.money import Money
from planproof.plan.plans import Plan
from planproof.plan.ranges import INFINITY, Number, Range, exactly
from planproof.plan.span import Span
from planproof.plan.steps import Line, Source, Step
from planproof.plan.tasks import Request, Task

__all__ = [
    "ALL_DAY",
    "DAY",
    "HOUR",
    "INFINITY",
    "WEEKDAYS",
    "WEEKENDS",
    "Busy",
    "Date",
    "Day",
    "DayNumber",
    "DayRange",
    "Days",
    "Facts",
    "Hours",
    "InputError",
    "Length",
    "Line",
    "ModelError",
    "Money",
    "Number",
    "Plan",
    "PlanproofError",
    "Range",
    "Request",
    "Source",
    "Span",
    "Step",
    "Task",
    "Weekday",
    "WorkingTime",
    "exactly",
]
