from concurrent.futures import ThreadPoolExecutor

import pytest

from planproof.plan import InputError
from planproof.store import StaleError
from planproof.workflow.workspace.value import MissingError

pytestmark = pytest.mark.both_databases


def listed(store, **how):
    return [(one.name, one.owner) for one in store.shelf.list("profile", **how)]


def test_any_text_comes_back_as_it_was_under_its_kind_and_name(store):
    text = "\ufeffFête\r\n\x00 \ud83d '; --"
    put = store.shelf.put("profile", " Night\x00rota ", text)
    store.shelf.put("memory", "Night rota", "")
    assert store.shelf.get("profile", "NIGHT ROTA") == put
    assert (put.name, put.text, listed(store)) == ("Night rota", text, [("Night rota", None)])
    store.shelf.delete("profile", "night rota")
    assert store.shelf.find("profile", "Night rota") is None
    assert store.shelf.get("memory", "Night rota").text == ""
    with pytest.raises(InputError, match="cannot be the name of a profile"):
        store.shelf.put("profile", " ", "x")


def test_a_change_made_from_an_old_revision_is_refused(store):
    shelf = store.shelf
    first = shelf.put("profile", "p", "one")
    with pytest.raises(StaleError, match='already a profile called "p"'):
        shelf.put("profile", "P", "other")
    second = shelf.put("profile", "p", "two", first.revision)
    with pytest.raises(StaleError, match="changed elsewhere"):
        shelf.put("profile", "p", "three", first.revision)
    with pytest.raises(StaleError, match="changed elsewhere"):
        shelf.delete("profile", "p", first.revision)
    assert shelf.get("profile", "p") == second
    shelf.delete("profile", "p", second.revision)
    with pytest.raises(StaleError, match="deleted"):
        shelf.put("profile", "p", "three", second.revision)


def test_writers_at_once_lose_nothing(store):
    def add(letter):
        store.shelf.change("memory", "m", lambda old: (old or "") + letter)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, "abcdefghijkl"))
    assert "".join(sorted(store.shelf.get("memory", "m").text)) == "abcdefghijkl"


def test_only_what_is_shared_can_be_read_by_another_and_nothing_changed(store, ann, bob):
    rota = ann.shelf.put("profile", "rota", "Ann's")
    ann.shelf.put("profile", "secret", "Ann's")
    assert (listed(bob), bob.shelf.find("profile", "rota", "ann")) == ([], None)
    assert ann.shelf.share("profile", "rota", "BOB").shared_with == ("Bob",)
    assert (listed(bob), listed(bob, shared=False), listed(store)) == ([("rota", "Ann")], [], [])
    seen = bob.shelf.get("profile", "rota", "ann")
    assert (seen.text, seen.shared_with) == ("Ann's", ())
    with pytest.raises(StaleError):
        bob.shelf.put("profile", "rota", "Bob's", seen.revision)
    for attempt in (
        lambda: bob.shelf.delete("profile", "rota"),
        lambda: bob.shelf.share("profile", "rota", None),
        lambda: bob.shelf.get("profile", "secret", "ann"),
        lambda: ann.shelf.share("profile", "rota", "nobody"),
    ):
        with pytest.raises(MissingError):
            attempt()
    bob.shelf.put("profile", "rota", "Bob's")
    assert listed(bob) == [("rota", None), ("rota", "Ann")]
    ann.shelf.unshare("profile", "rota", "bob")
    assert listed(bob) == [("rota", None)]
    assert ann.shelf.share("profile", "rota", None).shared_with_team
    assert listed(store) == [("rota", "Ann")]
    assert ann.shelf.unshare("profile", "rota", None) == rota and listed(store) == []
