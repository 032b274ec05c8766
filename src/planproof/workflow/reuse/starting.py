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
from planproof.workflow.reuse.reviewing import apply_review, outcome_of_clashes, review_profiles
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
    base = with_memory(start(name, engines=engines, today=today), memory)
    made = with_memory(layered(base, given, profiles, engines)[0], memory)
    return made.noting(*made.notes, resemblance(made))


def resemblance(workspace: Workspace) -> str:
    like = listed(quoted(past.name) for past in workspace.recalled.plans)
    return f"It resembles {like}." if like else ""


def layered(
    base: Workspace, given: Materials, profiles: Sequence[Profile], engines: Engines
) -> tuple[Workspace, list[str]]:
    """A new workspace, and those of its notes that tell what of the profiles was left out."""
    made, notes, left_out = base, list[str](), list[str]()
    if profiles:
        review = review_profiles(made, profiles, engines)
        made = apply_review(made, review, engines, read_request=False)
        # In place of the first note, which counts what was added.
        notes = [f"Started from {listed(quoted(one.name) for one in profiles)}.", *made.notes[1:]]
        left_out += outcome_of_clashes(review, review.ticked)
    if given.tasks and made.tasks:
        left_out.append(f"Left out: the profile's table of tasks, as you gave {given.tasks.name}.")
        notes.append(left_out[-1])
    made = begin(base.name, given, engines, made)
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
                left_out.append(f"Left out: {quoted(saved.rule.text)}. {otherwise}")
    return made.noting(*notes), left_out
