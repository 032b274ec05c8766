"""Verbs that make new versions of a plan, or ask about one."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Mapping

from planproof.cli.workspace import plan_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.cli.workspace.planning import new_plans
from planproof.cli.workspace.verbs import ON_PLAN, PLAN, Group, flag, takes, words
from planproof.explain import listed, quoted
from planproof.plan import InputError
from planproof.workflow.workspace import plans, revising
from planproof.workflow.workspace.value import Workspace

verbs = Group("Refining")
steps = Group("Steps (each edit makes a new version of the plan)")

_STEP = takes("step", "STEP", "its id, such as s3, or its title")
_FIELDS = {
    "start": 'such as "Friday 3pm"',
    "end": "such as 16:30",
    "duration": 'such as "45 min"',
    "who": 'such as "Ana, Ben"',
    "where": "a place",
    "cost": "a price",
}
_DETAILS = (
    *(takes(f"--{name}", name.upper(), about) for name, about in _FIELDS.items()),
    takes("--number", "NAME=N", "such as guests=40", action="append", default=[]),
    ON_PLAN,
)


@verbs.add("fix", "Find the smallest changes that make every must hold.", PLAN)
def fix(desk: Desk, given: Namespace) -> None:
    before, plan_id = desk.workspace, desk.plan_id(given.plan)
    made = revising.fix(before, plan_id, desk.engines)
    new = listed(new_plans(before, made))
    fixed = f"Fixed {plan_id} as {new}" if new else f"Tried to fix {plan_id}"
    desk.change(made, f"Found a conflict in fixing {plan_id}" if made.conflict else fixed)
    _show_new(desk, before, plan_id)


@verbs.add(
    "revise",
    "Change a plan by saying what you would like.",
    words("WORDS", "with none, the plan is brought up to the rules", needed=False),
    takes("--suggestion", "N", "take one that suggestions lists", type=int),
    ON_PLAN,
    model=True,
)
def revise(desk: Desk, given: Namespace) -> None:
    before, plan_id, feedback = desk.workspace, desk.plan_id(given.plan), " ".join(given.words)
    if given.suggestion is not None:
        offered = revising.suggestions(before, plan_id, desk.engines)
        if not 1 <= given.suggestion <= len(offered):
            problem = f"{plan_id} has no suggestion {given.suggestion}."
            raise InputError(problem, f"See them with: planproof ws suggestions {plan_id}")
        feedback = "; ".join(filter(None, [offered[given.suggestion - 1], feedback]))

    def action(made: Workspace) -> str:
        new = listed(new_plans(before, made))
        done = f"Revised {plan_id} as {new}" if new else f"Tried to revise {plan_id}"
        return f"{done}: {quoted(feedback)}" if feedback else done

    made = revising.revise(
        before, plan_id, feedback, desk.engines, lambda so_far: desk.keep(so_far, action(so_far))
    )
    desk.change(made, action(made))
    _show_new(desk, before, plan_id)


@verbs.add("suggestions", "List revisions that would improve a plan.", PLAN, model=True)
def suggestions(desk: Desk, given: Namespace) -> None:
    plan_id = desk.plan_id(given.plan)
    found = desk.results["suggestions"] = revising.suggestions(
        desk.workspace, plan_id, desk.engines
    )
    desk.page.heading(
        f"Suggestions for {plan_id}" if found else f"Nothing to suggest for {plan_id}"
    )
    for number, text in enumerate(found, 1):
        desk.page.labelled(f"  {number}.", text, 6)
    how = "--suggestion NUMBER" if found else '"WHAT TO CHANGE"'
    desk.hints.append(Hint(f"revise --plan {plan_id} {how}", "make a new version"))


@steps.add(
    "step move", "Move a step.", _STEP, words("WHEN", "such as Friday 3pm, or 15:00"), ON_PLAN
)
def move(desk: Desk, given: Namespace) -> None:
    when = " ".join(given.words).removeprefix("to ")
    _edit(desk, given, {"start": when}, "Moved", f" to {when}")


@steps.add(
    "step set",
    "Change a step's title, times, people, place or cost.",
    _STEP,
    takes("--title", "TITLE", "a new title"),
    *_DETAILS,
)
def set_(desk: Desk, given: Namespace) -> None:
    if not (fields := _fields(given)):
        raise InputError("There is nothing to change.", 'Say what, as in: --duration "45 min"')
    _edit(desk, given, fields, f"Changed the {listed(fields)} of")


@steps.add(
    "step pin",
    "Keep a step where it is in every repair.",
    _STEP,
    flag("--off", "unpin it"),
    ON_PLAN,
)
def pin(desk: Desk, given: Namespace) -> None:
    _edit(
        desk, given, {"pinned": "no" if given.off else "yes"}, "Unpinned" if given.off else "Pinned"
    )


@steps.add("step add", "Add a step.", takes("title", "TITLE", "what happens"), *_DETAILS)
def add(desk: Desk, given: Namespace) -> None:
    plan_id = desk.plan_id(given.plan)
    made = plans.add_step(desk.workspace, plan_id, _fields(given), desk.engines)
    _edited(desk, made, plan_id, f"Added {quoted(given.title)}")


@steps.add("step remove", "Remove a step.", _STEP, ON_PLAN)
def remove(desk: Desk, given: Namespace) -> None:
    plan_id = desk.plan_id(given.plan)
    made = plans.remove_step(desk.workspace, plan_id, given.step, desk.engines)
    _edited(desk, made, plan_id, f"Removed {_title(desk, plan_id, given.step)}")


def _fields(given: Namespace) -> dict[str, str]:
    typed = {name: getattr(given, name) for name in ("title", *_FIELDS)}
    for pair in given.number:
        name, equals, value = pair.partition("=")
        if not (name.strip() and equals):
            raise InputError(f'"{pair}" is not a name and a number.', "Write it like guests=40.")
        typed[name.strip()] = value
    return {name: text for name, text in typed.items() if text is not None}


def _title(desk: Desk, plan_id: str, step: str) -> str:
    return quoted(plans.find_step(desk.workspace.version(plan_id).plan, step).title)


def _edit(desk: Desk, given: Namespace, fields: Mapping[str, str], did: str, how: str = "") -> None:
    plan_id = desk.plan_id(given.plan)
    made = plans.edit_step(desk.workspace, plan_id, given.step, fields, desk.engines)
    _edited(desk, made, plan_id, f"{did} {_title(desk, plan_id, given.step)}{how}")


def _edited(desk: Desk, made: Workspace, plan_id: str, action: str) -> None:
    before = desk.workspace
    desk.change(made, f"{action}, making {before.next_plan_id} from {plan_id}")
    _show_new(desk, before, plan_id, in_full=False)


def _show_new(desk: Desk, before: Workspace, plan_id: str, *, in_full: bool = True) -> None:
    """The versions just made or the conflict just found; with neither, the plan as it stays."""
    report = desk.outcome(before)
    if not (report.plans or report.conflict):
        report, in_full = desk.review([plan_id]), False
    for number, checked in enumerate(report.plans):
        like = report.plans[0] if number else None
        plan_screens.plan(desk.page, checked, desk.workspace, steps=in_full and not like, like=like)
    plan_screens.closing(desk.page, report)
