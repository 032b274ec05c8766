import codecs
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from planproof.plan import InputError
from planproof.workflow import reuse
from planproof.workflow import workspace as ws
from planproof.workflow.reuse import KeptRule, Profile
from planproof.workflow.workspace.context import request_of
from planproof.workflow.workspace.files import Materials
from tests.workflow.reuse.steps import TODAY, accepted, checked, empty, readings

FROZEN = Path(__file__).parent / "frozen" / "profile-1.txt"
ROTA = """Plan the cafe rota for Monday 1 to Sunday 7 March 2027.
Staff are Priya, Tom (senior), Ana and Marek, all on £12 an hour. Tom gets £15/hour.
Early shift 8:00-13:00 every day. Late shift 13:00-19:00 every day, 2 people.
Deep clean on 3 March (2 hours).
Ana can't work Wednesdays. Marek is away on 4 March. Tom can only do weekdays.
Priya is off on Monday. Nobody works more than 6 shifts a week."""


@pytest.fixture(scope="module")
def cafe(engines):
    made = accepted(empty(engines, "the morning is 8 to 11", request=ROTA))
    made = ws.answer(made, ws.Gap("match", "Late shift", "evening work"), "yes", engines)
    return reuse.make_profile(ws.confirm_rule(made, "r1"), "cafe", tasks=True)


def layer(name, *rules, **parts):
    kept = (rule if isinstance(rule, KeptRule) else KeptRule(text=rule) for rule in rules)
    return Profile(name=name, rules=tuple(kept), **parts)


def test_a_profile_has_what_lasts_and_says_what_does_not(cafe):
    text = reuse.write_profile(cafe.profile)
    for kept in ("Tom (senior)", "Tom is paid £15", "Wednesdays", "Tom is busy on Saturday"):
        assert kept in text
    for once in ("Marek is away on 4 March", "Priya is off on Monday", "Deep clean"):
        assert once not in text and once in " ".join(cafe.notes)
    assert "March" not in text and reuse.read_profile(text, "x") == cafe.profile


@pytest.mark.parametrize(
    ("sentence", "first", "is_off"),
    [
        ("next week", "2027-03-01", False),
        ("the week of 8 March, Priya is off on Tuesday", "2027-03-08", True),
        ("next week with Priya off on Tuesday", "2027-03-01", True),
        ("Priya is off on Tuesday next week", "2027-03-01", True),
    ],
)
def test_next_weeks_rota_takes_one_sentence(engines, cafe, sentence, first, is_off):
    profile = reuse.read_profile(reuse.write_profile(cafe.profile).encode(), "cafe.txt")
    made = reuse.start_from("rota", sentence, engines, profiles=[profile], today=TODAY)
    assert all(saved.state == "on" for saved in made.rules)
    rota = checked(ws.make_plans(ws.change_settings(made, count=1), engines), engines)
    plan = rota.plan
    assert (rota.verdict, str(plan.span.first_date), plan.span.days) == ("holds", first, 7)
    shifts = sorted((plan.span.day_of(s.start.low), s.title, len(s.who)) for s in plan.steps)
    assert shifts == [(d, *s) for d in range(7) for s in (("Early shift", 1), ("Late shift", 2))]
    worked = [(who, plan.span.day_of(step.start.low)) for step in plan.steps for who in step.who]
    assert max(Counter(who for who, _ in worked).values()) <= 6
    assert not {("Ana", 2), ("Tom", 5), ("Tom", 6), *[("Priya", 1)] * is_off} & set(worked)
    assert (
        any("Priya" in saved.rule.text and "off" in saved.rule.text for saved in made.rules)
        == is_off
    )


def test_a_profile_of_a_workspace_from_a_profile_is_the_same(engines, cafe):
    asked = "next week, Priya is off on Tuesday"
    made = reuse.start_from("rota", asked, engines, profiles=[cafe.profile], today=TODAY)
    assert reuse.make_profile(made, "cafe", tasks=True).profile == cafe.profile
    again = reuse.review_profiles(made, [cafe.profile], engines)
    assert {offer.status for offer in again.offers} == {"present"} and not again.clashes
    fewer = ws.remove_standing(made, made.standing[-1])
    assert len(request_of(fewer).tasks) == 7


