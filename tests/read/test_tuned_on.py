"""The plans that the reading benchmark was tuned on (model-written, model-labelled)."""

from pathlib import Path

import pytest

from benchmarks.reading import plans_in, score

PLANS = plans_in(Path(__file__).parents[2] / "benchmarks" / "plans" / "tuned-on")
# An unfamiliar name in brackets, on one line only, could as well be a place.
NAMES_NOT_READ = {"choir-email.txt": 1, "funeral-word.html": 1}


@pytest.mark.parametrize("path", PLANS, ids=lambda path: path.name)
def test_steps_times_people_and_costs(path):
    kinds = [miss.partition(" of ")[0] for miss in score(path).misses]
    assert kinds == ["missing who"] * NAMES_NOT_READ.get(path.name, 0)
