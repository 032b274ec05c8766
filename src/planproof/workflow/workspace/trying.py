"""A version of a workspace, set up for the solver to try changes on."""

from __future__ import annotations

from dataclasses import dataclass

from planproof.feedback import with_dates
from planproof.plan import InputError, Plan
from planproof.rules import Rule
from planproof.workflow.engines import Engines
from planproof.workflow.refining.pointing import Pointer
from planproof.workflow.refining.requests import still_asked
from planproof.workflow.refining.trials import Trial
from planproof.workflow.results import CheckedPlan
from planproof.workflow.workspace.context import check_version, laid_down, plan_of, rules_of
from planproof.workflow.workspace.value import Workspace

MOST_CHARACTERS = 2000


@dataclass(frozen=True)
class Bench:
    workspace: Workspace
    plan_id: str
    pointer: Pointer
    trial: Trial

    @staticmethod
    def of(workspace: Workspace, plan_id: str, engines: Engines) -> Bench:
        version, settings = workspace.version(plan_id), workspace.settings
        rules = [*rules_of(workspace), *laid_down(workspace, version)]
        retired = frozenset(s.id for own in workspace.lineage(plan_id) for s in own.plan.steps)
        pointer = Pointer(plan_of(workspace, version.plan), rules, retired=retired)
        trial = Trial(
            pointer.plan,
            rules,
            engines.verifier(settings.strict),
            settings.seconds,
            engines.progress,
        )
        return Bench(workspace, plan_id, pointer, trial)

    @property
    def plan(self) -> Plan:
        return self.pointer.plan

    def checked(self, *, confirm: bool = False) -> CheckedPlan:
        return check_version(self.workspace, self.plan_id, self.trial.checks, confirm=confirm)

    def earlier(self) -> list[Rule]:
        """What feedback in its lineage asked for, as far as that still stands."""
        line = self.workspace.lineage(self.plan_id)
        asked = next((own.asked for own in reversed(line) if own.asked), ())
        return still_asked(asked, self.plan, self.trial)

    def dated(self, text: str) -> str:
        if len(text) > MOST_CHARACTERS:
            problem = f"This is too long to read: it has {len(text):,} characters."
            raise InputError(problem, f"Say it in at most {MOST_CHARACTERS:,}, or in turns.")
        return with_dates(text, self.workspace.today, self.plan)
