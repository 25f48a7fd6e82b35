"""A scripted Ollama on a loopback port. It shows how aria handles a reply, not how good a model is."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class ModelServer(ThreadingHTTPServer):
    """`reply` is a string, a list of pieces to stream, or a function from the request body to either."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.models = ["stub:latest"]
        self.reply = "Hello."
        self.requests = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def sent(self):
        """Everything the model was ever shown."""
        return "\n".join(message["content"] for body in self.requests for message in body["messages"])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._start()
        self._line({"models": [{"name": name, "model": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        reply = self.server.reply(body) if callable(self.server.reply) else self.server.reply
        self._start()
        for piece in [reply] if isinstance(reply, str) else reply:
            self._line({"message": {"role": "assistant", "content": piece}, "done": False})
        self._line({"message": {"role": "assistant", "content": ""}, "done": True})

    def _start(self):
        self.send_response(200)
        self.end_headers()

    def _line(self, data):
        self.wfile.write(json.dumps(data).encode() + b"\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    server = ModelServer()
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    yield server
    server.shutdown()
    server.server_close()
