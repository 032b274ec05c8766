"""One typed question through Pydantic AI."""

from __future__ import annotations

import warnings
from collections.abc import Iterator

import httpx2
import pydantic_ai
from pydantic_ai import Agent, NativeOutput, PromptedOutput
from pydantic_ai import exceptions as errors
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, UserPromptPart
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RunUsage

from planproof.models.dialects import client_for, model_for
from planproof.models.endpoint import Endpoint
from planproof.models.failures import explain, may_be_the_schema
from planproof.models.question import Answer, Question
from planproof.models.usage import Meter, Usage
from planproof.plan import ModelError

# Further tries after a failed request, and after a reply of the wrong shape.
REQUEST_RETRIES = 1
ANSWER_RETRIES = 1
REASONING_TOKENS = 8000

pydantic_ai.BANNER_ENABLED = False


class Chat:
    """Made on the caller's thread, where Ctrl-C can stop the import of a provider's library."""

    def __init__(self, name: str, endpoint: Endpoint, meter: Meter, reasons: bool) -> None:
        # That a model takes no temperature or seed is nothing that the user can act on.
        warnings.filterwarnings("ignore", category=errors.UnsupportedSettingWarning)
        warnings.filterwarnings("ignore", "Sampling parameters", UserWarning)
        # It would come as a stack line with each question. A retired model is reported as missing.
        warnings.filterwarnings("ignore", category=errors.DeprecatedModelWarning)
        self._name, self._endpoint, self._meter = name, endpoint, meter
        self._more_tokens = REASONING_TOKENS if reasons else 0
        self._requests = 0
        self._tokens = RunUsage()
        try:
            self._client = client_for(endpoint)
            self._model = model_for(endpoint, self._client)
        except (ImportError, OSError, ValueError, httpx2.InvalidURL):
            # The cause is dropped because it may quote a proxy's password.
            raise ModelError(
                f"A connection to the model server at {endpoint.address} could not be set up.",
                "Check that address, and any variables such as HTTPS_PROXY, ALL_PROXY and "
                "SSL_CERT_FILE. A proxy must be an http:// or https:// one.",
            ) from None
        self._client.event_hooks["request"].append(self._count)

    async def ask(self, question: Question[Answer]) -> Answer | ModelError:
        schema = question.output_type.model_json_schema()
        try:
            async with self._client:
                return await self._by_any_means(question, schema)
        # Each provider's library fails in its own way on a reply that is not its protocol. The
        # error is returned without its cause, which may quote the key.
        except Exception as error:
            return explain(error, self._name, self._endpoint)
        finally:
            self._meter.add(
                Usage(
                    requests=self._requests,
                    retries=max(self._requests - 1, 0),
                    tokens_in=self._tokens.input_tokens,
                    tokens_out=self._tokens.output_tokens,
                )
            )

    async def _by_any_means(self, question: Question[Answer], schema: object) -> Answer:
        """The server enforces the schema if it will; otherwise the model is shown it."""
        # Anthropic would not refuse an object with free keys, but leave it empty.
        if not (self._endpoint.dialect == "anthropic" and any(_free_keys(schema))):
            try:
                return await self._run(question, NativeOutput(question.output_type))
            except Exception as error:
                # With nothing sent, it is the library that could not put the schema.
                if self._requests and not may_be_the_schema(error):
                    raise
        return await self._run(question, PromptedOutput(question.output_type))

    async def _run(
        self, question: Question[Answer], output: NativeOutput[Answer] | PromptedOutput[Answer]
    ) -> Answer:
        history: list[ModelMessage] = []
        for prompt, reply in question.examples:
            history += [ModelRequest([UserPromptPart(prompt)]), ModelResponse([TextPart(reply)])]
        settings = ModelSettings(
            max_tokens=question.max_tokens + self._more_tokens,
            temperature=question.temperature,
            presence_penalty=question.presence_penalty,
            seed=question.seed,
            timeout=self._endpoint.timeout,
            request_timeout=self._endpoint.timeout,
            max_retries=REQUEST_RETRIES,
        )
        agent = Agent(
            self._model,
            instructions=question.instructions,
            output_type=output,
            retries=ANSWER_RETRIES,
        )
        result = await agent.run(
            question.prompt, message_history=history, model_settings=settings, usage=self._tokens
        )
        return result.output

    async def _count(self, _: httpx2.Request) -> None:
        self._requests += 1


def _free_keys(schema: object) -> Iterator[bool]:
    if isinstance(schema, dict):
        yield bool(schema.get("additionalProperties") or schema.get("patternProperties"))
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from _free_keys(part)