def test_without_its_tasks_a_profile_staffs_those_of_the_request(engines):
    profile = reuse.make_profile(accepted(empty(engines, request=ROTA)), "cafe").profile
    asked = "On 9 March: stocktake (2 hours). Tom gets £20/hour."
    made = reuse.start_from("w", asked, engines, profiles=[profile], today=TODAY)
    (task,) = request_of(made).tasks
    assert task.choose_who == ("Priya", "Tom", "Ana", "Marek") or task.step.who
    assert [s.rule.text for s in made.rules if s.state == "off"] == ["Tom is paid £15 per hour"]


def test_a_table_of_tasks_comes_along_without_its_dated_rows(engines):
    rows = b"Task;Duration;Repeat;Day\nSweep, mop;15 min;daily;\nAudit;1 hour;;2027-03-02\n"
    made = replace(empty(engines, request="1 to 3 March"), tasks=ws.File(name="t.csv", data=rows))
    text = reuse.write_profile(reuse.make_profile(made, "jobs", tasks=True).profile)
    new = reuse.start_from("w", "next week", engines, profiles=[reuse.read_profile(text, "x")])
    assert [task.step.title for task in request_of(new).tasks] == ["Sweep, mop"] * 7


def test_strength_and_confirmed_readings_come_back(engines):
    made = ws.add_rules(empty(engines), ["pills 30 minutes after lunch", "no calls (low)"], engines)
    made = ws.set_strictness(ws.choose_reading(made, "r1", 2), "r2", 71)
    text = reuse.write_profile(reuse.make_profile(made, "p").profile)
    new = reuse.start_from("w", "", engines, profiles=[reuse.read_profile(text, "p")])
    assert readings(new) == readings(made) and new.rule("r1").rule.confirmed
    assert (new.rule("r2").rule.strength, new.rule("r2").strictness) == ("high", 71)
    edited = reuse.read_profile(text.replace("pills 30", "pills 45"), "p")
    offer = reuse.review_profiles(empty(engines), [edited], engines).offers[0]
    assert "45 minutes" in offer.reading and "read anew" in offer.remark


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        (layer("a", "nothing before 9am"), layer("b", "nothing before 10am"), "figure"),
        (layer("a", "at most 1 museum"), layer("b", "at most 3 museums"), "figure"),
        (
            layer("a", "no calls on Friday"),
            layer("b", KeptRule(text="No calls on Fridays", strength="low")),
            "strength",
        ),
        (layer("a", "at least 3 museums"), layer("b", "at most 2 museums"), "cannot both hold"),
        (layer("a", "no swimming"), layer("b", 'there is a "swimming"'), "cannot both hold"),
        (
            layer("a", glossary=("the morning is 7 to 11",)),
            layer("b", glossary=("mornings are 8 to 12",)),
            "defined differently",
        ),
        (
            layer("a", "Ana is paid $10 per hour"),
            layer("b", "Ana is paid $12 per hour"),
            "defined differently",
        ),
        (
            layer("a", '"sport" means "Chess"'),
            layer("b", '"sport" does not mean "Chess"'),
            "defined differently",
        ),
        (
            layer("a", tasks=("Sweep every day (15 min).",)),
            layer("b", tasks=("Sweep every day (30 min).",)),
            "defined differently",
        ),
    ],
)
def test_a_clash_is_shown_and_the_user_chooses(engines, one, other, kind):
    def has(workspace):
        on = [saved.rule.text for saved in workspace.rules if saved.state == "on"]
        return [*on, *workspace.glossary, *workspace.standing]

    blank = empty(engines)
    review = reuse.review_profiles(blank, [one, other], engines)
    (clash,), (first, second) = review.clashes, review.offers
    assert (clash.kind, clash.between) == (kind, (first.id, second.id))
    assert has(reuse.apply_review(blank, review, engines)) == [second.text]
    own = reuse.apply_review(blank, review, engines, [first.id])
    assert has(own) == [first.text]
    review = reuse.review_profiles(own, [other], engines)
    assert [(o.status, o.ticked) for o in review.offers] == [("new", False), ("own", True)]
    assert has(reuse.apply_review(own, review, engines)) == [first.text]
    assert has(reuse.apply_review(own, review, engines, [second.id])) == [second.text]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("at least 2 museums", "at most 2 museums"),
        ("at least 3 museums", "at most 2 museums a day"),
        ("at least 3 museums", "at most 2 churches"),
        ("Ana is busy on Monday from 09:00 to 11:00", "Ana is busy on Monday from 14:00 to 15:00"),
        ("no calls on 3 May", "no calls on 4 May"),
    ],
)
def test_rules_that_go_together_do_not_clash(engines, one, other):
    review = reuse.review_profiles(empty(engines), [layer("a", one), layer("b", other)], engines)
    assert not review.clashes and len(review.ticked) == 2


