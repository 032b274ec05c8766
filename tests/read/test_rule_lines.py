import pytest

from planproof.plan import InputError
from planproof.read import read_rule_lines


def rules(tmp_path, text):
    path = tmp_path / "rules.txt"
    path.write_text(text, encoding="utf-8")
    return [(rule.line, rule.text) for rule in read_rule_lines(path)]


def test_markers_comments_and_blank_lines_are_dropped(tmp_path):
    text = "# Musts\n\n- no gaps\n* [ ] lunch daily\n 2. end by 5\n(3) no nuts\n• quiet\n---\n"
    assert rules(tmp_path, text) == [
        (3, "no gaps"),
        (4, "lunch daily"),
        (5, "end by 5"),
        (6, "no nuts"),
        (7, "quiet"),
    ]


@pytest.mark.parametrize(
    "rule",
    ["9 trips or fewer", "3.5 hours max", "-5 degrees at least", "use room #4", "(a or b) first"],
)
def test_the_start_of_a_rule_is_kept(tmp_path, rule):
    assert rules(tmp_path, f"{rule}\n1. {rule}") == [(1, rule), (2, rule)]


def test_a_file_with_no_rule_is_refused(tmp_path):
    with pytest.raises(InputError, match="no rules in this file"):
        rules(tmp_path, "# to be written\n\n-\n")
