import pytest

from planproof.workflow.workspace import Engines


@pytest.fixture(scope="module")
def engines():
    with Engines("none") as running:
        yield running
