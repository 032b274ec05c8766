"""The benchmark's judge, which must be right for its figures to mean anything."""

import random
from itertools import product

import pytest

from benchmarks.temporal import judge, sets
from benchmarks.temporal.__main__ import main
from benchmarks.temporal.formulas import UNARY, Formula, from_infix, from_prefix
from benchmarks.temporal.traces import Automaton, difference, moments
from planproof.rules import parse_sentence

ALPHABET = moments(["p", "q"], one_at_a_time=False)


def holds(formula, trace):
    """By the textbook's definitions."""
    if not formula.parts:
        return formula.head in trace[0]
    a, b = ([holds(formula.parts[k], trace[n:]) for n in range(len(trace))] for k in (0, -1))
    until = any(b[n] and all(a[:n]) for n in range(len(trace)))
    strong_release = any(a[n] and all(b[: n + 1]) for n in range(len(trace)))
    return {
        "!": not a[0],
        "&": a[0] and b[0],
        "|": a[0] or b[0],
        "->": b[0] or not a[0],
        "<->": a[0] == b[0],
        "X": any(a[1:2]),
        "WX": all(a[1:2]),
        "F": any(a),
        "G": all(a),
        "U": until,
        "W": until or all(a),
        "M": strong_release,
        "R": strong_release or all(b),
    }[formula.head]


def some_formula(chance, depth):
    if not depth:
        return Formula(chance.choice("pq"))
    head = chance.choice([*UNARY, "&", "|", "->", "<->", "U", "W", "R", "M"])
    count = 1 if head in UNARY else 2
    return Formula(head, tuple(some_formula(chance, depth - 1) for _ in range(count)))


def test_the_automaton_follows_the_definitions():
    chance = random.Random(1)
    traces = [trace for length in (1, 2, 3) for trace in product(ALPHABET, repeat=length)]
    for _ in range(60):
        one, other = some_formula(chance, 2), some_formula(chance, 2)
        automaton = Automaton(one, other)
        truths = [[holds(one, trace), holds(other, trace)] for trace in traces]
        assert [automaton.verdicts(trace) for trace in traces] == truths
        if found := difference(one, other, ALPHABET):
            assert holds(one, found) != holds(other, found)
        else:
            assert all(a == b for a, b in truths)


@pytest.mark.parametrize(
    ("one", "other", "length"),
    [("G F p", "F G p", 0), ("p W q", "p U q", 1), ("XXXXXX(p | !p)", "false", 7)],
)
def test_a_shortest_difference_is_found(one, other, length):
    assert len(difference(from_infix(one), from_infix(other), ALPHABET) or ()) == length


def test_both_notations_give_the_same_tree():
    assert from_prefix("G i & p ! q U q X p") == from_infix("G(p && !q -> q U Xp)")


@pytest.mark.parametrize(
    ("reading", "label", "alone", "overlapping"),
    [
        ('there are at least 2 "p"', "F(p & F(!p & F p))", True, True),
        ('there are at least 3 "p"', "F(p & F(!p & F p))", False, False),
        ('some "q" is preceded by "p"', "F(p & F q)", True, False),
        ('every "q" is preceded by "p"', "!q U p", False, False),
        ('there is a "visit"', "F p", False, False),
    ],
)
def test_the_trace_model_is_kept(reading, label, alone, overlapping):
    found = [judge.means(parse_sentence(reading), from_infix(label), one) for one in (True, False)]
    assert found == [alone, overlapping]


def test_similarity_and_error_kinds():
    assert judge.similarity("kitten", "sitting") == pytest.approx(4 / 7)
    label = from_infix("F(p & q)")
    kinds = [judge.error_kinds(from_infix(f), label) for f in ("G(p & q)", "F(p & r)", "F(p | q)")]
    assert kinds == [["operator"], ["predicate"], ["symbol"]]


@pytest.fixture
def folder(tmp_path):
    rows = [f"stop by p at least {n} times,G ! p" for n in range(2, 11)]
    for name, text in (
        ("lang2ltl/symbolic.csv", "\n".join(["utterance,ltl_formula", *rows])),
        ("nl2spec/expert_LTL_dataset.txt", "p until q;p U q\nsomething secret;G p\n"),
    ):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    return tmp_path


def test_it_reports_each_part(folder, capsys):
    main([str(folder)])
    assert "nl2spec, 2 sentences: right 1 (50.0%), wrong 0 (0.0%)" in capsys.readouterr().out


def test_only_the_open_part_is_ever_shown(folder, capsys):
    main([str(folder), "--misses"])
    shown, pairs = capsys.readouterr().out, sets.read(folder)
    assert {pair.part for pair in pairs} == set(sets.PARTS)
    assert all((pair.text in shown) == (pair.part == sets.OPEN_PART) for pair in pairs)
    with pytest.raises(SystemExit):
        main([str(folder), "--misses", "--part", "nl2spec"])
    assert "stays unread" in capsys.readouterr().err


def test_a_wrong_folder_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert "does not hold the two data sets" in capsys.readouterr().err
