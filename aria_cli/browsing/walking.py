"""Opens one node. A crowded level is cut into ranges, so any entry is a few small steps from the root.

A range's id is `range:START:STOP:PARENT`, with positions among the parent's children.
"""

import re
from dataclasses import dataclass
from functools import cache, partial

from aria_cli.browsing import levels
from aria_cli.browsing.nodes import Node, describer, preview
from aria_cli.claims import lifecycle, queries
from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.store import items
from aria_cli.store.ids import unknown
from aria_cli.store.store import Store

MOST_CHILDREN = 32
RANGE_FACTOR = 20
_RANGE = re.compile(r"range:([0-9]{1,12}):([0-9]{1,12}):(.+)", re.DOTALL)
_EDGE_CHARS = 14


@dataclass(frozen=True, slots=True)
class Branch:
    node: Node
    path: tuple[Node, ...]  # from the root to its parent
    children: tuple[Node, ...]
    text: str  # of an entry in full, or a document's guide
    source: str | None  # the file or address it was imported from
    steps: tuple[str, ...]  # what can be done with a claim now


@dataclass(frozen=True, slots=True)
class Neighbour:
    node: Node
    similarity: float


def branch(store: Store, node_id: str) -> Branch:
    """A node, with the way to it and at most `MOST_CHILDREN` children."""
    with store.read():
        walk = _Walk(store)
        *path, node = walk.line(node_id)
        children = tuple(walk.node(child) for child in walk.children(node_id))
        steps = lifecycle.steps(queries.get(store, node.id)) if node.kind == "claim" else ()
        return Branch(node, tuple(path), children, *_text_and_source(store, node), tuple(steps))


def neighbours(store: Store, item_id: str, limit: int) -> list[Neighbour]:
    """The entries of the same kind that are nearest in meaning, the nearest first."""
    with store.read():
        near = dict(store.vectors.neighbours(items.get(store, item_id).key, limit))
        found, describe = items.by_keys(store, near).values(), describer(store)
        return [Neighbour(describe(item.id), round(near[item.key], 3)) for item in found]


class _Walk:
    """The tree with its ranges. Each level is read once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._describe = describer(store)
        self._below = cache(partial(levels.below, store))

    def line(self, node_id: str) -> list[Node]:
        """The nodes from the root to this one."""
        if node_id == levels.ROOT:
            return [self.node(node_id)]
        if found := _RANGE.fullmatch(node_id):
            parent, position = found[3], int(found[1])
            if _RANGE.fullmatch(parent):
                raise unknown(node_id)
        else:
            parent = levels.above(self._store, node_id)
            if node_id not in self._below(parent):
                raise unknown(node_id)
            position = self._below(parent).index(node_id)
        line = self.line(parent)
        while line[-1].id != node_id:
            ways = [one for one in self.children(line[-1].id) if one == node_id or _holds(one, position)]
            if not ways:
                raise unknown(node_id)
            line.append(self.node(ways[0]))
        return line

    def children(self, node_id: str) -> list[str]:
        parent, span = self._span(node_id)
        if len(span) <= MOST_CHILDREN:
            return self._below(parent)[span.start : span.stop]
        step = RANGE_FACTOR
        while len(span) > step * MOST_CHILDREN:
            step *= RANGE_FACTOR
        return [f"range:{start}:{min(start + step, span.stop)}:{parent}" for start in span[::step]]

    def node(self, node_id: str) -> Node:
        parent, span = self._span(node_id) if _RANGE.fullmatch(node_id) else (node_id, None)
        if span is None:
            return self._describe(node_id)
        first, last = (self._describe(self._below(parent)[at]) for at in (span[0], span[-1]))
        level = levels.level_below(parent)
        numbers = f"{span.start + 1:,}–{span.stop:,}"
        if level and level.order == "position":
            label, detail = f"{first.kind.capitalize()}s {numbers}", first.label
        else:
            by_time = level is not None and level.order == "time"
            edges = [_edge(one, by_time) for one in ((last, first) if by_time else (first, last))]
            label, detail = " – ".join(dict.fromkeys(edges)), numbers
        return Node(node_id, "range", first.family, label, detail, len(span), first.kind)

    def _span(self, node_id: str) -> tuple[str, range]:
        found = _RANGE.fullmatch(node_id)
        if found:
            return found[3], range(int(found[1]), int(found[2]))
        return node_id, range(len(self._below(node_id)))


def _holds(node_id: str, position: int) -> bool:
    found = _RANGE.fullmatch(node_id)
    return found is not None and int(found[1]) <= position < int(found[2])


def _edge(node: Node, by_time: bool) -> str:
    return f"{node.time.day} {node.time:%b %Y}" if by_time and node.time else preview(node.label, _EDGE_CHARS)


def _text_and_source(store: Store, node: Node) -> tuple[str, str | None]:
    if node.kind == "document":
        guides = items.in_thread(store, node.id, "guide")
        return "".join(guide.text for guide in guides if not guide.hidden), library.get(store, node.id).source
    if node.kind == "conversation":
        return "", log.get(store, node.id).source
    return ("", None) if node.holds or node.kind == "root" else (items.get(store, node.id).text, None)
