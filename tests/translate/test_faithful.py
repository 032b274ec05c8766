from pathlib import Path

import pytest

from planproof.rules import parse_sentence
from planproof.translate.faithful import left_out, made_up
from planproof.translate.setting import Setting
from tests.translate.tables import lines_of

LINES = lines_of(Path(__file__).with_name("faithful.txt"))


@pytest.mark.parametrize("line", LINES)
def test_a_sentence_passes_only_if_it_is_faithful(line):
    text, written = line[2:].split(" // ")
    sentence, setting = parse_sentence(written), Setting(())
    faults = [*left_out(text, sentence, setting), *made_up([text], sentence, setting)]
    assert bool(faults) == (line[0] == "-")
