import re
from decimal import Decimal

import pytest
import stormpy

from planproof.plan import InputError, Money
from planproof.rules import Match, Matches
from planproof.rules.core import Each, Means, Some, Temporal, Var
from planproof.rules.ltl import Atom, Unary
from planproof.storm import write_prism
from tests.storm.builders import eventually, hourly, lowered, outcomes, scene_of, step
from tests.storm.test_kinds import PRICE_MISSING, WEEK

AWKWARD = [
    *("G", "X-ray", '"; endmodule', "init", "{0}", "back\\slash\\", "Café 日本", "/* open"),
    *("one\n[] true -> (state'=0);", "two\rlabel", "three\u2028x", "nul\x00\x1b[2J", "half\ud800"),
]


def load_in_storm(model_file, properties_file):
    """Each property's answer by its name, with none of planproof's own code."""
    program = stormpy.parse_prism_program(model_file)
    properties = stormpy.parse_properties(properties_file.read_text(encoding="utf-8"), program)
    model = stormpy.build_model(program, properties)
    return {one.get_name(): stormpy.model_checking(model, one)[0] for one in properties}


def test_storm_gives_the_same_verdicts_from_the_files(storm, tmp_path):
    sentences = [
        "every tag:a is followed by tag:b within 29 minutes",
        "the total cost is at most $0.60",
        "at most 1 step is under way at a time",
        "ltl: G(tag:a -> F tag:b)",
        'everyone ends at "hall"',
    ]
    formulas = [lowered(sentence) for sentence in sentences]
    files = write_prism(tmp_path / "new", WEEK, formulas, sentences, "week")
    assert [file.name for file in files] == ["week.prism", "week.props"]
    assert sorted((tmp_path / "new").iterdir()) == files
    answers = load_in_storm(*files)
    assert [answers[f"rule_{n}"] for n in range(1, 6)] == [False, True, False, True, True]
    assert outcomes(storm, WEEK, *formulas) == ["broken", "holds", "broken", "holds", "holds"]


def test_storm_gets_raw_values_and_does_the_sums(tmp_path):
    scene = scene_of(
        step(1, "a", 540, 600, cost=Money(Decimal("42.50"))),
        step(2, "b", 615, 700, cost=Money(Decimal(8))),
    )
    sentences = ["the total cost is at most $50", "every tag:a ends before any tag:b starts"]
    files = write_prism(tmp_path, scene, [lowered(s) for s in sentences], sentences, "plan")
    model, properties = (file.read_text() for file in files)
    for line in ("const int cost_1 = 4250;", "const int start_2 = 615;", "(end'=700)"):
        assert line in model
    assert properties == (
        "// Plan: plan\n\n"
        "// Rule 1: the total cost is at most $50\n"
        '"rule_1": ((cost_1 + cost_2) <= 5000);\n\n'
        "// Rule 2: every tag:a ends before any tag:b starts\n"
        '"rule_2": (P>=1 [G ((!on_step) | ((!tag) | ((step = 2) | ((start_2 - end) >= 0))))]);\n'
    )


def test_gaps_give_two_properties_and_an_unchecked_rule_gives_its_reason(tmp_path):
    formulas = [lowered("the total cost is at most $60"), eventually("a")]
    files = write_prism(tmp_path, PRICE_MISSING, formulas, ["budget", "sooner or later"], "plan")
    assert load_in_storm(*files) == {"rule_1_surely": False, "rule_1_possibly": False}
    assert (
        files[1]
        .read_text()
        .endswith(
            "// Rule 2: sooner or later\n"
            "// Not checked: the plan does not settle the order of its steps.\n"
        )
    )


def test_the_users_words_stay_in_comments(storm, tmp_path):
    steps = [step(n, "", n * 60, n * 60 + 60, title=title) for n, title in enumerate(AWKWARD)]
    matches = Matches({words: {s.id: Match(s.title == words) for s in steps} for words in AWKWARD})
    scene = scene_of(*steps, matches=matches, name="plan\nendmodule")
    found = [Some(Each(Var("s"), "steps", Means(Var("s"), w)), Means(Var("s"), w)) for w in AWKWARD]
    always = [Temporal(Unary("G", Atom(words))) for words in AWKWARD]
    expected = [True] * len(found) + [False] * len(always)
    assert [one == "holds" for one in outcomes(storm, scene, *found, *always)] == expected
    assert set(outcomes(storm, scene, *always)) == {"broken"}
    files = write_prism(tmp_path, scene, found + always, AWKWARD * 2, "plan")
    assert list(load_in_storm(*files).values()) == expected
    for file in files:
        text = file.read_text(encoding="utf-8")
        assert "Café 日本" in text
        assert all(line.isprintable() for line in text.split("\n"))
        assert not re.search("ray|slash|Caf|nul|half|open", re.sub("//.*", "", text))


def test_a_stem_cannot_leave_the_folder(tmp_path):
    files = write_prism(tmp_path, hourly("a"), [], [], "../up/plan")
    assert [file.relative_to(tmp_path).name for file in files] == [
        "_up_plan.prism",
        "_up_plan.props",
    ]


def test_a_failed_write_names_the_folder_and_leaves_no_draft(tmp_path):
    (tmp_path / "plan.prism").mkdir()
    with pytest.raises(InputError, match="Choose a folder that you can write to") as caught:
        write_prism(tmp_path, hourly("a"), [eventually("a")], ["rule"], "plan")
    assert caught.value.file == str(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["plan.prism"]
