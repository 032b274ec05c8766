"""The report as one HTML page, with no scripts and nothing loaded from outside."""

from __future__ import annotations

from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined


def as_html(values: Mapping[str, object]) -> bytes:
    """`values` are what page.html names. All of their text is escaped."""
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(values).encode(errors="replace")
