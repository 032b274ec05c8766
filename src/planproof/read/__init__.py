"""Plans and rule lists, read from the files that people bring."""

from planproof.read.plans import parse_plan, parse_plan_bytes, read_plan
from planproof.read.rule_lines import read_rule_lines
from planproof.read.rule_lists import ListedRule, parse_rule_list, read_rule_list
from planproof.read.when.written import DateOrder

__all__ = [
    "DateOrder",
    "ListedRule",
    "parse_plan",
    "parse_plan_bytes",
    "parse_rule_list",
    "read_plan",
    "read_rule_lines",
    "read_rule_list",
]
