"""Templates, profiles, reviews and the memory."""

import threading

import pytest

from planproof.server import learning
from planproof.store.memory import KeptMemory
from tests.server.client import CAFE, PLAN, Tab, ok, refused, step, upload

LATE = "planproof profile 1\nname: Late\n[glossary]\nthe morning is 9 to 12\n[rules]\nno swim"
CALENDAR = """BEGIN:VCALENDAR
BEGIN:VEVENT
UID:1
SUMMARY:Board meeting
DTSTART:20270503T120000
DTEND:20270503T130000
END:VEVENT
END:VCALENDAR
"""


@pytest.fixture(autouse=True)
def no_profiles_left(desk):
    yield
    for one in desk.profiles.list():
        desk.profiles.delete(one.reference)


def keep(http, text, **more):
    return http.post("/api/profiles", json={"file": {"text": text}, **more})


def review(tab, **given):
    found = ok(tab.send("POST", "/review", given))
    return found, {offer["text"]: offer for offer in found["offers"]}


def remembered(http, kind):
    return [one for one in ok(http.get("/api/memory")) if one["kind"] == kind]


def test_a_template_names_the_blank_at_fault_and_reads_back_the_others(http):
    templates = {one["name"]: one for one in ok(http.get("/api/templates"))}
    values = {blank["name"]: blank["example"] for blank in templates["dinner"]["blanks"]}
    path, body = "/api/templates/dinner", {"values": values | {"serve_at": "half past six"}}
    bad = refused(http.post(f"{path}/start", json={"values": values | {"day": "?"}}), 400, "input")
    assert bad["field"] == "day" and "The blank" not in bad["message"]
    filled = ok(http.post(f"{path}/preview", json=body))
    assert filled["values"]["serve_at"] == "18:30"
    made = ok(http.post(f"{path}/start", json=body))["workspace"]
    assert [rule["text"] for rule in made["rules"]] == filled["must"] + filled["prefer"]
    assert made["name"].startswith(templates["dinner"]["title"])


def test_a_profile_is_saved_downloaded_replaced_only_if_asked_and_deleted(http, tab):
    tab.change("POST", "/rules", {"texts": ["no swim on 4 May 2027"]})
    saved = ok(tab.send("POST", "/profile", {"name": "Gym / pool"}))
    assert len(saved["profile"]["contents"]["rules"]) == 2 and "4 May" in saved["notes"][0]
    query = {"reference": "Gym / pool"}
    text = http.get("/api/profiles/file", params=query).text + "- [low] no lunch\n"
    assert refused(keep(http, text), 400, "input")["field"] == "replace"
    body = {"file": upload("gym.txt", text.encode("utf-16")), "replace": True}
    assert ok(http.post("/api/profiles", json=body))["contents"]["rules"][2]["strength"] == "low"
    assert refused(keep(http, text + "[what]", replace=True), 400, "input")["line"]
    old = query | {"revision": saved["profile"]["revision"]}
    refused(http.delete("/api/profiles", params=old), 409, "stale")
    ok(http.delete("/api/profiles", params=query))
    assert ok(http.get("/api/profiles")) == []


def test_a_profile_that_cannot_be_read_is_still_listed(http, desk):
    desk.store.shelf.put("profile", "Future", "planproof profile 99\nname: Future")
    (listed,) = ok(http.get("/api/profiles"))
    assert listed["contents"] is None and "newer" in listed["unreadable"]


def test_a_workspace_starts_from_layers_and_a_sentence(http):
    ok(keep(http, CAFE)), ok(keep(http, LATE))
    body = {"request": "next week, Priya is off on Tuesday", "profiles": ["Café", "late"]}
    made = ok(http.post("/api/workspaces", json=body))
    tab = Tab(http, made["workspace"])
    assert [term["text"] for term in tab.workspace["glossary"]] == ["the morning is 9 to 12"]
    assert any("Left out" in note and "8 to 11" in note for note in made["notes"])
    people, shift = tab.workspace["standing"]
    changed = tab.change("PATCH", "/request", {"remove_standing": [shift]})
    assert changed["workspace"]["standing"] == [people]
    refused(http.post("/api/workspaces", json={"profiles": ["None"]}), 404, "missing")


def test_a_review_shows_a_clash_and_takes_only_what_was_chosen(http, tab):
    ok(keep(http, LATE))
    tab.change("POST", "/glossary", {"texts": ["the morning is 7 to 11"]})
    tab.change("POST", "/rules", {"texts": ["no yoga in the morning"]})
    assert "07:00" in tab.rule("r3")["reading"] and tab.rule("r3")["read_with"]
    found, offers = review(tab, profiles=["Late"])
    own, new = (offers[f"the morning is {hours}"]["id"] for hours in ("7 to 11", "9 to 12"))
    assert [(set(c["between"]), c["exclusive"]) for c in found["clashes"]] == [({own, new}, True)]
    given = {"profiles": ["Late"], "take": [new]}
    assert own not in refused(tab.send("POST", "/review/apply", given), 400, "input")["message"]
    refused(tab.send("POST", "/review/apply", given | {"take": ["i0"]}), 404, "missing")
    tab.change("POST", "/review/apply", given | {"drop": [own]})
    assert len(tab.workspace["rules"]) == 3 and "09:00" in tab.rule("r3")["reading"]
    assert (
        tab.change("POST", "/glossary/remove", {"text": "morning"})["workspace"]["glossary"] == []
    )


