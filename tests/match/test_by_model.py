"""How scores become answers. The real models are tested in tests/models."""

import pytest

from planproof import workflow
from planproof.match import by_model, match
from planproof.match.by_model import settle
from planproof.plan import Plan, Step
from planproof.rules.matches import UNSURE, Assumption, Match
from planproof.workflow import engines

YES, NO = (Match(answer, "model", Assumption.MODEL) for answer in (True, False))
TITLES = "Scutching", "Hackling", "Retting"
PLAN = Plan(name="plan", steps=tuple(Step(id=title, title=title) for title in TITLES))
DAY = "9:00-10:00 Scutching\n10:00-11:00 Hackling\n11:00-12:00 Retting\n"


class Fond:
    """Scores one word highly, whatever the phrase."""

    def __init__(self, word):
        self.word = word
        self.asked = []

    def entailment(self, pairs):
        self.asked += pairs
        return [5 if self.word in step else -6 for step, _ in pairs]

    def similarity(self, pairs):
        return [0.6 if self.word in step else 0.1 for _, step in pairs]


def settled(scorer, given=()):
    matches = match(PLAN, ["combing flax"], []).answered(dict(given))
    return list(settle(PLAN, matches, matches.steps, scorer).steps["combing flax"].values())


def test_the_step_that_stands_out_is_yes_and_the_rest_are_no():
    assert settled(Fond("hackling")) == [NO, YES, NO]


def test_a_phrase_is_never_found_to_mean_nothing():
    assert settled(Fond("weaving")) == [UNSURE] * 3


def test_confirming_an_answer_keeps_the_others_and_correcting_one_drops_them():
    yes, no = Match(True, "user"), Match(False, "user")
    assert settled(Fond("hackling"), {("combing flax", "Hackling"): True}) == [NO, yes, NO]
    assert settled(Fond("hackling"), {("combing flax", "Hackling"): False}) == [UNSURE, no, UNSURE]
    assert settled(Fond("hackling"), {("combing flax", "Retting"): True}) == [UNSURE, UNSURE, yes]


def test_a_very_long_list_is_left_alone(monkeypatch):
    monkeypatch.setattr(by_model, "MOST_UNSURE", 2)
    assert settled(scorer := Fond("hackling")) == [UNSURE] * 3
    assert not scorer.asked


@pytest.fixture
def scorer(monkeypatch):
    monkeypatch.setattr(engines, "choose_scorer", lambda *_: scorer)
    return (scorer := Fond("hackling"))


@pytest.fixture
def day(tmp_path):
    (file := tmp_path / "day.txt").write_text(DAY)
    return file


def test_only_what_could_change_a_verdict_is_asked(scorer, day):
    rules = ['every "dressing flax" ends by 17:00', 'every "combing flax" ends by 10:30']
    plain, helped = workflow.check(day, rules=rules).plans[0].rules
    assert (plain.verdict, plain.assumptions) == ("holds", ())
    assert (helped.verdict, helped.assumptions) == ("broken", (Assumption.MODEL.value,))
    assert len(scorer.asked) == 3 and all("combing" in phrase for _, phrase in scorer.asked)


def test_repair_moves_the_step_that_the_model_found(scorer, day):
    best = workflow.repair(day, rules=['every "combing flax" ends by 10:30'], count=1).plans[0]
    assert best.verdict == "holds"
    assert "Hackling" in [change.step.title for change in best.changes]
