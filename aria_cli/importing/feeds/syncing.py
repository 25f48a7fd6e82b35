"""Stores the new and edited posts of each feed as catalogue documents."""

from collections import Counter
from dataclasses import replace

from aria_cli.documents import forgotten, guides, library, removing, staying_out, storing
from aria_cli.documents.storing import Draft, Entry
from aria_cli.errors import AriaError, StoreError
from aria_cli.feeds import filters, subscriptions
from aria_cli.feeds.subscriptions import Feed
from aria_cli.importing import withholding
from aria_cli.importing.feeds import fetching, parsing
from aria_cli.importing.feeds.parsing import Post
from aria_cli.importing.report import ImportFailure, ImportReport, Outcome, Withheld, report_of
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

_AGAIN = "To bring it back, run: aria feeds sync --again"


def sync(store: Store, id_or_url: str | None, timeout_s: float, *, again: bool = False) -> ImportReport:
    """Fetch one feed or all. One that fails is named in the report and stops nothing.

    With `again`, what was forgotten of the posts that the feed still lists comes back.
    """
    feeds = [subscriptions.get(store, id_or_url)] if id_or_url else subscriptions.listed(store)
    counts: Counter[Outcome] = Counter()
    failed = []
    withheld: list[Withheld] = []
    for done, feed in enumerate(feeds):
        store.listener.progress("Fetching feeds", done, len(feeds))
        try:
            counts += _sync_one(store, feed, timeout_s, withheld, again)
        except StoreError:
            raise
        except AriaError as error:
            failed.append(ImportFailure(feed.url, str(error)))
    store.listener.progress("Fetching feeds", len(feeds), len(feeds))
    guides.write_missing(store)
    store.vectors.fill(backlog=True)
    withholding.tell(store.listener, withheld, _AGAIN)
    return report_of(counts, failed, withheld)


def _sync_one(
    store: Store, feed: Feed, timeout_s: float, withheld: list[Withheld], again: bool
) -> Counter[Outcome]:
    request = subscriptions.request_for(store, feed)
    reply = fetching.fetch(request._replace(etag=None, modified=None) if again else request, timeout_s)
    title, posts = ("", []) if reply.body is None else parsing.parse(reply)
    watched = [
        post for post in posts if filters.is_watched(feed.authors, post.content.author, post.content.title)
    ]
    counts: Counter[Outcome] = Counter()
    counts["skipped"] = len(posts) - len(watched)
    counts["unchanged"] = feed.items if reply.body is None else 0
    if posts and not watched:
        names = ", ".join(list(dict.fromkeys(post.content.author for post in posts))[:5])
        store.listener.notice(f"No post in {feed.url} is by an author on its watchlist. They are by: {names}")
    for post in reversed(watched):  # oldest first, as feeds are ordered
        counts[_take(store, feed, post, withheld, again)] += 1
    with store.write():
        subscriptions.record_sync(store, feed, reply.version, title)
    return counts


def _take(store: Store, feed: Feed, post: Post, withheld: list[Withheld], again: bool) -> Outcome:
    now, content = store.now(), post.content
    entry = Entry(
        origin=f"feed:{storing.digest_of(f'{feed.url} {post.identity}'.encode(errors='replace'))}",
        source=post.link,
        digest=storing.digest_of(f"{post.link.partition('?')[0]} {content.text}".encode(errors="replace")),
        date=min(content.date or now, now),
        collection=feed.collection,
        catalogue=True,
        feed=feed.id,
    )
    with store.write():
        subscriptions.request_for(store, feed)  # fails if another process has removed the feed meanwhile
        for known in storing.with_digest(store, entry.digest, limit=1):  # also under another id or feed
            is_own = storing.find(store, entry.origin) == (known, entry.digest)
            if not (again and is_own and forgotten.lacking(store, known)):
                return "unchanged"
        if again:
            staying_out.allow_again(store, entry)
        draft = Draft(replace(content, date=None), "")
        if staying_out.is_forgotten(store, entry, draft):
            withheld.append(withholding.of_document(entry.source))
            return "skipped"
        if removing.is_removed(store, entry.origin):
            return "skipped"
        if post.has_own_link and not storing.find(store, entry.origin):
            _follow_new_id(store, entry)
        if found := storing.find(store, entry.origin):  # an edit does not make a post news again
            entry = replace(entry, date=library.get(store, make_id("document", found[0])).date)
        stored = storing.put(store, entry, draft, again=again)
    withheld += withholding.of_parts(entry.source, stored.withheld, changed=stored.changed)
    return "updated" if found else "added"


def _follow_new_id(store: Store, entry: Entry) -> None:
    """Some publishers give an edited post a new id. Its link shows which one it was."""
    earlier = storing.in_feed_at(store, entry)
    if len(earlier) == 1:
        storing.move(store, earlier[0], entry, "", "")
