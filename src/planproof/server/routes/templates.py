"""Starting a workspace by filling the blanks of a template."""

from __future__ import annotations

from fastapi import APIRouter

from planproof.server.desk import TheDesk
from planproof.server.problems import FieldError
from planproof.server.views import reuse as views
from planproof.server.views.workspaces import Changed
from planproof.server.wording import all_plain
from planproof.workflow import templates

everything = APIRouter(tags=["Templates"])


@everything.get("/templates")
def list_templates() -> list[views.Template]:
    """Each plans with no model."""
    return [views.Template.model_validate(one) for one in templates.list_templates()]


@everything.post("/templates/{template}/preview")
def preview_template(template: str, body: views.Filling) -> views.Filled:
    """How the blanks are read, and the rules that they give. Nothing is saved."""
    filled = _filled(template, body)
    return views.Filled(
        values=dict(filled.values),
        must=[rule.text for rule in filled.must],
        prefer=[rule.text for rule in filled.prefer],
        notes=all_plain(filled.notes),
    )


@everything.post("/templates/{template}/start")
def start_from_template(desk: TheDesk, template: str, body: views.Filling) -> Changed:
    """A workspace with the template's tasks, and its rules switched on."""
    made = templates.start_filled("new", _filled(template, body), engines=desk.engines)
    return desk.create(made, body.name, templates.template(template).title)


def _filled(name: str, body: views.Filling) -> templates.Filled:
    template = templates.template(name)
    try:
        return templates.fill_template(template, body.values)
    except templates.BlankError as error:
        # A form shows it under the blank's question, and the user has never seen its name.
        problem = error.problem.removeprefix(f'The blank "{error.blank}": ')
        question = next((one.question for one in template.blanks if one.name == error.blank), "")
        raise FieldError(
            problem, error.advice.removeprefix(question).strip(), error.blank
        ) from None
