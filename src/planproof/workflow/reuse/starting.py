"""A new workspace that starts from what the user has said before."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from planproof.explain import listed, quoted
from planproof.workflow.engines import Engines
from planproof.workflow.reuse.clashes import against_the_request
from planproof.workflow.reuse.memory import Memory
from planproof.workflow.reuse.profiles import Profile
from planproof.workflow.reuse.retrieval import with_memory
from planproof.workflow.reuse.reviewing import apply_review, review_profiles
from planproof.workflow.workspace.defining import reread, switch_off
from planproof.workflow.workspace.files import Materials, begin
from planproof.workflow.workspace.starting import start
from planproof.workflow.workspace.value import Workspace


def start_from(
    name: str,
    given: Materials | str,
    engines: Engines,
    *,
    profiles: Sequence[Profile] = (),
    memory: Memory | None = None,
    today: date | None = None,
) -> Workspace:
    """`given` is the request, or the request with files. Of layers that clash, the later counts.

    The profiles' rules apply at once, and the request's are proposed, as in any workspace.
    """
    given, memory = (
        Materials(request=given) if isinstance(given, str) else given,
        memory or Memory(),
    )
    made, notes = with_memory(start(name, engines=engines, today=today), memory), list[str]()
    if profiles:
        review = review_profiles(made, profiles, engines)
        made = apply_review(made, review, engines, read_request=False)
        notes = [f"Started from {listed(quoted(one.name) for one in profiles)}.", *made.notes]
    made = with_memory(begin(name, given, engines, made), memory)
    notes += made.notes
    if profiles:
        # The request's names help to read their rules, and its facts are the newer.
        made = reread(made)
        notes += made.notes
        theirs = [saved for saved in made.rules if saved.came_from == "profile"]
        said = against_the_request(made, [saved.rule for saved in theirs])
        for saved, otherwise in zip(theirs, said, strict=True):
            if otherwise:
                made = switch_off(made, [saved.id])
                notes.append(f"{saved.id}, {quoted(saved.rule.text)}, is off. {otherwise}")
    like = listed(quoted(past.name) for past in made.recalled.plans)
    return made.noting(*notes, f"It resembles {like}." if like else "")