def test_the_request_is_read_anew_when_only_the_glossary_changes(http):
    tab = Tab.new(http, request="Saturday.\n- Fit the toilet\n- Lunch (1 hour)")
    tab.change("POST", "/glossary", {"texts": ["a toilet takes 3 hours"]})
    assert any("glossary" in guess for guess in tab.workspace["guesses"])


def test_rules_and_commitments_are_imported_through_a_review(tab):
    sheet = upload("rules.csv", b"Rule,Strength\nno swim,low\nnothing before 9am,hard\n")
    _, offers = review(tab, rules=sheet)
    assert [offer["status"] for offer in offers.values()] == ["new", "present"]
    tab.change("POST", "/review/apply", {"rules": sheet, "take": [offers["no swim"]["id"]]})
    assert (tab.rule("r3")["strength"], tab.rule("r3")["came_from"]) == ("low", "file")
    given = {"calendar": {"text": CALENDAR}}
    (offer,) = review(tab, **given)[0]["offers"]
    assert offer["remark"] == "Board meeting"
    refused(tab.send("POST", "/review", given | {"first_day": "2027-05-03"}), 400, "input")
    tab.change("POST", "/review/apply", given | {"take": [offer["id"]]})
    assert tab.workspace["plans"][0]["tally"]["verdict"] == "broken"


def test_a_similar_plan_lends_its_rules_and_lengths_until_it_is_deleted(http):
    plan = {"text": "Saturday\n10:00-11:40 Falconry"}
    past = Tab.new(http, request="Falconry at the keep", plan=plan, rules={"text": "no swim"})
    tab = Tab.new(http, request="Saturday at the keep.\n- Falconry\n- Lunch (1 hour)")
    (found,) = tab.get("/similar")
    assert found["workspace_id"] == past.workspace["id"] and "falconry" in found["shared"]
    assert list(review(tab, past=found["id"])[1]) == ["no swim"]
    tab.change("PATCH", "/settings", {"count": 1})
    (plan_id,) = tab.run("/make")["plan_ids"]
    falconry = step(tab.get(f"/plans/{plan_id}"), "Falconry")
    assert falconry["end"] - falconry["start"] == 100
    ok(past.send("DELETE", ""))
    assert tab.get("/similar") == []
    assert [one["workspace"] for one in remembered(http, "plan")] == [tab.workspace["name"]]


def test_a_note_gives_proposals_that_apply_only_when_accepted(http, tab):
    text = "Lunch took 2 hours. Next time no swim before 11am. The yoga overran."
    assert len(ok(tab.send("POST", "/outcomes", {"text": text}))) == 3
    assert tab.get("/outcomes") == [text] and len(tab.reload()["rules"]) == 2
    rule, lunch, yoga = ok(http.get("/api/proposals"))
    assert "took 2 hours" in lunch["evidence"][0]
    tab.change("POST", f"/proposals/{rule['id']}/accept")
    assert tab.rule("r3")["text"] == "no swim before 11am"
    made = ok(http.post(f"/api/proposals/{lunch['id']}/accept", json={"name": "Mine"}))
    assert made["contents"]["glossary"] == [lunch["change"]]
    ok(http.post(f"/api/proposals/{yoga['id']}/decline"))
    assert ok(http.get("/api/proposals")) == []
    ok(http.post("/api/memory/forget", json={"ids": [remembered(http, "decision")[-1]["id"]]}))
    assert ok(http.get("/api/proposals")) == [yoga]
    ok(http.delete("/api/memory"))
    assert ok(http.get("/api/memory")) == []


def test_a_confirmed_reading_is_lent_to_another_workspace(http, tab):
    tab.change("POST", "/rules", {"texts": ["no swim before 11am"]})
    tab.change("POST", "/rules/confirm", {"ids": ["r3"]})
    other = Tab.new(http, plan={"text": PLAN})
    other.change("POST", "/rules", {"texts": ["no swim before 11am"]})
    assert other.rule("r1")["confirmed"] and other.rule("r1")["read_with"]


def test_an_edit_is_learnt_without_being_waited_for(tab, desk, monkeypatch):
    answered, learnt, learn = threading.Event(), threading.Event(), KeptMemory.learn

    def held_up(memory, saved):
        assert answered.wait(60)
        learn(memory, saved)
        if saved.revision == tab.workspace["revision"]:
            learnt.set()

    monkeypatch.setattr(KeptMemory, "learn", held_up)
    monkeypatch.setattr(learning, "_QUIET_SECONDS", 0)
    tab.change("PATCH", "/plans/p1/steps/s2", {"start": "Monday 1pm"})
    answered.set()
    assert learnt.wait(60)
    assert [edit.about for edit in KeptMemory(desk.store).open().edits] == ["Lunch"]
