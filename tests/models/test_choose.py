import subprocess
import sys

import pytest

from planproof.models import choose_model, embedded
from planproof.plan import InputError


def test_none_is_no_model():
    assert choose_model("none") is None


def test_a_key_in_the_environment_is_not_a_choice(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    monkeypatch.setenv("PLANPROOF_BASE_URL", "http://127.0.0.1/v1")
    assert choose_model(None) is None
    assert choose_model("") is None


def test_the_default_is_the_embedded_model_once_it_is_fetched():
    file = embedded.model_file(embedded.CHAT_MODEL)
    file.with_suffix(".download").mkdir(parents=True)
    assert choose_model(None) is None
    file.write_bytes(b"GGUF")
    assert choose_model(None).name == "local"


def test_choosing_imports_nothing_heavy_and_fetches_nothing():
    script = """
import sys
from planproof.models import choose_model
for name in None, "local", "ollama:qwen3:8b":
    model = choose_model(name)
model.close()
heavy = {"pydantic", "openai", "httpx2", "numpy", "huggingface_hub", "xllamacpp", "filelock"}
print(model.name, sorted(heavy & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("ollama:qwen3:8b []\n", "")
    assert list(embedded.cache_folder().iterdir()) == []


@pytest.mark.parametrize("name", ["gpt", "anthropic:x", "relay", "ollama", "ollama:", "local:"])
def test_an_unknown_name_lists_the_valid_ones(name):
    with pytest.raises(InputError) as caught:
        choose_model(name)
    assert str(caught.value) == (
        f'There is no model called "{name}". Use one of: none, local, local:FILE.gguf, '
        "ollama:NAME, openai:NAME, openai-compatible:NAME."
    )


@pytest.mark.parametrize(
    ("name", "variable", "value", "problem"),
    [
        ("openai:x", "OPENAI_API_KEY", " ", "OpenAI's models need a key."),
        (
            "openai:x",
            "OPENAI_API_KEY",
            "“sk-1”",
            "OPENAI_API_KEY holds characters that no key has.",
        ),
        ("openai-compatible:x", "PLANPROOF_BASE_URL", "", "PLANPROOF_BASE_URL is not set."),
        ("ollama:x", "OLLAMA_BASE_URL", "localhost:80", "OLLAMA_BASE_URL is not a web address."),
        ("ollama:x", "OLLAMA_BASE_URL", "http://a:b/", "OLLAMA_BASE_URL is not a web address."),
        (
            "local",
            "PLANPROOF_MODEL_TIMEOUT",
            "soon",
            'PLANPROOF_MODEL_TIMEOUT is "soon", which is not a number of seconds.',
        ),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, variable, value, problem):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InputError) as caught:
        choose_model(name)
    assert caught.value.problem == problem


def test_a_model_file_must_exist_and_be_gguf(tmp_path):
    file = tmp_path / "model.gguf"
    with pytest.raises(InputError, match=r"model\.gguf: This model file cannot be opened \(No"):
        choose_model(f"local:{file}")
    file.write_text("<html>")
    with pytest.raises(InputError, match="not a GGUF model file"):
        choose_model(f"local:{file}")
