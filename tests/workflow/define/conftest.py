from contextlib import ExitStack

import pytest

from planproof.workflow.engines import Engines
from tests.models.server import ModelServer


@pytest.fixture(scope="module")
def engines():
    with Engines("none") as running:
        yield running


@pytest.fixture
def scripted(monkeypatch):
    """Gives engines whose model has these replies, and its server."""
    with ExitStack() as running:

        def serve(*replies, capable=True):
            server = running.enter_context(ModelServer(*replies))
            return running.enter_context(Engines(server.use(monkeypatch, capable))), server

        yield serve
