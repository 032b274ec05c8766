from collections import Counter, defaultdict

import pytest

from planproof.match.lexicon import Lexicon, lexicon
from planproof.match.tokens import words_of
from planproof.match.words import DATA, logical_lines, one_apart, stem
from tests.match.labelled import FILES, answers, outcome

SAMPLE = """
[doing]
*exercise|workout: run|jog, ?walk
run: fell run,
  school run!
[thing]
*nut: walnut, ~meal
[links]
meal: supper
[opposites]
jog, walk
"""


def test_the_file_format():
    known = Lexicon([SAMPLE])
    assert known.concepts["jog"] == "run"
    assert known.above("fell run") == {"fell run", "run", "exercise"}
    assert known.perhaps("walk") == {"exercise"}
    assert known.may_hold("supper") == {"nut"}
    assert known.opposites("walk") == {"run"}
    assert (known.categories, known.idioms) == ({"exercise", "nut"}, {"school run"})
    assert (known.kinds["walnut"], known.kinds.get("supper")) == ("thing", None)


def test_every_name_is_spelt_as_text_is_read():
    names = [name for name in lexicon().concepts if not name.startswith("@")]
    assert [name for name in names if " ".join(words_of(name)) != name] == []


def test_no_name_belongs_to_two_concepts():
    firsts = defaultdict(set)
    for file in (DATA / "lexicon").glob("*.txt"):
        for line in logical_lines(file.read_text(encoding="utf-8")):
            for entry in line.replace(": ", ", ").split(", "):
                names = entry.strip("?~*").replace("!", "").split("|")
                for name in names if names[1:] else ():
                    firsts[name].add(names[0])
    assert {name: found for name, found in firsts.items() if len(found) > 1} == {}


@pytest.mark.parametrize(
    "words",
    ["tile tiles tiling tiled", "inspect inspections", "carry carried carries", "plan planning"],
)
def test_forms_of_a_word_share_a_stem(words):
    assert len({stem(word) for word in words.split()}) == 1


@pytest.mark.parametrize("words", ["car care", "plan plane", "win wine", "see seed", "r ring"])
def test_different_words_do_not(words):
    assert len({stem(word) for word in words.split()}) == 2


def test_one_apart():
    others = ["form", "from", "for", "forms", "farm", "frame"]
    assert [one_apart("form", other) for other in others] == [False, True, True, True, True, False]


def test_labelled_pairs_are_mostly_right_and_seldom_wrong():
    found = Counter(outcome(*row[2:]) for file in FILES for row in answers(file))
    assert found["wrong yes"] <= 0.005 * found.total()
    assert found["wrong no"] <= 0.018 * found.total()
    assert found["right"] >= 0.85 * found.total()
