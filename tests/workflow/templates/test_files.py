from pathlib import Path

import pytest

from planproof.plan import InputError
from planproof.workflow.templates import FilledRule, fill_template
from planproof.workflow.templates.files import parse_template
from tests.workflow.templates.steps import TODAY

SAMPLE = (Path(__file__).parent / "frozen" / "format-1.toml").read_text("utf-8")


def fill(text, encoding="utf-8"):
    read = parse_template(text.encode(encoding), "sale.toml")
    return fill_template(read, {}, examples=True, today=TODAY)


def test_format_1_still_means_the_same():
    given = fill(SAMPLE)
    assert given.request == "Plan 2 January 2027, from 08:00 until 16:00."
    assert given.tasks.data.decode().replace('"', "").splitlines() == [
        "ID,Task,Who,Duration,Uses,Cost,Tags,Day,Start,Where,After",
        "t1,Bake: Scones,1 of Ann; Bo,20 min,oven,£4,bake; bake-1; kitchen,,,,",
        "t2,Bake: Brownies,1 of Ann; Bo,45 min,oven,£6,bake; bake-2; kitchen,,,,",
        "t3,Stall for the library,Bo,2 hours,,,stall,2 January 2027,14:00,Hall,t1; t2",
    ]
    assert given.must == (FilledRule("Spend at most £20", "the total cost is at most £20"),)
    assert given.prefer[1] == FilledRule("Bo bakes", 'there is a tag:bake with "Bo"')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_may_be_saved_on_windows(encoding):
    assert fill(SAMPLE.replace("\n", "\r\n"), encoding) == fill(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\nformat = 1", "\nformat = 2", "format 2.*Upgrade planproof"),
        ("\nformat = 1", "", "not a template"),
        ('title = "Bake sale"', "title = Bake sale", "not TOML.*line 3"),
        ('kind = "time"', 'kind = "clock"', "Under blanks 3 kind"),
        ('uses = "oven"', 'use = "oven"', "Under tasks 1 use"),
        ("closes - hours", "closes – hours", "cannot be worked out"),
        ("Plan {day}", "Plan {cause}", "where they could be misread"),
        ('where = "Hall"', 'where = "{cause}"', "where they could be misread"),
    ],
)
def test_a_faulty_template_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        fill(SAMPLE.replace(old, new))


def test_the_example_in_the_manual_runs():
    page = (Path(__file__).parents[3] / "docs" / "templates.md").read_text("utf-8")
    names = {}
    exec(page.split("```python\n")[1].split("```")[0], names)
    assert names["report"].verdict == "holds"
