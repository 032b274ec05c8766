import random
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from planproof.plan import InputError
from planproof.store import StaleError, Store, WorkspaceId, tables
from planproof.workflow.workspace.value import Workspace
from tests.store.samples import asking, everything, with_plan, with_rule

pytestmark = pytest.mark.both_databases


def changed(store, saved, request, **how):
    return store.save(asking(saved.workspace, request), request, saved.revision, **how)


def test_the_workspace_last_made_or_chosen_is_current(store):
    with pytest.raises(InputError, match=r"No workspace is open.*workspace new"):
        store.open()
    store.create(Workspace(name="Trip"))
    store.create(Workspace(name="Party"))
    assert store.open().workspace.name == "Party"
    assert store.open("trip").workspace.name == "Trip"
    store.make_current("TRIP")
    assert {(s.name, s.is_current) for s in store.list()} == {("Trip", True), ("Party", False)}
    store.delete("Trip")
    with pytest.raises(InputError, match=r"No workspace is open\. Open one of: Party"):
        store.open()
    with pytest.raises(InputError, match='Did you mean "Party"'):
        store.open("Partty")


def test_a_name_in_use_is_never_taken(store):
    first = store.create(Workspace(name="Café", request="first"))
    store.create(Workspace(name="other"))
    for attempt in (
        lambda: store.create(Workspace(name=" CAFE\u0301 ")),
        lambda: store.rename("other", "café"),
        lambda: store.import_from(store.export("other"), "other.json", "café"),
    ):
        with pytest.raises(InputError, match="already a workspace called"):
            attempt()
    assert store.open("café") == first
    assert store.open().workspace.name == "other"
    assert store.rename("Café", "CAFÉ") == "CAFÉ"


@pytest.mark.parametrize("name", ["", " \n", "-w", "x" * 101])
def test_names_that_could_not_be_typed_back_are_refused(store, name):
    with pytest.raises(InputError, match="cannot be the name"):
        store.create(Workspace(name=name))
    assert store.list() == ()


def test_a_change_made_from_an_old_revision_is_refused(store, tmp_path, url):
    mine = store.create(Workspace(name="w"))
    with Store(tmp_path, url=url) as other:
        theirs = changed(other, other.open(), "Theirs")
    for attempt in (
        lambda: changed(store, mine, "Mine"),
        lambda: changed(store, mine, "Mine", continuing=True),
        lambda: store.undo(mine.revision),
        lambda: store.redo(mine.revision),
        lambda: store.go_back(1, mine.revision),
    ):
        with pytest.raises(StaleError, match=r'"w" was changed elsewhere meanwhile \(Theirs\)'):
            attempt()
    assert store.open() == theirs


def test_a_revision_survives_a_renaming_but_not_a_new_workspace_of_its_name(store):
    saved = store.create(Workspace(name="w"))
    store.rename("w", "v")
    assert changed(store, saved, "one").workspace.name == "v"
    store.delete("v")
    fresh = store.create(Workspace(name="w"))
    with pytest.raises(StaleError, match="deleted"):
        changed(store, saved, "two")
    assert store.open() == fresh


def test_undo_and_redo_agree_with_two_stacks_and_lose_nothing(store):
    saved = store.create(Workspace(name="w", request="0"))
    done, undone, seen = ["0"], [], ["0"]
    chance = random.Random(5)
    for turn in range(1, 70):
        move = chance.choice(["change", "undo", "undo", "redo", "redo", "back"])
        if (move == "undo" and len(done) == 1) or (move == "redo" and not undone):
            with pytest.raises(InputError, match=f"nothing to {move}"):
                getattr(store, move)(saved.revision)
            continue
        if move == "change":
            saved, done, undone = changed(store, saved, str(turn)), [*done, str(turn)], []
        elif move == "back":
            number = chance.randint(1, len(seen))
            saved = store.go_back(number, saved.revision)
            done, undone = [*done, seen[number - 1]], []
        else:
            source, target = (done, undone) if move == "undo" else (undone, done)
            target.append(source.pop())
            saved = getattr(store, move)(saved.revision)
        seen.append(done[-1])
        assert saved.workspace.request == done[-1]
    assert [store.as_of(entry.number).request for entry in store.history()] == seen


def test_history_says_what_was_undone_and_redone(store):
    saved = changed(store, changed(store, store.create(Workspace(name="w")), "A"), "B")
    for move in (store.undo, store.undo, store.redo, store.redo, store.undo):
        saved = move(saved.revision)
    store.go_back(3, saved.revision)
    assert "; ".join(entry.action for entry in store.history()) == (
        "Started; A; B; Undid: B; Undid: A; Redid: A; Redid: B; Undid: B; Went back to entry 3"
    )
    with pytest.raises(InputError, match=r"no entry 10\. Use a number from 1 to 9"):
        store.as_of(10)


