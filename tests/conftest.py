import os
import re

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

PRIVATE = re.compile(r"PLANPROOF_|OPENAI|ANTHROPIC|GEMINI|GOOGLE_API|OLLAMA|API_KEY|HF_TOKEN")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path_factory):
    """No test sees the developer's keys, endpoints, settings or downloaded models."""
    for name in [name for name in os.environ if PRIVATE.search(name)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PLANPROOF_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("PLANPROOF_CACHE", str(tmp_path_factory.mktemp("cache")))


def pytest_addoption(parser):
    about = "test the store and the jobs on a throw-away PostgreSQL too"
    parser.addoption("--postgres", action="store_true", help=about)


def pytest_ignore_collect(collection_path, config):
    is_for_postgres = collection_path.name.startswith("test_postgres")
    return True if is_for_postgres and not config.getoption("postgres") else None


def pytest_generate_tests(metafunc):
    """With --postgres, a test marked `both_databases` runs a second time."""
    if metafunc.config.getoption("postgres") and "database" in metafunc.fixturenames:
        if metafunc.definition.path.name.startswith("test_postgres"):
            metafunc.parametrize("database", ["postgres"], indirect=True, scope="session")
        elif metafunc.definition.get_closest_marker("both_databases"):
            metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True, scope="session")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: with --postgres, it runs on that too")


@pytest.fixture(scope="session")
def database(request):
    return getattr(request, "param", "sqlite")


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import cluster

    with cluster() as started:
        yield started


@pytest.fixture
def url(database, request):
    """Of an empty database, or None for SQLite."""
    return request.getfixturevalue("postgres").new_database() if database == "postgres" else None
