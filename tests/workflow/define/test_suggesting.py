import json
import tomllib
from pathlib import Path

import pytest

from planproof import judge
from planproof.translate import translate
from planproof.workflow.workspace.context import rules_of
from planproof.workflow.workspace.defining import delete_rule, suggest_rules
from planproof.workflow.workspace.plans import bring_plan
from planproof.workflow.workspace.starting import start
from tests.models.server import Failure
from tests.workflow.define.steps import DAY_OUT, having, says

TABLE = tomllib.loads((Path(judge.__file__).parent / "data/forgotten.toml").read_text("utf-8"))
BUDGET, TRAVEL = (
    "the total cost is at most $120",
    "at least 20 minutes between steps for each person",
)


def suggested(workspace):
    return [saved.rule.text for saved in workspace.rules if saved.came_from == "suggestion"]


@pytest.mark.parametrize("entry", TABLE["rule"], ids=lambda entry: entry["text"])
def test_all_of_the_common_sense_parses(entry):
    rule = translate(entry["text"].format(ceiling="$5"))
    assert rule.sentence is not None
    assert not rule.left_over


def test_suggestions_follow_the_plan_and_wait_to_be_accepted(engines):
    workspace = suggest_rules(bring_plan(having(engines), DAY_OUT, engines), engines)
    assert {BUDGET, TRAVEL} <= set(suggested(workspace))
    assert workspace.rule("r1").words == "There are prices, which come to $111.50, but no budget."
    assert not any(saved.rule.confirmed for saved in workspace.rules)
    assert rules_of(workspace) == []


def test_suggestions_follow_the_occasion(engines):
    workspace = start("x", "Plan a 3 day trip to Ghent with our toddler.", engines=engines)
    assert "nothing after 8pm" in suggested(suggest_rules(workspace, engines))
    assert suggest_rules(having(engines), engines).notes == ("There is no rule to suggest.",)


def test_nothing_covered_or_deleted_is_suggested(engines):
    workspace = bring_plan(having(engines, "spend at most $300"), DAY_OUT, engines)
    workspace = suggest_rules(workspace, engines)
    assert BUDGET not in suggested(workspace)
    assert suggest_rules(workspace, engines).rules == workspace.rules
    [travel] = [saved.id for saved in workspace.rules if saved.rule.text == TRAVEL]
    without = delete_rule(workspace, travel)
    assert suggest_rules(without, engines).rules == without.rules


def test_a_model_s_suggestion_must_parse_and_be_new(engines, scripted):
    ideas = ["lunch lasts at least 45 minutes", "make it magical", "spend at most $900"]
    reply = json.dumps({"suggestions": [{"rule": text, "why": "It helps."} for text in ideas]})
    workspace = bring_plan(having(engines), DAY_OUT, engines)
    own = suggested(suggest_rules(workspace, engines))
    capable, server = scripted(reply, says("", "a matter of taste"))
    assert suggested(suggest_rules(workspace, capable)) == [*own, ideas[0]]
    assert "Pottery" in server.prompts[0]
    failed = suggest_rules(workspace, scripted(Failure(401))[0])
    assert suggested(failed) == own
    assert "could not suggest" in failed.notes[-1]
