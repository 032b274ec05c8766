import json
from dataclasses import replace

import pytest

from planproof.cli import user_commands
from planproof.cli.arguments import parse
from planproof.plan import InputError
from planproof.store import StaleError, Store
from planproof.store.ledger import JobRecord, Run, SupersededError
from planproof.workflow.workspace.value import Workspace
from tests.store.samples import asking, with_plan

pytestmark = pytest.mark.both_databases


@pytest.fixture
def users(tmp_path, url, monkeypatch, capsys):
    monkeypatch.setenv("PLANPROOF_HOME", str(tmp_path))
    monkeypatch.setenv("PLANPROOF_DATABASE_URL", url or "")

    def run(*words):
        assert user_commands.run(parse(["users", *words])) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in words else " ".join(printed.split())

    return run


def names(store):
    return sorted(one.name for one in store.list())


def test_names_and_the_current_workspace_are_each_users_own(ann, bob):
    hers, his = (one.create(Workspace(name="Trip")) for one in (ann, bob))
    bob.create(Workspace(name="Party"))
    assert (ann.open(), bob.open("trip"), ann.unused_name("Party")) == (hers, his, "Party")
    with pytest.raises(InputError, match="Open one of: Trip"):
        ann.open("Party")
    for attempt in (bob.open, bob.export, bob.delete, bob.history, bob.layout, bob.make_current):
        with pytest.raises(InputError, match="not here"):
            attempt(hers.id)
    with pytest.raises(StaleError, match="deleted"):
        bob.save(asking(hers.workspace, "Mine"), "Mine", hers.revision)


def test_a_token_is_shown_once_stored_hashed_and_revoked(users, team, sql):
    first = users("add", "Ann", "--json")["token"]
    assert team.holder(first).name == "Ann"
    assert first[3:] not in str(sql("SELECT * FROM users")) + users("list")
    assert team.holder(sql("SELECT token FROM users WHERE name = 'Ann'")[0][0]) is None
    second = users("token", "ANN", "--json")["token"]
    assert (team.holder(first), team.holder(second).name) == (None, "Ann")
    users("revoke", "ann")
    assert team.holder(second) is None and "Ann revoked" in users()


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (["add", "LOCAL"], "already a user"),
        (["add", " "], "cannot be the name of a user"),
        (["add"], "Write: planproof users add NAME"),
        (["revoke", "nobody"], 'no user "nobody"'),
        (["remove", "local", "--with-work"], "always there"),
        (["move", "local", "local"], "same user"),
    ],
)
def test_mistakes_are_named(users, words, problem):
    with pytest.raises(InputError, match=problem):
        users(*words)


def test_earlier_work_stays_local_until_it_is_moved(users, store, monkeypatch):
    for name in ("Trip", "Party"):
        store.create(with_plan(Workspace(name=name)))
    store.shelf.put("profile", "rota", "mine")
    assert "planproof users move local NAME" in users("add", "Ann")
    monkeypatch.setenv("PLANPROOF_USER", "ann")
    with Store() as ann:
        assert (names(ann), names(store)) == ([], ["Party", "Trip"])
        own, before = ann.create(Workspace(name="trip")), store.history("Trip")
        ann.shelf.put("profile", "rota", "hers")
        assert "Trip now called Trip 2" in users("move", "local", "ann", "trip")
        assert (ann.history("Trip 2"), ann.open(), names(store)) == (before, own, ["Party"])
        users("move", "local", "ann")
        assert (names(ann), names(store)) == (["Party", "Trip 2", "trip"], [])
        assert [one.text for one in ann.shelf.list("profile")] == ["hers", "mine"]
    monkeypatch.setenv("PLANPROOF_USER", "anne")
    with pytest.raises(InputError, match='no user "anne"'):
        Store()


def test_removing_a_user_deletes_their_work_only_when_told_to(users, ann, bob, sql):
    ann.create(Workspace(name="w"))
    for one, other in ((ann, "bob"), (bob, "ann")):
        one.shelf.put("profile", "rota", "")
        one.shelf.share("profile", "rota", other)
    with pytest.raises(InputError, match=r"still has work.*--with-work"):
        users("remove", "ann")
    users("remove", "ann", "--with-work")
    assert [(one.owner, one.shared_with) for one in bob.shelf.list("profile")] == [(None, ())]
    assert sql("SELECT * FROM parts") == []
    with pytest.raises(InputError, match="has been removed"):
        ann.create(Workspace(name="late"))


def test_only_the_latest_run_of_a_job_that_is_under_way_can_save(store):
    first = store.create(Workspace(name="w"))
    job = JobRecord(id="j", owner="local", workspace=first.id, time=0, ordered="", shown="", runs=2)
    store.ledger.add(job, lambda _: None)
    with pytest.raises(SupersededError):
        store.save(with_plan(first.workspace), "Made", first.revision, run=Run("j", 1))
    saved = store.save(with_plan(first.workspace), "Made", first.revision, run=Run("j", 2))
    assert store.open().only_jobs_since(first.revision)
    store.ledger.change("j", lambda old: replace(old, is_under_way=False))
    with pytest.raises(SupersededError):
        store.save(with_plan(saved.workspace), "Made", saved.revision, run=Run("j", 2))
    assert not store.undo(saved.revision).only_jobs_since(saved.revision)
    store.delete("w")
    with pytest.raises(InputError, match="no such job"):
        store.ledger.get("j")
