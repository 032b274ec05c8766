"""Each provider over real HTTP, against a server that speaks its protocol."""

import base64
import logging
import traceback

import pytest
from pydantic import BaseModel, Field

from planproof.models import choose_model
from planproof.plan import ModelError
from tests.models.server import (
    FAILURES,
    KEY,
    PROVIDERS,
    Failure,
    ModelServer,
    Raw,
    Redirect,
    failing,
)

GOOD = '{"city": "Oslo", "days": 3}'
# Names that the libraries know to take a schema.
MODELS = {"anthropic": "claude-opus-5", "gemini": "gemini-3.8-flash", "openai": "gpt-5"}
each_provider = pytest.mark.parametrize("provider", PROVIDERS)


class Trip(BaseModel):
    city: str = Field(max_length=20)
    days: int = Field(gt=0)


def serving(provider, *replies):
    return ModelServer(*replies, provider=provider, model=MODELS.get(provider, "scripted"))


def ask(name, output_type=Trip, **options):
    with choose_model(name) as model:
        return model.ask("Be brief.", "Where to?", output_type, **options)


@each_provider
def test_an_answer(monkeypatch, capfd, recwarn, provider):
    with serving(provider, GOOD) as server, choose_model(server.use(monkeypatch)) as model:
        options = {"examples": [("Q", "A")], "temperature": 0.7, "presence_penalty": 1, "seed": 4}
        assert model.ask("Be brief.", "Where to?", Trip, **options) == Trip(city="Oslo", days=3)
    [sent] = server.requests
    (role, instructions), *turns = server.protocol.messages(sent)
    assert role == "system"
    assert instructions.endswith("Be brief.")
    assert turns == [("user", "Q"), ("assistant", "A"), ("user", "Where to?")]
    assert server.protocol.schema(sent)["required"] == ["city", "days"]
    usage = model.usage
    assert (usage.requests, usage.retries, usage.tokens_in, usage.tokens_out) == (1, 0, 1, 1)
    assert capfd.readouterr() == ("", "")
    assert [str(w.message) for w in recwarn if issubclass(w.category, UserWarning)] == []


@pytest.mark.parametrize("failure", FAILURES)
@each_provider
def test_a_failure_says_what_to_do_and_leaks_no_key(monkeypatch, capfd, caplog, provider, failure):
    caplog.set_level(logging.INFO)
    with failing(provider, failure) as server, pytest.raises(ModelError) as caught:
        ask(server.use(monkeypatch))
    assert FAILURES[failure].problem in caught.value.problem
    assert FAILURES[failure].advice in caught.value.advice
    assert len(server.requests) <= 2
    assert caught.value.__context__ is None
    assert KEY not in "".join([*traceback.format_exception(caught.value), caplog.text])
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("body", [Raw("<html>Sign in</html>", "text/html"), Raw("{}"), Raw("[1")])
@pytest.mark.parametrize("provider", ["anthropic", "gemini"])
def test_a_reply_that_is_not_the_protocol(monkeypatch, provider, body):
    with serving(provider, body) as server, pytest.raises(ModelError, match="no usable answer"):
        ask(server.use(monkeypatch))


@each_provider
def test_each_gets_its_own_key_and_no_other(monkeypatch, provider):
    others = ["GOOGLE_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_ADMIN_KEY"]
    variables = [entry[-1] for entry in PROVIDERS.values()] + others
    with serving(provider, GOOD) as server:
        name = server.use(monkeypatch)
        for variable in variables:
            monkeypatch.setenv(variable, f"<{variable}>")
        ask(name)
    assert server.protocol.key(server.headers[0]) == f"<{server.key_variable}>"
    sent = str([server.headers, server.requests])
    assert [variable for variable in variables if variable in sent] == [server.key_variable]


def test_gemini_falls_back_on_googles_general_key_and_names_it(monkeypatch):
    with failing("gemini", "401") as server:
        name = server.use(monkeypatch)
        monkeypatch.delenv("GEMINI_API_KEY")
        monkeypatch.setenv("GOOGLE_API_KEY", "general")
        with pytest.raises(ModelError, match="Set GOOGLE_API_KEY to"):
            ask(name)
    assert [server.protocol.key(headers) for headers in server.headers] == ["general"]


@pytest.mark.parametrize("provider", ["openai-compatible", "anthropic", "gemini"])
def test_a_redirect_does_not_take_the_key_elsewhere(monkeypatch, provider):
    with (
        serving(provider, GOOD) as elsewhere,
        serving(provider, Redirect(f"http://{elsewhere.address}")) as server,
        pytest.raises(ModelError),
    ):
        ask(server.use(monkeypatch))
    assert elsewhere.requests == []


def test_a_password_in_the_address_is_sent_but_never_shown(monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    with ModelServer(Failure(401, KEY), Failure(500, KEY)) as server:
        monkeypatch.setenv("PLANPROOF_BASE_URL", f"http://me:{KEY}%21@{server.address}/v1")
        for words in "user name and password in PLANPROOF_BASE_URL", "HTTP 500":
            with pytest.raises(ModelError, match=words) as caught:
                ask(server.name)
            assert KEY not in str(caught.value) + caplog.text
    login = server.headers[0]["authorization"].removeprefix("Basic ")
    assert base64.b64decode(login).decode() == f"me:{KEY}!"


@each_provider
def test_a_refused_schema_is_shown_to_the_model_instead(monkeypatch, provider):
    with serving(provider, Failure(400, "Invalid argument."), f"```json\n{GOOD}\n```") as server:
        assert ask(server.use(monkeypatch)).city == "Oslo"
    refused, shown = server.requests
    assert server.protocol.schema(refused)
    assert server.protocol.schema(shown) is None
    assert '"city"' in str(server.protocol.messages(shown)[:-1])


def test_limits_that_anthropic_refuses_are_left_out_and_still_checked(monkeypatch):
    with serving("anthropic", '{"city": "Oslo", "days": 0}', GOOD) as server:
        assert ask(server.use(monkeypatch)).days == 3
    fields = server.protocol.schema(server.requests[0])["properties"]
    assert {*fields["city"], *fields["days"]} == {"type", "description"}
    assert "greater than 0" in server.prompts[1]


class Prices(BaseModel):
    prices: dict[str, int]


class Part(BaseModel):
    parts: list["Part"]


@pytest.mark.parametrize(
    ("model", "output_type", "reply"),
    [
        ("claude-sonnet-4-6", Prices, '{"prices":{"tea":2}}'),
        ("claude-sonnet-4-6", Part, '{"parts":[{"parts":[]}]}'),
        ("a-model-that-takes-no-schema", Trip, '{"city":"Oslo","days":3}'),
    ],
)
def test_what_anthropic_cannot_enforce_is_asked_for_in_words(
    monkeypatch, model, output_type, reply
):
    with ModelServer(reply, provider="anthropic", model=model) as server:
        assert ask(server.use(monkeypatch), output_type).model_dump_json() == reply
    [sent] = server.requests
    assert server.protocol.schema(sent) is None
