"""Keeps a document that was forgotten whole from being imported again."""

from collections.abc import Iterator

from aria_cli.documents import bundled, copies, forgotten, gaps, library, records, storing
from aria_cli.documents.storing import Draft, Entry
from aria_cli.store import markers
from aria_cli.store.store import Store


def origins_of(store: Store, key: int) -> Iterator[str]:
    """What to mark so that a document stays out, even once its file is edited, moved or copied."""
    sql = "SELECT origin, digest, kind, feed, record, occurrence FROM documents WHERE key = ?"
    ((origin, digest, kind, feed, record, occurrence),) = store.run(sql, [key])
    yield from (origin, library.content_origin(digest))
    if record:
        yield copies.record_origin(record, occurrence)
    held = forgotten.held_units(store, key)
    if _is_named_by_identity(origin, kind, feed):
        yield from copies.origins_of_text(held, held)
    else:
        yield from copies.origins_of_file(origin, held)


def is_forgotten(store: Store, entry: Entry, draft: Draft | None = None) -> bool:
    """Whether it is a forgotten document. Without a draft, whether that is plain before it is read."""
    if not markers.salts(store) or storing.find(store, entry.origin):
        return False
    content = library.content_origin(entry.digest)
    marked = markers.marked(store, [entry.origin, content, *_record_origins(draft)])
    if entry.origin in marked and (content in marked or not copies.is_compared(store, entry.origin)):
        return True
    if draft is None or not marked:
        return False
    if marked != {entry.origin}:
        return True
    is_another_record = draft.record is not None
    units = gaps.units_of(draft.parts, draft.kind)
    return not is_another_record and copies.is_same_file(store, entry.origin, units)


def follow(store: Store, entry: Entry, draft: Draft) -> None:
    """Let the markers of a forgotten document follow its file, which has been renamed or edited."""
    origins = [entry.origin, library.content_origin(entry.digest)]
    if not _is_named_by_identity(entry.origin, draft.kind, entry.feed):
        origins += copies.origins_of_file(entry.origin, gaps.units_of(draft.parts, draft.kind))
    markers.mark(store, origins)


def allow_again(store: Store, entry: Entry, draft: Draft | None = None) -> None:
    """Lift the markers that keep a forgotten document out."""
    with store.write():
        for origin in (entry.origin, library.content_origin(entry.digest), *_record_origins(draft)):
            markers.unmark(store, origin)


def _is_named_by_identity(origin: str, kind: str, feed: str | None) -> bool:
    """Whether nothing else can come from this origin, as another file can take a file's name."""
    return bool(feed) or (kind != "document" and bundled.is_member_origin(origin))


def _record_origins(draft: Draft | None) -> set[str]:
    """A changed occurrence stays out with its series."""
    if not (draft and draft.record):
        return set()
    record = records.digest_of(draft.kind, draft.record)
    return {copies.record_origin(record), copies.record_origin(record, draft.record.occurrence)}
