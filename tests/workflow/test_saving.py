import subprocess
import sys
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from planproof.judge.opinions import Flag, Taste
from planproof.plan import InputError, Line, Money
from planproof.read import read_plan
from planproof.workflow import Change, CheckedPlan, CheckedRule, Conflict, Report, Suggestion
from planproof.workflow.defining import define_all, sources
from planproof.workflow.facts import match_rules, with_facts
from planproof.workflow.saving import FORMATS, check_destination, render, save
from planproof.workflow.verifying import Verifier
from planproof.write.charts import chart_of
from tests.read.reading import TODAY, read, titles
from tests.write.any_plans import TRICKY

CASES = Path(__file__).parents[1] / "cases"
PLAN_ENDINGS = [ending for ending, form in FORMATS.items() if not form.whole_report]
DAY_OUT = read("3 May 2027\n09:00-11:00 Swim\n10:00-12:00 Talk\n12:00-13:00 Lunch")


def report_of(*plans, **rest):
    return Report(plans=tuple(CheckedPlan(plan=plan) for plan in plans), **rest)


def page(report):
    return LexborHTMLParser(render(report, ".html").decode())


def rule(text, verdict, *steps, hard=True, **rest):
    rest = {"reading": f"reading of {text}", "strength": "hard"} | rest
    return CheckedRule(text=text, verdict=verdict, steps=steps, hard=hard, **rest)


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir()))
def test_verdicts_are_the_same_after_a_round_trip_in_any_format(case, tmp_path):
    def verdicts(plan):
        plan = with_facts(plan, rules)
        checked = Verifier(None, False, None).evaluate(plan, rules, match_rules(plan, rules))
        return [rule.verdict for rule in checked.rules]

    paths = sorted((CASES / case).glob("plan-*"))
    plan = read_plan(paths[len(case) % len(paths)], today=TODAY)
    rules = define_all(sources(CASES / case / "sentences.txt"), [], [plan])
    expected = verdicts(plan)
    for ending in PLAN_ENDINGS:
        if ending != ".ics" or plan.span.first_date:
            save(report_of(plan), tmp_path / f"plan{ending}")
            assert verdicts(read_plan(tmp_path / f"plan{ending}")) == expected, ending


@pytest.mark.parametrize("ending", PLAN_ENDINGS)
def test_titles_stay_text_in_any_format(ending, tmp_path):
    steps = tuple(
        replace(DAY_OUT.steps[0], id=f"s{n}", title=t) for n, t in enumerate(TRICKY[:4], 1)
    )
    save(report_of(replace(DAY_OUT, steps=steps)), tmp_path / f"plan{ending}")
    found = titles(read_plan(tmp_path / f"plan{ending}"))
    assert [title.split() for title in found] == [title.split() for title in TRICKY[:4]]


def test_of_ranked_plans_the_best_is_saved_and_a_note_says_so(tmp_path):
    best, other = (replace(read(f"09:00 {name}"), name=name) for name in ("Swim", "Run"))
    notes = save(report_of(best, other, ranked=True), tmp_path / "A.ICS", start=date(2027, 5, 3))
    assert titles(read_plan(tmp_path / "A.ICS")) == ["Swim"]
    assert notes[0].startswith("Only Swim was saved")


@pytest.mark.parametrize(
    ("report", "name", "message"),
    [
        (report_of(), "a.csv", "no plan to save.*html"),
        (report_of(DAY_OUT, DAY_OUT), "a.json", "2 plans, and the file holds one"),
        (report_of(read("09:00 Swim")), "a.ics", "--start DATE"),
        (report_of(DAY_OUT), "a.pdf", r'as "\.pdf".*\.md, \.csv, \.tsv, .* or \.html'),
    ],
)
def test_a_refusal_leaves_the_old_file(report, name, message, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=message):
        save(report, tmp_path / name)
    assert (tmp_path / name).read_text() == "old"


def test_a_destination_is_checked_without_writing(tmp_path):
    check_destination(tmp_path / "a.html")
    for path, zone in ((tmp_path / "a", None), (tmp_path / "no/a.md", None), ("a.ics", "Mars")):
        with pytest.raises(InputError):
            check_destination(path, zone=zone)
    assert not list(tmp_path.iterdir())


