"""The shape of the tree: what lies directly below and above each node.

Besides stored ids, a node's id is `root`, one of `FAMILIES`, `type:NAME` or `collection:NAME`.
"""

from typing import Literal, NamedTuple

from aria_cli.claims.claim import TYPES
from aria_cli.documents.library import THREAD, TITLE
from aria_cli.store import items
from aria_cli.store.ids import PREFIXES, parse_id, unknown
from aria_cli.store.store import Store

ROOT = "root"
FAMILIES = {
    "claims": "About you",
    "documents": "Documents",
    "conversations": "Conversations",
    "feeds": "Feeds",
    "rollups": "Rollups",
    "journal": "Journal",
}

Order = Literal["time", "title", "position"]


class Level(NamedTuple):
    """The children of a node, as a query. Only their ids are read, so a level of any size is quick."""

    kind: str
    rows: str  # FROM and WHERE, with a column `key`
    order: Order
    value: str | None = None

    def count(self, store: Store) -> int:
        return int(store.value(f"SELECT count(*) FROM {self.rows}", {"value": self.value}))

    def ids(self, store: Store) -> list[str]:
        order = _ORDERS.get(self.kind) or _ORDERS[self.order]
        # As one row: with many, threads that read at once spend their time passing the GIL back and forth.
        sql = f"SELECT group_concat('{PREFIXES[self.kind]}_' || key, ' ' ORDER BY {order}) FROM {self.rows}"
        return str(store.value(sql, {"value": self.value}) or "").split()


_MESSAGES = "items WHERE thread = 'cnv_' || conversations.key AND +kind = 'message'"
_ORDERS = {
    "time": "time DESC, key DESC",
    "position": "position, key",
    "conversation": f"(SELECT time FROM {_MESSAGES} ORDER BY position DESC LIMIT 1) DESC, key DESC",
    "title": f"coalesce((SELECT text FROM items WHERE thread = {THREAD} AND position = {TITLE}"
    " AND +kind = 'title'), source) COLLATE NOCASE, key",
}


def level_below(node_id: str) -> Level | None:
    """None for a leaf, and for the few nodes whose children are groups."""
    kind, _, name = node_id.partition(":")
    match (parse_id(node_id) or (kind,))[0]:
        case "type":
            return Level("claim", "claims CROSS JOIN items ON key = item WHERE type = :value", "time", name)
        case "collection":
            return Level("document", "documents WHERE collection = :value AND feed IS NULL", "title", name)
        case "documents":
            return Level("document", "documents WHERE collection IS NULL AND feed IS NULL", "title")
        case "feeds":
            return Level("document", "(SELECT key, date AS time FROM documents WHERE feed NOTNULL)", "time")
        case "conversations":
            return Level("conversation", f"conversations WHERE EXISTS (SELECT 1 FROM {_MESSAGES})", "time")
        case "document":
            return Level("chunk", "items WHERE thread = :value AND +kind = 'chunk'", "position", node_id)
        case "conversation":
            return Level("message", "items WHERE thread = :value AND +kind = 'message'", "position", node_id)
        case "rollups":
            return Level("rollup", "items WHERE kind = 'rollup'", "time")
        case "journal" if node_id == "journal":
            return Level("journal", "items WHERE kind = 'journal'", "time")
    return None


def below(store: Store, node_id: str) -> list[str]:
    """The ids of a node's children, in order."""
    if node_id == "claims":
        used = store.column("SELECT DISTINCT type FROM claims")
        return [f"type:{name}" for name in TYPES if name in used]
    if node_id == ROOT:
        claims, *others = FAMILIES
        named = store.column(
            "SELECT DISTINCT 'collection:' || collection FROM documents"
            " WHERE collection NOTNULL AND feed IS NULL ORDER BY collection COLLATE NOCASE"
        )
        return [group for group in (claims, *named, *others) if group in named or size(store, group)]
    level = level_below(node_id)
    return level.ids(store) if level else []


def size(store: Store, node_id: str) -> int:
    """How many entries a node holds."""
    if node_id == "claims":
        return int(store.value("SELECT count(*) FROM claims"))
    level = level_below(node_id)
    return level.count(store) if level else 0


def above(store: Store, node_id: str) -> str:
    """The id of a node's parent."""
    parsed = parse_id(node_id)
    if parsed is None:
        return "claims" if node_id.startswith("type:") else ROOT
    match parsed[0]:
        case "claim":
            parent = store.value("SELECT 'type:' || type FROM claims WHERE item = ?", [parsed[1]])
        case "document":
            parent = store.value(
                "SELECT iif(feed NOTNULL, 'feeds', coalesce('collection:' || collection, 'documents'))"
                " FROM documents WHERE key = ?",
                [parsed[1]],
            )
        case "chunk" | "message":
            parent = items.get(store, node_id).thread
        case kind:
            parent = {"conversation": "conversations", "rollup": "rollups", "journal": "journal"}.get(kind)
    if parent is None:
        raise unknown(node_id)
    return str(parent)
