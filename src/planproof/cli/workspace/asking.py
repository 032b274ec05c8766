"""Verbs that ask about plans."""

from __future__ import annotations

import shlex
from argparse import Namespace
from dataclasses import asdict

from planproof.cli import parts
from planproof.cli.workspace import plan_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.cli.workspace.verbs import ON_PLAN, PLAN, Group, flag, takes, words
from planproof.plan import InputError
from planproof.workflow.summaries import tally
from planproof.workflow.workspace import asking, revising, supposing
from planproof.workflow.workspace.json_form import difference_json, what_if_json

verbs = Group("Asking")


@verbs.add(
    "ask",
    "Ask why a plan is as it is.",
    words("QUESTION", 'such as "why is tennis on Friday?"'),
    takes("--about", "STEP", 'the step that "it" means'),
    ON_PLAN,
    model=True,
)
def ask(desk: Desk, given: Namespace) -> None:
    question = " ".join(given.words)
    reply = asking.ask(desk.workspace, question, desk.engines, given.plan, about=given.about)
    desk.results["reply"] = asdict(reply)
    if reply.understood:
        desk.page.heading(": ".join(filter(None, [reply.plan_id, reply.understood])))
    plan_screens.lines(desk.page, reply.text)
    if reply.plan_id:
        on = f" --plan {given.plan}" if given.plan else ""
        more = f'--about {reply.about} "WHY NOT ...?"' if reply.about else '"QUESTION"'
        desk.hints += [
            Hint(f"ask{on} {more}", "ask on"),
            Hint(f'revise{on} "WHAT TO CHANGE"', "change it in your own words"),
        ]


@verbs.add(
    "what-if",
    "See what a delay or a looser rule would mean. Nothing changes.",
    words("WORDS", 'such as "lunch is an hour late" or "without r3"'),
    flag("--keep", "make it so"),
    ON_PLAN,
    model=True,
)
def what_if(desk: Desk, given: Namespace) -> None:
    workspace, text = desk.workspace, " ".join(given.words)
    has_plan = given.plan or workspace.picked or workspace.candidates
    plan_id = desk.plan_id(given.plan) if has_plan else None
    found = supposing.what_if(workspace, plan_id, text, desk.engines)
    desk.results["what_if"] = what_if_json(found)
    if given.keep and found.workspace is None:
        raise InputError("There is nothing to keep.", " ".join(found.lines))
    if given.keep and found.workspace:
        desk.change(found.workspace.noting(), f"Kept a what-if: {found.understood}")
    else:
        desk.page.heading(f"What if {found.understood}?")
    plan_screens.lines(desk.page, found.text)
    if found.plan:
        desk.page.gap()
        desk.page.write(f"{found.plan.id if given.keep else 'Then'}: {tally(found.plan)}")
        if plan_id is None:
            parts.steps(desk.page, found.plan.plan)
    if found.workspace and not given.keep:
        on = f" --plan {plan_id}" if plan_id else ""
        desk.hints.append(Hint(f"what-if{on} --keep {shlex.quote(text)}", "make it so"))
    elif found.blamed:
        desk.hints.append(Hint(f'what-if "without {found.blamed[0]}"', "try it without that rule"))


@verbs.add(
    "compare",
    "Show how two plans differ, in steps and in verdicts.",
    takes("before", "PLAN", "such as p1", type=str.lower),
    PLAN,
)
def compare(desk: Desk, given: Namespace) -> None:
    found = revising.compare(desk.workspace, given.before, desk.plan_id(given.plan), desk.engines)
    desk.results["difference"] = difference_json(found)
    desk.tell(f"from {found.before.id} to {found.after.id}")
    for checked in (found.before, found.after):
        desk.page.labelled(f"  {checked.id}", tally(checked), 7)
    plan_screens.difference(desk.page, found)
    desk.hints.append(Hint("pick PLAN", "choose one"))
