"""The board's terms are put in by pattern, so these meet the sentences where they are made."""

from tests.server.client import PLAN, Tab, ok


def test_notes_leave_out_what_the_workspace_itself_says(http):
    request = "A day out. Nothing before 9am. It may snow."
    changed = ok(http.post("/api/workspaces", json={"request": request}))
    assert [rule["state"] for rule in changed["workspace"]["rules"]] == ["proposed"]
    assert changed["workspace"]["unused"]
    assert changed["notes"] == []


def test_a_rule_with_no_tick_is_said_to_be_left_out(http):
    tab = Tab.new(http, request="Saturday.\n- Swim (1 hour)\nNothing before 9am.")
    assert "Left out, for want of a tick: r1." in tab.run("/make")["notes"]


def test_fixing_is_not_called_repair(http):
    rules = "Lunch starts at 12:00\nLunch starts after 13:00"
    tab = Tab.new(http, plan={"text": PLAN}, rules={"text": rules})
    job = tab.run("/plans/p1/fix")
    said = " ".join([*job["stages"], *job["notes"], tab.workspace["conflict"]["explanation"]])
    assert "whichever fix is tried" in said
    assert "repair" not in said.lower()
