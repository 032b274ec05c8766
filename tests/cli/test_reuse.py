import io
import re
import shlex
import sys
from pathlib import Path

import pytest

from planproof.cli import reuse, workspace
from planproof.cli.workspace.verbs import parse
from planproof.models import terminal
from planproof.store import Store, Team
from planproof.workflow.templates import list_templates

DOCS = Path(__file__).parents[2] / "docs"
SHOP = """planproof profile 1
name: Shop
[people]
Staff are Noor (keyholder), Felix (keyholder) and Greta.
[tasks]
Opening shift 9:00-13:00 on Tuesday, 2 people.
Stocktake on Wednesday.
[rules]
Every shift needs a keyholder
the stocktake is in the morning
Felix is paid £13 per hour
[glossary]
the morning is 9 to 11
a stocktake takes 90 minutes
"""
WINTER = "planproof profile 1\nname: Winter\n[glossary]\nthe morning is 10 to 12\n"
ROTA = """Day,Start,End,Step,Who
2027-01-05,09:00,13:00,Opening shift,Greta; Noor
2027-01-06,10:30,,Stocktake,Greta
"""
DIARY = (
    "BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\nUID:1\nDTSTART:20270105T090000\n"
    "DTEND:20270105T120000\nSUMMARY:Dentist\nEND:VEVENT\nEND:VCALENDAR\n"
)
WEEK = "'the week of 4 January 2027'"


@pytest.fixture
def do(run, monkeypatch, tmp_path):
    """Without Storm. Every command that it offers as a next step must be one."""
    monkeypatch.setattr("planproof.storm.checker.available", lambda: False)
    monkeypatch.setenv("PLANPROOF_MODEL", "none")
    for name, text in {"shop.txt": SHOP, "winter.txt": WINTER, "rota.csv": ROTA}.items():
        (tmp_path / name).write_text(text, "utf-8")

    def command(line, status=0, **files):
        done = run(*shlex.split(line), **files)
        assert done.status == status, done.out + done.err
        for hint in re.findall(r"planproof (.*)", "".join(done.out.split("\nNext\n")[1:])):
            under, *rest = shlex.split(hint.replace("NUMBER", "1"))
            if under != "plan":
                parse(reuse.GROUPS.get(under, workspace.GROUPS), rest)
        return done

    return command


@pytest.fixture
def typing(monkeypatch):
    def at_a_terminal(*lines):
        monkeypatch.setattr(terminal, "is_there", lambda: True)
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))

    return at_a_terminal


def rules(done):
    return {r["text"]: r["reading"] for r in done.json["workspace"]["rules"] if r["state"] == "on"}


def verdicts(done):
    return {rule["text"]: rule["verdict"] for rule in done.json["plans"][0]["rules"]}


@pytest.mark.parametrize("page", ["profiles.md", "templates.md"])
def test_the_manual_runs(do, page):
    text = (DOCS / page).read_text("utf-8")
    for line in "".join(re.findall(r"```sh\n(.*?)```", text, re.S)).splitlines():
        assert do(line.removeprefix("planproof ").replace("-n 1", "-n 1 --seconds 3")).out
    for code in re.findall(r"```python\n(.*?)```", text, re.S) * (page == "profiles.md"):
        exec(code, {})


def test_next_weeks_rota_is_one_sentence_and_stores_nothing(do):
    do("profile import shop.txt")
    done = do(
        "plan 'the week of 11 January 2027, Noor is off on Tuesday' --profile shop -n1 --json"
    )
    shift, stocktake = done.json["plans"][0]["steps"]
    assert (shift["start"], set(shift["who"])) == ("2027-01-12T09:00", {"Felix", "Greta"})
    assert "2027-01-13T10:30" <= stocktake["end"] <= "2027-01-13T11:00"
    assert do("ws list --json").json["workspaces"] == do("memory list --json").json["memory"] == []


def test_a_check_knows_the_groups_and_the_glossary(do):
    done = do(
        "check rota.csv --profile shop.txt --rules r.txt --json",
        1,
        r_txt="no stocktake in the morning",
    )
    assert list(verdicts(done).items())[:3] == [
        ("no stocktake in the morning", "broken"),
        ("Every shift needs a keyholder", "holds"),
        ("the stocktake is in the morning", "broken"),
    ]
    layered = do("check rota.csv --profile shop.txt --profile winter.txt").text
    assert 'Left out: "the morning is 9 to 11" (Shop)' in layered
    repaired = do("repair rota.csv --profile shop.txt -n1 --json").json["plans"][0]
    assert repaired["steps"][1]["end"] == "2027-01-06T11:00"
    assert "no hard rules" in do("check rota.csv --profile winter.txt", 2).err
    assert "no profile" in do("check rota.csv --profile shpo", 2).err


