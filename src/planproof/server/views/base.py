"""What all requests and responses share."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Base64Bytes, BaseModel, ConfigDict, Field


class View(BaseModel):
    """A response. Every field is always there, as null if it does not apply."""

    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True, frozen=True)


def _without_defaults(schema: dict[str, Any]) -> None:
    """Type generators take a field with a default for one that must be sent."""
    for field in schema["properties"].values():
        field.pop("default", None)


class Body(BaseModel):
    """A request. A field that it does not have is refused."""

    model_config = ConfigDict(
        extra="forbid",
        use_attribute_docstrings=True,
        allow_inf_nan=False,
        json_schema_extra=_without_defaults,
    )


def _whole_characters(text: str) -> str:
    """JSON can hold half of an emoji, which can be neither stored nor sent back."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


Line = Annotated[str, Field(max_length=2000), AfterValidator(_whole_characters)]
Text = Annotated[str, Field(max_length=200_000), AfterValidator(_whole_characters)]


class Upload(Body):
    """Pasted text or a file: give `text` or `base64`."""

    name: Line = ""
    """The file's name. Its ending helps to tell the format."""
    text: Annotated[str, AfterValidator(_whole_characters)] | None = None
    base64: Base64Bytes | None = None


class Problem(View):
    """Every error has this shape."""

    kind: Literal[
        "input", "missing", "stale", "model", "storage", "forbidden", "too_large", "internal"
    ]
    message: str
    """All of it in plain words: where, what is wrong, and what to do."""
    problem: str
    advice: str
    file: str | None
    line: int | None
    field: str | None
    """The field of the request at fault, where that is known."""
    revision: str | None
    """With "stale": the workspace's revision now."""
    meanwhile: list[str]
    """With "stale": what was done elsewhere."""
