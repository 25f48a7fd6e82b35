"""A web address that the user names, against a server on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from aria_cli import limits
from tests.support.files import held, pdf, tally


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        code, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.shutdown()


def page(text, kind="text/html; charset=koi8-r"):
    return 200, {"Content-Type": kind}, text if isinstance(text, bytes) else text.encode("koi8-r")


def test_a_page_is_fetched_once_and_replaced_when_named_again(aria, site, on_disk):
    site.pages["/old"] = (301, {"Location": "/soup"}, b"")
    site.pages["/soup"] = page(
        '<title>Щи</title><p>Boil капуста.</p><img src="/pixel"><a href="/more">More</a>'
    )

    assert tally(aria.import_path(site.url.replace("//", "//me:hunter2@") + "/old#top")) == {"added": 1}
    aria.sync()

    [document] = aria.documents()
    assert (document.title, document.source) == ("Щи", f"{site.url}/old") and "капуста" in held(aria)[0]
    assert site.asked == ["/old", "/soup"] and not on_disk("hunter2")
    site.pages["/soup"] = page("<p>Use sorrel.</p>")
    assert tally(aria.import_path(f"{site.url}/old")) == {"updated": 1} and held(aria) == ["Use sorrel."]
    assert aria.remove_document(f"{site.url}/old") and not aria.documents()


def test_the_format_is_what_the_server_says_or_the_bytes_show(aria, site):
    site.pages["/get?id=1"] = page(pdf("No pets."), "application/octet-stream")
    site.pages["/basic"] = page(
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Bins\nDTSTART:20260305\nEND:VEVENT\nEND:VCALENDAR",
        "text/calendar; charset=utf-8",
    )

    assert tally(aria.import_path(f"{site.url}/get?id=1", f"{site.url}/basic")) == {"added": 2}
    assert "No pets." in held(aria) and [entry.text for entry in aria.agenda()] == ["Bins"]


def test_each_failure_names_its_cause(cli, aria, site, monkeypatch):
    monkeypatch.setattr(limits, "WEB_BYTES", 1_000)
    site.pages = {
        "/loop": (302, {"Location": "/loop"}, b""),
        "/large": page("x" * 1_001),
        "/feed": page("<rss><channel/></rss>", "text/xml"),
        "/photo": page(b"\x89PNG" + bytes(range(32)) * 9, "image/png"),
    }
    reasons = {"gone": "404", "loop": "redirects", "large": "limit", "feed": "feeds add", "photo": "format"}
    for path, reason in reasons.items():
        result = cli("import", f"{site.url}/{path}")
        assert result.code == 1 and reason in result.err
    assert cli("import", "--claims", f"{site.url}/list").code == 1 and "/list" not in site.asked
    assert not aria.documents()
