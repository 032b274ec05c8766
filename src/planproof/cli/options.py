"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option


class Order(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


_RULES = "Hard rules, one a line, in English or as rule sentences. May be repeated."

Rules = Annotated[list[Path], Option(metavar="FILE", help=_RULES)]
OptionalRules = Annotated[list[Path] | None, Option("--rules", metavar="FILE", help=_RULES)]
Prefer = Annotated[list[Path] | None, Option(metavar="FILE", help="Preferences, one a line.")]
Strict = Annotated[bool, Option("--strict", help="Call unknown what rests on an assumption.")]
Count = Annotated[int, Option("-n", metavar="N", help="How many plans to make.")]
Seconds = Annotated[float, Option(metavar="S", help="The most time for each search.")]
DateOrder = Annotated[Order | None, Option(help="How to read a date such as 2/5/2027.")]
Prism = Annotated[
    Path | None, Option(metavar="DIR", help="Write the PRISM model and properties here.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Model = Annotated[
    str | None,
    Option(
        metavar="NAME",
        envvar="PLANPROOF_MODEL",
        help="none, local, local:FILE.gguf, ollama:NAME, openai:NAME or openai-compatible:NAME.",
    ),
]
