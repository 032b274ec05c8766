import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planproof.formats import parse_table
from planproof.plan import InputError


def cells(text):
    return [row.cells for row in parse_table(text, "t.csv").rows]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Task,Uses\nLift,crane; rope; hook\n", ("Lift", "crane; rope; hook")),
        ("Task;Cost\nLift, turn, lower;1,50\n", ("Lift, turn, lower", "1,50")),
        ("Task\tWho\tCost\nLift\t\t1,50\n", ("Lift", "", "1,50")),
        ("sep=;\nTask;Cost\nLift;2\n", ("Lift", "2")),
        ('Task, Cost\n"Say ""hi""", "1,500"\n', ('Say "hi"', "1,500")),
        ("My plan, draft 2\nTask;Cost\nLift;2\nTurn;3\nDrop;4\n", ("Drop", "4")),
    ],
)
def test_the_delimiter_is_found(text, row):
    assert cells(text)[-1] == row


def test_rows_keep_their_lines_past_blank_rows_and_line_breaks():
    table = parse_table('Task,Notes\n\n,\nLift,"one\ntwo"\nTurn,\n', "t.csv")
    assert [row.line for row in table.rows] == [1, 4, 6]
    assert table.rows[1].cells == ("Lift", "one\ntwo")


def test_an_open_quotation_mark_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"t\.csv, line 3: A cell in this row never ends"):
        parse_table('Task,Cost\nLift,1\n"Turn,2\nDrop,3\n', "t.csv")


@given(
    st.lists(st.tuples(*[st.text('ab1,;\t"\n ').map(lambda text: f"x{text}x")] * 2), max_size=5),
    st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_is_read_back(rows, delimiter):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows([("Task", "Notes"), *rows])
    assert cells(out.getvalue()) == [("Task", "Notes"), *rows]
