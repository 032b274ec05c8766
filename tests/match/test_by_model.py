"""How scores become answers. The real models are tested in tests/models."""

import pytest

from planproof import workflow
from planproof.match import match, rows
from planproof.match.by_model import settle
from planproof.plan import Plan, Step
from planproof.rules import Rule, core, parse_sentence
from planproof.rules.matches import UNSURE, Assumption, Match
from planproof.workflow import engines

YES, NO = (Match(answer, "model", Assumption.MODEL) for answer in (True, False))
TITLES = "Scutching", "Heckling", "Retting"
PLAN = Plan(name="plan", steps=tuple(Step(id=title, title=title) for title in TITLES))
DAY = "9:00-10:00 Scutching\n10:00-11:00 Heckling\n11:00-12:00 Retting\n"


class Fond:
    """Scores one word highly, whatever the phrase."""

    def __init__(self, word):
        self.word = word
        self.asked = []

    def entailment(self, pairs):
        self.asked += pairs
        return [8 if self.word in step else -6 for step, _ in pairs]

    def similarity(self, pairs):
        return [0.9 if self.word in step else 0.1 for _, step in pairs]


def settled(scorer, given=(), text='every "combing flax" ends by 10:30'):
    """The answers for the rule's first phrase."""
    rule = Rule(text=text, sentence=parse_sentence(text))
    phrases = core.phrases(rule.formula)
    matches = match(PLAN, phrases, []).answered(dict(given))
    return list(settle(PLAN, [rule], matches, phrases, scorer).steps[phrases[0]].values())


def test_the_step_that_stands_out_is_yes_and_the_rest_are_no():
    assert settled(Fond("heckling")) == [NO, YES, NO]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ('there is no "alcohol"', NO),
        ('every "alcohol" ends by 10:30', UNSURE),
        ('there is no "combing flax"', UNSURE),
    ],
)
def test_only_a_known_thing_that_a_rule_looks_for_is_found_absent(text, answer):
    assert settled(Fond("weaving"), text=text) == [answer] * 3


def test_the_other_side_of_a_rule_is_not_taken():
    text = 'every "combing flax" starts after "heckling" ends'
    assert settled(Fond("heckling"), text=text) == [UNSURE] * 3


def test_confirming_an_answer_keeps_the_others_and_correcting_one_drops_them():
    yes, no = Match(True, "user"), Match(False, "user")
    assert settled(Fond("heckling"), {("combing flax", "Heckling"): True}) == [NO, yes, NO]
    assert settled(Fond("heckling"), {("combing flax", "Heckling"): False}) == [UNSURE, no, UNSURE]
    assert settled(Fond("heckling"), {("combing flax", "Retting"): True}) == [UNSURE, UNSURE, yes]


def test_a_very_long_list_is_left_alone(monkeypatch):
    monkeypatch.setattr(rows, "MOST_UNSURE", 2)
    assert settled(scorer := Fond("heckling")) == [UNSURE] * 3
    assert not scorer.asked


@pytest.fixture
def scorer(monkeypatch):
    monkeypatch.setattr(engines, "choose_scorer", lambda *_: scorer)
    return (scorer := Fond("heckling"))


@pytest.fixture
def day(tmp_path):
    (file := tmp_path / "day.txt").write_text(DAY)
    return file


def test_only_what_could_change_a_verdict_is_asked(scorer, day):
    rules = ['every "dressing flax" ends by 17:00', 'every "combing flax" ends by 10:30']
    plain, helped = workflow.check(day, rules=rules).plans[0].rules
    assert (plain.verdict, plain.assumptions) == ("holds", ())
    assert (helped.verdict, helped.assumptions) == ("broken", (Assumption.MODEL.value,))
    assert scorer.asked and all("combing" in phrase for _, phrase in scorer.asked)


def test_repair_moves_the_step_that_the_model_found(scorer, day):
    best = workflow.repair(day, rules=['every "combing flax" ends by 10:30'], count=1).plans[0]
    assert best.verdict == "holds"
    assert "Heckling" in [change.step.title for change in best.changes]
