"""A web site on loopback, and a judge that finds little worth keeping."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        page = self.server.pages.get(self.path, 404)
        with suppress(OSError):
            if callable(page):
                page(self)
            elif isinstance(page, int):
                self.answer(page)
            elif isinstance(page, tuple):
                self.answer(page[0], page[2], **page[1])
            elif self.headers["If-None-Match"] == f'"{hash(page)}"':
                self.answer(304)
            else:
                self.answer(200, page if isinstance(page, bytes) else page.encode(), ETag=f'"{hash(page)}"')

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    """A page is a body, a status, a tuple of status, headers and body, or a function of the request."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.requests, server.ended = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def script(judge):
    judge.reads("", "passing")
    judge.reads("I live in", "fact")
    judge.reads("allergic", "allergy")
