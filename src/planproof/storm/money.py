"""Costs, in minor units so that Storm adds them exactly."""

from __future__ import annotations

from planproof.plan import Step
from planproof.rules.matches import Assumption
from planproof.storm import expressions as ex
from planproof.storm.expressions import Bounds
from planproof.storm.model import Row, Table
from planproof.storm.readings import Readings

_MINOR_UNITS = 100


def cost_of(plan: Readings, row: Row[Step], currency: str | None) -> Bounds:
    about, cost = _about("cost", currency), plan.scene.cost
    return plan.number(row, "cost", about, lambda step: cost(step, currency), _MINOR_UNITS)


def with_stated_total(plan: Readings, found: Bounds, currency: str | None, whole: bool) -> Bounds:
    """What a stated total has over the prices is spent on some steps or other.

    `found` is the sum over some of the steps, or over the `whole` plan.
    """
    scene = plan.scene
    if scene.plan.stated_total is None:
        return found
    stated = plan.model.number(
        Row(Table("total", [scene.plan.stated_total], str), 0),
        "stated_total",
        _about("the total that the plan states", currency),
        lambda money: scene.in_currency(money, currency),
        _MINOR_UNITS,
    )
    rows = plan.step_rows[: len(scene.plan.steps)]
    priced = ex.lowest(ex.total(cost_of(plan, row, currency) for row in rows))
    raised = ex.greatest((found, stated)) if whole else ex.plus(found, ex.minus(stated, priced))
    most = raised if Assumption.FREE in scene.assumed else ex.ANY_NUMBER
    more_is_stated = ex.compare(ex.lowest(stated), ">", priced)
    return ex.choice(more_is_stated, ex.spanning(raised if whole else found, most), found)


def _about(what: str, currency: str | None) -> str:
    return f"{what} in {currency}" if currency else what
