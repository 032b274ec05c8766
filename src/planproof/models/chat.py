"""One typed question through Pydantic AI, with every failure put into the user's terms."""

from __future__ import annotations

import asyncio
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import httpx2
import pydantic_ai
from openai import AsyncOpenAI, OpenAIError
from pydantic import BaseModel
from pydantic_ai import Agent, NativeOutput
from pydantic_ai import exceptions as errors
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, UserPromptPart
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers import Provider
from pydantic_ai.providers.ollama import OllamaProvider
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider
from pydantic_ai.settings import ModelSettings

from planproof.models.endpoint import Endpoint
from planproof.plan import ModelError

Answer = TypeVar("Answer", bound=BaseModel)

# Further tries after a failed request, and after a reply of the wrong shape.
REQUEST_RETRIES = 1
ANSWER_RETRIES = 1
# Hosted models count their hidden reasoning against the token limit.
REASONING_TOKENS = 8000
PLAIN_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "content-type",
    "content-length",
    "user-agent",
}
ANOTHER_MODEL = "Try again, or choose another model with --model."

pydantic_ai.BANNER_ENABLED = False


@dataclass(frozen=True, slots=True)
class Question:
    instructions: str
    prompt: str
    examples: Sequence[tuple[str, str]]
    max_tokens: int
    temperature: float
    presence_penalty: float
    seed: int


def ask(name: str, endpoint: Endpoint, question: Question, output_type: type[Answer]) -> Answer:
    try:
        with warnings.catch_warnings():
            # Reasoning models take no temperature, which is nothing that the user can act on.
            warnings.simplefilter("ignore", errors.UnsupportedSettingWarning)
            return asyncio.run(_ask(endpoint, question, output_type))
    except (errors.AgentRunError, OpenAIError) as error:
        # The cause is dropped because a server's reply may quote the key.
        raise _explain(error, name, endpoint) from None


async def _ask(endpoint: Endpoint, question: Question, output_type: type[Answer]) -> Answer:
    history: list[ModelMessage] = []
    for prompt, reply in question.examples:
        history += [ModelRequest([UserPromptPart(prompt)]), ModelResponse([TextPart(reply)])]
    settings = ModelSettings(
        max_tokens=question.max_tokens + (REASONING_TOKENS if endpoint.dialect == "openai" else 0),
        temperature=question.temperature,
        presence_penalty=question.presence_penalty,
        seed=question.seed,
        timeout=endpoint.timeout,
        request_timeout=endpoint.timeout,
        max_retries=REQUEST_RETRIES,
    )
    async with _client(endpoint) as client:
        agent = Agent(
            OpenAIChatModel(endpoint.model, provider=_provider(endpoint, client)),
            instructions=question.instructions,
            output_type=NativeOutput(output_type),
            retries=ANSWER_RETRIES,
        )
        result = await agent.run(question.prompt, message_history=history, model_settings=settings)
    return result.output


def _client(endpoint: Endpoint) -> httpx2.AsyncClient:
    async def keep_to_plain_headers(request: httpx2.Request) -> None:
        # OpenAI's library adds the account and headers that OPENAI_* variables name, to any server.
        for name in set(request.headers) - PLAIN_HEADERS:
            del request.headers[name]
        if endpoint.key:
            request.headers["authorization"] = f"Bearer {endpoint.key}"

    return httpx2.AsyncClient(
        # A proxy named in the environment must not see what is meant to stay on this machine.
        trust_env=not endpoint.on_this_machine,
        event_hooks={"request": [] if endpoint.dialect == "openai" else [keep_to_plain_headers]},
    )


def _provider(endpoint: Endpoint, client: httpx2.AsyncClient) -> Provider[AsyncOpenAI]:
    # Always give a key: with none, the libraries look for one in the environment.
    key = endpoint.key or "none"
    match endpoint.dialect:
        case "openai":
            return OpenAIProvider(base_url=endpoint.url, api_key=key, http_client=client)
        case "ollama":
            return OllamaProvider(base_url=endpoint.url, api_key=key, http_client=client)
        case "compatible":
            profile = OpenAIModelProfile(
                supports_json_schema_output=True,
                openai_chat_supports_max_completion_tokens=False,
                # The default moves limits such as maxItems into prose, where nothing enforces them.
                json_schema_transformer=None,
            )
            return OpenAICompatibleProvider(
                "compatible",
                base_url=endpoint.url,
                api_key=key,
                http_client=client,
                profile=profile,
            )


def _explain(error: Exception, name: str, endpoint: Endpoint) -> ModelError:
    server = f"The model server at {endpoint.address}"
    match error:
        case errors.ModelRequestTimeout() | errors.ModelTimeoutError():
            return ModelError(
                f'The model "{name}" did not answer within {endpoint.timeout:g} seconds.',
                "Try again, or allow more seconds in PLANPROOF_MODEL_TIMEOUT.",
            )
        case _ if _is_too_long(error):
            return ModelError(
                f'The request and its rules are too long for the model "{name}".',
                "Shorten them, or choose a larger model with --model.",
            )
        case errors.ModelHTTPError(status_code=401 | 403) if endpoint.key_variable:
            return ModelError(
                f"{server} refused access (HTTP {error.status_code}).",
                f"Set {endpoint.key_variable} to a key that it accepts.",
            )
        case errors.ModelHTTPError(status_code=404):
            return ModelError(
                f'{server} has no model "{endpoint.model}" (HTTP 404).',
                "Check the model's name, and the server's address, which usually ends in /v1.",
            )
        case errors.ModelHTTPError(status_code=429):
            return ModelError(
                f"{server} is getting too many requests, or your quota is used up (HTTP 429).",
                "Wait a minute and try again, or check your account.",
            )
        case errors.ModelHTTPError():
            said = _what_it_said(error.body, endpoint)
            return ModelError(f"{server} failed (HTTP {error.status_code}){said}.", ANOTHER_MODEL)
        case errors.ModelConnectionError():
            return ModelError(f"{server} is not answering.", endpoint.advice)
        case errors.OutputTokenLimitExceeded():
            return ModelError(
                f'The reply of the model "{name}" was cut off before its end.',
                "Ask for less at a time, or choose another model with --model.",
            )
        case _:
            return ModelError(f'The model "{name}" gave no usable answer.', ANOTHER_MODEL)


def _is_too_long(error: Exception) -> bool:
    # Pydantic AI does not know llama.cpp's name for it.
    body = error.body if isinstance(error, errors.ModelHTTPError) else None
    from_llama = isinstance(body, dict) and body.get("type") == "exceed_context_size_error"
    return from_llama or isinstance(error, errors.ModelContextWindowExceededError)


def _what_it_said(body: object, endpoint: Endpoint) -> str:
    """The server's own reason. Servers echo parts of keys, so nothing if the user's was sent."""
    message = body.get("message") if isinstance(body, dict) else None
    if not isinstance(message, str) or (endpoint.key and endpoint.key_variable):
        return ""
    return ": " + "".join(filter(str.isprintable, " ".join(message.split())))[:200].rstrip(".")
