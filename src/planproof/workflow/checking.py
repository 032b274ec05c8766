"""Checking and showing plans that people bring."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TypeAlias

from planproof.plan import InputError, Plan, Source
from planproof.read import DateOrder, read_plan
from planproof.workflow.defining import Rules, define_all, sources
from planproof.workflow.facts import match_rules, with_facts
from planproof.workflow.results import CheckedPlan, Report
from planproof.workflow.verifying import verifier

PlanSource: TypeAlias = Plan | PathLike[str] | str
"""A plan, or the path of its file ("-" is standard input)."""


def check(
    *plans: PlanSource,
    rules: Rules,
    prefer: Rules = (),
    strict: bool = False,
    date_order: DateOrder | None = None,
    prism: Path | str | None = None,
) -> Report:
    """Each plan against each rule. With `strict`, what rests on an assumption is unknown.

    `prism` is a folder for the PRISM model and properties of each plan.
    """
    if not plans:
        raise InputError("There is no plan to check.", "Give at least one.")
    with verifier(strict, prism) as checks:
        read = [load(plan, date_order) for plan in plans]
        defined = define_all(required(sources(rules)), sources(prefer), read)
        told = [with_facts(plan, defined) for plan in read]
        checked = tuple(checks.verify(plan, defined, match_rules(plan, defined)) for plan in told)
        return Report(plans=checked, notes=checks.notes)


def show(plan: PlanSource, *, date_order: DateOrder | None = None) -> Report:
    """The plan as it was read, with what was guessed and what was not read."""
    return Report(plans=(CheckedPlan(plan=load(plan, date_order)),))


def load(plan: PlanSource, date_order: DateOrder | None) -> Plan:
    return plan if isinstance(plan, Plan) else read_plan(Path(plan), date_order=date_order)


def required(rules: list[Source]) -> list[Source]:
    if not rules:
        raise InputError("There are no rules.", 'Give at least one, such as "nothing before 9am".')
    return rules
