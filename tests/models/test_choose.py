import subprocess
import sys

import pytest

from planproof.models import choose_model, embedded, managing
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


def test_the_order_of_choice(monkeypatch):
    file = embedded.model_file(embedded.CHAT_MODEL)
    file.parent.mkdir()
    file.write_bytes(b"GGUF")
    managing.use("none")
    assert choose_model(None) is None
    managing.use("ollama:saved")
    assert choose_model(None).name == "ollama:saved"
    monkeypatch.setenv("PLANPROOF_MODEL", "ollama:variable")
    assert choose_model(None).name == "ollama:variable"
    assert choose_model("ollama:given").name == "ollama:given"
    monkeypatch.delenv("PLANPROOF_MODEL")
    managing.use("auto")
    assert choose_model(None).name == "local"


def test_a_default_that_cannot_be_used_says_where_it_came_from():
    managing.use("anthropic:x")
    with pytest.raises(InputError, match=r"ANTHROPIC_API_KEY is not set.*`planproof models use`"):
        choose_model(None)


def test_which_models_are_capable(monkeypatch, tmp_path):
    for variable in "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY":
        monkeypatch.setenv(variable, "made-up")
    monkeypatch.setenv("PLANPROOF_BASE_URL", "http://127.0.0.1/v1")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "m.gguf").write_bytes(b"GGUF")
    always = ["openai:x", "anthropic:x", "gemini:x", "relay", "relay:box"]
    if_said = ["ollama:x", "openai-compatible:x", "local:m.gguf"]

    def capable():
        return [name for name in [*always, *if_said, "local"] if choose_model(name).capable]

    assert capable() == always
    managing.use("local:m.gguf", capable=True)
    managing.use("ollama:another", capable=True)
    assert capable() == [*always, "local:m.gguf"]
    monkeypatch.setenv("PLANPROOF_MODEL_CAPABLE", "1")
    assert capable() == always + if_said
    monkeypatch.setenv("PLANPROOF_MODEL_CAPABLE", "0")
    assert capable() == always


def test_choosing_imports_nothing_heavy_and_fetches_nothing():
    script = """
import sys
from planproof.models import choose_model
for name in None, "local", "relay", "ollama:qwen3:8b":
    model = choose_model(name)
model.close()
heavy = {"pydantic", "openai", "httpx2", "numpy", "huggingface_hub", "xllamacpp", "filelock"}
heavy |= {"jinja2", "asyncio"}
print(model.name, sorted(heavy & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("ollama:qwen3:8b []\n", "")
    assert list(embedded.cache_folder().iterdir()) == []


@pytest.mark.parametrize("name", ["gpt", "anthropic", "relay:", "ollama", "ollama:", "local:"])
def test_an_unknown_name_lists_the_valid_ones(name):
    with pytest.raises(InputError) as caught:
        choose_model(name)
    assert str(caught.value) == (
        f'There is no model called "{name}". Use one of: none, local, local:FILE.gguf, '
        "ollama:NAME, openai:NAME, anthropic:NAME, gemini:NAME, openai-compatible:NAME, relay, "
        "relay:FOLDER."
    )


@pytest.mark.parametrize(
    ("name", "variable", "value", "problem"),
    [
        ("openai:x", "OPENAI_API_KEY", " ", "OPENAI_API_KEY is not set."),
        ("anthropic:x", "OPENAI_API_KEY", "another's", "ANTHROPIC_API_KEY is not set."),
        ("gemini:x", "GEMINI_API_KEY", "", "GEMINI_API_KEY is not set."),
        (
            "ollama:x",
            "OLLAMA_BASE_URL",
            "http://me:12/3@a",
            "OLLAMA_BASE_URL is not a web address.",
        ),
        (
            "ollama:x",
            "PLANPROOF_MODEL_CAPABLE",
            "very",
            'PLANPROOF_MODEL_CAPABLE is "very", which is not on or off.',
        ),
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
