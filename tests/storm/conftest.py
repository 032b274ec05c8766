import pytest

from planproof.storm import Storm


@pytest.fixture(scope="module")
def storm():
    with Storm() as running:
        yield running
