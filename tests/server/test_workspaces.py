import json

import pytest

from planproof.store import Store, WorkspaceId
from planproof.workflow.workspace import switch_off
from tests.server.client import PLAN, Tab, events, ok, refused, upload

CALENDAR = b"""BEGIN:VCALENDAR\r
VERSION:2.0\r
BEGIN:VEVENT\r
UID:1\r
DTSTART:20270503T093000\r
DTEND:20270503T103000\r
SUMMARY:Call\r
END:VEVENT\r
END:VCALENDAR\r
"""


def test_each_example_is_described_and_starts_with_its_rules(http):
    assert ok(http.get("/api/about"))["model"] == "none"
    for example in ok(http.get("/api/examples")):
        workspace = Tab.new(http, example=example["name"]).workspace
        assert workspace["name"].startswith(example["title"])
        applying = [rule["text"] for rule in workspace["rules"] if rule["state"] == "on"]
        assert applying == example["rules"] + example["prefer"]


def test_a_request_proposes_its_rules_and_gives_a_name_that_is_free(http):
    request = "Plan a picnic on Saturday. Nothing before 10am.\n- Shop (1 hour)"
    first, second = Tab.new(http, request=request), Tab.new(http, request=request)
    assert [first.workspace["name"], second.workspace["name"]] == [
        "Plan a picnic on Saturday",
        "Plan a picnic on Saturday 2",
    ]
    (rule,) = first.workspace["rules"]
    assert (rule["state"], rule["came_from"]) == ("proposed", "request")
    assert "Nothing before 10am" in rule["words"]
    assert first.workspace["id"] in [one["id"] for one in ok(http.get("/api/workspaces"))]
    taken = http.post("/api/workspaces", json={"name": first.workspace["name"]})
    assert "already" in refused(taken, 400, "input")["message"]


def test_files_are_uploaded_without_their_folders(http):
    tab = Tab.new(
        http,
        request="Plan Monday 3 May 2027.",
        tasks=upload("C:\\private\\jobs.csv", b"Task,Duration\nPaint,1 hour\n"),
        plan=upload("/private/plan.txt", PLAN.encode("utf-16")),
        prefer={"text": "nothing after 3pm"},
        busy=[upload("work.ics", CALENDAR)],
    )
    workspace = tab.workspace
    assert (workspace["tasks"], workspace["plans"][0]["name"]) == ("jobs.csv", "plan.txt")
    assert workspace["busy"] == [{"name": "work.ics", "who": None}]
    assert workspace["plans"][0]["tally"]["labels"] == {"r1": "missed", "busy1": "broken"}
    edit = {"request": "Plan Tuesday.", "remove_tasks": True, "remove_busy": ["work.ics"]}
    workspace = tab.change("PATCH", "/request", edit)["workspace"]
    assert (workspace["request"], workspace["tasks"], workspace["busy"]) == (
        edit["request"],
        None,
        [],
    )
    assert workspace["plans"][0]["tally"]["verdict"] == "holds"


def test_a_calendar_that_would_fail_every_later_check_is_refused(http):
    tab = Tab.new(http, plan={"text": "09:00-10:00 Yoga\n11:00-12:00 Swim"})
    for data in (b"not a calendar", CALENDAR):
        sent = tab.send("PATCH", "/request", {"busy": [upload("work.ics", data)]})
        assert "calendar" in refused(sent, 400, "input")["message"]
    assert tab.reload()["busy"] == []


def test_renaming_keeps_its_address_and_deleting_leaves_nothing(tab, http):
    revision = tab.workspace["revision"]
    workspace = tab.change("PUT", "/name", {"name": "a/b ☀"})["workspace"]
    assert (workspace["name"], workspace["revision"]) == ("a/b ☀", revision)
    job = tab.run("/ask", {"text": "when is yoga?"})
    with events(http, tab.path + "/events") as stream:
        ok(tab.send("DELETE", ""))
        assert [event["type"] for event in stream][-1] == "deleted"
    for path in (tab.path, tab.path + "/events", tab.path + "/jobs", f"/api/jobs/{job['id']}"):
        refused(http.get(path), 404, "missing")


