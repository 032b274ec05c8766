"""Define, verify and refine, as operations on a workspace.

A workspace is a value: an operation that changes it gives a new one, which `planproof.store` can
keep. The names listed here are the public surface.
"""

from planproof.explain import Gap
from planproof.workflow.differences import Difference
from planproof.workflow.engines import Engines
from planproof.workflow.settings import Settings
from planproof.workflow.workspace.asking import Reply, ask
from planproof.workflow.workspace.cards import RuleCard, describe_rule
from planproof.workflow.workspace.conflicts import take_way_out
from planproof.workflow.workspace.defining import (
    accept_rules,
    add_rules,
    choose_reading,
    confirm_rule,
    correct_rule,
    delete_rule,
    edit_rule,
    suggest_rules,
    switch_off,
)
from planproof.workflow.workspace.glossary import (
    add_terms,
    describe_glossary,
    remove_standing,
    remove_term,
)
from planproof.workflow.workspace.making import make_plans
from planproof.workflow.workspace.plans import add_step, bring_plan, edit_step, pick, remove_step
from planproof.workflow.workspace.questions import answer, forget_answer, open_questions
from planproof.workflow.workspace.reviewing import change_settings, judge_plans, review
from planproof.workflow.workspace.revising import compare, fix, revise, suggestions
from planproof.workflow.workspace.starting import set_request, start
from planproof.workflow.workspace.strictness import set_strength, set_strictness
from planproof.workflow.workspace.supposing import WhatIf, what_if
from planproof.workflow.workspace.value import File, Workspace

__all__ = [
    "Difference",
    "Engines",
    "File",
    "Gap",
    "Reply",
    "RuleCard",
    "Settings",
    "WhatIf",
    "Workspace",
    "accept_rules",
    "add_rules",
    "add_step",
    "add_terms",
    "answer",
    "ask",
    "bring_plan",
    "change_settings",
    "choose_reading",
    "compare",
    "confirm_rule",
    "correct_rule",
    "delete_rule",
    "describe_glossary",
    "describe_rule",
    "edit_rule",
    "edit_step",
    "fix",
    "forget_answer",
    "judge_plans",
    "make_plans",
    "open_questions",
    "pick",
    "remove_standing",
    "remove_step",
    "remove_term",
    "review",
    "revise",
    "set_request",
    "set_strength",
    "set_strictness",
    "start",
    "suggest_rules",
    "suggestions",
    "switch_off",
    "take_way_out",
    "what_if",
]