def test_dates_that_read_two_ways_are_checked_both_ways(do):
    files = {
        "day_csv": "Date,Start,End,Step\n2/5/2027,10:00,11:00,Audit\n",
        "r_txt": "nothing in the morning\nnothing on Sunday\nnothing after 6pm",
    }
    done = do("check day.csv --profile winter.txt --rules r.txt --json", 1, **files)
    assert list(verdicts(done).values()) == ["broken", "unknown", "holds"]


def test_a_workspace_tells_a_brought_plan_the_groups_as_they_are_now(do):
    do("ws new week --profile shop.txt")
    do("ws off r2")
    do("ws bring rota.csv")
    do("profile drop 1")
    do("ws check", 1)


def test_a_rule_that_is_given_overrules_a_profiles_fact(do):
    done = do(
        f"plan {WEEK} --profile shop.txt --rules r.txt -n1", r_txt="Felix is paid £20 per hour"
    )
    assert 'Left out: "Felix is paid £13 per hour" (Shop)' in done.text
    assert "£52" not in done.text and "Not used" not in done.text


def test_a_profile_is_saved_exported_and_never_silently_replaced(do, tmp_path):
    do(f"ws new week {WEEK} --profile shop.txt")
    assert "--with-tasks --replace" in do("profile save mine").text
    assert "--replace" in do("profile save Mine --with-tasks", 2).err
    assert "Stocktake on Wednesday" in do("profile save mine --with-tasks --replace").text
    assert "not a profile" in do("profile export mine rota.csv --replace", 2).err
    assert "differs" in do("profile export mine shop.txt", 2).err
    assert (tmp_path / "shop.txt").read_text("utf-8") == SHOP
    do("profile export mine mine.txt")
    do("profile delete mine", 2)
    do("profile delete mine --yes")
    do("profile import mine.txt back")
    assert re.search("back .* 3 rules, people, tasks, glossary", do("profile list").text)


def test_sharing_lets_another_user_read_and_no_more(do, monkeypatch):
    with Team() as team:
        team.add("Ann")
    do("profile import shop.txt")
    do("profile share shop", 2)
    assert "shared with Ann" in do("profile share shop ann").text
    monkeypatch.setenv("PLANPROOF_USER", "Ann")
    assert "shared by local" in do("profile show shop").text
    assert "only read" in do("profile delete shop --yes", 2).err
    monkeypatch.delenv("PLANPROOF_USER")
    assert "shared with nobody" in do("profile unshare shop").text
    monkeypatch.setenv("PLANPROOF_USER", "Ann")
    do("profile show shop", 2)


def test_a_review_changes_nothing_until_a_script_says_yes(do):
    do("ws new week")
    shown = do("profile apply shop.txt winter.txt --json").json
    assert shown["done"] is None and shown["workspace"]["rules"] == []
    ids = {item["text"]: item["id"] for item in shown["review"]["items"]}
    early, late = shown["review"]["clashes"][0]["between"]
    apply = "profile apply shop.txt winter.txt --yes --json"
    assert "Tick only one" in do(f"{apply} --tick {early},{late}", 2).err
    assert "no item" in do(f"{apply} --untick i0", 2).err
    done = do(f"{apply} --tick {early} --untick {ids['Felix is paid £13 per hour']}")
    assert "09:00 and 11:00" in rules(done)["the stocktake is in the morning"]
    assert len(rules(done)) == 2
    assert "By your glossary" in do("ws rules").text
    assert "05:00" in do("glossary remove morning").text


def test_a_review_is_ticked_by_number_at_a_terminal(do, typing):
    do("ws new week")
    sheet = "Rule,Priority\nnothing before 9am,must\nno calls on Friday,low\nAsk Dana about this,\n"
    typing("n", "9", "1", "y")
    assert "Nothing changed" in do("import rules r.csv", r_csv=sheet).text
    assert "numbers from 1 to 3" in do("import rules r.csv").text
    assert list(rules(do("ws rules --json"))) == ["no calls on Friday"]
    assert "no answer" in do("import rules r.csv", 2).err


