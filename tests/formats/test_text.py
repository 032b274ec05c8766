import io
import sys

import pytest

from planproof.formats import read_text, text
from planproof.plan import InputError

PLAN = "Café – 9:00, €5\nLunch\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(tmp_path, encoding, ending):
    path = tmp_path / "plan.txt"
    path.write_bytes(PLAN.replace("\n", ending).encode(encoding))
    assert read_text(path) == PLAN


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PLAN.encode())))
    assert read_text("-") == PLAN


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"Lunch\x00\x01\x02 at noon, in the hall", "not a text file"),
        (b"PK\x03\x04rest", "workbook"),
        (b"%PDF-1.7", "PDF"),
        (b"\xff\xfeL\x00u", "damaged"),
    ],
)
def test_a_file_that_is_no_text_is_refused(tmp_path, data, problem):
    path = tmp_path / "plan.txt"
    path.write_bytes(data)
    with pytest.raises(InputError, match=problem) as refusal:
        read_text(path)
    assert refusal.value.file == str(path)
    assert refusal.value.advice


def test_missing_files_folders_and_huge_files_are_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)
    monkeypatch.setattr(text, "MOST_BYTES", 2**20)
    (tmp_path / "big.txt").write_text("x" * (2**20 + 1))
    with pytest.raises(InputError, match="larger than 1 MB"):
        read_text(tmp_path / "big.txt")
