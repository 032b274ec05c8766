"""However a provider fails, the stored workspace is as it was, and the user is told what to do."""

import pytest

from planproof import workflow
from planproof.store import Store
from planproof.workflow import workspace as w
from tests.models.server import FAILURES, KEY, PROVIDERS, failing


@pytest.fixture(scope="module")
def started():
    with w.Engines("none") as engines:
        space = w.start("trip", "a two-day trip to Ghent", engines=engines)
        space = w.add_rules(space, ["nothing before 10am"], engines)
        space = w.add_rules(space, ["it should feel restful"], engines, hard=False)
        plan = workflow.parse_plan("10:00-11:00 Boat tour", "mine.txt")
        return w.change_settings(w.bring_plan(space, plan, engines), count=1)


@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_failure_leaves_the_workspace_intact(provider, failure, started, monkeypatch, tmp_path):
    with failing(provider, failure) as server, Store(tmp_path) as store:
        saved = store.create(started)

        def save(partial):
            store.save(partial, "Made plans", saved.revision)

        name = server.use(monkeypatch)
        with w.Engines(name) as engines, pytest.raises(workflow.ModelError) as raised:
            w.make_plans(saved.workspace, engines, save)
        assert raised.value.advice
        assert store.open() == saved
        kept = b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
        assert KEY.encode() not in kept + store.export() + str(raised.value).encode()


def test_a_judge_that_fails_changes_nothing_but_the_notes(started, monkeypatch):
    with failing("anthropic", "401") as server, w.Engines(server.use(monkeypatch)) as engines:
        judged = w.judge_plans(started, ["p1"], engines)
    assert judged.noting() == started.noting()
    assert "ANTHROPIC_API_KEY" in judged.notes[0]
    assert KEY not in judged.notes[0]
