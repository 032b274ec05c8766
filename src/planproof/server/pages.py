"""The board's own files, and the page that documents the interface."""

from __future__ import annotations

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request
from jinja2 import Environment, PackageLoader
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from planproof.workflow.workspace.value import MissingError

BOARD = Path(__file__).with_name("board")
router = APIRouter(include_in_schema=False)


class Board(StaticFiles):
    """An address that is neither a file nor the interface's is one of the page's own."""

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder, check_dir=False)
        self._folder = folder
        # Windows may say otherwise, and a browser then refuses to run the script.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")

    async def check_config(self) -> None:
        if not (self._folder / "index.html").is_file():
            raise MissingError("The board's page is missing.", "Install planproof again.")

    async def get_response(self, path: str, scope: Scope) -> Response:
        is_asset = scope["path"].startswith("/assets/")
        try:
            response = await super().get_response(path, scope)
        except HTTPException as error:
            if is_asset or error.status_code != 404:
                raise
            response = await super().get_response("index.html", scope)
        # An asset's name holds a hash of it.
        lasting = "max-age=31536000, immutable" if is_asset else "no-cache"
        response.headers["cache-control"] = lasting
        return response


@router.get("/docs")
def documentation(request: Request) -> HTMLResponse:
    """FastAPI's own page loads its scripts from another site."""
    pages = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    return HTMLResponse(pages.get_template("docs.html").render(request.app.openapi()))
