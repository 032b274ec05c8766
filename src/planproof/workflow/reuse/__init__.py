"""Saying it once: profiles, imports, and what planproof remembers across workspaces.

All are values. A profile and a memory are stored as the texts that `write_profile` and
`write_memory` give. The names listed here are the public surface.
"""

from planproof.workflow.reuse.imports import review_calendar, review_rules
from planproof.workflow.reuse.learning import remember
from planproof.workflow.reuse.memory import (
    Item,
    Memory,
    Past,
    forget,
    forget_workspace,
    list_memory,
)
from planproof.workflow.reuse.memory_file import read_memory, write_memory
from planproof.workflow.reuse.offers import Clash, Offer, Review
from planproof.workflow.reuse.outcomes import Noted, note_outcome
from planproof.workflow.reuse.profile_file import read_profile, write_profile
from planproof.workflow.reuse.profiles import KeptRule, Profile
from planproof.workflow.reuse.proposals import (
    Proposal,
    decide,
    find_proposal,
    into_profile,
    into_workspace,
    list_proposals,
)
from planproof.workflow.reuse.retrieval import (
    Similar,
    propose_past_rules,
    review_past,
    similar,
    with_memory,
)
from planproof.workflow.reuse.reviewing import apply_review, review_profiles
from planproof.workflow.reuse.saving import MadeProfile, make_profile
from planproof.workflow.reuse.starting import start_from

__all__ = [
    "Clash",
    "Item",
    "KeptRule",
    "MadeProfile",
    "Memory",
    "Noted",
    "Offer",
    "Past",
    "Profile",
    "Proposal",
    "Review",
    "Similar",
    "apply_review",
    "decide",
    "find_proposal",
    "forget",
    "forget_workspace",
    "into_profile",
    "into_workspace",
    "list_memory",
    "list_proposals",
    "make_profile",
    "note_outcome",
    "propose_past_rules",
    "read_memory",
    "read_profile",
    "remember",
    "review_calendar",
    "review_past",
    "review_profiles",
    "review_rules",
    "similar",
    "start_from",
    "with_memory",
    "write_memory",
    "write_profile",
]
