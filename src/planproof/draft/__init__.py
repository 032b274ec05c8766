"""Drafts and revisions. A capable model writes whole plans; a small one lists activities."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from planproof.draft.claims import claims_in, with_claims

if TYPE_CHECKING:
    from planproof.draft.asking import Asking
    from planproof.draft.changes import propose_changes, with_changes
    from planproof.draft.feedback import Feedback
    from planproof.draft.outlines import Outline, ask_for_outline
    from planproof.draft.whole import ask_for_plan, ask_for_revision, revise
else:
    _MODULES = {
        "Asking": "asking",
        "Feedback": "feedback",
        **dict.fromkeys(("propose_changes", "with_changes"), "changes"),
        **dict.fromkeys(("Outline", "ask_for_outline"), "outlines"),
        **dict.fromkeys(("ask_for_plan", "ask_for_revision", "revise"), "whole"),
    }

    def __getattr__(name: str) -> object:
        # Checking reads the claims, and must not wait for Pydantic to load.
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


__all__ = [
    "Asking",
    "Feedback",
    "Outline",
    "ask_for_outline",
    "ask_for_plan",
    "ask_for_revision",
    "claims_in",
    "propose_changes",
    "revise",
    "with_changes",
    "with_claims",
]
