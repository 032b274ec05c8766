from planproof import workflow

PLAN = "9:00-10:00 Breakfast ($30)\n11:00-12:00 Swim ($90)"
RULE = "spend at most $50 on fireworks"


def checked(*rules):
    return workflow.check(workflow.parse_plan(PLAN, "day.txt"), rules=rules).plans[0].rules[0]


def test_a_limit_on_a_total_of_nothing_is_asked_about():
    rule = checked(RULE)
    assert rule.verdict == "unknown"
    assert 'Does "fireworks" mean' in rule.questions[0]


def test_it_holds_once_answered_or_typed_as_a_sentence():
    assert checked(RULE, '"fireworks" means nothing here').verdict == "holds"
    assert checked('the total cost of "fireworks" is at most $50').verdict == "holds"


def test_a_tag_that_no_step_has_is_pointed_out(tmp_path):
    (plan := tmp_path / "plan.txt").write_text("9:00-10:00 Dig\n10:00-11:00 Rake\n")
    (rule,) = workflow.check(plan, rules=["there are at most 2 tag:outdor"]).plans[0].rules
    assert 'No step has the tag "outdor".' in rule.explanation
