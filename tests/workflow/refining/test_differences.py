from dataclasses import replace
from decimal import Decimal

from planproof.plan import Money, Plan, Span, Step, exactly
from planproof.workflow.differences import changes_between


def timed(id_, title, start, end, **more):
    return Step(id=id_, title=title, start=exactly(start * 60), end=exactly(end * 60), **more)


def kinds(before, after, span=Span("clock")):  # noqa: B008
    plans = (Plan(name="plan", steps=tuple(steps), span=span) for steps in (before, after))
    return {change.step.title: change.kinds for change in changes_between(*plans)}


def test_each_kind_of_change():
    before = [timed(f"s{n}", title, n, n + 2) for n, title in enumerate("ABCDEF", 8)]
    after = [
        timed("s8", "A", 7, 9, who=("Ada",)),
        timed("s9", "B", 10, 11),
        replace(before[2], title="Z"),
        replace(before[3], cost=Money(Decimal(5))),
        before[4],
        timed("s20", "G", 20, 21),
    ]
    assert kinds(before, after) == {
        "A": ("moved", "reassigned"),
        "B": ("shortened",),
        "Z": ("renamed",),
        "D": ("repriced",),
        "G": ("added",),
        "F": ("dropped",),
    }


def test_unrelated_plans_are_paired_by_title():
    before = [timed("s1", "Swim", 9, 10), timed("s2", "Lunch", 12, 13)]
    after = [timed("s1", "Lunch", 12, 13), timed("s2", "Nap", 14, 15)]
    assert kinds(before, after) == {"Nap": ("added",), "Swim": ("dropped",)}


def test_one_step_moved_down_a_list_is_one_change():
    def listed(order):
        return [Step(id=title, title=title, position=n) for n, title in enumerate(order)]

    assert kinds(listed("ABCD"), listed("BCDA"), Span()) == {"A": ("moved",)}
    assert set(kinds(listed("ABCD"), listed("CBAD"), Span())) == {"A", "C"}