def test_the_solver_finds_a_clash_with_the_tasks_in_hand(engines):
    made = empty(engines, request="On 6 March 2027: shopping (1 hour), lunch (45 min)")
    layers = [layer("a", "shopping before lunch"), layer("b", "lunch before shopping")]
    (clash,) = reuse.review_profiles(made, layers, engines).clashes
    assert "cannot all hold with these tasks" in clash.explanation


def test_rules_are_read_by_the_glossary_that_is_ticked(engines):
    layers = [
        layer("a", "no calls in the morning", glossary=("the morning is 7 to 11",)),
        layer("b", glossary=("the morning is 8 to 12",)),
    ]
    review = reuse.review_profiles(blank := empty(engines), layers, engines)
    early, rule, late = review.offers
    assert "08:00 and 12:00" in rule.reading
    made = reuse.apply_review(blank, review, engines, [early.id, rule.id])
    assert readings(made) == ['there is no "call" between 07:00 and 11:00']
    with pytest.raises(InputError, match="Tick only one"):
        reuse.apply_review(blank, review, engines, [early.id, late.id])
    with pytest.raises(InputError, match="no item"):
        reuse.apply_review(blank, review, engines, ["i0"])


def test_version_one_opens_for_ever(engines):
    profile = reuse.read_profile(FROZEN.read_bytes(), "profile-1.txt")
    assert reuse.write_profile(profile) == FROZEN.read_text("utf-8")
    made = reuse.start_from("w", "next week", engines, profiles=[profile], today=TODAY)
    assert made.rule("r1").rule.confirmed and made.rule("r2").strictness == 71
    assert len(request_of(made).tasks) == 16 and len(made.glossary) == len(made.answers) == 1


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", " \r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: ("# ours\n\n" + text.replace("[rules]", "[Rules]\n# why")).encode("cp1252"),
        lambda text: (
            text.replace('"evening work"', "“evening work”").replace("\n- [", "\n[").encode()
        ),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    text = FROZEN.read_text("utf-8")
    assert reuse.read_profile(saved(text), "x") == reuse.read_profile(text, "x")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("no calls", "not a profile"),
        ("planproof profile 2\nname: x", "newer planproof"),
        ("planproof profile 1\n[rules]", "no name"),
        ("planproof profile 1\nname: x\nno calls", "line 3: This line is in no section"),
        ("planproof profile 1\nname: x\n[rulez]", "line 3: There is no section"),
        ("planproof profile 1\nname: x\n[rules]\n[firm] no calls", "line 4: There is no strength"),
        ("planproof profile 1\nname: x\n[rules]\n[low 90] no calls", "90 is not low"),
        ("planproof profile 1\nname: x\n[rules]\nconfirmed: there is no step", "no rule above"),
        ("planproof profile 1\nname: x\n[glossary]\nbananas", "line 4: The glossary entry"),
        ("planproof profile 1\nname: x\n[answers]\nthere is no step", "no answer about a match"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(text, said):
    with pytest.raises(InputError, match=said):
        reuse.read_profile(text, "p.txt")


def test_a_table_that_is_lost_or_replaced_is_told_of(engines):
    rows = b"Task,Duration,Day\nAudit,1 hour,2027-03-02\nReport,1 hour,2027-03-22\n"
    table = ws.File(name="t.csv", data=rows)
    dated = replace(empty(engines, "a shift is 8 hours"), tasks=table)
    made = reuse.make_profile(dated, "jobs", tasks=True)
    assert not made.profile.table and "does not stand" in made.notes[-1]
    layer = replace(made.profile, table="Task,Duration\nSweep,15 min\n")
    new = reuse.start_from("w", Materials(tasks=table), engines, profiles=[layer])
    assert "Left out: the profile's table of tasks, as you gave t.csv." in new.notes
