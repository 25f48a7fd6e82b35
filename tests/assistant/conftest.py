import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def configure(home):
    """Writes config.toml, which the next command reads."""

    def write(text):
        home.mkdir(exist_ok=True)
        (home / "config.toml").write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def ask(cli):
    """One turn through the command line, as JSON."""
    return lambda *arguments, **options: cli("ask", *arguments, "--json", **options).json


@pytest.fixture
def shelve(cli, tmp_path):
    """Imports a file with this name and text."""

    def write(name, text, *flags):
        (tmp_path / name).write_text(text, encoding="utf-8")
        assert cli("import", tmp_path / name, *flags).code == 0

    return write


@pytest.fixture
def choices(model):
    """Scripts the model's JSON replies in order. After them it chooses no tool, and it answers "Done."."""

    def script(*replies):
        waiting = iter(replies)

        def reply(body):
            if "format" not in body:
                return "Done."
            chosen = next(waiting, ("reply", {}))
            if isinstance(chosen, tuple):
                chosen = {"tool": chosen[0], "arguments": chosen[1], "reason": "scripted"}
            return chosen if isinstance(chosen, str) else json.dumps(chosen)

        model.reply = reply

    return script


class Site(ThreadingHTTPServer):
    """A web site on a loopback port. `pages` maps a path to (status, headers, body)."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), SiteHandler)
        self.pages = {}
        self.visits = []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"


class SiteHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits.append(f"{self.command} {self.path}")
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        status, headers, body = self.server.pages.get(self.path.partition("?")[0], (404, {}, ""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def new_site():
    started = []

    def start():
        started.append(site := Site())
        threading.Thread(target=site.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return site

    yield start
    for site in started:
        site.shutdown()
        site.server_close()