def test_settings_change_one_at_a_time(tab):
    tab.change("PATCH", "/settings", {"count": 2, "sample": 7})
    settings = tab.change("PATCH", "/settings", {"sample": None})["workspace"]["settings"]
    assert (settings["count"], settings["sample"], settings["judge"]) == (2, None, True)
    assert (
        "1 to 20" in refused(tab.send("PATCH", "/settings", {"count": 0}), 400, "input")["advice"]
    )


def test_undo_redo_and_going_back(tab):
    assert not tab.workspace["can_undo"]
    tab.change("DELETE", "/rules/r2")
    assert len(tab.change("POST", "/undo")["workspace"]["rules"]) == 2
    assert tab.workspace["can_redo"]
    assert len(tab.change("POST", "/redo")["workspace"]["rules"]) == 1
    assert len(tab.change("POST", "/history/1/restore")["workspace"]["rules"]) == 2
    removed = 'Removed "nothing before 9am"'
    assert tab.history()[1:4] == [removed, f"Undid: {removed}", f"Redid: {removed}"]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/rules", {"texts": ["no swim"]}),
        ("PATCH", "/plans/p1/steps/s1", {"pinned": True}),
        ("POST", "/make", None),
        ("POST", "/undo", None),
        ("DELETE", "", None),
    ],
)
def test_a_second_tab_is_told_what_the_first_did(tab, http, method, path, body):
    other = Tab(http, tab.workspace)
    tab.change("POST", "/rules/off", {"ids": ["r2"]})
    tab.change("POST", "/rules/accept", {"ids": ["r2"]})
    problem = refused(other.send(method, path, body), 409, "stale")
    assert problem["meanwhile"] == tab.history()[1:]
    assert problem["revision"] == tab.workspace["revision"] == other.reload()["revision"]


@pytest.mark.both_databases
def test_a_change_from_a_terminal_reaches_the_board(tab, http, place):
    with events(http, tab.path + "/events") as stream, Store(**place) as store:
        assert next(stream)["revision"] == tab.workspace["revision"]
        saved = store.open(WorkspaceId(tab.workspace["id"]))
        saved = store.save(switch_off(saved.workspace, ["r1"]), "Off", saved.revision)
        assert next(e for e in stream if e["type"] == "workspace")["revision"] == saved.revision
    assert tab.reload()["plans"][0]["tally"]["labels"] == {"r2": "holds"}


def test_the_layout_is_merged_and_outlives_undo_export_and_import(tab, http):
    def arrange(**edit):
        return http.patch(tab.path + "/layout", json={"revision": 0} | edit)

    tab.change("DELETE", "/rules/r2")
    ok(arrange(positions={"r1": {"x": 1.5, "y": -2}, "p1": {"x": 0, "y": 0}}))
    ok(arrange(plans={"p1": {"note": "mine", "rank": 1, "group": "Good"}}))
    layout = ok(arrange(positions={"p1": None}, plans={"p1": {"star": True, "rank": None}}))
    assert layout["positions"] == {"r1": {"x": 1.5, "y": -2}}
    assert layout["plans"] == {"p1": {"group": "Good", "rank": None, "star": True, "note": "mine"}}
    refused(arrange(plans={"p1": {"note": "from an old tab"}}), 409, "stale")
    tab.change("POST", "/undo")
    assert tab.get("/layout") == layout

    export = http.get(tab.path + "/export")
    assert export.headers["content-disposition"].startswith("attachment")
    copy = Tab(
        http, ok(http.post("/api/import", json={"file": upload("x", export.content)}))["workspace"]
    )
    assert (copy.get("/layout"), copy.history()) == (layout, tab.history())
    assert copy.workspace["name"] != tab.workspace["name"]
    assert ok(arrange(forget_positions=True))["positions"] == {}

    for wrong in ({"version": 2}, {"positions": {"r1": {"x": "far"}}}):
        file = {"text": json.dumps(export.json() | {"layout": wrong})}
        assert (
            "layout" in refused(http.post("/api/import", json={"file": file}), 400, "input")["file"]
        )
