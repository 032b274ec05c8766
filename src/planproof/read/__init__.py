"""Plans and rule lists, read from the files that people bring."""

from planproof.read.plans import parse_plan, read_plan
from planproof.read.rule_lines import read_rule_lines
from planproof.read.when.written import DateOrder

__all__ = ["DateOrder", "parse_plan", "read_plan", "read_rule_lines"]
