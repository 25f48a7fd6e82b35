"""Makes hits of items: where each is from, and whether it still holds."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import PurePath

from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.documents.library import Document
from aria_cli.language import rules
from aria_cli.language.dates import find_periods
from aria_cli.language.sentences import sentence_spans
from aria_cli.search.hit import Hit
from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store

DATED_CHARS = 2_000


def hits_of(store: Store, keys: Iterable[int], *, as_of: date | None = None) -> list[Hit]:
    """The visible ones of these items, in order, as hits with a score of 0 and no signals."""
    found = [item for item in items.by_keys(store, keys).values() if not item.hidden]
    return describe(store, found, queries.by_keys(store, [item.key for item in found], as_of=as_of), {})


def describe(
    store: Store, found: Sequence[Item], claims: Mapping[int, Claim], signals: Mapping[int, dict[str, float]]
) -> list[Hit]:
    """A hit for each item. `claims` has the claim that an item is, or the outdated one that it states."""
    chunks = [item for item in found if item.kind == "chunk"]
    documents = library.by_ids(store, {str(item.thread) for item in chunks})
    pages = library.pages(store, [item.key for item in chunks])
    lines = library.lines(store, [item.key for item in chunks])
    logged = log.sources_of(store, [item.key for item in found if item.kind == "message"])
    hits = []
    for item in found:
        claim, document = claims.get(item.key), documents.get(item.thread or "")
        source_id, log_file = logged.get(item.key, (None, None))
        named = signals.get(item.key, {})
        hits.append(
            Hit(
                id=item.id,
                kind=item.kind,
                text=item.text,
                score=round(sum(named.values()), 3),
                time=item.time,
                source=document.source
                if document
                else log_file or item.thread or (claim.source if claim else None),
                source_id=source_id,
                page=pages.get(item.key),
                role=item.role,
                line=lines.get(item.key),
                citation=_citation(item, document, pages.get(item.key)),
                thread=item.thread,
                status=claim.status if claim else None,
                standing=claim.status_label() if claim else "",
                valid_from=claim.valid_from if claim else None,
                valid_until=claim.valid_until if claim else None,
                day=claim.day if claim else _day(item),
                signals=named,
            )
        )
    return hits


def _citation(item: Item, document: Document | None, page: int | None) -> str:
    if document:
        is_file = not document.feed and "://" not in document.source
        name = PurePath(document.source).name if is_file else document.title
        place = f"page {page}" if page else item.label
        number = document.chunks > 1 and not page and f"chunk {item.position + 1}"
        return ", ".join(part for part in (name, place, number) if part)
    if item.kind == "rollup":
        return item.label if item.scope == items.GLOBAL else f"{item.label}, {item.scope}"
    if item.kind == "message":
        speaker = item.label or ("the assistant" if item.role == "assistant" else "you")
        return f"{speaker}, {item.time:%Y-%m-%d}"
    return f"{'memory' if item.kind == 'claim' else item.kind}, {item.time:%Y-%m-%d}"


def _day(item: Item) -> date | None:
    """What a word such as "yesterday" in a message meant when it was said."""
    if item.kind != "message" or item.role == "assistant":
        return None
    text = item.text[:DATED_CHARS]
    for sentence in (text[start:stop] for start, stop in sentence_spans(text)):
        if rules.find("questions", "has_day", sentence):
            ahead = rules.find("questions", "tells_ahead", text)
            for period in find_periods(sentence, item.time.date(), prefer="future" if ahead else "past"):
                if period.form == "relative" and period.first == period.last:
                    return period.first
    return None
