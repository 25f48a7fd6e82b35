"""A loopback server that passes for Ollama and keeps the prompts. It shows nothing about any model."""

import json
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from unittest import mock

REPLIES = {
    "/api/tags": {"models": [{"name": "stand-in:latest"}]},
    "/api/ps": {"models": []},
    "/api/show": {"capabilities": ["completion"]},
}


@contextmanager
def serving(reply: Callable[[dict[str, Any]], str] = lambda _: "OK.") -> Iterator[list[str]]:
    """Point aria at the stand-in. `reply` answers each request, and the list grows by its prompt."""
    prompts: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in REPLIES else 404)
            self.end_headers()
            self.wfile.write(f"{json.dumps(REPLIES.get(self.path, {}))}\n".encode())

        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path != "/api/chat":
                self.do_GET()
                return
            prompts.append("\n".join(message["content"] for message in request["messages"]))
            message = {"role": "assistant", "content": reply(request)}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(f"{json.dumps({'message': message, 'done': True})}\n".encode())

        def log_message(self, *_: object) -> None:
            """Log nothing."""

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            with mock.patch.dict(os.environ, OLLAMA_HOST=f"127.0.0.1:{server.server_port}"):
                yield prompts
        finally:
            server.shutdown()
