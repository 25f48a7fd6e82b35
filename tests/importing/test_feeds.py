import gzip
import json

import pytest

from aria_cli import limits
from aria_cli.feeds import digest
from aria_cli.feeds.filters import has_substance, is_watched
from tests.support.files import held, tally

LONG = "The new ash glaze ran badly at cone ten, so the next firing stops forty degrees lower."


@pytest.fixture
def follow(aria, site):
    def serve(body, path="/feed", **options):
        site.pages[path] = body
        aria.add_feed(site.url + path, **options)
        return aria.sync_feeds(timeout_s=1)

    return serve


def rss(*entries):
    head = '<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Pottery</title>'
    return f"{head}{''.join(entries)}</channel></rss>"


def item(title, body=LONG, *, guid=None, author="", date="Tue, 03 Mar 2026 10:00:00 +0100", link=""):
    fields = {"title": title, "description": body, "dc:creator": author, "pubDate": date, "link": link}
    inner = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items() if value)
    return f'<item>{inner}<guid isPermaLink="false">{guid or title}</guid></item>'


def test_a_post_edited_under_a_new_id_replaces_the_one_with_its_link(aria, follow):
    follow(rss(item("Glaze", guid="1", link="https://example.org/glaze")))
    edited = item("Glaze", "It was the kiln, not the glaze.", guid="1-b", link="https://example.org/glaze")
    assert tally(follow(rss(edited))) == {"updated": 1}
    assert held(aria) == ["Glaze\n\nIt was the kiln, not the glaze."]


def test_posts_that_all_link_to_the_site_replace_nothing(aria, follow):
    home = "<link>https://example.org/</link>"
    for day in "Monday", "Tuesday":
        assert tally(follow(rss(home, item(day, link="https://example.org")))) == {"added": 1}


def test_items_are_catalogue_documents_with_their_date_author_and_link(aria, follow):
    post = item(
        "Kiln day", "&lt;p&gt;Fired &amp;amp; cooled.&lt;/p&gt;", author="Ola", link="https://example.org/1"
    )
    assert tally(follow(rss(post), collection="craft")) == {"added": 1}

    [document] = aria.documents(catalogue=True, collection="craft")
    assert (document.title, document.author, document.source) == ("Kiln day", "Ola", "https://example.org/1")
    assert document.date.isoformat() == "2026-03-03T09:00:00+00:00"
    assert aria.recall("kiln")[0].text == "Kiln day\n\nFired & cooled."
    assert [(feed.title, feed.items) for feed in aria.feeds()] == [("Pottery", 1)]


def test_atom_prefers_the_full_text_and_the_publication_date(aria, follow):
    follow(
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>T</title><author><name>Ola</name></author><entry>'
        "<title>Slip</title><id>1</id><published>2026-02-01T09:00:00Z</published>"
        "<updated>2026-03-01T09:00:00Z</updated><summary>Teaser</summary>"
        '<content type="text">Use a &lt;b&gt; brush for slip.</content></entry></feed>'
    )
    assert held(aria) == ["Slip\n\nUse a <b> brush for slip."]
    assert (aria.documents()[0].date.month, aria.documents()[0].author) == (2, "Ola")


def test_an_unchanged_feed_is_asked_for_conditionally(aria, site, follow):
    follow(rss(item("One"), item("Two")))
    assert tally(aria.sync_feeds()) == {"unchanged": 2}
    assert site.requests[-1].headers["If-None-Match"]


def test_no_post_is_stored_twice_and_an_edit_replaces_it(aria, site, follow):
    follow(rss(item("One"), item("Two"), item("Old")))
    site.pages["/feed"] = rss(item("Three"), item("One", guid="renumbered"), item("Two", "Corrected."))
    assert tally(aria.sync_feeds()) == {"added": 1, "updated": 1, "unchanged": 1}
    assert sorted(document.title for document in aria.documents()) == ["Old", "One", "Three", "Two"]
    assert "Two\n\nCorrected." in held(aria)


def test_posts_without_ids_that_share_a_link_stay_apart(aria, follow):
    posts = [
        f"<item><link>https://example.org/</link><title>{name}</title></item>" for name in ("Cups", "Jugs")
    ]
    assert tally(follow(rss(*posts))) == {"added": 2}


def test_the_watchlist_drops_other_people(aria, follow):
    posts = [item("Mine", author="Ola Berg"), item("RT by @ola: Theirs", author="@kim"), item("Unsigned")]
    assert tally(follow(rss(*posts), authors=["ola berg"])) == {"added": 2, "skipped": 1}
    assert sorted(document.title for document in aria.documents()) == ["Mine", "Unsigned"]


@pytest.mark.parametrize(
    ("author", "title", "kept"),
    [
        ("@Ola", "Hello", True),
        ("Kim and Ola", "Hello", True),
        ("@ola_fan", "Hello", False),
        ("@ola", "RT @kim: Hello", False),
        (None, "RT by @ola: Hello", False),
        (None, "RTL support is here", True),
    ],
)
def test_a_watched_name_matches_whole(author, title, kept):
    assert is_watched(["ola"], author, title) is kept


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (LONG, True),
        ("新的窑炉昨天烧制完成，釉色比上次稳定很多。", True),
        ("Good morning everyone!", False),
        (
            "https://example.org/a/very/long/address/with/many/words #clay #kiln #glaze #pots #art #craft",
            False,
        ),
        ("Spring giveaway: win three mugs, two bowls and a teapot from our shop today", False),
    ],
)
def test_substance(text, kept):
    assert has_substance(text) is kept


