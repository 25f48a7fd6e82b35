"""A scripted model server on a loopback port. It shows how aria handles a reply, not how good a model is."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

HANG = object()  # as a piece: send nothing more until the test ends
CUT = object()  # as a piece: end the stream without finishing the reply


@dataclass
class Status:
    """A reply that is an HTTP error."""

    code: int
    body: object
    headers: dict = field(default_factory=dict)


class ModelServer(ThreadingHTTPServer):
    """Speaks as Ollama, and as OpenAI under /v1.

    `reply` is a string, pieces to stream (text, raw bytes, HANG or CUT), a `Status`, or a function from the
    request body to one of these. `requests` holds the chat requests alone.

    As Ollama does, it describes a model with `shown`, and takes `load_s` to load one for each new context.
    """

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.models = ["stub:latest"]
        self.reply = "Hello."
        self.requests = []
        self.keys = []
        self.paths = []
        self.shown = {"capabilities": ["completion"]}
        self.digest = "1"
        self.loaded = {}  # the context of each model in memory
        self.shift = True  # as other clients load a model. A request for the opposite loads it again
        self.loads = 0
        self.load_s = 0
        self.ended = threading.Event()
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def stop(self):
        self.ended.set()
        self.shutdown()
        self.server_close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def sent(self):
        """Everything the model was ever shown."""
        return "\n".join(message["content"] for body in self.requests for message in body["messages"])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self._start()
        if self.path == "/api/ps":
            loaded = self.server.loaded.items()
            self._line({"models": [{"name": name, "context_length": size} for name, size in loaded]})
        elif self.path == "/v1/models":
            self._line({"data": [{"id": name} for name in self.server.models]})
        else:
            digest = self.server.digest
            self._line({"models": [{"name": name, "digest": digest} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(self.path)
        if self.path == "/api/show":
            self._start()
            self._line(self.server.shown)
            return
        self.server.requests.append(body)
        if self.path == "/api/chat":
            self._load(body["model"], body["options"]["num_ctx"], body.get("shift", True))
        self.server.keys.append(self.headers["Authorization"])
        reply = self.server.reply(body) if callable(self.server.reply) else self.server.reply
        with suppress(ConnectionError):  # aria may hang up first
            if isinstance(reply, Status):
                self._start(reply.code, reply.headers)
                self._line(reply.body)
            else:
                self._stream([reply] if isinstance(reply, str) else reply)

    def _load(self, model, context, shift):
        if self.server.loaded.get(model) != context or self.server.shift != shift:
            self.server.shift = shift
            self.server.ended.wait(self.server.load_s)
            self.server.loaded[model] = context
            self.server.loads += 1

    def _stream(self, pieces):
        self._start()
        for piece in pieces:
            if piece is HANG:
                self.server.ended.wait()
            if piece is HANG or piece is CUT:
                return
            if isinstance(piece, bytes):
                self.wfile.write(piece)
            else:
                self._piece(piece, done=False)
        self._piece("", done=True)

    def _piece(self, text, done):
        if self.path.startswith("/v1"):
            choice = {"delta": {"content": text}, "finish_reason": "stop" if done else None}
            self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())
        else:
            self._line({"message": {"role": "assistant", "content": text}, "done": done})

    def _start(self, code=200, headers=None):
        self.send_response(code)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()

    def _line(self, data):
        self.wfile.write(json.dumps(data).encode() + b"\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    server = ModelServer()
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    yield server
    server.stop()


@pytest.fixture
def other_model():
    """A second server, which nothing points at yet."""
    server = ModelServer()
    yield server
    server.stop()
