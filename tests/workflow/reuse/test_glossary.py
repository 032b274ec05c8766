import json
from dataclasses import replace
from itertools import permutations

import pytest

from planproof.plan import InputError
from planproof.translate.glossary import FORMS, read_term
from planproof.workflow import workspace as ws
from planproof.workflow.workspace.context import request_of
from tests.workflow.reuse.steps import checked, empty, readings, verdicts, with_plan

YEAR, DAY = "a year is the nine-month academic year", "a working day is 7.5 hours"
MORNING, PO = "the morning is 7 to 11", "PO means purchase order"
WET = "wet trades are plastering, screed and tiling"
EITHER = '("plastering" or "screed" or "tiling")'


@pytest.mark.parametrize(
    ("entry", "text", "reading"),
    [
        (YEAR, "the project lasts at most 2 years", 'every "project" lasts at most 18 months'),
        (DAY, "painting takes at most 2 working days", 'every "painting" lasts at most 15 hours'),
        (MORNING, "no calls in the morning", 'there is no "call" between 07:00 and 11:00'),
        (MORNING, "Ana is off on Tuesday morning", "Ana is busy on Tuesday from 07:00 to 11:00"),
        ("closing time is 6pm", "nothing after closing time", "there is no step after 18:00"),
        (
            "the weekend is Friday to Sunday",
            "no calls at the weekend",
            'there is no "call" on Friday to Sunday',
        ),
        (PO, "no POs on Friday", 'there is no "purchase order" on Friday'),
        (WET, "no wet trades on Friday", f"there is no {EITHER} on Friday"),
    ],
)
def test_an_entry_changes_the_reading_and_the_card_says_so(engines, entry, text, reading):
    made = ws.add_rules(empty(engines, entry), [text], engines)
    card = ws.describe_rule(made, "r1")
    assert (card.text, card.reading) == (text, reading)
    assert card.read_with == (f"your glossary: {read_term(entry).reading}",)
    assert readings(ws.add_rules(empty(engines), [text], engines)) != [reading]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (YEAR, "spend at most $500 a year"),
        (YEAR, "at most 3 trips each year"),
        (YEAR, "spend at most $500 annually"),
        (MORNING, "no morning meetings"),
        ("a sprint is two weeks", "at most 3 sprints"),
    ],
)
def test_a_term_that_cannot_be_put_in_leaves_the_rule_unread(engines, entry, text):
    made = ws.add_rules(empty(engines, entry), [text], engines)
    made = with_plan(made, "3 May 2027\n- 9:00-10:00 Lunch $5", engines)
    assert verdicts(made, engines) == ["unknown"]
    assert "Your glossary says" in made.rule("r1").rule.advice


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("a day is 8 hours", "nobody works more than 5 days a week"),
        ("a day is 8 hours", "painting starts at least 2 days after plastering"),
        ("a shift is 8 hours", "at most 5 shifts a week"),
        ("IT means computer support", "lunch first, and it must end by 13:00"),
        (YEAR, "spend at most $500 each calendar year"),
        (MORNING, 'there is no "morning" before 09:00'),
    ],
)
def test_the_same_word_in_another_sense_is_left_alone(engines, entry, text):
    with_it, without = (ws.add_rules(empty(engines, *t), [text], engines) for t in ([entry], []))
    assert readings(with_it) == readings(without) and not with_it.rule("r1").read_with


@pytest.mark.parametrize("rule", ["no PO on Friday", "no purchase orders on Friday"])
@pytest.mark.parametrize("title", ["Raise PO", "Raise purchase order"])
def test_a_short_word_is_found_in_rules_and_in_titles(engines, rule, title):
    plan = f"Thursday\n- 9:00-10:00 Check purchase order\nFriday\n- 9:00-10:00 {title}"
    made = ws.add_rules(with_plan(empty(engines, PO), plan, engines), [rule], engines)
    assert verdicts(made, engines) == ["broken"]
    assert verdicts(ws.fix(made, "p1", engines), engines) == ["holds"]


def test_a_short_name_is_found_either_way_round(engines):
    plan = "Day,Start,End,Task,Who\nThu,9:00,10:00,Till,Ana\nFri,9:00,10:00,Till,{}"
    for said, listed in permutations(("JB", "Joe Bloggs")):
        made = with_plan(empty(engines, "JB means Joe Bloggs"), plan.format(listed), engines)
        made = ws.add_rules(made, [f'there is no step with "{said}" on Friday'], engines)
        assert verdicts(made, engines) == ["broken"]
    made = ws.add_rules(made, ["JB never works on Friday"], engines)
    assert verdicts(made, engines) == ["broken", "broken"]


def test_a_named_time_that_is_a_task_gives_it_its_hours(engines):
    asked = "Plan 1 to 2 March 2027. Staff are Ana and Bo. Early shift every day."
    made = empty(engines, "the early shift is 7 to 13", request=asked)
    assert {(t.step.start.low % 1440, t.step.duration.low) for t in request_of(made).tasks} == {
        (420, 360)
    }
    assert (
        '"early shift"'
        in readings(ws.add_rules(made, ["Ana never works the early shift"], engines))[-1]
    )


def test_part_of_a_day_must_be_given_in_hours():
    with pytest.raises(InputError, match="Give it in hours"):
        read_term("a toilet takes half a day")