def test_the_digest_has_the_last_week_of_substance(aria, follow):
    follow(rss(item("Glaze"), item("gm", "gm all"), item("Stale", date="Sun, 01 Feb 2026 10:00:00 GMT")))
    assert [entry.document.title for entry in digest.entries(aria._store)] == ["Glaze"]
    assert len(aria.documents()) == 3


def test_a_missing_or_future_date_is_the_time_of_fetching(aria, follow, clock):
    follow(rss(item("Undated", date=""), item("Ahead", date="Mon, 01 Jan 2091 10:00:00 GMT")))
    assert [document.date for document in aria.documents()] == [clock.now, clock.now]


def test_malformed_xml_in_a_legacy_encoding_is_read(aria, follow):
    body = '<?xml version="1.0" encoding="windows-1252"?>' + rss(item("Café", "Tea & crème for €3"))
    follow(body.encode("cp1252"))
    assert held(aria) == ["Café\n\nTea & crème for €3"]


def test_an_emoji_written_in_halves_is_read(aria, follow):
    follow(rss(item("Fired", "Done &#55357;&#56832; &#xD83D;&#xde00;")))
    assert held(aria) == ["Fired\n\nDone 😀 😀"]


def test_a_redirect_is_followed(site, follow):
    site.pages["/new"] = rss(item("Moved"))
    assert follow(lambda request: request.answer(301, Location="/new")).added == 1


def drip(request):
    request.answer(200)
    while not request.server.ended.wait(0.05):
        request.wfile.write(b" ")


def bomb(request):
    request.answer(200, gzip.compress(b" " * (limits.FEED_BYTES + 1)), Content_Encoding="gzip")


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (500, "500"),
        (lambda request: request.server.ended.wait(), "within 1 seconds"),
        (drip, "within 1 seconds"),
        (bomb, "past the limit"),
        (lambda request: request.answer(302, Location="/bad"), "redirects"),
        ('<html><link rel="alternate" type="application/rss+xml" href="/rss.xml"></html>', "/rss.xml"),
        ("", "not an RSS or Atom feed"),
    ],
)
def test_a_bad_feed_is_named_and_stops_no_other(cli, site, page, reason):
    site.pages = {"/bad": page, "/good": rss(item("Fine"))}
    for path in site.pages:
        cli("feeds", "add", site.url + path)
    result = cli("feeds", "sync", "--timeout", 1 if "within" in reason else 60, "--json")
    report = json.loads(result.out)
    assert (result.code, report["added"]) == (1, 1)
    assert [failure["source"] for failure in report["failed"]] == [site.url + "/bad"]
    assert reason in report["failed"][0]["reason"]


def test_a_removed_item_stays_out(aria, site, follow):
    follow(rss(item("One")))
    aria.remove_document(aria.documents()[0].id)
    site.pages["/feed"] = rss(item("Two"), item("One"))
    assert tally(aria.sync_feeds()) == {"added": 1, "skipped": 1}


def test_the_commands_add_list_and_remove(cli, site):
    site.pages["/feed"] = rss(item("One"))
    url = site.url.replace("//", "//reader:sesame@") + "/feed"
    feed = cli("feeds", "add", url, "--json").json
    assert cli("feeds", "add", url, "--json").json["id"] == feed["id"]
    quiet = cli("feeds", "sync", "--quiet")
    assert (quiet.code, quiet.out, quiet.err) == (0, "", "")
    assert site.requests[-1].headers["Authorization"]
    shown = cli("feeds").out + cli("documents", "list").out
    assert "1 item" in shown and "sesame" not in shown

    assert cli("feeds", "remove", feed["id"]).code == 0
    assert cli("feeds", "list", "--json").json == cli("documents", "list", "--json").json == []
    assert cli("feeds", "remove", feed["id"]).code == 1


@pytest.mark.parametrize(
    "url", ["feed.xml", "file:///feed.xml", "http://", "http://[", "http://example.org:port/"]
)
def test_only_web_addresses_are_feeds(cli, url):
    assert cli("feeds", "add", url).code == 2


@pytest.mark.parametrize("whole", [True, False])
def test_an_empty_feed_served_as_text_xml_has_no_items_unless_it_is_cut_off(follow, whole):
    body = rss().replace("Pottery", "Töpferei").encode()[: None if whole else -8]
    report = follow(lambda handler: handler.answer(200, body, Content_Type="text/xml"))
    assert bool(report.failed) != whole


def test_what_was_forgotten_of_a_feed_is_reported_and_comes_back_when_asked(aria, cli, follow):
    posts = [
        item("Glaze", f"Zorba came. {LONG}"),
        item("Kiln", "The kiln needs new elements before the spring."),
    ]
    follow(rss(*posts))
    aria.forget("Zorba")
    aria.forget(next(post.id for post in aria.documents() if post.title == "Kiln"))

    assert [one.count for one in follow(rss(*reversed(posts))).withheld] == [1]
    assert cli("feeds", "sync", "--again").out == "1 added, 1 updated.\n"
    assert "Zorba came." in "".join(held(aria))
