"""The English of logic and of routes. Meanings are judged by the benchmark's own automaton."""

import subprocess
import sys

import pytest

from benchmarks.temporal import judge
from benchmarks.temporal.formulas import from_infix
from planproof import workflow
from planproof.rules import parse_sentence
from planproof.translate import translate
from planproof.translate.setting import Setting
from planproof.translate.temporal.reading import statement_of
from planproof.translate.trained.hearing import Hearing
from planproof.translate.trained.trust import weighed
from tests.translate.tables import plan_of

ERRANDS = plan_of("Bank", "Chemist", "Post office", "Drilling", "Nap", ("Lunch", {"who": ("Sam",)}))
LETTERS = plan_of("A", "P", "Q", "R")

LOGIC = [
    ("Whenever P, eventually Q", "G(p -> F q)"),
    ("each P must eventually be followed by a Q", "G(p -> F q)"),
    ("P until Q", "p U q"),
    ("not P until Q or R", "!p U (q | r)"),
    ("never P and Q at once", "G !(p & q)"),
    ("P, Q and R never occur together", "G !(p & q & r)"),
    ("never P or Q", "G !p & G !q"),
    ("whenever P is on, Q is off", "G(p -> !q)"),
    ("whenever P and Q occur, R occurs two steps later", "G(p & q -> X X r)"),
    ("whenever P occurs, Q does not occur in the following step", "G(p -> X !q)"),
    ("when P is active then Q is active until R happens", "G(p -> (q U r))"),
    ("if P eventually happens, then Q never happens", "F p -> G !q"),
    ("P is on exactly when Q is off", "G(p <-> !q)"),
    ("sooner or later P, and at all times Q or R", "F p & G(q | r)"),
    ("P must always be true. Q must never be true.", "G p & G !q"),
]
ROUTES = [
    ("Walk to P, then Q, and finally R", "F(p & F(q & F r))"),
    ("stop at R, P and Q in that order", "F(r & F(p & F q))"),
    ("stop at R, P and Q in no particular order", "F p & F q & F r"),
    ("first get to P, and only then get to Q", "F q & (!q U p)"),
    ("head to P, then Q, and stay out of R until then", "!r U (p & (!r U q))"),
    ("head to P, then Q, avoiding R on the way", "F(p & (!r U q))"),
    ("head to P avoiding R, then Q", "(!r U p) & F(p & F q)"),
    ("don’t enter P or Q before you have reached R", "!(p | q) W r"),
    ("after entering P, stay away from Q", "G(p -> G !q)"),
    ("every time you enter P, stop by Q later", "G(p -> F q)"),
    ("every time you enter P, stop by Q straight afterwards", "G(p -> X q)"),
    ("if you enter P, you must have visited Q earlier", "!p W q"),
    ("steer clear of P and Q", "G !p & G !q"),
    ("you mustn't enter P 2 or more times", "!F(p & F(!p & F p))"),
    ("enter P no fewer than 2 times", "F(p & F(!p & F p))"),
]


@pytest.mark.parametrize(
    ("text", "meant", "one_at_a_time"),
    [(*row, False) for row in LOGIC] + [(*row, True) for row in ROUTES],
)
def test_a_reading_means_what_was_said(text, meant, one_at_a_time):
    rule = translate(text, plans=[LETTERS])
    assert rule.sentence
    assert not rule.left_over
    assert judge.means(rule.sentence, from_infix(meant), one_at_a_time)
    assert parse_sentence(rule.reading) == rule.sentence


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (
            "Go to the bank, then the chemist, and avoid the bridge until then.",
            'some "chemist" is preceded by "bank"'
            ' and every "bridge" is preceded by "chemist" (that is preceded by "bank")',
        ),
        (
            "visit the bank and the post office, and visit each exactly once",
            'there is exactly 1 "bank" and there is exactly 1 "post office"',
        ),
        ("drilling until lunch", 'ltl: F "drilling" & G("drilling" -> ("drilling" U "lunch"))'),
        ("whenever “drilling”, eventually “nap”", 'ltl: G("drilling" -> F "nap")'),
        ("never drilling and nap at once", '"drilling" never overlaps "nap"'),
    ],
)
def test_names_are_the_plans_own(text, reading):
    assert str(statement_of(text, Setting([ERRANDS]))) == reading


