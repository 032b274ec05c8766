"""What the users of one server or worker share. A route is given only its own user's desk."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Self

from planproof.server.confirming import Confirmer
from planproof.server.desk import Desk
from planproof.server.jobs.jobs import Jobs
from planproof.server.jobs.runner import Runner
from planproof.server.learning import Learner
from planproof.server.model_choice import ModelChoice
from planproof.server.render.workspaces import Renderer
from planproof.server.watching import Watch
from planproof.store import Team
from planproof.store.team import LOCAL_USER, User
from planproof.workflow.workspace.remembering import Lasting, LastingEngines, Memory

_OPERATORS_JOBS = 50
# Each edit shows the verdicts of its workspace's latest plans, so a team needs room for many.
_CHECKS_IN_MEMORY = 3000


class Office:
    """If `working`, it runs jobs, and takes up those that were cut off."""

    def __init__(
        self,
        team: Team,
        model: str | None = None,
        *,
        working: bool = True,
        jobs_each: int = _OPERATORS_JOBS,
    ) -> None:
        self.team, self.models, self._jobs_each = team, ModelChoice(model), jobs_each
        self._lasting = Lasting(lambda: self.models.named)
        self._lasting.checks = Memory(_CHECKS_IN_MEMORY)
        self._confirmer = Confirmer(team)
        self._render = Renderer(LastingEngines(self._lasting))
        with ExitStack() as stack:
            stack.callback(self._lasting.storm.close)
            stack.callback(self._confirmer.close)
            self._learner = Learner(team)
            stack.callback(self._learner.close)
            self.runner = Runner(team, self.models, self._lasting, self._learner, working)
            stack.callback(self.runner.close)
            self._stack = stack.pop_all()
        self.watch = Watch(team.pulses, self.runner.beats)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.watch.is_closing = True
        self._stack.close()

    def count_workers(self) -> int:
        """It reads the database, whichever that is."""
        self.team.has_users()
        return len(self.runner.presence.alive())

    def desk(self, user: User = LOCAL_USER, who_now: Callable[[], User] | None = None) -> Desk:
        """`who_now` looks at the request's token again."""
        store = self.team.store_of(user.id)
        most = _OPERATORS_JOBS if user == LOCAL_USER else self._jobs_each
        return Desk(
            user=user,
            store=store,
            jobs=Jobs(store, self.runner, most),
            watcher=self.watch.for_user(user, who_now or (lambda: user)),
            models=self.models,
            lasting=self._lasting,
            learner=self._learner,
            confirm=partial(self._confirmer.confirm, self.models.named, user.id),
            render=self._render,
            is_shared=self.team.database.is_shared,
        )
