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
