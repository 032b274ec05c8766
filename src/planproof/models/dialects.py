"""Each protocol as a Pydantic AI model. A provider's library is imported only when it is used."""

from __future__ import annotations

import logging
from base64 import b64encode

import httpx2
from pydantic_ai.models import Model

from planproof.models.endpoint import Endpoint

PLAIN_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "content-type",
    "content-length",
    "user-agent",
}


def client_for(endpoint: Endpoint) -> httpx2.AsyncClient:
    async def set_credentials(request: httpx2.Request) -> None:
        if endpoint.dialect in ("ollama", "compatible"):
            # OpenAI's library adds the account that OPENAI_* variables name, whatever the server.
            for name in set(request.headers) - PLAIN_HEADERS:
                del request.headers[name]
            if endpoint.key:
                request.headers["authorization"] = f"Bearer {endpoint.key}"
        if endpoint.login:
            basic = f"Basic {b64encode(endpoint.login.encode()).decode()}"
            request.headers.setdefault("authorization", basic)

    return httpx2.AsyncClient(
        # A proxy named in the environment must not see what is meant to stay on this machine.
        trust_env=not endpoint.on_this_machine,
        timeout=httpx2.Timeout(endpoint.timeout, pool=None),
        # A redirect would take the key to a server that the user did not name.
        max_redirects=0,
        event_hooks={"request": [set_credentials]},
    )


def model_for(endpoint: Endpoint, client: httpx2.AsyncClient) -> Model:
    # Always give a key: with none, the libraries look for one in the environment.
    url, key = endpoint.url, endpoint.key or "none"
    match endpoint.dialect:
        case "anthropic":
            from pydantic_ai.models.anthropic import AnthropicModel
            from pydantic_ai.providers.anthropic import AnthropicProvider

            anthropic = AnthropicProvider(base_url=url, api_key=key, http_client=client)
            return AnthropicModel(endpoint.model, provider=anthropic)
        case "gemini":
            from google.genai.types import HttpRetryOptions
            from pydantic_ai.models.google import GoogleModel
            from pydantic_ai.providers.google import GoogleProvider

            # Before a retry it logs what the server said, which may quote the key.
            logging.getLogger("google_genai._api_client").setLevel(logging.WARNING)
            # The same pause as the other libraries take.
            pause = HttpRetryOptions(initial_delay=0.4, jitter=0.1)
            google = GoogleProvider(
                base_url=url, api_key=key, http_client=client, retry_options=pause
            )
            return GoogleModel(endpoint.model, provider=google)
        case _:
            return _openai_chat(endpoint, key, client)


def _openai_chat(endpoint: Endpoint, key: str, client: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.ollama import OllamaProvider
    from pydantic_ai.providers.openai import OpenAIProvider
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    if endpoint.dialect != "compatible":
        maker = OpenAIProvider if endpoint.dialect == "openai" else OllamaProvider
        provider = maker(base_url=endpoint.url, api_key=key, http_client=client)
        return OpenAIChatModel(endpoint.model, provider=provider)
    profile = OpenAIModelProfile(
        supports_json_schema_output=True,
        openai_chat_supports_max_completion_tokens=False,
        # Many chat templates refuse a second one.
        openai_chat_supports_multiple_system_messages=False,
        # The default moves limits such as maxItems into prose, where nothing enforces them.
        json_schema_transformer=None,
    )
    compatible = OpenAICompatibleProvider(
        "compatible", base_url=endpoint.url, api_key=key, http_client=client, profile=profile
    )
    return OpenAIChatModel(endpoint.model, provider=compatible)
