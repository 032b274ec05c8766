from dataclasses import replace

import pytest

from planproof.plan import InputError
from planproof.workflow.workspace.context import check_version
from planproof.workflow.workspace.defining import add_rules, confirm_rule, reread, switch_off
from planproof.workflow.workspace.making import make_plans
from planproof.workflow.workspace.starting import start
from planproof.workflow.workspace.strictness import (
    effect_of,
    set_strength,
    set_strictness,
    strictness_of,
)
from tests.workflow.define.steps import TODAY, having, reading

EARLY, LATE = '"swim" ends by 11:00', '"swim" starts at or after 15:00'
SOONEST, LATEST = '"swim" starts as early as possible', '"swim" starts as late as possible'


@pytest.mark.parametrize(
    ("strictness", "strength"),
    [(100, "hard"), (99, "high"), (67, "high"), (66, "medium"), (34, "medium"), (0, "low")],
)
def test_strictness_maps_onto_strength(engines, strictness, strength):
    saved = set_strictness(having(engines, "no naps"), "r1", strictness).rule("r1")
    assert (saved.strictness, saved.rule.strength) == (strictness, strength)
    again = set_strictness(having(engines, "no naps"), "r1", strictness_of(strength))
    assert again.rule("r1").rule.strength == strength


@pytest.mark.parametrize(
    ("rules", "winner"),
    [
        ([(EARLY, "hard"), (LATE, "high")], "r1"),
        ([(EARLY, "medium"), (LATE, "high")], "r2"),
        ([(EARLY, "medium"), (LATE, "low")], "r1"),
        ([(SOONEST, "medium"), (LATE, "medium")], "r2"),
        ([(SOONEST, "high"), (LATE, "medium")], "r1"),
        ([(SOONEST, "low"), (LATEST, "low")], "r1"),
    ],
)
def test_the_effect_is_true_of_the_solver(engines, rules, winner):
    workspace = start("x", "On Saturday: swim (1 hour)", engines=engines, today=TODAY)
    workspace = add_rules(workspace, [text for text, _ in rules], engines)
    for saved, (_, strength) in zip(workspace.rules, rules, strict=True):
        workspace = set_strength(workspace, saved.id, strength)
    loser = "r2" if winner == "r1" else "r1"
    assert effect_of(workspace, winner).outweighs == (loser,)
    assert effect_of(workspace, loser).gives_way_to == (winner,)

    made = make_plans(replace(workspace, settings=replace(workspace.settings, count=1)), engines)
    checked = check_version(made, "p1", engines.verifier(), confirm=False)
    assert (checked.plan.steps[0].start.low < 12 * 60) == (winner == "r1")
    assert checked.verdict == "holds"


def test_only_rules_that_the_solver_uses_count(engines):
    workspace = having(engines, "no naps", "no calls", "keep the vibe mellow", "no boats")
    workspace = set_strength(switch_off(workspace, ["r2"]), "r4", "low")
    assert workspace.notes == ('A plan that misses it is still valid. It gives way to "no naps".',)
    assert "cannot use it" in effect_of(workspace, "r3").text


def test_a_fact_stays_a_fact(engines):
    workspace = having(engines, "Ada is busy on Monday", hard=False)
    assert (workspace.rule("r1").rule.strength, workspace.rule("r1").strictness) == ("fact", 100)
    softened = set_strength(workspace, "r1", "low")
    assert softened.rules == workspace.rules
    assert "a fact cannot give way" in softened.notes[0]
    assert set_strength(workspace, "r1", "hard").rule("r1").rule.strength == "fact"


def test_a_goal_is_never_hard(engines):
    workspace = set_strength(having(engines, SOONEST, hard=False), "r1", "hard")
    assert (workspace.rule("r1").rule.strength, workspace.rule("r1").strictness) == ("high", 99)
    assert "cannot be hard" in workspace.notes[0]


def test_marks_survive_the_round_trip_and_do_not_overrule_the_user(engines):
    workspace = having(engines, "no naps (critical)", "no calls (low)")
    soft = reread(set_strength(set_strength(workspace, "r1", "low"), "r2", "high"))
    assert [saved.rule.strength for saved in soft.rules] == ["low", "high"]
    hard = set_strength(set_strength(soft, "r1", "hard"), "r2", "hard")
    assert [saved.rule for saved in hard.rules] == [saved.rule for saved in workspace.rules]


def test_a_wish_inside_a_rule_counts_only_while_it_is_soft(engines):
    hard = having(engines, "lunch by 2pm, ideally at noon")
    soft = set_strength(hard, "r1", "medium")
    assert "12:00" in reading(soft)
    assert "12:00" not in reading(hard)
    assert reading(set_strength(soft, "r1", "hard")) == reading(hard)
    assert reading(set_strength(confirm_rule(hard, "r1"), "r1", "low")) == reading(hard)


def test_bad_strengths(engines):
    workspace = having(engines, "no naps")
    with pytest.raises(InputError, match="0 to 100"):
        set_strictness(workspace, "r1", 101)
    with pytest.raises(InputError, match="hard, high, medium, low"):
        set_strength(workspace, "r1", "firm")
