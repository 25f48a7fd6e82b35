"""Conversations and their messages."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from aria_cli.conversations import unread
from aria_cli.errors import NotFoundError
from aria_cli.language.lines import one_line
from aria_cli.store import items
from aria_cli.store.ids import key_of, make_id, unknown
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.listing import Listing
from aria_cli.store.store import Store

TITLE_CHARS = 80
# Conditions on `items`, for a search to put into its own query.
NOT_ONLY_ASKING = "key NOT IN (SELECT item FROM questions)"
REPLY_WITHOUT_MODEL = (
    "(role IS 'assistant' AND origin IS NULL"
    " AND EXISTS (SELECT 1 FROM messages WHERE item = key AND model IS NULL))"
)


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    conversation: str
    role: str
    text: str
    time: datetime
    name: str | None
    model: str | None
    source_id: str | None
    complete: bool
    hidden: bool


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str
    title: str
    started: datetime
    updated: datetime
    messages: int
    source: str | None


def start(store: Store, *, origin: str | None = None, source: str | None = None) -> str:
    """The id of a new conversation, or of the one already imported from `origin`."""
    key = store.value("SELECT key FROM conversations WHERE origin = ?", (origin,)) or store.value(
        "INSERT INTO conversations VALUES (NULL, ?, ?) RETURNING key", (origin, source)
    )
    return make_id("conversation", key)


def exists(store: Store, conversation: str) -> bool:
    return bool(
        store.value("SELECT 1 FROM conversations WHERE key = ?", (key_of(conversation, "conversation"),))
    )


def append(
    store: Store,
    conversation: str,
    role: str,
    text: str,
    *,
    time: datetime | None = None,
    name: str = "",
    model: str | None = None,
    complete: bool = True,
    scope: str = GLOBAL,
    origin: str | None = None,
    source_id: str | None = None,
) -> Item:
    """Add a message at the end of a conversation, within `store.write()`."""
    last = store.value("SELECT max(position) FROM items WHERE thread = ?", (conversation,))
    item = items.add(
        store,
        "message",
        text,
        time=time,
        thread=conversation,
        position=(last or 0) + 1,
        role=role,
        scope=scope,
        origin=origin,
        label=name,
    )
    store.run("INSERT INTO messages VALUES (?, ?, ?, ?)", (item.key, source_id, model, complete))
    if role == "user":
        unread.add(store, item.key)
    return item


def move_into_gap(store: Store, message: Item, after: int) -> int:
    """Move a message up to follow a position, if a forgotten one left that free. Returns where it is."""
    if items.select(store, "thread = ? AND position = ?", (message.thread, after + 1)):
        return message.position
    items.reposition(store, message.key, after + 1)
    return after + 1


def messages(store: Store, conversation: str, *, last: int | None = None) -> list[Message]:
    """A conversation's messages, or its last few, oldest first. Hidden ones are included and flagged."""
    rows = store.run(
        f"SELECT {items.COLUMNS}, model, source_id, complete FROM items JOIN messages ON item = key"
        " WHERE thread = ? ORDER BY position DESC LIMIT ?",
        (conversation, -1 if last is None else last),
    )
    found = []
    for *row, model, source_id, complete in reversed(rows):
        item = items.from_row(row)
        found.append(
            Message(
                item.id,
                conversation,
                item.role or "user",
                item.text,
                item.time,
                item.label or None,
                model,
                source_id,
                bool(complete),
                item.hidden,
            )
        )
    return found


def get(store: Store, conversation: str) -> Conversation:
    for found in _conversations(store, "conversations.key = ?", key_of(conversation, "conversation"), 1):
        return found
    raise unknown(conversation, "conversation")


def recent(store: Store, limit: int | None = None) -> list[Conversation]:
    """Conversations, the most recently active first."""
    return _conversations(store, "?", True, limit)


def with_messages() -> Listing:
    """The conversations that have any, the most recently active first."""
    own = "items WHERE thread = 'cnv_' || conversations.key AND +kind = 'message'"
    last_active = f"(SELECT time FROM {own} ORDER BY position DESC LIMIT 1)"
    rows = f"conversations WHERE EXISTS (SELECT 1 FROM {own})"
    return Listing("conversation", rows, f"{last_active} DESC, key DESC")


def count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM conversations"))


def last_own(store: Store) -> str:
    """The conversation with aria itself that was written to last."""
    for message in own_messages(store, 1):
        return str(message.thread)
    raise NotFoundError("There is no conversation to continue yet.", "Start one with: aria chat")


def own_messages(store: Store, limit: int) -> list[Item]:
    """What the user last typed to aria itself, newest first."""
    return items.select(
        store,
        "+thread IN (SELECT 'cnv_' || key FROM conversations WHERE source IS NULL)"
        " AND +kind = 'message' AND role = 'user' AND NOT hidden ORDER BY key DESC LIMIT ?",
        (limit,),
    )


def last_typed(store: Store, conversation: str | None) -> Item | None:
    """The user's last message to aria itself, in one conversation or in any, even if it is hidden."""
    where = (
        "key = (SELECT item FROM messages CROSS JOIN items ON key = item WHERE role = 'user'"
        " AND origin IS NULL AND thread = coalesce(?, thread) ORDER BY item DESC LIMIT 1)"
    )
    return next(iter(items.select(store, where, (conversation,))), None)


