"""A web address that the user names, against a server on loopback."""

from aria_cli import limits
from tests.support.files import held, pdf, tally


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
    assert [request.path for request in site.requests] == ["/old", "/soup"] and not on_disk("hunter2")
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
    assert cli("import", "--claims", f"{site.url}/list").code == 1 and site.requests[-1].path != "/list"
    assert not aria.documents()