def test_the_saves_of_one_long_operation_are_undone_together(store, reopened):
    saved = before = changed(store, store.create(Workspace(name="w")), "Asked")
    for count in (1, 2, 3):
        made = with_plan(saved.workspace)
        saved = store.save(made, f"Made {count}", saved.revision, continuing=count > 1)
        assert len(reopened().workspace.versions) == count
    assert [entry.action for entry in store.history()] == ["Started", "Asked", "Made 3"]
    assert store.undo(saved.revision).workspace == replace(before.workspace, plans_undone=3)


def test_a_change_of_nothing_is_no_entry(store):
    saved = store.create(everything())
    again = store.save(saved.workspace.noting("Already so."), "Nothing", saved.revision)
    assert (again.revision, again.workspace.notes) == (saved.revision, ("Already so.",))
    assert len(store.history()) == 1


def test_an_id_means_one_thing_in_all_of_history(store):
    saved = store.create(Workspace(name="w"))
    for word, back in (("tea", store.undo), ("jam", lambda at: store.go_back(1, at))):
        made = with_plan(with_rule(saved.workspace, word))
        saved = back(store.save(made, word, saved.revision).revision)
    assert (saved.workspace.next_rule_id, saved.workspace.next_plan_id) == ("r3", "p3")
    first = store.go_back(2, saved.revision).workspace
    assert (first.rules[0].id, first.versions[0].id) == ("r1", "p1")
    assert (first.next_rule_id, first.next_plan_id) == ("r3", "p3")


def test_what_is_unchanged_is_stored_once(store, reopened, sql):
    store.create(with_plan(Workspace(name="w"), 40))
    for turn in range(5):
        saved = reopened()
        version = replace(saved.workspace.versions[0], notes=(str(turn),))
        store.save(with_rule(saved.workspace.with_version(version), "tea"), "x", saved.revision)
    assert sql("SELECT count(*) FROM parts WHERE body LIKE '%Stall 40%'") == [(1,)]
    assert sql("""SELECT count(*) FROM parts WHERE body LIKE '{"id":"r1"%'""") == [(1,)]


def test_a_refused_save_does_not_count_its_parts_as_stored(store, reopened):
    old = store.create(Workspace(name="w"))
    new, made = changed(store, old, "A"), with_plan(old.workspace)
    with pytest.raises(StaleError):
        store.save(made, "Made", old.revision)
    store.save(made, "Made", new.revision)
    assert reopened().workspace == made


def test_a_deleted_workspace_leaves_no_words_in_the_file(tmp_path):
    with Store(tmp_path) as store:
        store.create(with_rule(Workspace(name="w", request="a surprise party"), "surprise cake"))
        assert b"surprise" in (tmp_path / "workspaces.db").read_bytes()
        store.delete("w")
    assert b"surprise" not in (tmp_path / "workspaces.db").read_bytes()


def test_threads_that_share_a_store_lose_no_change(store, reopened):
    store.create(Workspace(name="w"))

    def add(word):
        while True:
            saved = store.open()
            try:
                return store.save(with_rule(saved.workspace, word), word, saved.revision)
            except StaleError:
                continue

    words = [f"word {number}" for number in range(16)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, words))
    found = [saved.rule.text for saved in reopened().workspace.rules]
    assert sorted(found) == sorted(f'there is a "{word}"' for word in words)


def test_files_are_private_wherever_the_home_is(tmp_path, monkeypatch):
    home = tmp_path / "50% off? #1" / "home"
    monkeypatch.setenv("PLANPROOF_HOME", str(home))
    with Store() as store:
        store.create(Workspace(name="w"))
        store.export_to(home / "w.json")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (home, *home.iterdir())}
    assert modes == {"home": 0o700, "workspaces.db": 0o600, "w.json": 0o600}


def test_a_nul_is_kept_in_a_text_and_finds_nothing_in_a_name(store, reopened):
    saved = store.create(Workspace(name="a\x00b", request="one\x00two"), "Began\x00")
    assert (reopened("a b").workspace.request, saved.entry.action) == ("one\x00two", "Began")
    with pytest.raises(InputError, match="not here"):
        store.open(WorkspaceId("\x00"))
    with pytest.raises(StaleError):
        store.undo("\x00-1-1")


def test_threads_that_make_and_arrange_at_once_leave_one_current_and_lose_nothing(store):
    first = store.create(Workspace(name="w"))

    def work(number):
        store.create(Workspace(name=f"w{number}"))
        store.arrange(lambda old: old.changed(0, {f"n{number}": {"x": 1, "y": 1}}, {}), first.id)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(12)))
    assert sum(one.is_current for one in store.list()) == 1
    assert len(store.layout(first.id).positions) == 12


def test_the_migrations_give_the_tables_that_the_code_uses(team):
    with team.database.transaction() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == tables.SCHEMA
        assert compare_metadata(context, tables.metadata) == []
