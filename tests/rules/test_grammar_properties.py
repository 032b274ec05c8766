import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planproof.rules import Sentence, SentenceError, as_sentence, parse_sentence
from planproof.rules import patterns as p
from planproof.rules.form import FORMS
from planproof.rules.ltl import Atom
from planproof.rules.slots import keywords
from tests.strategies import is_well_formed, of_pattern, sentences

SENTENCE_PATTERNS = [cls for cls in (*FORMS, p.RawLtl) if issubclass(cls, Sentence)]


@settings(max_examples=500)
@given(sentences)
def test_printing_then_parsing_gives_the_same_sentence(sentence):
    assert as_sentence(str(sentence)) == sentence


@pytest.mark.parametrize("pattern", [cls for cls in FORMS if cls.fills == "predicate"])
@settings(max_examples=15)
@given(data=st.data())
def test_every_predicate_prints_parses_and_has_a_gloss(pattern, data):
    rules = of_pattern(pattern).map(lambda said: p.Every(p.Phrase("swim"), said))
    sentence = data.draw(rules.filter(is_well_formed))
    assert parse_sentence(str(sentence)) == sentence
    assert "no" in sentence.gloss().meaning


@pytest.mark.parametrize("pattern", SENTENCE_PATTERNS)
def test_each_example_is_its_own_pattern_in_its_one_spelling(pattern):
    sentence = parse_sentence(pattern.example)
    assert any(isinstance(part, pattern) for part in (sentence, getattr(sentence, "statement", 0)))
    assert str(sentence) == pattern.example
    assert sentence.gloss().meaning


@given(st.text(min_size=1).filter(str.strip) | st.sampled_from(sorted(keywords())).map(str.title))
def test_any_words_stay_words(text):
    for sentence in (
        p.Every(p.Phrase(text), p.Includes((text,))),
        p.ThereIs(p.Tag(text)),
        p.RawLtl(Atom(text)),
    ):
        assert parse_sentence(str(sentence)) == sentence


@settings(max_examples=300)
@given(sentences, st.data())
def test_a_damaged_sentence_is_read_or_refused_and_never_crashes(sentence, data):
    words = str(sentence).split()
    junk = st.sampled_from([*words, '"', "(", "25:00", "31 June", "1.5", "é"])
    words[data.draw(st.integers(0, len(words) - 1))] = data.draw(junk)
    text = " ".join(words)
    try:
        assert as_sentence(text) in (None, parse_sentence(text))
    except SentenceError as error:
        assert error.problem and error.advice


@given(sentences, st.integers(0, 2000))
def test_looser_versions_are_sentences_in_a_fixed_order(sentence, by):
    versions = sentence.looser(by)
    assert len(versions) == len(sentence.looser(0))
    assert all(parse_sentence(str(version)) == version for version in versions)
