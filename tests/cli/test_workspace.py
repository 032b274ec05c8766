import re
import shlex
import sys
from pathlib import Path

import pytest

from planproof.cli.workspace import GROUPS, desk, planning
from planproof.cli.workspace.verbs import parse
from planproof.models import terminal
from planproof.plan.home import home
from planproof.store import Store, StoreError
from tests.models.server import FAILURES, KEY, ModelServer, activity, draft_reply, failing

MANUAL = (Path(__file__).parents[2] / "docs/workspaces.md").read_text("utf-8")
VERBS = [verb.name for group in GROUPS for verb in group.verbs]
CHORES = "On Saturday 8 May 2027: mow the lawn (45 min), wash the car (30 min)."
DAY = """Saturday 8 May 2027
- 8:00-9:00 Breakfast ($30)
- 10:00-12:00 Museum ($20)
- 14:00 Workshop
"""


@pytest.fixture
def ws(run, monkeypatch):
    """Without Storm, which would start anew for each of these hundreds of commands."""
    monkeypatch.setattr("planproof.storm.checker.available", lambda: False)

    def command(line, status=0, **files):
        done = run("ws", *shlex.split(line), "--model", "none", **files)
        assert done.status == status, done.out + done.err
        return done

    return command


@pytest.fixture
def brought(ws):
    ws("new day")
    ws("bring day.md", day_md=DAY)


def actions():
    with Store() as store:
        return [entry.action for entry in store.history()]


def test_the_walk_through_runs_as_the_manual_says(ws, run, tmp_path):
    screens = {}
    for line in "".join(re.findall(r"```sh\n(.*?)```", MANUAL, re.S)).splitlines():
        done = run(*shlex.split(line, comments=True)[1:])
        assert done.status == ("exit status 1" in line), line + done.out + done.err
        screens[line.partition("#")[0].removeprefix("planproof ws ").strip()] = done.text
        offered = re.findall(r"planproof ws (.*)", done.out.rpartition("\nNext\n")[2])
        assert offered
        for command in offered:
            parse(GROUPS, shlex.split(command.replace("NUMBER", "1")))
    assert "r2" in screens['ask "why is tennis on Friday?"']
    assert re.search("Not done.*r1", screens['revise "move the dinner party to Thursday"'])
    assert "BROKEN r2" in screens['step move tennis "Thursday 1pm"']
    assert re.search(r"p1 \(built.*└─ p4 \(revised.*└─ p5 \(edited.*└─ p6", screens["plans"])
    assert "Undid: Took a way out" in screens["history"]
    assert "DTSTART:20271110T140000" in (tmp_path / "week.ics").read_text()
    (code,) = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
    exec(code, {})
    assert actions()[-1] == "Undid: Switched off r1"


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_has_help_and_is_in_the_manual(run, verb):
    done = run("workspace", *verb.split(), "--help")
    assert done.status == 0 and "--json" in done.out
    assert re.search(f"`{verb}[ `]", MANUAL)


def test_every_verb_prints_the_one_documented_shape(ws):
    lines = [
        f"new chores '{CHORES} Nothing before 9am.'",
        *("request", "list", "open chores", "rename home", "rules", "suggest", "accept r1"),
        *("add 'wash the car after mowing the lawn' --soft", "confirm r1", "strictness r1 must"),
        *("edit r1 nothing before 10am", "correct r1 'not 10am, 11am'", "settings count 2"),
        *("plan", "plans --all", "show", "show r1", "show p1", "check", "judge", "pick p2", "fix"),
        *("suggestions", "revise drop the car", "step move mow 15:00", "step pin mow"),
        *("step set mow --cost 5", "step add Tea --start 17:00 --duration 1h", "step remove Tea"),
        *("compare p1", "ask when is mowing", "what-if mowing is an hour late", "questions"),
        *("means chore mow yes", "off r1", "remove r1", "save -o a.md", "history", "undo", "redo"),
        *("go-back 1", "export a.json", "import a.json b", "delete b --yes"),
    ]
    documented = MANUAL.partition("## JSON")[2].partition("## ")[0]
    keys = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", documented, re.M))))
    results = {line: ws(f"{line} --json").json for line in lines}
    assert all(set(result) == keys and result["version"] == 1 for result in results.values())
    assert [plan["id"] for plan in results["plan"]["report"]["plans"]] == ["p1", "p2"]
    assert results["pick p2"]["workspace"]["picked"] == "p2"
    assert "11:00" in results["settings count 2"]["workspace"]["rules"][0]["reading"]
    assert (results["check"]["done"], results["redo"]["done"][:6]) == (None, "Redid:")
    assert results["check"]["revision"] == results["plan"]["revision"]
    assert "dropped" in [
        kind for c in results["compare p1"]["difference"]["changes"] for kind in c["kinds"]
    ]
    assert "15:00" in results["ask when is mowing"]["reply"]["text"]
    assert results["what-if mowing is an hour late"]["done"] is None
    assert results["go-back 1"]["workspace"]["plans"] == []


