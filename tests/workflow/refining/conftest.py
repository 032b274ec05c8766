import pytest

from planproof.workflow.engines import Engines
from tests.workflow.refining.outing import holding


@pytest.fixture(scope="module")
def engines():
    with Engines("none") as engines:
        yield engines


@pytest.fixture(scope="module")
def weekend(engines, tmp_path_factory):
    return holding(tmp_path_factory.mktemp("weekend"), engines)
