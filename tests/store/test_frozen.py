"""What version 1 wrote must open for ever. Never make these files again; add others beside them."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from planproof.store import Store
from tests.store import samples

FROZEN = Path(__file__).parent / "frozen"


@pytest.fixture(params=["export", "database"])
def old(request, tmp_path):
    if request.param == "database":
        with closing(sqlite3.connect(tmp_path / "workspaces.db")) as connection:
            connection.executescript((FROZEN / "database-1.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        if request.param == "export":
            store.import_from((FROZEN / "export-1.json").read_bytes(), "export-1.json")
        yield store


def leaves(value, path=""):
    if isinstance(value, dict):
        return {leaf for key, part in value.items() for leaf in leaves(part, f"{path}.{key}")}
    if isinstance(value, list):
        return {leaf for part in value for leaf in leaves(part, path)}
    changeable = path == ".version" or re.fullmatch("[0-9a-f]{32}", str(value))
    return set() if changeable else {(path, value)}


def test_it_means_what_it_meant(old):
    workspace = old.open().workspace
    assert (workspace.name, workspace.today) == ("Fête ☀", date(2027, 4, 30))
    assert [saved.rule.sentence for saved in workspace.rules] == [
        samples.rule('every "meal" is followed by "pill" within 30 minutes').sentence,
        None,
        samples.rule('ltl: G("meal" -> F tag:meds)').sentence,
    ]
    assert [own.plan for own in workspace.lineage("p3")] == [
        samples.plan("fete.md"),
        samples.plan("p3", 2),
    ]
    assert workspace.busy[0].data == bytes(range(256))
    assert (workspace.next_rule_id, workspace.next_plan_id) == ("r7", "p4")


def test_a_change_of_nothing_is_not_kept_and_so_leaves_the_redo(old):
    before = old.open()
    after = old.save(before.workspace.noting("A note"), "Nothing", before.revision)
    assert (after.revision, after.entry.redo_to) == (before.revision, 2)


def test_its_history_goes_on_and_nothing_is_lost_in_writing_it_anew(old):
    assert [entry.action for entry in old.history()] == ["Started", "Added r6", "Undid: Added r6"]
    assert old.redo(old.open().revision).workspace.rule("r6").rule.text == 'there is a "tea"'
    old.import_from(old.export(), "again.json", "again")
    before, after = (
        leaves(list(json.loads(data)["parts"].values()))
        for data in ((FROZEN / "export-1.json").read_bytes(), old.export("again"))
    )
    assert len(before) > 100 and before <= after
