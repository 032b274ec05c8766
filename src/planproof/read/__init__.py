"""Plans and rule lists, read from the files that people bring."""

from planproof.read.entries import NoStepsError, OpenDateError
from planproof.read.listed.strengths import ListedRule
from planproof.read.plans import parse_plan, parse_plan_bytes, read_plan
from planproof.read.rule_lists import parse_rule_list, read_rule_list
from planproof.read.when.written import DateOrder

__all__ = [
    "DateOrder",
    "ListedRule",
    "NoStepsError",
    "OpenDateError",
    "parse_plan",
    "parse_plan_bytes",
    "parse_rule_list",
    "read_plan",
    "read_rule_list",
]
