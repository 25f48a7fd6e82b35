"""What is said about one node of the tree."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from itertools import dropwhile
from pathlib import PureWindowsPath

from aria_cli.browsing import levels
from aria_cli.claims import queries
from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.documents.library import Document
from aria_cli.language.lines import one_line
from aria_cli.store import items
from aria_cli.store.ids import parse_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store

PREVIEW_CHARS = 160
_COPY = re.compile(r" \(\d+\)(?:\.\w+)?$")  # as in "notes (2).md", whose title may be that of "notes.md"
_TYPE_LABELS = {"identity": "Identity", "context": "Context", "alias": "Aliases"}


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    kind: str  # of an item, or: root, group, type, collection, range, document, conversation
    family: str  # root, claims, documents, conversations, feeds, rollups or journal
    label: str
    detail: str = ""
    count: int = 0  # of the entries it holds
    holds: str | None = None  # their kind
    time: datetime | None = None
    status: str | None = None  # why it is not in effect


def describer(store: Store) -> Callable[[str], Node]:
    """Gives the node for any id but a range's, within one read. Chunks share one look at their document."""
    return partial(_describe, store, cache(partial(library.get, store)))


def _describe(store: Store, documents: Callable[[str], Document], node_id: str) -> Node:
    match parse_id(node_id):
        case None:
            return _group(store, node_id)
        case "document", _:
            document = documents(node_id)
            file = "" if document.feed else PureWindowsPath(document.source).name
            marks = [
                file,
                "pinned" if document.pinned else "catalogue" if document.catalogue else "",
                *document.tags,
            ]
            family = "feeds" if document.feed else "documents"
            title, detail = preview(document.title), " · ".join(filter(None, marks))
            if _COPY.search(file) and not title.startswith(PureWindowsPath(file).stem):
                title = f"{title} · {file}"
            return Node(node_id, "document", family, title, detail, document.chunks, "chunk", document.date)
        case "conversation", _:
            chat = log.get(store, node_id)
            title = chat.title or "Hidden conversation"
            return Node(
                node_id, "conversation", "conversations", title, "", chat.messages, "message", chat.updated
            )
    return _leaf(store, documents, items.get(store, node_id))


def preview(text: str, length: int = PREVIEW_CHARS) -> str:
    """The start of a text, on one line."""
    return one_line(text, length)


def _group(store: Store, node_id: str) -> Node:
    if node_id == levels.ROOT:
        return Node(node_id, "root", "root", "Memory")
    kind, _, name = node_id.partition(":")
    if kind == "type":
        family, label = "claims", _TYPE_LABELS.get(name, f"{name.capitalize()}s")
    elif kind == "collection":
        family, label = "documents", name
    else:
        kind, family, label = "group", node_id, levels.FAMILIES[node_id]
    level = levels.level_below(node_id)
    return Node(
        node_id,
        kind,
        family,
        label,
        "",
        levels.size(store, node_id),
        level.entries.kind if level else "claim",
    )


def _is_heading(line: str) -> bool:
    return set(line.partition(" ")[0]) == {"#"} or not line


def _leaf(store: Store, documents: Callable[[str], Document], item: Item) -> Node:
    label, detail, status = preview(item.text), item.label, "hidden" if item.hidden else None
    match item.kind:
        case "claim":
            claim = queries.get(store, item.id)
            family, detail, status = "claims", "", None if claim.status == "active" else claim.status
        case "chunk":
            document = documents(str(item.thread))
            page = library.pages(store, [item.key]).get(item.key)
            family = "feeds" if document.feed else "documents"
            heading = item.label or document.title
            detail = f"{heading}, page {page}" if page else heading
            label = preview("\n".join(dropwhile(_is_heading, item.text.splitlines()))) or label
        case "message":
            family, detail = "conversations", item.label or ("You" if item.role == "user" else "Assistant")
        case "rollup":
            family, label, detail = "rollups", item.label or label, ""
        case _:
            family, label = "journal", preview(item.text.partition("\n")[0])
    return Node(item.id, item.kind, family, label, preview(detail), time=item.time, status=status)
