"""The Python interface: check, plan, repair, translate and show.

The names listed here are the public surface; the other packages may change.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from planproof.models import Progress
from planproof.plan import InputError, ModelError, PlanproofError
from planproof.read import parse_plan
from planproof.workflow.checking import check, show
from planproof.workflow.defining import translate
from planproof.workflow.json_form import as_json
from planproof.workflow.results import (
    Change,
    CheckedPlan,
    CheckedRule,
    Conflict,
    Report,
    Suggestion,
    Translation,
)
from planproof.workflow.saving import save

if TYPE_CHECKING:
    from planproof.workflow.planning import plan
    from planproof.workflow.repairing import repair
else:

    def __getattr__(name: str) -> object:
        # Checking must start quickly, so the solver and the drafter load when first asked for.
        modules = {"plan": "planning", "repair": "repairing"}
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{modules[name]}"), name)


__all__ = [
    "Change",
    "CheckedPlan",
    "CheckedRule",
    "Conflict",
    "InputError",
    "ModelError",
    "PlanproofError",
    "Progress",
    "Report",
    "Suggestion",
    "Translation",
    "as_json",
    "check",
    "parse_plan",
    "plan",
    "repair",
    "save",
    "show",
    "translate",
]