def test_storm_confirms_the_verdicts(run):
    run("ws", "new", "day", "--rules", "rules.txt", rules_txt="nothing before 8am")
    (plan,) = run("ws", "bring", "day.md", "--json", day_md=DAY).json["report"]["plans"]
    assert plan["rules"][0]["checked_by"] == ["evaluator", "storm"]


def test_a_proposed_rule_applies_only_once_it_is_accepted(ws):
    started = ws("new day 'A day out on 8 May 2027. Nothing before 9am.'")
    assert "Proposed: not applied" in started.text and "planproof ws accept all" in started.text
    assert "not accepted yet: r1" in ws("bring day.md", day_md=DAY).text
    ws("accept all")
    assert re.search("BROKEN r1 .* planproof ws fix p1", ws("check", 1).text)
    ws("strictness r1 low")
    assert "missed r1" in ws("check").text


def test_an_unknown_is_a_question_that_is_answered_once(ws, brought):
    ws("add the workshop lasts at least 2 hours")
    (asked,) = re.findall(r'(q\w+) How long does "Workshop" last\?', ws("check", 3).text)
    assert f"planproof ws answer {asked}" in ws("questions").text
    assert "not a length of time" in ws(f"answer {asked} ages", 2).err
    assert "no open questions" in ws(f"answer {asked} 3 hours").text
    ws("step move museum 11:00")
    ws(f"forget {asked}")
    ws("check", 3)


def test_a_match_can_be_corrected(ws, brought):
    ws("add 'there is no \"museum\"'")
    ws("check", 1)
    ws("means museum s2 no")
    assert ws("check --json").json["workspace"]["answers"][0]["title"] == "Museum"


def test_a_question_about_a_reading_is_answered_by_its_number(ws, brought):
    added = ws("add 'the workshop is 2 hours after the museum' --json").json
    choices = added["workspace"]["rules"][0]["ambiguity"]["choices"]
    assert "planproof ws choose r1 NUMBER" in added["next"]
    assert f"Confirmed: {choices[-1]['reading']}" in ws(f"choose r1 {len(choices)}").text


def test_a_suggestion_and_a_what_if_can_be_taken(ws, brought):
    ws("add --soft 'nothing before 9am'")
    assert "1. nothing before 9am" in ws("suggestions").text
    assert "no suggestion 2" in ws("revise --suggestion 2", 2).err
    assert "1 of 1 preferences met" in ws("revise --suggestion 1").text
    offered = ws("what-if the museum is 30 min late --json").json
    assert len(offered["workspace"]["plans"]) == 2
    kept = ws(offered["next"][0].removeprefix("planproof ws ") + " --json").json
    assert kept["workspace"]["picked"] == "p3"


def test_a_conflict_with_no_plan_can_be_saved_and_supposed_away(ws, tmp_path):
    ws(f"new chores '{CHORES}'")
    ws("add 'mowing starts at 9am' 'nothing before 10am'")
    assert "No plan keeps every rule" in ws("plan", 1).text
    assert "Way out 1" in ws("check", 1).text
    assert "Saved the conflict" in ws("save -o why.html").text
    assert "nothing before 10am" in (tmp_path / "why.html").read_text("utf-8")
    assert "09:00–09:45 Mow" in ws("what-if without r2").text
    assert actions()[-1] == "Found a conflict"


