"""A plan with a few steps changed is written in part, and must come out as if written whole."""

import json
import random
from dataclasses import replace

import pytest

from planproof.formats.plan_json import dump_plan, load_plan
from planproof.plan import InputError, exactly
from planproof.store.edited import write_plan
from tests.store import samples


def written(plan, last=None):
    return write_plan(plan, last, lambda part: load_plan(part, "plan"))


def with_step(plan, index, **fields):
    steps = list(plan.steps)
    steps[index] = replace(steps[index], **fields)
    return replace(plan, steps=tuple(steps))


def test_after_any_edits_it_is_the_same_text_as_the_whole():
    chance, plan = random.Random(6), samples.plan("fair", 6)
    last = written(plan)
    for n in range(150):
        index, other = chance.sample(range(6), 2)
        edits = [
            with_step(plan, index, start=exactly(n)),
            with_step(plan, index, title=f"Stall {n}"),
            with_step(plan, index, after=(plan.steps[other].id,)),
            replace(plan, steps=tuple(chance.sample(plan.steps, 6))),
            replace(plan, name=f"p{n}"),
            replace(plan, guesses=(f"Guess {n}",)),
            replace(plan, span=replace(plan.span, first_date=plan.span.date_of(1))),
        ]
        last = written(plan := chance.choice(edits), last)
        assert json.dumps(last.json) == json.dumps(dump_plan(plan))


def test_an_edit_that_could_not_be_opened_again_is_refused():
    plan = with_step(samples.plan("fair"), 0, parent="s2")
    for faulty in (with_step(plan, 0, position=-1), with_step(plan, 1, parent="s1")):
        with pytest.raises(InputError):
            written(faulty, written(plan))
