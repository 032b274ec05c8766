"""Verbs for templates."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from planproof.cli.page import Page
from planproof.cli.workspace import planning, rule_screens
from planproof.cli.workspace.desk import Desk
from planproof.cli.workspace.hints import Hint
from planproof.cli.workspace.verbs import Group, flag, takes
from planproof.explain import quoted
from planproof.formats.json_shapes import Json
from planproof.plan import InputError
from planproof.workflow.templates import (
    Blank,
    BlankError,
    Filled,
    Template,
    fill_template,
    list_templates,
    start_filled,
    template,
)
from planproof.workflow.templates.values import Typed, blank_name, read_values

verbs = Group("Templates")

_TEMPLATE = takes("template", "TEMPLATE", "such as shift-rota")


@verbs.add("list", "List the templates.")
def list_(desk: Desk, _: Namespace) -> None:
    found = list_templates()
    desk.results["templates"] = [_json(one) for one in found]
    desk.page.heading("Templates")
    for one in found:
        desk.page.labelled(f"  {one.name}", one.summary, 18)
    desk.hints += [
        Hint("show TEMPLATE", "see what one asks", "template"),
        Hint("start TEMPLATE", "answer its questions", "template"),
    ]


@verbs.add("show", "Show a template's blanks.", _TEMPLATE)
def show(desk: Desk, given: Namespace) -> None:
    chosen = template(given.template)
    desk.results["templates"] = [_json(chosen)]
    desk.page.heading(f"{chosen.name}: {chosen.title}")
    desk.page.write(chosen.summary)
    for blank in chosen.blanks:
        _blank(desk.page, blank, _indent(chosen))
    start = f"start {chosen.name}"
    desk.hints += [
        Hint(start, "answer its questions", "template"),
        Hint(f'{start} "{chosen.blanks[0].name}=VALUE" ...', "or give the values", "template"),
        Hint(f"{start} --examples --plan", "try it as it is", "template"),
    ]


@verbs.add(
    "start",
    "Fill in a template, and start a workspace from it.",
    _TEMPLATE,
    takes("values", "BLANK=VALUE", "at a terminal, the others are asked for", nargs="*"),
    takes("--name", "NAME", "what to call the workspace; by default as the template"),
    flag("--examples", "a blank that is not given takes its example"),
    flag("--plan", "make plans at once"),
    model=True,
)
def start(desk: Desk, given: Namespace) -> None:
    chosen, values = template(given.template), _values(given.values)
    name = given.name or desk.name or desk.store.unused_name(chosen.name)
    if desk.can_ask and not given.examples:
        # A name that is refused only at the end would cost the user every answer.
        name = desk.store.unused_name(name)
        filled = _asked(desk, chosen, values)
    else:
        _refuse_gaps(chosen, values, examples=given.examples)
        filled = fill_template(chosen, values, examples=given.examples)
    made, desk.name = start_filled(name, filled, engines=desk.engines), None
    desk.arrived(desk.store.create(made, f"Started from the template {chosen.name}"))
    desk.results["values"] = dict(filled.values)
    for blank, value in filled.values.items():
        desk.page.labelled(f"  {blank}", value or "none", _indent(chosen))
    desk.page.gap()
    desk.remark(made.notes)
    rule_screens.rules(desk.page, made)
    if given.plan:
        desk.flush()
        # The plans are an entry of their own in the history.
        desk.done = None
        planning.plan(desk, given)


def _values(pairs: Sequence[str]) -> dict[str, Typed]:
    """A list may be given an entry at a time."""
    given: dict[str, list[str]] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not (name.strip() and equals):
            advice = 'Write it like "staff=Ann, Bo", in quotes. Name the workspace with --name.'
            raise InputError(f"{quoted(pair)} is not a blank and its value.", advice)
        given.setdefault(blank_name(name), []).append(value)
    return {name: own if own[1:] else own[0] for name, own in given.items()}


def _refuse_gaps(chosen: Template, values: dict[str, Typed], *, examples: bool) -> None:
    """All at once. A misspelt name is left for the template to refuse."""
    missing = [one.name for one in chosen.blanks if not (one.optional or one.name in values)]
    if missing and not examples and values.keys() <= {one.name for one in chosen.blanks}:
        advice = (
            f'Give each as "{missing[0]}=VALUE", or add --examples to take their examples. '
            f"See them with: planproof template show {chosen.name}"
        )
        raise InputError(f"These blanks are not filled in: {', '.join(missing)}.", advice)


def _asked(desk: Desk, chosen: Template, values: dict[str, Typed]) -> Filled:
    """An answer that is wrong in itself is asked for again at once."""
    blanks = {blank.name: blank for blank in chosen.blanks}
    waiting = [name for name in blanks if name not in values]
    if waiting:
        desk.page.heading(f"{chosen.title}. Press Enter alone to take the example.")
    while True:
        try:
            filled = fill_template(chosen, values, examples=True)
            if not waiting:
                return filled
        except BlankError as error:
            if error.blank not in blanks:
                raise
            # Answers may disagree with an example only because its blank has yet to come.
            is_due = error.blank in values and blanks[error.blank].among not in waiting
            if not waiting or (is_due and _is_wrong(chosen, error.blank, values)):
                desk.page.labelled("Again:", str(error), 7, "yellow")
                waiting.insert(0, error.blank)
        blank = blanks[waiting.pop(0)]
        _blank(desk.page, blank, _indent(chosen))
        values.pop(blank.name, None)
        if answer := desk.ask(f"{blank.name}:"):
            values[blank.name] = answer


def _is_wrong(chosen: Template, name: str, values: dict[str, Typed]) -> bool:
    try:
        read_values(chosen.blanks, values, date.today(), True)
    except BlankError as error:
        return error.blank == name
    return False


def _blank(page: Page, blank: Blank, indent: int) -> None:
    page.gap()
    page.labelled(f"  {blank.name}", blank.question, indent, "bold")
    page.write(f"Example: {blank.example}", indent)
    page.write(f"Limits: {blank.limits}{'; or none' * blank.optional}", indent, dim=True)


def _indent(chosen: Template) -> int:
    return 4 + max(len(blank.name) for blank in chosen.blanks)


def _json(chosen: Template) -> Json:
    blanks = [asdict(b) | {"optional": b.optional, "limits": b.limits} for b in chosen.blanks]
    return {"name": chosen.name, "title": chosen.title, "summary": chosen.summary, "blanks": blanks}
