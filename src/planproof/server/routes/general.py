"""What the board needs before it opens a workspace."""

from __future__ import annotations

from importlib.metadata import version

from fastapi import APIRouter, Request, Response

from planproof import storm
from planproof.formats.text import MOST_BYTES
from planproof.read import read_rule_list
from planproof.server.desk import TheDesk
from planproof.server.guards import check_token, give_cookie
from planproof.server.views import workspaces as views
from planproof.workflow.examples import example, example_names
from planproof.workflow.workspace.asking import WHAT_TO_ASK

everything = APIRouter(tags=["General"])


@everything.get("/about")
def about(desk: TheDesk) -> views.About:
    """This installation."""
    return views.About(
        version=version("planproof"),
        storm=storm.available(),
        model=desk.models.shown_name,
        most_upload_bytes=MOST_BYTES,
        questions_to_ask=list(WHAT_TO_ASK),
    )


@everything.post("/session", status_code=204)
def sign_in(request: Request, response: Response, body: views.Token) -> None:
    """Turns the board's token, if it has one, into a cookie."""
    if token := request.app.state.token:
        check_token(token, body.token.strip())
        give_cookie(response, token)


@everything.get("/examples")
def examples() -> list[views.Example]:
    """Each plans with no model."""
    return [
        views.Example(
            name=name,
            title=name.replace("-", " ").capitalize(),
            summary=shipped.request.partition("\n")[0],
            request=shipped.request,
            rules=[one.source.text for path in shipped.rules for one in read_rule_list(path)],
            prefer=[one.source.text for path in shipped.prefer for one in read_rule_list(path)],
        )
        for name in example_names()
        for shipped in [example(name)]
    ]