def test_an_answer_outweighs_a_synonym(engines):
    plan = "Thursday\n- 9:00-10:00 Check purchase order\nFriday\n- 9:00-10:00 Raise PO"
    made = ws.add_rules(with_plan(empty(engines, PO), plan, engines), ["no PO on Friday"], engines)
    made = ws.answer(made, ws.Gap("match", "Raise PO", "PO"), "no", engines)
    assert verdicts(made, engines) == ["holds"]


def test_a_step_named_after_the_category_is_in_it(engines):
    made = ws.add_rules(empty(engines, WET), ["no wet trades on Friday"], engines)
    plan = "Thursday\n- 9:00-10:00 Plastering, screed, tiling\nFriday\n- 9:00-12:00 Wet trades"
    assert verdicts(with_plan(made, plan, engines), engines) == ["broken"]


def test_a_change_reads_unconfirmed_rules_again_and_changes_verdicts(engines):
    made = with_plan(empty(engines), "Monday\n- 11:15-11:45 Call", engines)
    made = ws.add_rules(made, ["no calls in the morning"] * 2, engines)
    made = ws.add_terms(ws.confirm_rule(made, "r2"), [MORNING], engines)
    assert verdicts(made, engines) == ["holds", "broken"]
    assert "r2 stays as you confirmed it" in " ".join(made.notes)
    soft = ws.set_strength(made, "r1", "low")
    assert readings(soft) == readings(made)
    later = ws.add_terms(made, ["Mornings are 8 to 12."], engines)
    assert later.glossary == ("Mornings are 8 to 12",) and verdicts(later, engines)[0] == "broken"
    gone = ws.remove_term(made, "the morning", engines)
    assert readings(gone)[0] == readings(gone)[1] and not gone.rule("r1").read_with


def test_defaults_and_times_shape_new_plans(engines):
    terms = "a toilet takes a day", "a toilet costs $300", "a sink takes 2 days"
    made = empty(engines, *terms, request="From 1 March 2027: fit toilet, fit sink (1 day), tiling")
    made = ws.make_plans(made, engines)
    steps = {step.title: step for step in checked(made, engines).plan.steps}
    assert steps["Fit toilet"].all_day and str(steps["Fit toilet"].cost) == "$300"
    assert steps["Fit sink"].duration.low == 1440
    assert '"a toilet takes a day": 1 day for "Fit toilet"' in " ".join(made.notes)
    asked = "On 1 March 2027: a walk in the morning (1 hour), paint (1 working day)"
    walk, paint = request_of(empty(engines, MORNING, DAY, request=asked)).tasks
    assert (walk.step.start.low, walk.step.end.high, paint.step.duration.low) == (420, 660, 450)


def test_defaults_fill_the_blanks_of_a_table(engines):
    table = ws.File(name="t.csv", data=b"Task,Duration\nFit toilet,\nTiling,2 hours\nSweep,\n")
    request = request_of(replace(empty(engines, "a toilet takes 3 hours"), tasks=table))
    assert [task.step.duration.low for task in request.tasks][:2] == [180, 120]
    assert [g for g in request.guesses if g.startswith("No length") and "toilet" in g] == []


def test_a_default_that_a_verdict_rests_on_is_told(engines):
    made = with_plan(empty(engines), "Monday\n- 9:00-9:30 Taxi\n- 12:00-13:00 Lunch $40", engines)
    made = ws.add_rules(made, ["spend at most $50"], engines)
    assert verdicts(made, engines) == ["holds"]
    made = ws.add_terms(made, ["a taxi costs $20", "lunch costs $1"], engines)
    assert verdicts(made, engines) == ["broken"]
    assert checked(made, engines).notes == (
        'From your glossary, "a taxi costs $20": $20 for "Taxi".',
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "bananas",
        "lunch is important",
        "no meetings are before 9",
        "never means always",
        "a toilet takes forever",
        "a day is 0 hours",
        "7 is 8",
        "tea is " + "x, " * 200,
    ],
)
def test_an_entry_that_is_not_understood_is_refused_with_the_forms(engines, text):
    with pytest.raises(InputError, match=r"not understood.*the morning is 7 to 11"):
        ws.add_terms(empty(engines), [PO, text], engines)


def test_every_form_that_is_offered_is_understood():
    assert len({type(read_term(form.strip('"'))) for form in FORMS}) == 5


def test_people_are_a_group_and_no_category(engines):
    made = empty(engines, request="Staff are Ana, Bo and Cy. Sweep (1 hour).")
    with pytest.raises(InputError, match='the group "seniors" is Ana and Bo'):
        ws.add_terms(made, ["seniors are Ana and Bo"], engines)


@pytest.mark.parametrize(
    ("hours", "is_read"), [("07:00 and 11:00", True), ("05:00 and 12:00", False)]
)
def test_a_model_reads_the_meaning_and_may_not_lose_it(scripted, hours, is_read):
    sentence = f'there is no "call" between {hours}'
    engines, server = scripted(json.dumps({"answer": "sentence", "sentence": sentence}))
    text = "as for calls in the morning let us not go there whatsoever"
    saved = ws.add_rules(empty(engines, MORNING), [text], engines).rule("r1")
    assert "between 07:00 and 11:00" in server.prompts[0] and saved.rule.text == text
    offered = [str(one.sentence) for one in saved.ambiguity.choices] if saved.ambiguity else []
    assert (sentence in (saved.rule.reading, *offered)) == is_read