def test_importing_it_loads_no_writer():
    code = (
        "import sys, planproof.workflow.saving; print({'jinja2', 'icalendar'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_page_puts_violations_first_and_links_them_to_their_steps():
    swim, talk, _ = DAY_OUT.steps
    rules = (
        rule("fine", "holds", assumptions=("Unpriced is free.",)),
        rule("unsure", "unknown", questions=("Who swims?",)),
        rule("no overlaps", "broken", swim, talk, explanation="Swim overlaps Talk."),
    )
    html = page(Report(plans=(CheckedPlan(plan=DAY_OUT, rules=rules),)))
    assert "This plan breaks 1 rule" in html.css_first("h1").text()
    cards = html.css(".rule")
    assert [card.css_first(".badge").text() for card in cards] == [
        "✕ broken",
        "? unknown",
        "✓ holds",
    ]
    rows = [html.css_first(link.attributes["href"]) for link in cards[0].css("a")]
    assert [row.css_first("b").text() for row in rows] == ["Swim", "Talk"]
    assert all("✕ rule 3" in row.text() for row in rows)
    for said in ("Swim overlaps Talk.", "reading of fine", "Unpriced is free.", "Who swims?"):
        assert said in html.body.text()


@pytest.mark.parametrize("text", [*TRICKY[1:3], '"><img src=x onerror=alert(1)>', "{{ 7*7 }}"])
def test_every_part_of_the_page_is_shown_and_stays_text(text):
    def said(part):
        return f"{part}{text}"

    step = replace(
        DAY_OUT.steps[0],
        id=text,
        title=said("title"),
        who=(said("who"),),
        where=said("where"),
        notes=(said("remark"),),
        cost=Money(Decimal(5), said("currency")),
        unverified=("cost",),
    )
    lines = (Line(4, said("unread"), "unread"),)
    plan = replace(DAY_OUT, name=said("name"), steps=(step,), lines=lines, guesses=(said("guess"),))
    taste = Taste(preference="", level="partly", reason=said("reason"), suggestion=said("try"))
    checked = CheckedPlan(
        plan=plan,
        rules=(
            rule(said("rule"), "broken", step),
            rule("calm", "unknown", hard=False, judged=taste),
        ),
        changes=(Change(step=step, kinds=("moved",), before=said("before"), after=said("after")),),
        stars=3,
        flags=(Flag(kind="duration", text=said("flag"), steps=(text,)),),
    )
    way = Suggestion(text=said("way"), rule="", reading=None, plan=checked, gives_up=said("loss"))
    conflict = Conflict(
        rules=(said("clash"),), readings=("",), minimal=True, explanation="", suggestions=(way,)
    )
    html = page(Report(plans=(checked, checked), conflict=conflict, notes=(said("note"),)))
    parts = "title who where remark currency unread name guess reason try rule before after flag"
    for part in (*parts.split(), "way", "loss", "clash", "note"):
        assert said(part) in html.body.text()
    assert all(word in html.body.text() for word in ("Judged, not proved", "★★★☆☆", "unverified"))
    assert not html.css("script, img, link, iframe, [src], [onerror]")
    assert "default-src 'none'" in html.css_first("meta[http-equiv]").attributes["content"]
    ids = [node.id for node in html.css("[id]")]
    assert len(ids) == len(set(ids))
    assert {link.attributes["href"] for link in html.css("a")} <= {f"#{name}" for name in ids}


def test_a_plan_with_no_rules_claims_no_verdict():
    assert page(report_of(DAY_OUT)).css_first("h1").text() == "plan.txt"


def test_only_steps_that_overlap_stand_side_by_side():
    (day,) = chart_of(DAY_OUT).days
    assert [(b.rows, b.columns) for b in day.blocks] == [
        ((1, 3), (1, 2)),
        ((2, 4), (2, 3)),
        ((4, 5), (1, 3)),
    ]


def test_a_night_is_drawn_on_both_days_and_an_empty_day_is_kept():
    chart = chart_of(read("Mon 22:00-06:00 Watch\nThu 09:00-10:00 Swim"))
    assert [[b.step.title for b in day.blocks] for day in chart.days] == [
        ["Watch"],
        ["Watch"],
        [],
        ["Swim"],
    ]


def test_a_long_project_is_bars_and_an_untimed_plan_is_a_list():
    chart = chart_of(read("Task,Start,End\nDig,2027-01-01,2027-02-19\nPour,2027-02-20,2027-07-19"))
    assert [(bar.left, bar.width) for bar in chart.bars] == [
        pytest.approx((0, 25)),
        pytest.approx((25, 75)),
    ]
    assert [label for _, label in chart.ticks][:2] == ["Jan 2027", "Feb 2027"]
    listed = page(report_of(read("1. Dig\n2. Pour"))).css(".numbered b")
    assert [node.text() for node in listed] == ["Dig", "Pour"]
