import pytest

from planproof.plan import InputError
from planproof.read import parse_rule_list, read_rule_list
from tests.read.workbooks import saved, workbook, xlsx


def rules(tmp_path, text):
    path = tmp_path / "rules.txt"
    path.write_text(text, encoding="utf-8")
    return [(rule.source.line, rule.source.text) for rule in read_rule_list(path)]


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


def listed(data, name="rules.md"):
    return [(rule.source.text, rule.strength) for rule in parse_rule_list(data, name)]


LINES = [
    "no swim, no run, no gym",
    "Rule, then exception, then lunch",
    "must finish by 5",
    "prefer mornings",
    "Important: no nuts",
    "low: no naps",
    "no naps (high)",
    "Ada: never on Fridays",
    "no hard sessions",
    "  indented, and a rule of its own",
    'ltl: G("meal" -> F tag:meds) | "a_b_c"',
    '"swim" comes first',
    "2 * 3 * 4 guests",
    "a | b",
    "lunch",
]


def test_a_plain_file_gives_one_rule_for_each_line():
    assert listed("\n".join(LINES), "rules.txt") == [(line.strip(), None) for line in LINES]
    for line in LINES:
        assert listed(f"{line}\n{line}", "rules.txt") == [(line.strip(), None)] * 2


def test_headings_give_strength_until_the_next_of_their_level():
    page = """# Trip rules
- one
## Must
- two
### Food
- three
### High priority
- four
## Preferences (if we can)
1. five
## Nice to have
- six
## Travel
- seven

**Hard rules:**
- eight

Soft:
nine
"""
    strengths = [None, "hard", "hard", "hard", "medium", "low", None, "hard", "medium"]
    assert [strength for _, strength in listed(page)] == strengths


def test_bullets_may_be_nested_wrapped_and_bold():
    page = """- **Must**
  - no **nuts**, and nothing
    before 9am
  - Meals:
    - lunch daily
- Prefer:
  - On Fridays:
    - no meetings
  - Ada should not:
    - drive
- no swim
  - no run
"""
    assert listed(page) == [
        ("no nuts, and nothing before 9am", "hard"),
        ("lunch daily", "hard"),
        ("On Fridays, no meetings", "medium"),
        ("Ada should not drive", "medium"),
        ("no swim", None),
        ("no run", None),
    ]


def test_a_mark_on_the_line_outweighs_its_heading():
    page = "## Prefer\n- Must: a\n- **Hard:** b\n- [nice to have] c\n- d (must)\n- e"
    assert listed(page) == [*zip("abcde", ["hard", "hard", "low", "hard", "medium"], strict=True)]


@pytest.mark.parametrize("line", ["**No nuts**", "Finish by 5:", "**Lunch is required**"])
def test_a_rule_dressed_as_a_heading_is_still_a_rule(line):
    assert line.strip("*") in dict(listed(f"{line}\n\nno swim"))


def test_a_table_in_markdown():
    page = "| # | Rule | Type |\n|---|---|---|\n| 1 | no **swim** | Must |\n| 2 | no run | prefer |"
    assert listed(page) == [("no swim", "hard"), ("no run", "medium")]


@pytest.mark.parametrize(
    ("heading", "cells", "strengths"),
    [
        ("Strength", ["Must", "prefer", ""], ["hard", "medium", None]),
        ("Hard/Soft", ["HARD", "Soft"], ["hard", "medium"]),
        ("Priority", ["Critical", "High", "Medium", "low"], ["hard", "high", "medium", "low"]),
        ("Required?", ["yes", "No", "TRUE"], ["hard", "medium", "hard"]),
        ("Optional", ["yes", "no"], ["low", "hard"]),
        ("MoSCoW", ["M", "Should have", "C"], ["hard", "high", "low"]),
        ("Weight", ["100", "80", "50", "5"], ["hard", "high", "medium", "low"]),
        ("Category", ["Food", "Travel"], [None, None]),
    ],
)
def test_a_column_of_strengths(heading, cells, strengths):
    rows = [["Rule", heading], *(["no swim", cell] for cell in cells)]
    text = "\n".join(map(";".join, rows))
    for data, name in ((text, "r.csv"), (text, "standard input"), (xlsx(Rules=rows), "r.xlsx")):
        assert listed(data, name) == [("no swim", strength) for strength in strengths]


def test_a_hard_rule_stays_hard_whatever_its_priority():
    text = "Rule,Type,Priority\nno swim,must,low\nno run,prefer,high\n"
    assert listed(text, "r.csv") == [("no swim", "hard"), ("no run", "high")]


def test_a_column_or_a_sheet_for_each_strength():
    both = [("no swim", "hard"), ("late start", "medium"), ("lunch", "hard")]
    assert listed("Must,Prefer\nno swim,late start\nlunch,\n", "r.csv") == both
    data = xlsx(Must=[["no swim"]], Prefer=[["Rule"], ["late start"]])
    assert listed(data, "r.xlsx") == both[:2]


def test_a_csv_file_with_no_header():
    assert listed('no swim, no run\n"lunch, daily"\n', "r.csv") == [
        ("no swim, no run", None),
        ("lunch, daily", None),
    ]
    assert listed("no swim,must\nno run,prefer", "r.csv") == [
        ("no swim", "hard"),
        ("no run", "medium"),
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Rule,Strength\nno swim,must\nno run,mustt", r'line 3: "mustt" \(under Strength\)'),
        ("Rule,Priority\nno swim,1\nno run,3", "scale that cannot be told"),
        ("Rule,MoSCoW\nno swim,Won't", "does not say how strong"),
        ("Rule,Type,Required\nno swim,prefer,yes", "contradicts"),
        ("Rule,Strength\nno swim, no run,must", "beyond the last heading"),
        ("Rule,Strength\nno swim,must\n,prefer,\n,must\n" + "a b,\n" * 10_001, "10,000 rules"),
    ],
    ids=range(6),
)
def test_a_strength_that_cannot_be_told_is_refused(text, problem):
    with pytest.raises(InputError, match=problem):
        listed(text, "r.csv")


def test_a_fault_in_a_workbook_names_its_cell():
    with pytest.raises(InputError, match='sheet "Rules", cell B2'):
        listed(xlsx(Rules=[["Rule", "Strength"], ["no swim", "very"]]), "r.xlsx")
    book = workbook(One=[["no swim"]], Two=[["Rule"], ["no run"]])
    book["Two"].sheet_state = "hidden"
    with pytest.raises(InputError, match='"Two" is hidden'):
        listed(saved(book), "r.xlsx")
