"""Mermaid Gantt charts."""

import pytest

from tests.read.reading import read, times, titles

CHART = """\
gantt
    title Shed
    dateFormat YYYY-MM-DD
    %% the slab first
    section Base
    Dig      :done, dig, 2027-03-04, 3d
    Pour     :crit, pour, after dig, 1d
    section Top
    Frame    :2d
    Handover :milestone, after pour dig, 0d
"""


def fenced(chart):
    return f"Here is your chart:\n\n```mermaid\n{chart}```\n"


@pytest.mark.parametrize("text", [CHART, fenced(CHART)])
def test_tasks_follow_one_another(text):
    plan = read(text, "plan.md")
    assert titles(plan) == ["Dig", "Pour", "Frame", "Handover"]
    days = [(start[8:10], end[8:10]) for start, end in times(plan)]
    assert days == [("04", "07"), ("07", "08"), ("08", "10"), ("08", "08")]
    assert (plan.steps[1].after, plan.steps[2].texts["section"]) == (("s1",), "Top")
    assert plan.unread == ()


def test_excluded_days_lengthen_a_task():
    plan = read(fenced(CHART.replace("title Shed", "excludes weekends")))
    assert times(plan)[0] == ("2027-03-04T00:00", "2027-03-09T00:00")


def test_clock_times():
    plan = read(fenced("gantt\ndateFormat HH:mm\nProve : a, 17:30, 90m\nBake : after a, 1h\n"))
    assert times(plan) == [("17:30", "19:00"), ("19:00", "20:00")]


def test_a_task_that_cannot_be_placed_is_unread_and_so_is_what_follows_it():
    plan = read(fenced(CHART.replace("after dig, 1d", "after nothing, 1d")))
    assert (titles(plan), len(plan.unread)) == (["Dig"], 3)


def test_a_chart_beside_the_steps_adds_none():
    plan = read("- 4 March: Dig\n- 7 March: Pour\n- 8 March: Frame\n\n" + fenced(CHART))
    assert titles(plan) == ["Dig", "Pour", "Frame"]
    assert [line.text.split()[0] for line in plan.unread] == ["Handover"]
