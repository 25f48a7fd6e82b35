"""The shape of the tree: what lies directly below and above each node.

Besides stored ids, a node's id is `root`, one of `FAMILIES`, `type:NAME` or `collection:NAME`.
"""

from typing import Literal, NamedTuple

from aria_cli.claims import queries
from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.store import items, listing
from aria_cli.store.ids import parse_id, unknown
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


class Level(NamedTuple):
    """The children of a node, and what they are sorted by."""

    entries: listing.Listing
    order: Literal["time", "title", "position"]


def level_below(node_id: str) -> Level | None:
    """None for a leaf, and for the few nodes whose children are groups."""
    kind, _, name = node_id.partition(":")
    match (parse_id(node_id) or (kind,))[0]:
        case "type":
            return Level(queries.of_type(name), "time")
        case "collection":
            return Level(library.in_collection(name), "title")
        case "documents":
            return Level(library.in_collection(None), "title")
        case "feeds":
            return Level(library.feed_items(), "time")
        case "conversations":
            return Level(log.with_messages(), "time")
        case "document":
            return Level(listing.in_thread(node_id, "chunk"), "position")
        case "conversation":
            return Level(listing.in_thread(node_id, "message"), "position")
        case "rollups":
            return Level(listing.of_kind("rollup"), "time")
        case "journal" if node_id == "journal":
            return Level(listing.of_kind("journal"), "time")
    return None


def below(store: Store, node_id: str) -> list[str]:
    """The ids of a node's children, in order."""
    if node_id == "claims":
        return [f"type:{name}" for name in queries.count_by_type(store)]
    if node_id == ROOT:
        first, *others = FAMILIES
        named = [f"collection:{name}" for name in library.collections(store)]
        return [group for group in (first, *named, *others) if group in named or size(store, group)]
    level = level_below(node_id)
    return level.entries.ids(store) if level else []


def size(store: Store, node_id: str) -> int:
    """How many entries a node holds."""
    if node_id == "claims":
        return sum(queries.count_by_type(store).values())
    level = level_below(node_id)
    return level.entries.count(store) if level else 0


def above(store: Store, node_id: str) -> str:
    """The id of a node's parent."""
    match parse_id(node_id):
        case None:
            return "claims" if node_id.startswith("type:") else ROOT
        case "claim", _:
            return f"type:{queries.get(store, node_id).type}"
        case "document", _:
            document = library.get(store, node_id)
            if document.feed:
                return "feeds"
            return "documents" if document.collection is None else f"collection:{document.collection}"
        case (("chunk" | "message"), _):
            return str(items.get(store, node_id).thread)
        case "conversation", _:
            return "conversations"
        case "rollup", _:
            return "rollups"
        case "journal", _:
            return "journal"
    raise unknown(node_id)
