"""What each tool takes. The docstrings and descriptions are what the assistant reads."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from planproof.formats import tidy_text
from planproof.plan import InputError

MOST_CHARACTERS = 100_000
MOST_RULES = 200
LONGEST_RULE = 3_000
MOST_PLANS = 5

_LOCATION = re.compile(
    r"-|(?:[/\\]|~[/\\]|\.\.?[/\\]|[a-z]:[/\\]|[a-z]+://).*"
    r"|[^,:;\n]{1,200}\.(?:txt|md|csv|tsv|xlsx?|ods|ics|json|html?|pdf|docx?)",
    re.IGNORECASE,
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_FENCED = re.compile(r"\s*```\w*\n((?:(?!```).)*)```\s*", re.DOTALL)


def _as_text(text: str) -> str:
    """A path would pass for a plan of one step, in which most bans hold."""
    text = tidy_text(text)
    if _CONTROL.search(text):
        raise ValueError("This has control characters. Pass plain text.")
    if _LOCATION.fullmatch(text.strip().strip("\"'`")):
        raise ValueError(
            "This looks like a path or an address, and planproof opens neither. "
            "Pass the text itself: read it yourself, or ask the user to paste it."
        )
    return fenced[1] if (fenced := _FENCED.fullmatch(text)) else text


def _as_lines(given: object) -> object:
    """Assistants also send a list as one text, or as JSON inside a text."""
    if not isinstance(given, str):
        return given
    with suppress(ValueError, RecursionError):
        if isinstance(listed := json.loads(given), list):
            return listed
    return given.splitlines()


Text: TypeAlias = Annotated[str, Field(max_length=MOST_CHARACTERS), AfterValidator(_as_text)]
Rules: TypeAlias = Annotated[
    list[Annotated[str, Field(max_length=LONGEST_RULE), AfterValidator(_as_text)]],
    Field(max_length=MOST_RULES),
    BeforeValidator(_as_lines),
]
Topic: TypeAlias = Literal["rules", "tasks", "plans", "guide"]

_MUST = (
    "Hard rules, one to an item, as rule sentences: "
    'every "meal" is followed by "medication" within 30 minutes. '
    'Facts and answers about matches go here too: "sport" means only "Golf" or "Swim".'
)
_PREFER = "Preferences and goals, one to an item. A plan that misses them is still valid."
_PLAN = (
    "The plan's text, never a path. Best as CSV with columns such as "
    "Day,Start,End,Step,Who,Where,Cost,Tags; a list, Markdown, JSON or iCalendar is read too."
)
_STRICT = "Call unknown whatever rests on an assumption."
_ORDER = "How to read a date such as 2/5/2027: day first or month first."
_COUNT = "How many alternatives to make."
_SECONDS = "The most for one search."


class Arguments(BaseModel):
    # Rules under a misspelt name would be dropped, and the plan would hold without them.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    title: ClassVar[str]


class Reference(Arguments):
    """How to write for planproof. Read "rules" before you write rule sentences, "tasks" before you
    call plan, and "plans" before you write out a plan to check or repair. "guide" says how to work
    with the user."""

    title = "Read the reference"
    topic: Topic = Field("rules", description="Which page.")


class Translate(Arguments):
    """Shows how rules are read: each one's rule sentence, its fine print, and an example that keeps
    it and one that breaks it. Use it to test your sentences, and show the user the read-back. A
    null "reading", or any "left_over", means that the rule was not understood."""

    title = "Read rules back"
    rules: Rules = Field(description="Rule sentences or plain English, one rule to an item.")


class Check(Arguments):
    """Proves whether a plan keeps rules. Each verdict is "holds", "broken" (with the steps at
    fault) or "unknown" (with the questions that would settle it). Never report "unknown" as
    holding. Compare the steps that come back with the plan: the proof is about them."""

    title = "Check a plan"
    plan: Text = Field(description=_PLAN)
    rules: Rules = Field(description=_MUST)
    prefer: Rules = Field([], description=_PREFER)
    strict: bool = Field(False, description=_STRICT)
    date_order: Literal["dmy", "mdy"] | None = Field(None, description=_ORDER)


class Repair(Check):
    """Finds the smallest change to a plan that makes every hard rule hold, and checks the result.
    It moves steps before it reassigns, shortens, adds or drops any. If no change will do, it gives
    the "conflict" and ways out. It mends what is broken, and leaves what is unknown."""

    title = "Repair a plan"
    count: int = Field(1, ge=1, le=MOST_PLANS, description=_COUNT)
    seconds: float = Field(10, gt=0, description=_SECONDS)


class Plan(Arguments):
    """Gives times, people and places to tasks so that the rules hold, and checks the result. You
    think up the tasks: it invents none. If the rules cannot all hold, it gives the "conflict" and
    ways out. A plan whose verdict is "unknown" is not proved."""

    title = "Make a plan"
    request: Text = Field(
        "",
        description="The days and hours, and who there is: "
        "Plan 3 May 2027 to 7 May 2027, from 9:00 to 17:00. Staff are Ana, Bo and Cy.",
    )
    tasks: Text = Field(
        "",
        description="The text of a CSV table, never a path, with one task to a row and columns "
        "such as Task,Duration,Who,Where,Cost,Day,Start,After,Repeat,Optional,Tags.",
    )
    rules: Rules = Field([], description=_MUST)
    prefer: Rules = Field([], description=_PREFER)
    strict: bool = Field(False, description=_STRICT)
    count: int = Field(1, ge=1, le=MOST_PLANS, description=_COUNT)
    seconds: float = Field(10, gt=0, description=_SECONDS)
    no_defaults: Annotated[list[str], BeforeValidator(_as_lines)] = Field(
        [],
        max_length=10,
        description="Common sense to leave out: hours, meals, overlap, resources or all.",
    )


TOOLS: dict[str, type[Arguments]] = {
    tool.__name__.lower(): tool for tool in (Reference, Translate, Check, Plan, Repair)
}


def arguments_of(name: str, given: dict[str, Any]) -> Arguments:
    """Raises an InputError with a line for each mistake."""
    tool = TOOLS[name]
    unset = {key for key in tool.model_fields if given.get(key) is None}
    try:
        return tool.model_validate({key: given[key] for key in given if key not in unset})
    except ValidationError as error:
        raise InputError("\n".join(_mistake(one, tool) for one in error.errors()[:20])) from None


def place_of(argument: str, index: int) -> str:
    return f"{argument}, item {index + 1}"


def _mistake(error: ErrorDetails, tool: type[Arguments]) -> str:
    name, *inside = error["loc"]
    argument, bounds = str(name)[:60], error.get("ctx", {})
    place = place_of(argument, int(inside[0])) if inside else argument
    match error["type"]:
        case "extra_forbidden":
            near = get_close_matches(argument, tool.model_fields, 1)
            advice = (
                f'Did you mean "{near[0]}"?' if near else f"Use {', '.join(tool.model_fields)}."
            )
            said = f"This tool has no such argument. {advice}"
        case "missing":
            said = f"This is missing. Give it. {tool.model_fields[argument].description}"
        case "string_too_long":
            said = f"This has more than {bounds['max_length']:,} characters. Send it in parts."
        case "too_long":
            said = f"This has more than {bounds['max_length']} items. Send fewer."
        case "value_error":
            said = str(bounds["error"])
        case _:
            said = f"{error['msg']}."
    return f"{place}: {said}"