def own_around(store: Store, message: Item) -> tuple[Item | None, Item | None]:
    """The user's visible messages just before and just after this one, in its conversation."""
    where = "thread = ? AND +kind = 'message' AND role = 'user' AND NOT hidden AND position"
    before, after = (
        next(iter(items.select(store, f"{where} {side} LIMIT 1", (message.thread, message.position))), None)
        for side in ("< ? ORDER BY position DESC", "> ? ORDER BY position")
    )
    return before, after


def question_before(store: Store, reply: Item) -> str:
    """The user's words that a reply follows. Empty if they are hidden or gone."""
    where = "thread = ? AND position = ? AND role = 'user' AND NOT hidden"
    return "".join(item.text for item in items.select(store, where, (reply.thread, reply.position - 1)))


def note_question(store: Store, key: int) -> None:
    """Note that a message states nothing, so that it is never searched for an answer."""
    store.run("INSERT OR IGNORE INTO questions VALUES (?)", (key,))


def origin_of(store: Store, conversation: str) -> str | None:
    """What identifies an imported conversation in its export."""
    origin: str | None = store.value(
        "SELECT origin FROM conversations WHERE key = ?", (key_of(conversation),)
    )
    return origin


def own_keys(store: Store) -> list[int]:
    """The keys of the conversations that were not imported."""
    return store.column("SELECT key FROM conversations WHERE origin IS NULL")


def sources_of(store: Store, keys: Iterable[int]) -> dict[int, tuple[str | None, str | None]]:
    """By key, the id that each message had in its log, and that log's file. None if it was not imported."""
    rows = store.run(
        "SELECT item, source_id, source FROM messages JOIN items ON items.key = item"
        " LEFT JOIN conversations ON conversations.key = CAST(substr(thread, 5) AS INTEGER)"
        " WHERE item IN (SELECT value FROM json_each(?))",
        (json.dumps(list(keys)),),
    )
    return {key: (source_id, source) for key, source_id, source in rows}


def by_source(store: Store) -> dict[str, list[str]]:
    """The ids of the imported conversations, by the file that they came from."""
    found: dict[str, list[str]] = {}
    for key, source in store.run("SELECT key, source FROM conversations WHERE source IS NOT NULL"):
        found.setdefault(source, []).append(make_id("conversation", key))
    return found


def message_keys(store: Store, conversations: Iterable[str]) -> dict[str, list[int]]:
    rows = store.run(
        "SELECT thread, json_group_array(key) FROM items"
        " WHERE thread IN (SELECT value FROM json_each(?)) AND +kind = 'message' GROUP BY thread",
        [json.dumps(list(conversations))],
    )
    return {thread: json.loads(keys) for thread, keys in rows}


def titles_and_material(store: Store, conversations: Iterable[str]) -> list[Item]:
    where = "thread IN (SELECT value FROM json_each(?)) AND +kind != 'message'"
    return items.select(store, where, [json.dumps(list(conversations))])


def source_ids_like(store: Store, folded: str) -> dict[int, str]:
    """By key, the ids that messages had in their logs which may hold these folded letters."""
    is_not_ascii = "length(source_id) != octet_length(source_id)"
    sql = f"SELECT item, source_id FROM messages WHERE instr(lower(source_id), ?) OR {is_not_ascii}"
    return dict(store.run(sql, [folded]))


def clear_source_ids(store: Store, keys: Iterable[int]) -> None:
    sql = "UPDATE messages SET source_id = NULL WHERE item IN (SELECT value FROM json_each(?))"
    store.run(sql, [json.dumps(list(keys))])


def remove(store: Store, conversations: Iterable[str]) -> None:
    """Remove conversations whose items are gone."""
    keys = json.dumps([key_of(conversation) for conversation in conversations])
    store.run("DELETE FROM conversations WHERE key IN (SELECT value FROM json_each(?))", [keys])


def drop_if_empty(store: Store, conversation: str) -> None:
    """Remove a conversation that has no messages left, with its title and material."""
    if not messages(store, conversation, last=1):
        items.delete(store, [item.key for item in items.in_thread(store, conversation)])
        store.run("DELETE FROM conversations WHERE key = ?", (key_of(conversation),))


def _conversations(store: Store, where: str, parameter: object, limit: int | None) -> list[Conversation]:
    rows = store.run(
        "SELECT thread, min(time), max(time), count(*), source FROM conversations"
        " CROSS JOIN items ON thread = 'cnv_' || conversations.key AND +kind = 'message'"
        f" WHERE {where} GROUP BY conversations.key ORDER BY max(time) DESC, conversations.key DESC LIMIT ?",
        (parameter, -1 if limit is None else limit),
    )
    return [
        Conversation(
            thread, title_of(store, thread), items.local_time(first), items.local_time(last), count, source
        )
        for thread, first, last, count, source in rows
    ]


def title_of(store: Store, conversation: str) -> str:
    """The title it was imported with, else how it began."""
    text = store.value(
        "SELECT substr(text, 1, 400) FROM items WHERE thread = ? AND +kind IN ('title', 'message')"
        " AND NOT hidden AND role IS NOT 'assistant' ORDER BY position LIMIT 1",
        (conversation,),
    )
    return one_line(text or "", TITLE_CHARS)