@pytest.mark.parametrize(
    "text",
    [
        "eventually P and Q",
        "never P and Q",
        "P holds",
        "P does not always hold",
        "always P until Q",
        "always P and Q or R",
        "first go to P",
        "go to P twice",
        "go to P and Q, then R",
        "go to P and Q at most twice",
        "go to P, then Q, then P",
        "go to P while avoiding Q",
        "go to P, then Q, unless it rains",
        "go to P, then Q by noon",
        "you can go to P",
        "you can go to P at least twice",
        "do not go to P and Q",
        "do not go to P and go to Q",
        "avoid P and avoid Q until R",
        "if you enter P, enter Q later and avoid R",
        "avoid P until then",
        "go to the bank, then the afternoon",
        "go to the bank, then Sam",
        "avoid the bank until the weekend",
        "avoid the rush",
        "whenever drilling, nap",
        "no drilling until lunch",
        "whenever drilling, nap in the next step",
        "if " * 200,
        "eventually P and " * 40 + "eventually Q",
    ],
)
def test_what_is_ambiguous_or_says_more_is_not_read(text):
    assert statement_of(text, Setting([ERRANDS, LETTERS])) is None


def test_the_main_parsers_whole_reading_of_words_stands():
    rule = translate("go to the bank, then the chemist", plans=[ERRANDS])
    assert rule.reading == 'every "chemist" starts after "bank" ends'


@pytest.mark.parametrize("text", ["A must finish before P starts", "A takes at most 2 hours"])
def test_a_step_called_a_is_not_dropped_as_an_article(text):
    rule = translate(text, plans=[LETTERS])
    assert rule.sentence is None
    assert "in quotes" in rule.advice


@pytest.mark.parametrize(
    "text",
    ["Q after P", "there must be a review", "at most 3 hours a day", "A maximum of 2 hours in all"],
)
def test_lettered_plans_keep_their_other_readings(text):
    others = plan_of("Bank", "P", "Q", "R")
    assert translate(text, plans=[LETTERS]).reading == translate(text, plans=[others]).reading


def test_no_plan_does_a_thing_infinitely_often():
    rule = translate("P happens infinitely often", plans=[LETTERS])
    assert rule.sentence is None
    assert "A plan ends" in rule.advice


@pytest.mark.parametrize(
    ("stops", "verdict"),
    [
        ("Bank Chemist Bridge", "holds"),
        ("Bank Bridge Chemist", "broken"),
        ("Chemist Bridge Bank Chemist", "broken"),
        ("Chemist Bank Bridge", "broken"),
    ],
)
def test_a_route_is_checked(tmp_path, stops, verdict):
    plan = tmp_path / "errands.md"
    plan.write_text("".join(f"{n}. {stop}\n" for n, stop in enumerate(stops.split(), 1)))
    rule = "go to the bank, then the chemist, and avoid the bridge until then"
    assert workflow.check(plan, rules=rule, model="none").verdict == verdict


def test_the_grammars_are_not_loaded_for_other_rules():
    code = (
        "import sys; from planproof.translate import translate; translate('lunch at noon');"
        "print([name for name in sys.modules if 'temporal.' in name])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"


@pytest.mark.parametrize(
    ("text", "plan"),
    [("P until Q", LETTERS), ("A before P", LETTERS), ("drilling until lunch", ERRANDS)],
)
def test_the_trained_translator_does_not_overrule_it(text, plan):
    rule, sure = translate(text, plans=[plan]), {parse_sentence('there is no "until"'): 1.0}
    assert weighed(rule, Hearing(text, [sure, sure]), Setting([plan])) == (rule, None)
