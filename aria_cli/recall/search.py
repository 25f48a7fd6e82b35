"""From a question to ranked hits."""

import json
from collections.abc import Collection
from datetime import date, datetime, time

from aria_cli.language.tokens import terms
from aria_cli.recall.hit import Hit
from aria_cli.store import items, vector_rows
from aria_cli.store.store import Store

KINDS = ("claim", "message", "chunk", "rollup")


def search(
    store: Store,
    query: str,
    *,
    limit: int = 10,
    kinds: Collection[str] | None = None,
    since: date | None = None,
    before: date | None = None,
    as_of: date | None = None,
    project: str | None = None,
    conversation: str | None = None,
    roles: Collection[str] | None = None,
    threads: Collection[str] | None = None,
    exclude_threads: Collection[str] = (),
    exclude_keys: Collection[int] = (),
) -> list[Hit]:
    """The relevant items, best first; none when nothing is related.

    `roles` narrows messages only. `threads` narrows messages and chunks only, to these conversations and
    documents. `project` and `conversation` bring the claims of those scopes into effect.
    """
    among = "IN (SELECT value FROM json_each(?))"
    where = f"NOT hidden AND kind {among} AND key NOT {among} AND coalesce(thread, '') NOT {among}"
    given: list[object] = [json.dumps(list(x)) for x in (kinds or KINDS, exclude_keys, exclude_threads)]
    if roles is not None:
        where += f" AND (kind != 'message' OR role {among})"
        given.append(json.dumps(list(roles)))
    if threads is not None:
        where += f" AND (kind NOT IN ('message', 'chunk') OR thread {among})"
        given.append(json.dumps(list(threads)))
    for day, sign in ((since, ">="), (before, "<")):
        if day:
            where += f" AND time {sign} ?"
            given.append(datetime.combine(day, time()).timestamp())
    wanted = set(terms(query))
    vector = store.vectors.embed_questions([query])
    keys = store.column(
        f"SELECT key FROM keywords JOIN items ON key = keywords.rowid WHERE keywords MATCH ? AND {where}"
        " ORDER BY rank LIMIT 100",
        (" OR ".join(f'"{term}"' for term in wanted) or '""', *given),
    )
    cosines = {}
    if vector is not None:
        keys += vector_rows.nearest(store, vector[0], where, given, 100)
        cosines = {
            key: float((rows @ vector[0]).max()) for key, rows in vector_rows.load(store, keys).items()
        }
    hits = []
    for item in items.by_keys(store, keys).values():
        cosine = cosines.get(item.key, 0.0)
        share = len(wanted & set(terms(item.text))) / max(len(wanted), 1)
        if cosine >= 0.3 or share >= 0.5:
            source_id = store.value("SELECT source_id FROM messages WHERE item = ?", (item.key,))
            hits.append(
                Hit(
                    item.id,
                    item.kind,
                    item.text,
                    cosine + share / 2,
                    item.time,
                    source_id=source_id,
                    role=item.role,
                    citation=f"{item.kind}, {item.time:%Y-%m-%d}",
                    thread=item.thread,
                )
            )
    return sorted(hits, key=lambda hit: -hit.score)[:limit]
