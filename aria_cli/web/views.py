"""What the page's views show, gathered from `Aria`."""

from collections import Counter
from contextlib import suppress

from aria_cli.app import Aria
from aria_cli.browsing.snippets import snippet
from aria_cli.claims.claim import EVENT, TYPES
from aria_cli.errors import NotFoundError
from aria_cli.plain import plain
from aria_cli.web.arguments import Arguments

_MOST_HITS = 20
_CONTEXT_CHARS = 160


def state(aria: Aria, _: Arguments) -> object:
    """How many proposals wait, and a version that changes with any write by any process."""
    stamps = []
    for path in (aria.path, aria.path.with_name(f"{aria.path.name}-wal")):
        with suppress(FileNotFoundError):
            stamps.append(path.stat().st_mtime_ns)
    return {"waiting": len(aria.proposals()), "version": str(stamps)}


def search(aria: Aria, given: Arguments) -> object:
    query = given.text("query")
    return [
        {**plain(hit), "snippet": snippet(hit.text, query)} for hit in aria.recall(query, limit=_MOST_HITS)
    ]


def claims(aria: Aria, given: Arguments) -> object:
    """The newest claims of one status, and how many have each. The many events crowd out no other."""
    every, status = aria.claims(status="all"), given.text("status")
    chosen = [one for one in reversed(every) if status in ("all", one.status)]
    chosen.sort(key=lambda one: one.type == EVENT)
    counts = {"active": 0, **Counter(one.status for one in every), "all": len(every)}
    shown = sorted(chosen[: given.count("limit")], key=lambda one: TYPES.index(one.type))
    return {"claims": shown, "levels": aria.levels(shown), "counts": counts}


def claim(aria: Aria, given: Arguments) -> object:
    found = aria.claim(given.text("id"))
    return {
        "claim": found,
        "level": aria.levels([found]).get(found.id),
        "history": aria.claim_history(found.id),
        "steps": aria.tree(found.id).steps,
        "correctable": found.correctable,
        "quote": found.source and _quote(aria, found.source, found.text),
    }


def proposals(aria: Aria, given: Arguments) -> object:
    """The oldest proposals, each with the claim that would take over and the first of its evidence."""
    waiting = aria.proposals()
    shown = [
        {
            "proposal": one,
            "question": one.question(),
            "other": one.other and aria.claim(one.other),
            "quote": _quote(aria, one.evidence[0], one.text) if one.evidence else None,
        }
        for one in waiting[: given.count("limit")]
    ]
    return {"proposals": shown, "total": len(waiting)}


def maintenance(aria: Aria, _: Arguments) -> object:
    return {"stats": aria.stats(), "dream": aria.last_dream()}


def _quote(aria: Aria, message_id: str, words: str) -> dict[str, str] | None:
    """The words within the message that they are from, with a little of it on either side."""
    try:
        before, found, after = aria.tree(message_id).text.partition(words)
    except NotFoundError:
        return None
    if not found:
        before, after = "", before
    return {
        "before": before if len(before) <= _CONTEXT_CHARS else "…" + before[-_CONTEXT_CHARS:],
        "words": found,
        "after": after if len(after) <= _CONTEXT_CHARS else after[:_CONTEXT_CHARS] + "…",
    }
