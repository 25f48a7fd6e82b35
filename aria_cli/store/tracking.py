"""What the rest of aria notes for the other devices, beyond what triggers see. Unjoined, it notes nothing."""

import json
import os
from collections.abc import Iterable
from datetime import date

from aria_cli.store.exported import TABLE_OF_ID
from aria_cli.store.ids import PREFIXES, parse_id
from aria_cli.store.store import Store

TRACKED = "devices_triggers"  # in `meta` while triggers fill `changes`: the format that they were made for


def note_forget(
    store: Store,
    ids: Iterable[str] = (),
    words: str | None = None,
    conversation: str | None = None,
    collection: str | None = None,
    before: date | None = None,
) -> None:
    """Have the other devices forget the same, within `store.write()`.

    With no request, they only take over what was erased here, and write their files anew.
    """
    if store.get_meta(TRACKED) is None:
        return
    from aria_cli.language.concealed import conceal

    request = {
        "ids": [shared for one in ids if (shared := shared_id(store, one))],
        "words": words and conceal(words),
        "conversation": conversation and shared_id(store, conversation),
        "collection": collection,
        "before": before and before.isoformat(),
    }
    # No other device has a conversation without a name, and the rest of the request holds only within it.
    is_local = not any(request.values()) or (conversation and not request["conversation"])
    row = (os.urandom(8).hex(), None if is_local else json.dumps(request))
    store.run("INSERT INTO forgets (id, request) VALUES (?, ?)", row)


def note_removal(store: Store, document: int) -> None:
    """Have a document taken out even where another device follows its own copy of the file."""
    if store.get_meta(TRACKED) is not None:
        store.run(
            "INSERT INTO changes VALUES ('documents', ?, 1) ON CONFLICT DO UPDATE SET removed = 1", [document]
        )


def is_unsent(store: Store) -> bool:
    """Whether the store holds a change or a forget that this device's files lack."""
    last_sent = "SELECT coalesce(max(number), 0) FROM sent WHERE current"
    return bool(
        store.value(
            "SELECT EXISTS (SELECT 1 FROM changes) OR EXISTS (SELECT 1 FROM forgets WHERE NOT sent)"
            f" OR EXISTS (SELECT 1 FROM names WHERE changed > ({last_sent}))"
        )
    )


def shared_id(store: Store, local: str) -> str | None:
    """An id with its name in place of its key. None if it has no name."""
    if (parsed := parse_id(local)) is None:
        return None
    kind, key = parsed
    name = store.value(
        "SELECT name FROM names WHERE owner = ? AND key = ?", (TABLE_OF_ID.get(kind, "items"), key)
    )
    return f"{PREFIXES[kind]}_{name}" if name else None
