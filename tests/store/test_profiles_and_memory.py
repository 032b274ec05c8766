from dataclasses import replace

import pytest

from planproof.plan import InputError
from planproof.store import StaleError, Store
from planproof.store.memory import KeptMemory, UnreadableMemoryError
from planproof.store.profiles import Profiles
from planproof.workflow import reuse
from planproof.workflow import workspace as ws
from planproof.workflow.workspace.value import MissingError

pytestmark = pytest.mark.both_databases

SHOP = reuse.Profile(name="Shop", rules=(reuse.KeptRule(text="nothing before 9am"),))
UNREADABLE = ['{"format": "planproof-memory", "version": 2}', '{"format": "planp', "[]"]


@pytest.fixture(scope="module")
def workspace():
    with ws.Engines("none") as engines:
        started = ws.start("garden", "Mow the lawn (1 hour).", engines=engines)
        return ws.add_rules(started, ["nothing before 9am"], engines)


def noted(text, workspace):
    return lambda memory: reuse.note_outcome(memory, "key", workspace, text).memory


def test_a_profile_is_replaced_only_from_its_latest_revision(store):
    profiles = Profiles(store)
    first = profiles.save(SHOP)
    assert profiles.open(" shop").read() == SHOP
    with pytest.raises(StaleError, match="already"):
        profiles.save(SHOP)
    profiles.change("shop", lambda old: replace(old, glossary=("a shift is 8 hours",)))
    with pytest.raises(StaleError, match="changed elsewhere"):
        profiles.save(SHOP, first.revision)
    assert profiles.open("Shop").read().glossary == ("a shift is 8 hours",)
    profiles.delete("shop")
    with pytest.raises(MissingError, match="not saved any"):
        profiles.open("shop")


def test_a_file_keeps_its_comments_and_takes_the_new_name(store):
    text = "# Ours\r\nplanproof profile 1\r\nName : Shop\r\n[rules]\r\nnothing before 9am\r\n"
    saved = Profiles(store).save_file(text.encode("utf-16"), "shop.txt", r"a\1")
    assert saved.text.startswith("# Ours\nplanproof profile 1\nname: a\\1\n")
    assert saved.read() == replace(SHOP, name=r"a\1")


def test_a_newer_profile_is_listed_and_not_written_over(store):
    newer = store.shelf.put("profile", "Shop", "planproof profile 2\nname: Shop\n")
    with pytest.raises(InputError, match="newer planproof"):
        Profiles(store).save(SHOP, newer.revision)
    assert [one.text for one in Profiles(store).list()] == [newer.text]


def test_a_shared_profile_can_only_be_read(ann, bob, store):
    anns, bobs = Profiles(ann), Profiles(bob)
    anns.save(SHOP)
    assert bobs.find("Ann/Shop") is None
    assert anns.share("shop", "bob").shared_with == ("Bob",)
    assert bobs.open("shop").read() == replace(SHOP, name="Ann/Shop")
    for act in (bobs.delete, lambda n: bobs.share(n, None), lambda n: bobs.change(n, lambda p: p)):
        with pytest.raises(InputError, match="only read"):
            act("shop")
    Profiles(store).save(SHOP)
    Profiles(store).share("shop", None)
    with pytest.raises(InputError, match="Say which"):
        bobs.open("shop")
    bobs.save(SHOP)
    assert (bobs.open("shop").owner, bobs.open("ann/shop").owner) == (None, "Ann")
    anns.unshare("shop", "bob")
    assert [one.reference for one in bobs.list()] == ["Shop", "local/Shop"]


def test_a_workspace_is_learnt_once_lent_to_others_and_forgotten(ann, bob, workspace):
    memory, saved = KeptMemory(ann), ann.create(workspace)
    assert memory.learn(saved) == ""
    written = ann.shelf.list("memory")
    memory.learn(saved)
    assert ann.shelf.list("memory") == written
    assert [past.name for past in memory.lend(workspace, None).recalled.plans] == ["garden"]
    assert not memory.lend(workspace, saved.id).recalled.plans
    assert not KeptMemory(bob).lend(workspace, None).recalled.plans
    assert memory.delete_workspace("Garden") == ""
    # As a job that was still running would.
    memory.learn(saved)
    assert not ann.list()
    assert reuse.list_memory(memory.open()) == []


def test_a_memory_that_is_moved_joins_the_takers(team, ann, bob, workspace):
    for store, name in ((ann, "deleted"), (ann, "given"), (ann, "hers"), (bob, "his")):
        KeptMemory(store).learn(store.create(replace(workspace, name=name)))
    memory = KeptMemory(bob)
    for name in ("deleted", "given"):
        team.move("ann", "bob", name)
        memory.learn(bob.open(name))
    memory.delete_workspace("deleted")
    assert team.move("ann", "bob") == [("hers", "hers"), ("memory", "memory")]
    assert [past.name for past in memory.open().plans] == ["hers", "his", "given"]
    memory.delete_workspace("hers")
    assert all("hers" not in one.text for one in bob.shelf.list("memory"))


def test_a_memory_that_is_copied_still_knows_its_workspaces(team, ann, bob, workspace, tmp_path):
    with Store(tmp_path / "laptop") as laptop:
        KeptMemory(laptop).learn(laptop.create(workspace))
        for name in ("ann", "bob"):
            assert team.copy(laptop, name) == (["garden", "memory"], [])
    memory = KeptMemory(ann)
    memory.learn(ann.open())
    assert len(memory.open().plans) == 1
    memory.delete_workspace("garden")
    assert reuse.list_memory(memory.open()) == []
    assert bob.open().workspace.request == workspace.request


def test_a_write_that_comes_between_is_not_lost(store, workspace):
    memory, others = KeptMemory(store), ["second"]

    def interrupted(old):
        if others:
            KeptMemory(store).change(noted(others.pop(), workspace))
        return noted("first", workspace)(old)

    assert memory.change(interrupted) == memory.open()
    assert [note.text for note in memory.open().notes] == ["second", "first"]


def test_what_is_all_forgotten_is_not_learnt_again(store, workspace):
    memory, saved = KeptMemory(store), store.create(workspace)
    memory.learn(saved)
    store.shelf.put("memory", "memory 2", store.shelf.get("memory", "memory").text)
    memory.forget_all()
    memory.learn(saved)
    assert all("lawn" not in one.text for one in store.shelf.list("memory"))


@pytest.mark.parametrize("text", UNREADABLE)
def test_an_unreadable_memory_blocks_no_work_and_stays(store, workspace, text):
    kept = store.shelf.put("memory", "memory", text)
    memory, saved = KeptMemory(store), store.create(workspace)
    assert memory.lend(workspace, saved.id) == workspace
    assert "neither used nor changed" in memory.learn(saved)
    assert "may still be there" in memory.delete_workspace("garden")
    with pytest.raises(UnreadableMemoryError):
        memory.change(noted("fine", workspace))
    assert not store.list()
    assert store.shelf.list("memory") == (kept,)
    memory.forget_all()
    assert memory.recall() == (reuse.Memory(), "")
