"""Template files, and those that come with planproof."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from planproof.formats.text import decode_text
from planproof.plan import InputError
from planproof.workflow.templates.blanks import Blank

FORMAT = 1
_FOLDER = Path(__file__).parents[2] / "templates"


@dataclass(frozen=True, kw_only=True)
class Repeated:
    # "NAME in LIST": once for each entry, which is then NAME, with its place in the list `number`.
    each: str = ""
    # Only where this is true.
    when: str = ""


@dataclass(frozen=True, kw_only=True)
class TaskForm(Repeated):
    # Its tag, by which rules and other tasks name it.
    tag: str
    title: str
    length: str
    # Further tags.
    kinds: tuple[str, ...] = ()
    # Tags. Of tasks with the same `each`, it waits only for that of its own entry.
    after: tuple[str, ...] = ()
    # A list of people, and how many of them; all, unless `need` says.
    who: str = ""
    need: str = ""
    where: str = ""
    uses: str = ""
    cost: str = ""
    day: str = ""
    start: str = ""


@dataclass(frozen=True, kw_only=True)
class RuleForm(Repeated):
    # The rule in plain English, and as the rule sentence that is proved.
    says: str
    means: str


@dataclass(frozen=True, kw_only=True)
class Check:
    """What several blanks must satisfy together for the tasks to make sense."""

    blank: str
    holds: str
    problem: str
    advice: str


@dataclass(frozen=True, kw_only=True)
class Template:
    """Front ends need only the name, the title, the summary and the blanks."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    name: str
    title: str
    summary: str
    blanks: tuple[Blank, ...]
    request: str
    # Figures that follow from the blanks, in order.
    figures: Mapping[str, str] = field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    tasks: tuple[TaskForm, ...]
    must: tuple[RuleForm, ...] = ()
    prefer: tuple[RuleForm, ...] = ()


def list_templates() -> tuple[Template, ...]:
    return tuple(map(_shipped, _names()))


def template(name: str) -> Template:
    """ "Shift rota" and "shift-rota" are the same."""
    wanted = "-".join(name.casefold().replace("_", " ").split())
    if wanted not in _names():
        advice = f"Use one of: {', '.join(_names())}."
        raise InputError(f'There is no template called "{name}".', advice)
    return _shipped(wanted)


def _names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def _shipped(name: str) -> Template:
    return parse_template((_FOLDER / f"{name}.toml").read_bytes(), f"{name}.toml")


def parse_template(data: bytes, file: str) -> Template:
    # Pydantic is slow to import.
    from pydantic import TypeAdapter, ValidationError

    try:
        fields = tomllib.loads(decode_text(data, file))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"This is not TOML: {error}.", "Correct that line.", file=file) from None
    version = fields.pop("format", None)
    if isinstance(version, int) and version > FORMAT:
        problem = f"This template has format {version}, and this planproof reads {FORMAT}."
        raise InputError(problem, "Upgrade planproof.", file=file)
    if version != FORMAT:
        raise InputError("This is not a template.", f'Start it "format = {FORMAT}".', file=file)
    try:
        return TypeAdapter(Template).validate_python({**fields, "name": Path(file).stem})
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(n + 1 if isinstance(n, int) else n) for n in first["loc"])
        advice = "Compare it with a template that comes with planproof."
        raise InputError(f"Under {place}: {first['msg']}.", advice, file=file) from None
