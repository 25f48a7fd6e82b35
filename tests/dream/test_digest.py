import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

GLAZE = "The new ash glaze ran badly at cone ten, so the next firing stops forty degrees lower."
CLAY = "The clay from Raeren is worth the drive."
POSTS = [
    ("Kiln day", "Ola", "03 Mar", f"{GLAZE} {CLAY}"),
    ("Borrowed", "Ines", "03 Mar", GLAZE.replace("ash", "tin")),
    ("Thin", "Ola", "02 Mar", "Nice!"),
    ("Stale", "Ola", "20 Feb", GLAZE.replace("ash", "salt")),
]


@pytest.fixture(autouse=True)
def feed(aria, tmp_path):
    entries = "".join(
        f"<item><title>{title}</title><author>{author}</author><pubDate>{day} 2026 10:00 GMT</pubDate>"
        f"<guid>{day}{author}</guid><description>{body}</description></item>"
        for title, author, day, body in POSTS
    )
    (tmp_path / "feed.xml").write_text(
        f'<rss version="2.0"><channel><title>Pots</title>{entries}</channel></rss>'
    )
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        aria.add_feed(f"http://127.0.0.1:{server.server_port}/feed.xml", authors=["Ola"])
        (thread := threading.Thread(target=server.handle_request, daemon=True)).start()
        assert not aria.sync_feeds().failed
        thread.join()


def digest(aria):
    return [found.text for found in aria.digests() if found.name == "digest"]


def test_the_digest_holds_the_last_seven_days_that_pass_both_filters(aria, clock):
    assert aria.dream().refreshed == ("shelf", "digest")
    [text] = digest(aria)
    assert text.startswith("2026-03-03 Kiln day, by Ola (doc_") and text.endswith(f"). {GLAZE} {CLAY}")
    assert aria.dream().refreshed == ()

    clock.advance(days=7)
    aria.dream()
    assert digest(aria) == []


@pytest.mark.parametrize("words", ["Raeren", "Kiln day"])
def test_forgotten_text_is_in_no_digest_old_or_new(aria, on_disk, words):
    aria.dream()
    aria.forget(aria.plan_forget(words))
    assert not on_disk(words)

    aria.dream()
    assert GLAZE in digest(aria)[0] and not on_disk(words)
