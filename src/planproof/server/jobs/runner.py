"""Running jobs in this process, and seeing that none is left behind by a process that has died."""

from __future__ import annotations

import json
import logging
import threading
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial

from sqlalchemy.exc import DBAPIError

from planproof.models import Progress
from planproof.plan import PlanproofError
from planproof.server.jobs import work
from planproof.server.jobs.durable import AT_ONCE, Durable
from planproof.server.jobs.records import adopt, end, given_up, job_of, order_of, showing
from planproof.server.jobs.running import ENDED, Running, Stopped
from planproof.server.learning import Learner
from planproof.server.model_choice import ModelChoice
from planproof.server.problems import problem_of
from planproof.server.views.jobs import Job
from planproof.store import Store, StoreError, Team, WorkspaceId
from planproof.store.ledger import JobRecord, Run, SupersededError
from planproof.store.presence import Presence
from planproof.store.team import LOCAL_USER
from planproof.workflow.workspace.remembering import Lasting, LastingEngines
from planproof.workflow.workspace.value import MissingError

# A job that takes the whole program down with it must not do so for ever.
_MOST_RUNS = 6
_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_BETWEEN_SWEEPS = 2
_BUSY = ("queued", "running")
_log = logging.getLogger(__name__)


class Runner:
    """Unless it is `working`, it leaves every job to other processes."""

    def __init__(
        self, team: Team, models: ModelChoice, lasting: Lasting, learner: Learner, working: bool
    ) -> None:
        self._team, self._models, self._lasting, self._learner = team, models, lasting, learner
        self._is_shared = team.database.is_shared
        self._turns = threading.Semaphore(AT_ONCE)
        self._closing = threading.Event()
        self._here: dict[Run, Running] = {}
        # For each user, it grows whenever one of their jobs here gets further.
        self.beats = Counter[str]()
        self.presence = Presence(team.database)
        self._durable = Durable(team.database, self._run)
        self._sweeper = threading.Thread(target=self._keep_sweeping, daemon=True)
        try:
            if working:
                self.presence.renew()
            self._durable.open(self.presence.name, working=working)
            self._durable.hand_over_earlier(partial(adopt, team))
        except BaseException:
            self.close()
            raise
        if working:
            self._sweeper.start()

    def close(self) -> None:
        """What is under way is taken up by another process, or at the next start."""
        self._closing.set()
        for running in list(self._here.values()):
            running.stop()
        if self._sweeper.is_alive():
            self._sweeper.join(5)
        self._durable.close()
        self.presence.close()

    def order(self, record: JobRecord) -> None:
        self._durable.start(record)

    def latest(self, record: JobRecord) -> Job:
        """Of a job that runs here, more is known than is written. A new state is written first."""
        job, running = job_of(record), self._here.get(Run(record.id, record.runs))
        if running is None or not record.is_under_way:
            return job
        own = running.job
        is_busy = job.state in _BUSY and own.state in _BUSY
        return own if is_busy or (running.is_unrecorded and own.state in ENDED) else job

    def _keep_sweeping(self) -> None:
        while not self._closing.is_set():
            try:
                self._sweep()
            except (StoreError, DBAPIError):
                pass
            except Exception:
                if not self._closing.is_set():
                    _log.exception("Looking for jobs that were cut off failed. This is a bug.")
            self._closing.wait(_SECONDS_BETWEEN_SWEEPS)

    def _sweep(self) -> None:
        """Processes may sweep at once, and on old news: a run starts only if it is still next."""
        self.presence.renew()
        under_way = self._team.jobs_under_way()
        in_hand = self._durable.in_hand(self.presence.alive)
        for record in under_way:
            if record.id not in in_hand and Run(record.id, record.runs) not in self._here:
                self._durable.start(record)

    def _run(self, owner: str, job_id: str, runs: int) -> None:
        """The work has a thread of its own, so that nobody need wait for it to notice a stop."""
        store, run = self._team.store_of(owner), Run(job_id, runs + 1)

        def taken_up(old: JobRecord) -> JobRecord:
            if self._closing.is_set() or not Run(job_id, runs).may_write(old):
                raise SupersededError
            again = job_of(old).model_copy(update={"state": "queued", "prompt": None})
            return replace(showing(old, again), runs=run.number, reply=None)

        with suppress(SupersededError, MissingError), ExitStack() as stack:
            record = store.ledger.change(job_id, taken_up)
            if run.number > _MOST_RUNS:
                end(store, job_id, lambda old: given_up(job_of(old)))
                return
            running = self._here[run] = Running(order_of(record), run)
            stack.callback(self._here.pop, run)
            stack.callback(running.stop)
            threading.Thread(target=self._work, args=[store, running], daemon=True).start()
            self._follow(store, running)
        if self._closing.is_set():
            # DBOS is closing too, and records nothing of this.
            raise Stopped

    def _follow(self, store: Store, running: Running) -> None:
        """Writes how far it has got, and passes on a reply, until it ends or is not wanted."""
        written: Job | None = running.job
        while not (running.is_stopped or self._closing.is_set()):
            job = running.job
            # With SQLite nobody else could read its progress, and each write waits for the disk.
            is_news = written is None or job.state != written.state
            is_news = is_news or (self._is_shared and job != written)
            try:
                reply = _exchange(store, running.run, job if is_news else None)
            except StoreError:
                running.is_unrecorded = True
                self._closing.wait(_SECONDS_BETWEEN_REPORTS)
                continue
            finally:
                self.beats[store.ledger.owner] += 1
            running.is_unrecorded, written = False, job
            if reply is not None:
                running.paste(reply)
                written = None
            elif job.state in ENDED:
                return
            running.wait_past(job.state, _SECONDS_BETWEEN_REPORTS)

    def _work(self, store: Store, running: Running) -> None:
        with suppress(Stopped):
            try:
                self._do(store, running)
            except SupersededError:
                running.stop()
            except Exception as error:
                is_passing = self._is_shared and isinstance(error, StoreError)
                if is_passing and running.run.number < _MOST_RUNS:
                    # The database may only be restarting. A sweep will start the job again.
                    running.stop()
                elif not isinstance(error, PlanproofError):
                    _log.exception("A job failed. This is a bug.")
                running.update(state="failed", error=problem_of(error), prompt=None)
            else:
                running.update(state="done")

    def _do(self, store: Store, running: Running) -> None:
        order = running.order
        with ExitStack() as stack:
            if order.workspace_id:
                stack.enter_context(self._turns)
            running.update(state="running")
            running.report(Progress(work.STAGES[order.kind]))
            if order.workspace_id is None:
                work.on_model(running)
                return
            model, is_operators = None, store.ledger.owner == LOCAL_USER.id
            if order.kind != "fix":
                model = self._models.for_job(running.report, running.carry, is_operators)
            engines = stack.enter_context(LastingEngines(self._lasting, model, running.report))
            # One that is cancelled or fails may have saved plans too.
            stack.callback(self._learner.note, store, WorkspaceId(order.workspace_id))
            work.on_workspace(running, store, engines, self._learner.memory(store))


def _exchange(store: Store, run: Run, news: Job | None) -> str | None:
    """Takes a pasted reply if there is one, and else writes the news."""
    reply = None

    def exchanged(old: JobRecord) -> JobRecord:
        nonlocal reply
        if not run.may_write(old):
            raise SupersededError
        reply = old.reply
        return showing(old, news) if news and not reply else replace(old, reply=None)

    if news is None:
        exchanged(store.ledger.get(run.job_id))
    if news or reply:
        store.ledger.change(run.job_id, exchanged)
    return json.loads(reply) if reply else None
