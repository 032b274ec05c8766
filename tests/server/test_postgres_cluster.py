"""Two servers and two workers, each a process of its own, on one database."""

import signal
import threading
from contextlib import ExitStack

import pytest

from planproof.store import Team
from tests.models.chat_window import reply_to
from tests.models.server import HANG, ModelServer, draft_reply
from tests.server.client import PLAN, Tab, events, ok, refused, step
from tests.server.processes import SERVE, client, first_line, started
from tests.server.test_models import OPINION

# At its usual priority, it would wait for every other test.
WORKER = ("worker", "--nice", "0")
DRAFTS = [draft_reply([f"{what} tour", "Picnic"]) for what in ("Boat", "Bus", "Castle")]


@pytest.fixture(scope="module")
def shared(postgres, tmp_path_factory):
    """The servers start at once on an empty database, and run no jobs."""
    url = postgres.new_database()

    def start(*arguments, **environment):
        own = str(tmp_path_factory.mktemp("machine"))
        environment |= {"PLANPROOF_HOME": own, "PLANPROOF_CACHE": own, "PLANPROOF_MODEL": "none"}
        environment |= {"PLANPROOF_TOKEN": "", "PLANPROOF_DATABASE_URL": url}
        return started(*arguments, **environment)

    with ExitStack() as stack:
        servers = [stack.enter_context(start(*SERVE, "--no-jobs")) for _ in range(2)]
        addresses = [first_line(server).split()[-1] for server in servers]
        with Team(url=url) as team:
            token = team.add("Ann")
        yield start, *(stack.enter_context(client(address, token)) for address in addresses)


def test_a_killed_worker_loses_nothing_and_makes_no_plan_twice(shared):
    start, one, other = shared
    asked = threading.Semaphore(0)

    def hang(_):
        asked.release()
        return HANG

    # Each run starts over, so the model gives its first draft again.
    script = DRAFTS[0], hang, *DRAFTS[:2], hang, *DRAFTS
    with ModelServer(*script) as model, ExitStack() as stack:

        def worker():
            return stack.enter_context(start(*WORKER, "--model", model.name, **model.environment))

        here = Tab.new(one, request="A party on Saturday 8 May 2027")
        there = Tab(other, here.workspace)
        job = here.start("/make")
        assert (job["state"], ok(other.get("/api/health"))["workers"]) == ("queued", 0)
        assert there.start("/make")["id"] == job["id"]

        first = worker()
        assert asked.acquire(timeout=90), there.get("/jobs")
        second = worker()
        with events(other, there.path + "/events") as stream:
            assert any(event["job"] and event["job"]["plan_ids"] for event in stream)
        # This tab has not seen the worker's save, and need not.
        there.change("POST", "/rules", {"texts": ["no swim"]})
        refused(here.send("POST", "/rules", {"texts": ["no golf"]}), 409, "stale")
        first_line(second)
        assert ok(one.get("/api/health"))["workers"] == 2

        # The other worker takes it up. Then that one is killed too, and one is started again.
        first.kill()
        assert asked.acquire(timeout=90), there.get("/jobs")
        second.kill()
        assert len(here.reload()["candidates"]) == 2
        restarted = worker()
        job = there.wait(job)
        assert (job["state"], len(job["plan_ids"])) == ("done", 3)
        assert sorted(here.reload()["candidates"]) == job["plan_ids"]
        plans = [here.get(f"/plans/{p['id']}") for p in here.workspace["plans"] if p["offered"]]
        tours = [s["title"] for plan in plans for s in plan["steps"] if "tour" in s["title"]]
        assert tours == ["Boat tour", "Bus tour", "Castle tour"]
        assert [rule["text"] for rule in here.workspace["rules"]].count("no swim") == 1
        restarted.send_signal(signal.SIGTERM)
        assert (restarted.wait(60), restarted.stderr.read()) == (0, "")


def test_either_server_reaches_a_workers_job_and_all_outlive_the_database(shared, postgres):
    start, one, other = shared
    here = Tab.new(one, plan={"text": PLAN}, prefer={"text": "it should feel relaxed"})
    there = Tab(other, here.workspace)
    with start(*WORKER, "--model", "relay"):
        cancelled = here.run("/judge", {}, "waiting")
        assert ok(other.post(f"/api/jobs/{cancelled['id']}/cancel"))["state"] == "cancelled"
        refused(one.post(f"/api/jobs/{cancelled['id']}/reply", json={"text": "x"}), 400, "input")

        job = here.run("/judge", {}, "waiting")
        ok(
            other.post(
                f"/api/jobs/{job['id']}/reply", json={"text": reply_to(job["prompt"], [OPINION])}
            )
        )
        assert here.wait(job)["state"] == "done"
        assert there.reload()["plans"][0]["tally"]["stars"] == 5

        postgres.stop()
        try:
            assert "cannot be reached" in refused(one.get("/api/health"), 503, "storage")["message"]
            refused(other.get(there.path), 503, "storage")
        finally:
            postgres.start()
        tried = here.run("/what-if", {"text": "the swim is delayed by an hour"})
        kept = there.change("POST", f"/what-if/{tried['id']}/keep")["plan"]
        assert kept["steps"] == tried["what_if"]["plan"]["steps"]
        assert step(kept, "Swim")["time_text"] == "11:00–12:00"
        assert [job["state"] for job in there.get("/jobs")] == ["cancelled", "done", "done"]