def test_new_plans_are_not_hidden_by_an_old_pick(ws):
    ws(f"new chores '{CHORES}'")
    for line in ("settings count 1", "plan", "pick p1", "plan", "undo", "plan"):
        ws(line)
    assert "Saved p3 as" in ws("save -o plan.md").text


def test_a_list_of_many_steps_checks_the_picked_plan_and_the_newest(ws, brought, monkeypatch):
    monkeypatch.setattr("planproof.workflow.workspace.in_hand._MOST_STEPS", 6)
    for line in ("step move museum 11:00", "step move museum 12:00", "pick p1"):
        ws(line)
    tallies = re.findall(r"(p\d) \(.*\): (.*)", ws("plans").out)
    assert tallies == [("p1", "no hard rules"), ("p2", "not checked now"), ("p3", "no hard rules")]


def test_naming_a_workspace_does_not_open_it(ws):
    ws("new 'first one'")
    ws("new second")
    assert "planproof ws -w 'first one' " in ws("-w 'First One' add nothing before 9am").text
    assert ws("rules --json").json["workspace"]["rules"] == []
    assert len(ws("open 'first one' --json").json["workspace"]["rules"]) == 1


def test_a_wrong_model_is_bad_input(ws, run):
    ws(f"new chores '{CHORES}'")
    done = run("ws", "plan", "--model", "nonesuch")
    assert done.status == 2 and "nonesuch" in done.err


def test_deleting_asks_only_in_a_terminal(ws, monkeypatch):
    ws("new day")
    assert "--yes" in ws("delete day", 2).err
    monkeypatch.setattr(terminal, "is_there", lambda: True)
    for typed, status in (("\n", 2), ("y\n", 0)):
        monkeypatch.setattr(sys.stdin, "readline", lambda typed=typed: typed)
        ws("delete day", status)
    assert ws("list --json").json["workspaces"] == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pln", "Did you mean plan?"),
        ("step", "step move, step set"),
        ("new", "needs a name"),
        ("new DAY", "already a workspace"),
        ("new other --example nothing", "no example"),
        ("new other --rules gone.txt", "gone.txt: There is no such file"),
        ("-w dya rules", 'Did you mean "day"?'),
        ("request trip.txt", "--request FILE"),
        ("request --busy day.md", "day.md, line 1: This is not a calendar"),
        ("add", "no rule to add"),
        ("add rules.txt", "--rules FILE"),
        ("off r1", 'no rule "r1"'),
        ("strictness r1 very", "not a strictness"),
        ("show p9", 'no plan "p9"'),
        ("plan", "no request"),
        ("way-out 1", "no conflict"),
        ("settings colour on", "no setting"),
        ("settings count", "needs a value"),
        ("settings judge maybe", 'cannot be "maybe"'),
        ("settings seconds nan", "cannot take"),
        ("settings no-defaults tea", "no default"),
        ("step set museum", "nothing to change"),
        ("step set museum --number 4", "guests=40"),
        ("step move museum whenever", "not a time"),
        ("save", "-o plan.html"),
        ("save -o a.md -o b.doc", "cannot be saved as"),
        ("save -o day.md", "made from this file"),
        ("export day.md", "not an export"),
        ("import day.md", "not an exported workspace"),
        ("go-back 9", "no entry 9"),
        ("redo", "nothing to redo"),
    ],
)
def test_bad_input_says_what_to_do_and_changes_nothing(ws, brought, tmp_path, line, words):
    before = (home() / "workspaces.db").read_bytes()
    done = ws(line, 2)
    assert words in done.err and done.out == ""
    assert (home() / "workspaces.db").read_bytes() == before
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"day.md": DAY}


def test_a_workspace_needs_none_of_its_files_again(ws, tmp_path):
    calendar = (
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nDTSTART:20270508T000000\nDTEND:20270508T150000\n"
        "END:VEVENT\nEND:VCALENDAR\n"
    )
    files = {"tasks_csv": "Task,Duration\nDig,1 hour\n", "busy_ics": calendar}
    ws(f"new site 'On 8 May 2027' --tasks {tmp_path / 'tasks.csv'} --busy busy.ics", **files)
    for name in ("tasks.csv", "busy.ics"):
        (tmp_path / name).unlink()
    (step,) = ws("plan --json").json["report"]["plans"][0]["steps"]
    assert step["title"] == "Dig" and step["start"] >= "2027-05-08T15:00"
    ws("export site.json")
    assert str(tmp_path) not in (tmp_path / "site.json").read_text()
    assert ws("request --no-busy --json").json["workspace"]["busy"] == []


