"""Drafts for open requests: a model proposes the activities, and the solver will set the times."""

from planproof.draft.drafting import draft_tasks
from planproof.draft.feedback import Feedback

__all__ = ["Feedback", "draft_tasks"]