def test_commitments_are_imported_for_someone_who_is_there(do):
    do(f"ws new week {WEEK} --profile shop.txt")
    assert "Nobody" in do("import calendar d.ics --who Gretta", 2, d_ics=DIARY).err
    assert "Dentist" in do("import calendar d.ics --who Greta").text
    assert "nothing to add" in do("import calendar d.ics --from 2027-02-01 --to 2027-02-02").text
    do("import calendar d.ics --who Greta --yes")
    assert "BROKEN r4 Greta is busy on 5 January" in do("ws bring rota.csv", 1).text


def test_past_rules_come_with_their_meaning(do):
    do(f"ws new first {WEEK} --profile shop.txt")
    started = do("ws new second 'Opening shift on Monday, and the stocktake.'").text
    assert re.search("Similar past plans first .* needs a keyholder .* memory take first", started)
    assert do("memory similar --json").json["similar"][0]["name"] == "first"
    taken = rules(do("memory take First --yes --json"))
    assert "09:00 and 11:00" in taken["the stocktake is in the morning"]
    do("ws delete first --yes")
    assert "first" not in do("memory list").text


def test_a_proposal_waits_until_it_is_answered(do):
    do("profile import shop.txt")
    do("ws new week")
    do("ws bring day.csv", day_csv=ROTA.replace("10:30,,", "10:30,11:00,"))
    noted = do("memory note 'the stocktake took 2 hours. Next time no calls before 10am' --json")
    ids = {one["kind"]: one["id"] for one in noted.json["proposals"]}
    assert "see 2 proposals" in do("ws add nothing after 6pm").text
    assert "no calls before 10am" not in rules(do("ws rules --json"))
    do(f"memory accept {ids['term']} --profile shop")
    assert "takes 2 hours" in do("profile show shop").text
    do(f"memory decline {ids['rule']}")
    assert "no proposals" in do("memory proposals").text
    (declined,) = [x for x in do("memory list --json").json["memory"] if "declined" in x["text"]]
    do(f"memory forget {declined['id']}")
    assert "no calls before 10am" in rules(do(f"memory accept {ids['rule']} --json"))
    do("memory forget --all", 2)
    do("memory forget --all --yes")
    do("ws add nothing before 8am")
    assert "Nothing is remembered" in do("memory list").text


def test_a_confirmed_reading_serves_the_next_workspace(do):
    do("ws new first")
    asked = rules(do("ws add pills 30 minutes after lunch --json"))
    chosen = rules(do("ws choose r1 2 --json"))
    do("ws new second")
    assert rules(do("ws add pills 30 minutes after lunch --json")) == chosen != asked
    assert "By your earlier reading" in do("ws show r1").text


def test_a_damaged_memory_stops_no_workspace(do):
    with Store() as store:
        store.shelf.put("memory", "memory", "{")
    assert "neither used nor changed" in do("ws new week 'Mow the lawn.'").text
    assert "forget all" in do("memory list", 2).err


def test_a_template_is_filled_from_a_script_and_planned(do):
    assert len(do("template list --json").json["templates"]) == len(list_templates())
    assert "How many days" in do("template show shift-rota").text
    assert "not filled in: first_day, staff" in do("template start shift-rota length=1", 2).err
    assert "no such blank" in do("template start shift-rota lenght=1", 2).err
    values = "length=1 staff=Ann staff=Bo 'Shifts a day=1'"
    done = do(f"template start shift-rota {values} --examples --plan --json").json
    assert done["values"]["staff"] == "Ann; Bo"
    assert set(done["report"]["plans"][0]["steps"][0]["who"]) == {"Ann", "Bo"}
    assert len(do("ws history --json").json["history"]) == 2
    do("profile save rota --with-tasks")
    again = do("plan 'the week of 11 January 2027' --profile rota -n1 --json").json["plans"][0]
    assert [step["start"] for step in again["steps"]] == ["2027-01-11T07:00"]
    readings = [rule["reading"] for rule in done["workspace"]["rules"]]
    assert [rule["reading"] for rule in again["rules"]][: len(readings)] == readings


def test_a_template_asks_again_for_a_wrong_answer(do, typing):
    typing("someday", "tomorrow", "2", "Kit, Lu, Mo and Ned", *[""] * 8)
    done = do("template start shift-rota seniors=Kit")
    assert done.err.count("first_day:") == 2 and "seniors:" not in done.err
    assert re.search("length 2 staff Kit; Lu; Mo; Ned seniors Kit", done.text)
