"""What each provider's server reads and writes. Every reply counts one token in and one out."""

import re


def _text(content):
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


class OpenAI:
    path = re.compile(r"/v1/chat/completions")

    def messages(self, request):
        """Each as (role, text), in OpenAI's names for the roles."""
        return [(message["role"], _text(message["content"])) for message in request["messages"]]

    def schema(self, request):
        """The schema that the server is asked to enforce, if any."""
        return request.get("response_format", {}).get("json_schema", {}).get("schema")

    def key(self, headers):
        return headers.get("authorization", "").removeprefix("Bearer ")

    def reply(self, text, cut_off):
        message = {"role": "assistant", "content": text}
        reason = "length" if cut_off else "stop"
        return {
            "id": "scripted",
            "object": "chat.completion",
            "created": 1,
            "model": "scripted",
            "choices": [{"index": 0, "message": message, "finish_reason": reason}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }

    def error(self, status, message):
        return status, {"error": {"message": message}}


class Anthropic:
    path = re.compile(r"/v1/messages(\?beta=true)?")

    def messages(self, request):
        turns = [(message["role"], _text(message["content"])) for message in request["messages"]]
        return [("system", _text(request["system"])), *turns]

    def schema(self, request):
        return request.get("output_config", {}).get("format", {}).get("schema")

    def key(self, headers):
        return headers.get("x-api-key") or headers.get("authorization", "").removeprefix("Bearer ")

    def reply(self, text, cut_off):
        return {
            "id": "msg_scripted",
            "type": "message",
            "role": "assistant",
            "model": "scripted",
            "content": [{"type": "text", "text": text}],
            "stop_reason": "max_tokens" if cut_off else "end_turn",
            "stop_sequence": None,
            "usage": {"input_tokens": 1, "output_tokens": 1},
        }

    def error(self, status, message):
        kind = {
            400: "invalid_request_error",
            401: "authentication_error",
            404: "not_found_error",
            429: "rate_limit_error",
        }.get(status, "api_error")
        return status, {"type": "error", "error": {"type": kind, "message": message}}


class Gemini:
    path = re.compile(r"/v1beta/models/[\w.-]+:generateContent")

    def messages(self, request):
        roles = {"user": "user", "model": "assistant"}
        turns = [(roles[turn["role"]], _text(turn["parts"])) for turn in request["contents"]]
        return [("system", _text(request["systemInstruction"]["parts"])), *turns]

    def schema(self, request):
        return request["generationConfig"].get("responseJsonSchema")

    def key(self, headers):
        return headers.get("x-goog-api-key", "")

    def reply(self, text, cut_off):
        content = {"role": "model", "parts": [{"text": text}]}
        return {
            "candidates": [
                {"content": content, "finishReason": "MAX_TOKENS" if cut_off else "STOP"}
            ],
            "usageMetadata": {
                "promptTokenCount": 1,
                "candidatesTokenCount": 1,
                "totalTokenCount": 2,
            },
            "modelVersion": "scripted",
            "responseId": "scripted",
        }

    def error(self, status, message):
        details = []
        if status == 401:
            # Gemini calls a wrong key a bad request.
            info = "type.googleapis.com/google.rpc.ErrorInfo"
            status, details = 400, [{"@type": info, "reason": "API_KEY_INVALID"}]
        names = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}
        error = {"code": status, "message": message, "status": names.get(status, "INTERNAL")}
        return status, {"error": error | {"details": details}}


PROTOCOLS = {"openai": OpenAI(), "anthropic": Anthropic(), "gemini": Gemini()}
