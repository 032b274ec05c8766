from types import SimpleNamespace

import pytest

from planproof import storm


@pytest.fixture(scope="session")
def running_storm():
    with storm.Storm() as running:
        yield running


@pytest.fixture(autouse=True)
def one_storm(monkeypatch, running_storm):
    """Every check gets Storm's verdict too, without waiting for a new process each time."""
    lent = SimpleNamespace(
        start=running_storm.start, confirm=running_storm.confirm, close=lambda: None
    )
    monkeypatch.setattr(storm, "Storm", lambda: lent)
