"""Whatever is in a table or a rule list, it is read or refused, and never crashes."""

import contextlib
import csv
import io
import random
import zipfile
from dataclasses import replace

import pytest

from planproof.plan import InputError, Request, Step, exactly
from planproof.read import parse_plan_bytes, parse_rule_list
from planproof.read.tasks import parse_tasks
from planproof.write.tables import as_table, in_standard_columns
from tests.read.reading import TODAY
from tests.read.workbooks import xlsx

HEADINGS = [
    *("Task", "Task", "Day", "Date", "Start", "End", "Time", "Duration", "Who", "Room", "Cost"),
    *("ID", "WBS", "Predecessors", "Outline Level", "Parent", "Notes", "Mon", "Tue", "2027-05-03"),
    *("Rule", "Strength", "Must", "Prefer", "Weight", "Required?", "From", "To", "Rate", ""),
]
CELLS = [
    *("", "", "Dig", "Ada; Bo", "Total", "9:00", "9-5", "25:00", "2:30 pm", "morning", "Mon", "x"),
    *("Mon–Fri", "2027-05-03", "2027-02-30", "3/4/27", "24/4/2027 9:00", "5–6 May", "46500", "0"),
    *("1", "2", "1.1", "2FS+1d", "11SS12", "90 min", "3 days", "26:00", "$5", "-1,50 €", "1e9"),
    *("#REF!", "=A1", "must", "low", "yes", "100", "no swim", "a\nb", '"', "²", "Day 999", "h"),
    *("9999-12-31", "open", "1/0", "1 hour or more", "09:00 to 08:00", "Friday of week 9999", "\\"),
]
LINES = [
    *("# Must", "## Food", "**Prefer**", "Soft:", "- no swim", "  - On Fridays:", "    more", ""),
    *("| Rule | Type |", "|---|---|", "| a | must |", "|", "1. [x] b", "<!--", "-->", "===", "```"),
]


def read(data, name, **options):
    return parse_plan_bytes(data, name, today=TODAY, **options)


def table(pick):
    width = pick.randint(1, 6)
    models = pick.choices(CELLS, k=width)
    rows = [
        [cell if pick.random() < 0.7 else pick.choice(CELLS) for cell in models]
        for _ in range(pick.randint(1, 4))
    ]
    return [pick.choices(HEADINGS, k=width), *rows]


def as_text(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def try_all(data, name, pick):
    with contextlib.suppress(InputError):
        assert parse_rule_list(data, name)
    with contextlib.suppress(InputError):
        parse_tasks(data, name, Request(today=TODAY))
    try:
        plan = read(data, name)
    except InputError:
        return
    first, *others = plan.steps
    later = {"start": exactly(2000), "end": exactly(2100), "all_day": False, "who": ("Cy",)}
    steps = (replace(first, **later), *others, Step(id="new", title="Tea", **later))
    written, _ = as_table(replace(plan, steps=steps), ".csv", read)
    assert len(read(written, "back.csv").steps) == len(steps)
    marked = in_standard_columns(plan, pick.choice([".csv", ".md"])).decode("utf-8-sig")
    parts = marked.replace("|", ",|").split(",")
    parts[pick.randrange(len(parts))] = pick.choice(CELLS)
    with contextlib.suppress(InputError):
        assert read(",".join(parts).replace(",|", "|").encode(), "edited").steps


@pytest.mark.parametrize("seed", range(3))
def test_tables(seed, rounds=60):
    pick = random.Random(seed)
    for n in range(rounds):
        rows = table(pick)
        data = as_text(rows) if n % 10 else xlsx(Mon=rows, Other=table(pick))
        try_all(data, "plan.csv", pick)


def test_rule_lists(rounds=500):
    pick = random.Random(0)
    for _ in range(rounds):
        text = "\n".join(pick.choices(LINES + CELLS[:20], k=pick.randint(1, 9)))
        with contextlib.suppress(InputError):
            assert parse_rule_list(text, pick.choice(["rules.md", "rules.txt"]))


def test_damaged_workbooks(rounds=60):
    pick = random.Random(0)
    whole = zipfile.ZipFile(io.BytesIO(xlsx(Plan=[["Task", "Cost"], ["Dig", (5, "0%")]])))
    for _ in range(rounds):
        out, target = io.BytesIO(), pick.choice([n for n in whole.namelist() if "xl/" in n])
        with zipfile.ZipFile(out, "w") as archive:
            for name in whole.namelist():
                part = bytearray(whole.read(name))
                if name == target:
                    at = pick.randrange(len(part))
                    part[at : at + pick.choice([1, 5, 999])] = pick.choice([b"", b"9", b"<", b'"'])
                archive.writestr(name, bytes(part))
        with contextlib.suppress(InputError):
            assert read(out.getvalue(), "plan.xlsx").steps
