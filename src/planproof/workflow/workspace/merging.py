"""Bringing what a long operation has made into a workspace that may have changed meanwhile."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from planproof.workflow.workspace.context import rules_of
from planproof.workflow.workspace.value import SavedConflict, Version, Workspace

OVERTAKEN = (
    "The rules, the request or the settings changed while this ran, so it worked from the earlier "
    "ones. The verdicts are for the rules as they are now."
)
_ID = re.compile(r"\b[pr]\d+\b")


@dataclass(frozen=True, kw_only=True)
class Merger:
    """It brings in new rules, new plans, opinions, the pick and a conflict. The user's changes win.

    The operation numbered what it made from its own copy, so each gets a free id here.
    """

    # The operation's own workspace, as far as it has been brought in.
    seen: Workspace
    # From its ids to the workspace's.
    ids: dict[str, str] = field(default_factory=dict)
    # All that it makes is one batch.
    batch: int | None = None
    # The rules and plans of an earlier run that was cut off, which are not added twice.
    earlier: Collection[str] = ()
    # The most plans on offer, those of the earlier run included.
    most: int | None = None

    def merged(self, made: Workspace, now: Workspace) -> tuple[Workspace, Merger]:
        """`now` with what `made` has gained, and the merger for the operation's next result."""
        merger = replace(self, ids=dict(self.ids), batch=self.batch or now.next_batch)
        now = merger._with_rules(made, now)
        before = {version.id: version for version in self.seen.versions}
        for version in made.versions:
            if version.id not in before:
                now = merger._with_new(version, made, now)
            elif version is not before[version.id]:
                now = merger._with_changed(before[version.id], version, now)
        picked = made.picked and merger._own(made.picked)
        untouched = now.picked == (self.seen.picked and merger._own(self.seen.picked))
        if made.picked != self.seen.picked and untouched and (not picked or _has(now, picked)):
            now = replace(now, picked=picked)
        overtaken = _premises(made) != _premises(now)
        if made.conflict != self.seen.conflict and not overtaken:
            now = replace(now, conflict=made.conflict and merger._conflict(made.conflict, now))
        notes = [_ID.sub(lambda found: merger._own(found[0]), note) for note in made.notes]
        return now.noting(*notes, OVERTAKEN * overtaken), replace(merger, seen=made)

    def _own(self, made_id: str) -> str:
        return self.ids.get(made_id, made_id)

    def _with_rules(self, made: Workspace, now: Workspace) -> Workspace:
        known = {saved.id for saved in self.seen.rules}
        earlier = {saved.rule.text: saved.id for saved in now.rules if saved.id in self.earlier}
        for saved in (saved for saved in made.rules if saved.id not in known):
            self.ids[saved.id] = earlier.get(saved.rule.text, now.next_rule_id)
            if saved.rule.text not in earlier:
                now = now.with_rule(replace(saved, id=now.next_rule_id))
        return now

    def _with_new(self, version: Version, made: Workspace, now: Workspace) -> Workspace:
        for own in now.versions:
            taken = own.id in self.ids.values()
            if own.id in self.earlier and not taken and _is_like(own, version):
                self.ids[version.id] = own.id
                return now
        if version.parent and not _has(now, self._own(version.parent)):
            # The user has undone the plan that this was made from.
            now = self._with_new(replace(made.version(version.parent), offered=False), made, now)
        offered = sum(own.offered and own.batch == self.batch for own in now.versions)
        self.ids[version.id] = plan_id = now.next_plan_id
        is_named_by_id = version.plan.name == version.id != plan_id
        return now.with_version(
            replace(
                version,
                id=plan_id,
                plan=replace(version.plan, name=plan_id) if is_named_by_id else version.plan,
                parent=version.parent and self._own(version.parent),
                batch=self.batch or version.batch,
                offered=version.offered and (self.most is None or offered < self.most),
                asked=tuple(replace(r, id=r.id and self._own(r.id)) for r in version.asked),
                records=tuple(
                    replace(r, rule_id=r.rule_id and self._own(r.rule_id)) for r in version.records
                ),
            )
        )

    def _with_changed(self, old: Version, new: Version, now: Workspace) -> Workspace:
        if not _has(now, self._own(new.id)):
            return now
        own = now.version(self._own(new.id))
        offered = own.offered if new.offered == old.offered else new.offered
        return now.with_version(replace(own, opinion=new.opinion, offered=offered))

    def _conflict(self, conflict: SavedConflict, now: Workspace) -> SavedConflict:
        ways = (
            replace(w, plan_id=self._own(w.plan_id), rule_id=w.rule_id and self._own(w.rule_id))
            for w in conflict.ways_out
        )
        return replace(conflict, ways_out=tuple(way for way in ways if _has(now, way.plan_id)))


def _has(workspace: Workspace, plan_id: str) -> bool:
    return any(version.id == plan_id for version in workspace.versions)


def _is_like(one: Version, other: Version) -> bool:
    return (one.made_by, one.plan.steps) == (other.made_by, other.plan.steps)


def _premises(workspace: Workspace) -> object:
    """All that decides whether there is a plan."""
    rules = [(rule.text, rule.sentence, rule.strength) for rule in rules_of(workspace)]
    files = workspace.tasks, workspace.busy, workspace.glossary, workspace.standing
    return rules, workspace.request, files, workspace.answers, workspace.settings
