import io
import json
import sys

import pytest

from planproof.cli.model_commands import offer_download
from planproof.models import cache, choose_model, embedded, scoring, settings, terminal
from tests.models.server import FAILURES, KEY, ModelServer, failing
from tests.models.test_stages import cached, echo, stage


@pytest.fixture
def fetches(monkeypatch):
    """The download itself is tested beside the models."""
    calls = []

    def fetch(repository, report):
        calls.append(file := embedded.model_file(repository))
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(b"GGUF")
        return file

    def fetch_matcher(report):
        for repository in scoring.ENTAILMENT, scoring.SIMILARITY:
            scoring.folder_of(repository).mkdir(parents=True, exist_ok=True)

    monkeypatch.setattr(embedded, "fetch", fetch)
    monkeypatch.setattr(scoring, "fetch", fetch_matcher)
    return calls


def test_the_list_says_what_is_set_up_and_shows_no_secret(run, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("PLANPROOF_BASE_URL", f"http://me:{KEY}@127.0.0.1:8080/{KEY}/v1")
    done, data = run("models"), run("models", "--json")
    assert done.status == 0
    assert "The default is none, because no model is chosen" in done.text
    for words in "not fetched", "key in ANTHROPIC_API_KEY", "GEMINI_API_KEY is not set", ":8080":
        assert words in done.text
    unready = [option["name"] for option in data.json["options"] if not option["ready"]]
    assert unready == ["local", "openai:NAME", "gemini:NAME"]
    assert KEY not in done.out + data.out


def test_fetching_makes_the_embedded_model_the_default(run, fetches):
    assert "The default is local" in run("models", "fetch").text
    assert run("models", "--json").json["default"]["source"] == "fetched"


def test_the_matcher_can_be_fetched_without_the_chat_model(run, fetches):
    assert "fetch matcher" in run("models").text
    assert run("models", "fetch", "matcher").status == 0
    assert run("models", "--json").json["matcher_fetched"] and not fetches


def test_use_is_remembered(run):
    assert "The default is ollama:big" in run("models", "use", "ollama:big", "--capable").text
    assert choose_model(None).capable
    assert json.loads(settings.settings_file().read_text()) == {
        "version": 1,
        "model": "ollama:big",
        "capable": ["ollama:big"],
    }
    run("models", "use", "ollama:big")
    assert choose_model(None).capable
    run("models", "use", "ollama:big", "--no-capable")
    assert not choose_model(None).capable


def test_use_says_what_stands_in_the_way(run, monkeypatch):
    assert "Set it to your key from Google" in run("models", "use", "gemini:x").text
    monkeypatch.setenv("PLANPROOF_MODEL", "none")
    assert "once PLANPROOF_MODEL is unset" in run("models", "use", "relay").text


def test_a_folder_is_remembered_in_full(run, tmp_path):
    done = run("models", "use", "relay:box", "--json")
    assert done.json["default"]["name"] == f"relay:{tmp_path / 'box'}"


@pytest.mark.parametrize("name", [KEY, f"openai:{KEY}", f"ollama:http://me:{KEY}@127.0.0.1/"])
def test_a_secret_given_as_a_name_is_neither_shown_nor_saved(run, monkeypatch, name):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    done = run("models", "use", name)
    monkeypatch.setenv("PLANPROOF_MODEL", name)
    listed = run("models")
    assert (done.status, listed.status) == (2, 0)
    assert KEY not in done.err + listed.out + run("models", "--json").out
    assert not settings.settings_file().exists()


def test_limits_are_saved_and_a_variable_wins(run, monkeypatch):
    for name, value in ("timeout", "45"), ("tokens", "20,000"), ("cache", "off"), ("parallel", "2"):
        assert run("models", "set", name, value).status == 0
    run("models", "set", "parallel", "auto")
    assert settings.current() == settings.Settings(timeout=45, tokens=20_000, cache=False)
    monkeypatch.setenv("PLANPROOF_MODEL_TIMEOUT", "9")
    assert "timeout 9 seconds for one reply (from PLANPROOF_MODEL_TIMEOUT)" in run("models").text
    run("models", "use", "none")
    assert settings.saved().timeout == 45


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["use"], "Write: planproof models use NAME"),
        (["fetch", "local"], "Write: planproof models fetch"),
        (["use", "gpt"], "Use one of: none, local"),
        (["use", "local:missing.gguf"], "cannot be opened"),
        (["use", "local", "--capable"], "never treated as capable"),
        (["--capable"], "--capable goes with use"),
        (["set", "speed", "1"], "Use one of: timeout, tokens, parallel, cache"),
        (["set", "timeout", "nan"], "not a number of seconds"),
        (["set", "parallel", "0"], "from 1 to 32"),
        (["test"], "There is no model to test"),
        (["test", "local"], "Run: planproof models fetch"),
    ],
)
def test_a_mistake_changes_nothing(run, arguments, words):
    done = run("models", *arguments)
    assert (done.status, done.out) == (2, "")
    assert words in done.err
    assert not settings.settings_file().exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"version": 1, "mod', "are damaged"),
        ("[]", "are damaged"),
        ('{"version": 1, "model": 4}', "are damaged"),
        ('{"version": 1, "capable": "ollama:x"}', "are damaged"),
        ('{"version": 1, "timeout": -1}', "are damaged"),
        ('{"version": 2}', "a newer planproof"),
    ],
)
def test_settings_that_cannot_be_read_are_named_and_left_alone(run, text, words):
    settings.settings_file().write_text(text)
    done = run("models", "use", "relay")
    assert done.status == 2
    assert words in done.err
    assert "models.json" in done.err
    assert settings.settings_file().read_text() == text
    assert choose_model("none") is None


def test_a_test_always_asks_and_shows_time_and_tokens(run, monkeypatch):
    with ModelServer('{"weekday": "Tuesday"}', '{"weekday": "Monday"}') as server:
        name = cached(server, monkeypatch)
        text = run("models", "test", name).text
        assert f"{name} works. It is treated as small." in text
        assert " s, 1 tokens in and 1 out." in text
        assert run("models", "test", name, "--json").json["right"] is False


def test_a_failed_test_says_what_to_do(run, monkeypatch):
    with failing("openai", "401") as server:
        done = run("models", "test", server.use(monkeypatch))
    assert done.status == 2
    assert FAILURES["401"].advice in done.err


def test_clearing_the_cache_removes_nothing_else(run, monkeypatch, fetches):
    run("models", "fetch")
    with ModelServer(echo) as server:
        choose_model(cached(server, monkeypatch)).ask_all(stage("a", "b"))
    (theirs := cache.replies_folder() / "from-the-venue.json").touch()
    assert run("models", "--json").json["cached_replies"] == 2
    assert run("models", "clear-cache", "--json").json == {"removed": 2}
    assert cache.entries() == {}
    assert embedded.is_fetched()
    assert theirs.exists()


@pytest.mark.parametrize(
    ("at_terminal", "named", "typed", "asked", "fetched"),
    [
        (True, None, "Y\n", True, True),
        (True, None, "\n", True, False),
        (True, None, "", True, False),
        (True, "none", "y\n", False, False),
        (False, None, "y\n", False, False),
    ],
)
def test_the_offer(monkeypatch, capsys, fetches, at_terminal, named, typed, asked, fetched):
    monkeypatch.setattr(terminal, "is_there", lambda: at_terminal)
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert offer_download(named) == fetched == bool(fetches)
    assert ("Download it now?" in capsys.readouterr().err) == asked
