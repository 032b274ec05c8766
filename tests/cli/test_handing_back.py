"""A table comes back in its own columns, and no model is started unasked to read it."""

import openpyxl
import pytest

from planproof.models import Model, embedded
from planproof.read import read_plan

TABLE = "Job;Begins;Ends;Signed by\nDig;08:00;09:00;Ada\nSow;11:00;12:00;Bo\n"
RULES = "there is no step before 09:00\n"


def repaired(run, source, output, **files):
    done = run("repair", source, "--rules", "r.txt", "-o", output, r_txt=RULES, **files)
    assert done.status == 0
    return done


@pytest.mark.parametrize(("name", "mark"), [("out.csv", ";"), ("out.tsv", "\t")])
def test_a_repaired_table_keeps_its_columns(run, tmp_path, name, mark):
    repaired(run, "plan.csv", name, plan_csv=TABLE)
    expected = TABLE.replace("08:00;09:00", "09:00;10:00").replace(";", mark)
    assert (tmp_path / name).read_text() == expected


def test_a_repaired_workbook_keeps_its_columns_and_says_what_it_lost(run, tmp_path):
    book = openpyxl.Workbook()
    for line in TABLE.splitlines():
        book.active.append(line.split(";"))
    book.create_sheet("Notes").append(["Wear boots"])
    book.save(tmp_path / "plan.xlsx")
    assert "any other sheets were not copied" in repaired(run, "plan.xlsx", "out.xlsx").text
    rows = [*openpyxl.load_workbook(tmp_path / "out.xlsx").active.values]
    assert rows[:2] == [("Job", "Begins", "Ends", "Signed by"), ("Dig", "09:00", "10:00", "Ada")]
    assert len(read_plan(tmp_path / "out.xlsx").steps) == 2


@pytest.mark.parametrize(("options", "asked"), [((), 0), (("--model", "local"), 1)])
def test_an_unread_line_goes_only_to_a_chosen_model(run, monkeypatch, options, asked):
    questions = []

    def ask_all(model, given):
        questions.extend(given)
        return [question.output_type(steps=[]) for question in given]

    monkeypatch.delenv("PLANPROOF_MODEL", raising=False)
    monkeypatch.setattr(embedded, "is_fetched", lambda: True)
    monkeypatch.setattr(Model, "ask_all", ask_all)
    done = run("show", "p.txt", *options, p_txt="9:00 Dig\n11:00 Sow\n\nPS: Bo waters at 6pm.")
    assert (len(questions), "--model local" in done.text) == (asked, not asked)