def test_text_cannot_move_the_cursor(ws):
    ws("new 'a\x1b[2Jb' 'A party\x1b[2J'")
    ws("add 'no \x1b[2J dogs'")
    assert not any("\x1b" in ws(verb).out for verb in ("show", "list", "history", "show r1"))


def test_nothing_is_shown_that_was_not_saved(ws, monkeypatch):
    ws(f"new chores '{CHORES}'")
    save, saves = Store.save, []

    def filling_up(*arguments, **how):
        if saves:
            raise StoreError("The disk is full.")
        saves.append(1)
        return save(*arguments, **how)

    monkeypatch.setattr(Store, "save", filling_up)
    stopped = ws("plan", 2)
    assert "p1 (built)" in stopped.out and "p2" not in stopped.out
    assert "Saved before this stopped: Made p1\n" in stopped.err
    assert ws("add nothing before 9am", 2).out == ""
    assert actions() == ["Started", "Made p1"]


def test_a_change_from_another_terminal_is_not_overwritten(ws, monkeypatch):
    ws(f"new chores '{CHORES}'")
    make_plans = planning.make_plans

    def slowly(workspace, *rest):
        with Store() as other:
            changed = planning.change_settings(workspace, count=1)
            other.save(changed, "Set count to 1", other.open().revision)
        return make_plans(workspace, *rest)

    monkeypatch.setattr(planning, "make_plans", slowly)
    assert "changed elsewhere meanwhile (Set count to 1)" in ws("plan", 2).err
    assert actions() == ["Started", "Set count to 1"]


def test_each_draft_is_saved_and_shown_before_the_next_is_asked_for(ws, run, monkeypatch):
    ws("new trip 'A day in Porto on 8 May 2027'")
    ws("settings count 2")
    printed, seen = [], []
    monkeypatch.setattr(desk, "say", printed.append)

    def reply(_):
        seen.append((actions()[-1], "".join(printed).count("Lunch")))
        lunch = activity("Lunch", part="afternoon")
        return draft_reply([["Zoo", "Boat tour", "Market"][len(seen) % 3], lunch])

    with ModelServer(reply) as server:
        assert run("ws", "plan", "--model", server.use(monkeypatch)).status == 0
    assert [(action[:4], shown) for action, shown in seen] == [("Set ", 0), ("Made", 1)]
    assert f"Model {server.name}: " in printed[-1]
    assert len(actions()) == 3
    ws("undo")
    assert "no plan yet" in ws("check", 2).err


@pytest.mark.parametrize("failure", ["401", "nonsense"])
def test_a_failing_model_leaves_the_workspace_whole_and_its_key_out(
    ws, run, brought, monkeypatch, tmp_path, failure
):
    ws("request 'A day in Porto on 8 May 2027'")
    with failing("openai", failure) as server:
        model = "--model", server.use(monkeypatch)
        planned = run("ws", "plan", *model)
        assert planned.status == 2 and FAILURES[failure].advice in planned.err
        assert actions()[-1] == "Changed the request"
        revised = run("ws", "revise", "make it more romantic", *model)
        assert FAILURES[failure].advice in revised.text
    assert ws("export day.json --json").json["workspace"]["picked"] == "p1"
    for file in (home() / "workspaces.db", tmp_path / "day.json"):
        assert FAILURES[failure].advice.encode() in file.read_bytes()
        assert KEY.encode() not in file.read_bytes()


def test_a_new_workspace_tells_what_it_read_as_tasks(ws):
    assert "things to place: Mow the lawn and Wash the car" in ws(f"new chores '{CHORES}'").out


def test_a_question_about_a_reading_is_an_open_question(ws, brought):
    ws("add 'the museum is 30 minutes after breakfast'")
    assert re.search(r"Open questions\s+r1 +Does", ws("questions").out)
