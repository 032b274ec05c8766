"""A scripted model server on loopback, which speaks each provider's protocol.

    with ModelServer(draft_reply([activity("Boat tour", day=2)])) as server:
        name = server.use(monkeypatch)  # for choose_model or --model
        ...
        assert "Boat" not in server.prompts[0]

Replies are given in order and the last one repeats. Each is the model's text, a `Failure`,
a `Truncated`, a `Raw` body, `HANG`, or a function from the request's body to one of those.
The default provider is asked one question at a time; the hosted ones get several at once.

Every provider with every way of failing:

    @pytest.mark.parametrize("failure", FAILURES)
    @pytest.mark.parametrize("provider", PROVIDERS)
    def test(monkeypatch, provider, failure):
        with failing(provider, failure) as server:
            name = server.use(monkeypatch)  # or server.name and server.environment
            ...
            assert FAILURES[failure].advice in message and KEY not in message
"""

import json
import sys
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.models.protocols import PROTOCOLS

HANG = object()
KEY = "made-up-key-0123456789"
# The protocol, the variable for the address, the end of the address, and the variable for the key.
PROVIDERS = {
    "openai": ("openai", "OPENAI_BASE_URL", "/v1", "OPENAI_API_KEY"),
    "ollama": ("openai", "OLLAMA_BASE_URL", "/v1", "OLLAMA_API_KEY"),
    "openai-compatible": ("openai", "PLANPROOF_BASE_URL", "/v1", "PLANPROOF_API_KEY"),
    "anthropic": ("anthropic", "ANTHROPIC_BASE_URL", "", "ANTHROPIC_API_KEY"),
    "gemini": ("gemini", "GOOGLE_GEMINI_BASE_URL", "", "GEMINI_API_KEY"),
}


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


@dataclass(frozen=True)
class Redirect:
    url: str


@dataclass(frozen=True)
class Expected:
    reply: object
    # Words of the message that the user gets.
    problem: str
    advice: str


FAILURES = {
    "401": Expected(Failure(401, f"Wrong key {KEY}"), "refused access", "to a key that it accepts"),
    "429": Expected(Failure(429, f"Slow down, {KEY}"), "too many requests", "Wait a minute"),
    "hang": Expected(HANG, "did not answer within", "PLANPROOF_MODEL_TIMEOUT"),
    "truncated": Expected(Truncated('{"days": [{"da'), "was cut off", "Ask for less at a time"),
    "nonsense": Expected(f"I like turtles and {KEY}.", "no usable answer", "choose another model"),
}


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

    def __init__(self, *replies, provider="openai-compatible", model="scripted"):
        super().__init__(_Chat)
        protocol, url_variable, path, self.key_variable = PROVIDERS[provider]
        self.protocol = PROTOCOLS[protocol]
        self.name = f"{provider}:{model}"
        self.url = f"http://{self.address}{path}"
        # No cache, since a script may give one question different replies.
        self.environment = {url_variable: self.url, "PLANPROOF_MODEL_CACHE": "0"}
        if provider in ("openai", "anthropic", "gemini"):
            self.environment[self.key_variable] = KEY
        self.replies = replies
        self.requests = []
        self.headers = []
        self.lock = threading.Lock()

    def use(self, monkeypatch, capable=False):
        for variable, value in self.environment.items():
            monkeypatch.setenv(variable, value)
        if capable:
            monkeypatch.setenv("PLANPROOF_MODEL_CAPABLE", "1")
        return self.name

    @property
    def prompts(self):
        """The user's last message in each request."""
        return [dict(self.protocol.messages(request))["user"] for request in self.requests]


def failing(provider, failure):
    """A server that always fails in one of the FAILURES, with the environment to meet it soon."""
    server = ModelServer(FAILURES[failure].reply, provider=provider)
    server.environment[server.key_variable] = KEY
    if failure == "hang":
        server.environment["PLANPROOF_MODEL_TIMEOUT"] = "0.2"
    return server


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        server, protocol = self.owner, self.owner.protocol
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            reply = server.replies[min(len(server.requests), len(server.replies) - 1)]
            server.requests.append(request)
            server.headers.append({name.lower(): value for name, value in self.headers.items()})
        if not protocol.path.fullmatch(self.path):
            reply = Failure(404)
        match reply(request) if callable(reply) else reply:
            case str(text):
                self._send(200, json.dumps(protocol.reply(text, cut_off=False)))
            case Truncated(text):
                self._send(200, json.dumps(protocol.reply(text, cut_off=True)))
            case Failure(status, message):
                status, body = protocol.error(status, message)
                self._send(status, json.dumps(body))
            case Raw(body, content_type):
                self._send(200, body, content_type)
            case Redirect(url):
                self._send(307, "", Location=url + self.path)
            case _:
                server.stopping.wait()

    def _send(self, status, body, content_type="application/json", **headers):
        self.send_response(status)
        headers |= {"Content-Type": content_type, "Content-Length": len(body.encode())}
        for name, value in (headers | {"Retry-After-Ms": 1}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())
