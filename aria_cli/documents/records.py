"""Records: messages, events and contacts. One Message-ID or UID names the same record in any file."""

from collections import defaultdict
from hashlib import blake2b

from aria_cli.documents import library
from aria_cli.documents.content import Record
from aria_cli.store.ids import key_of, parse_id
from aria_cli.store.store import Store


def digest_of(kind: str, record: Record) -> str:
    return blake2b(f"{kind} {record.identity}".encode(errors="replace"), digest_size=16).hexdigest()


def kind_of(store: Store, thread: str) -> str:
    """The kind of record that a thread is, or "document" for any other."""
    kind, key = parse_id(thread) or ("", 0)
    found = store.value("SELECT kind FROM documents WHERE key = ?", [key]) if kind == "document" else None
    return str(found or "document")


def save(store: Store, key: int, kind: str, record: Record | None) -> None:
    """Say which record a document is, within `store.write()` and after its items.

    A revision is hidden for as long as the store holds a higher one.
    """
    digest = record and digest_of(kind, record)
    occurrence, revision = (record.occurrence, record.revision) if record else ("", 0)
    sql = "UPDATE documents SET kind = ?, record = ?, occurrence = ?, revision = ? WHERE key = ?"
    store.run(sql, (kind, digest, occurrence, revision, key))
    hide_outdated(store, key)


def hide_outdated(store: Store, key: int) -> None:
    """If the document is an event, hide each of its revisions but the highest."""
    versions = store.run(
        f"SELECT {library.THREAD}, documents.revision FROM documents AS own"
        " JOIN documents USING (record, occurrence) WHERE own.key = ? AND own.kind = 'event'",
        [key],
    )
    for thread, own in versions if len(versions) > 1 else []:
        store.run(
            "DELETE FROM hides WHERE item IN (SELECT key FROM items WHERE thread = ?)"
            " AND (SELECT kind FROM items WHERE key = cause) != 'claim'",
            [thread],
        )
        for newer in (other for other, theirs in versions if theirs > own):
            store.run(
                "INSERT OR IGNORE INTO hides SELECT old.key, new.key FROM items AS old, items AS new"
                " WHERE old.thread = ? AND new.thread = ? AND +new.kind = 'chunk'",
                (thread, newer),
            )


def same_as(store: Store, document_id: str) -> list[str]:
    """The ids of a record's copies and revisions in other files, and of a series' changed occurrences."""
    return store.column(
        f"SELECT {library.THREAD} FROM documents AS own JOIN documents USING (record)"
        " WHERE own.key = ? AND documents.key != own.key AND own.occurrence IN ('', documents.occurrence)",
        [key_of(document_id)],
    )


def changed_occurrences(store: Store) -> dict[str, set[str]]:
    """For each series, the starts that an event of their own has taken over."""
    found = defaultdict(set)
    sql = "SELECT record, occurrence FROM documents WHERE record IS NOT NULL AND occurrence != ''"
    for record, occurrence in store.run(sql):
        found[record].add(occurrence)
    return found
