from contextlib import nullcontext

import pytest

from planproof import storm


@pytest.fixture(scope="session")
def running_storm():
    with storm.Storm() as running:
        yield running


@pytest.fixture(autouse=True)
def one_storm(monkeypatch, running_storm):
    """Every check gets Storm's verdict too, without waiting for a new process each time."""
    monkeypatch.setattr(storm, "Storm", lambda: nullcontext(running_storm))
