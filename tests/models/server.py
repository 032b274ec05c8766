"""A scripted OpenAI-compatible server on loopback.

    with ModelServer(draft_reply([activity("Boat tour", day=2)])) as server:
        name = server.use(monkeypatch)  # for choose_model or --model
        ...
        assert "Boat" not in server.prompts[0]

Replies are given in order and the last one repeats. Each is the model's text, a `Failure`,
a `Truncated`, a `Raw` body, `HANG`, or a function from the request's body to one of those.
"""

import json
import sys
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()


@dataclass(frozen=True)
class Failure:
    status: int
    message: str = "something went wrong"


@dataclass(frozen=True)
class Truncated:
    text: str


@dataclass(frozen=True)
class Raw:
    body: str
    content_type: str = "application/json"


def activity(title, day=1, part="morning", minutes=60, cost=None, kind=None, place=None):
    """Days count from 1; a part is morning, afternoon or evening; a cost is like "$20"."""
    details = [f"{minutes} min", cost, kind, place and f"at {place}"]
    return day, part, f"{title} ({', '.join(filter(None, details))})"


def draft_reply(activities):
    """A valid draft. Each activity is a title (day 1, morning, an hour) or from `activity`."""
    days = {}
    for entry in activities:
        day, part, line = activity(entry) if isinstance(entry, str) else entry
        days.setdefault(day, {"day": day}).setdefault(part, []).append(line)
    return json.dumps({"days": list(days.values())})


class _Server(ThreadingHTTPServer):
    def handle_error(self, *request):
        # Clients hang up on purpose in these tests.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*request)


class LoopbackServer:
    """Serves `handler` on a free port while it is entered. The handler's `owner` is this object."""

    def __init__(self, handler):
        quiet = {"owner": self, "log_message": lambda *_: None}
        self._http = _Server(("127.0.0.1", 0), type("Handler", (handler,), quiet))
        self.address = f"127.0.0.1:{self._http.server_port}"
        self.stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()


class ModelServer(LoopbackServer):
    name = "openai-compatible:scripted"

    def __init__(self, *replies):
        super().__init__(_Chat)
        self.url = f"http://{self.address}/v1"
        self.replies = replies
        self.requests = []
        self.headers = []

    def use(self, monkeypatch, capable=False):
        monkeypatch.setenv("PLANPROOF_BASE_URL", self.url)
        # A script may give one question different replies.
        monkeypatch.setenv("PLANPROOF_MODEL_CACHE", "0")
        if capable:
            monkeypatch.setenv("PLANPROOF_MODEL_CAPABLE", "1")
        return self.name

    @property
    def prompts(self):
        """The last message of each request."""
        return [request["messages"][-1]["content"] for request in self.requests]


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.owner
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = server.replies[min(len(server.requests), len(server.replies) - 1)]
        server.requests.append(request)
        server.headers.append({name.lower(): value for name, value in self.headers.items()})
        match reply(request) if callable(reply) else reply:
            case str(text):
                self._send(200, _completion(text, "stop"))
            case Truncated(text):
                self._send(200, _completion(text, "length"))
            case Failure(status, message):
                self._send(status, json.dumps({"error": {"message": message}}))
            case Raw(body, content_type):
                self._send(200, body, content_type)
            case _:
                server.stopping.wait()

    def _send(self, status, body, content_type="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body.encode())))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body.encode())


def _completion(text, finish_reason):
    message = {"role": "assistant", "content": text}
    return json.dumps(
        {
            "id": "scripted",
            "object": "chat.completion",
            "created": 1,
            "model": "scripted",
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
    )
