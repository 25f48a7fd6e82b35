"""The store as a tree."""

from datetime import timedelta
from itertools import pairwise

import pytest

from aria_cli.browsing.walking import MOST_CHILDREN
from aria_cli.conversations import log
from aria_cli.errors import NotFoundError

pytestmark = pytest.mark.usefixtures("judge")


def labels(nodes):
    return [node.label for node in nodes]


def leaves(aria, node_id):
    branch = aria.tree(node_id)
    assert len(branch.children) <= MOST_CHILDREN
    for child in branch.children:
        yield from leaves(aria, child.id) if child.count else [child.id]


def test_an_empty_store_is_a_bare_root(aria):
    assert aria.tree().children == ()


def test_types_and_collections_lead_to_their_entries(aria):
    claim = aria.remember("I like green tea", type="preference")
    aria.import_bytes(b"# Soup\n\n## Stock\n\nRoast the bones first.", "soup.md", collection="range:0:1: é/%")
    aria.import_bytes(b"The ladder is in the attic.", "ladder.md")

    you, collection, _ = top = aria.tree().children
    assert labels(top) == ["About you", "range:0:1: é/%", "Documents"]
    assert list(leaves(aria, you.id)) == [claim.id]
    assert labels(aria.tree(claim.id).path) == ["Memory", "About you", "Preferences"]
    [chunk] = leaves(aria, collection.id)
    assert aria.tree(chunk).node.label == "Roast the bones first."
    assert labels(aria.tree(chunk).path)[1:] == [collection.label, "Soup"]


@pytest.mark.parametrize("count", [32, 33, 641, 1_201])
def test_a_crowded_level_comes_in_ranges_that_hold_every_entry_once(aria, count):
    store = aria._store
    with store.write():
        chat = log.start(store)
        ids = [log.append(store, chat, "user", f"Message {n}").id for n in range(count)]

    assert list(leaves(aria, chat)) == ids
    for message in (ids[0], ids[count // 2], ids[-1]):
        line = [*aria.tree(message).path, aria.tree(message).node]
        for parent, child in pairwise(line):
            assert child in aria.tree(parent.id).children


def test_ranges_of_conversations_are_named_by_their_days(aria, clock):
    store = aria._store
    with store.write():
        for days in range(40):
            log.append(store, log.start(store), "user", "Hello", time=clock.now - timedelta(days=days))
    assert labels(aria.tree("conversations").children) == [
        "13 Feb 2026 – 4 Mar 2026",
        "24 Jan 2026 – 12 Feb 2026",
    ]


@pytest.mark.parametrize(
    "node_id",
    [
        "", "clm_99", "doc_1", "msg_1", "CLM_1", "prp_1", "document", "type:nothing", "collection:",
        "journal:x", "range:0:20:root",
        "range:5:2:claims", "range:0:1:range:0:1:root", "range:0:20:cnv_9", "' OR 1 --",
    ],
)  # fmt: skip
def test_an_id_that_names_no_node_is_refused(aria, node_id):
    aria.remember("I like green tea")
    with pytest.raises(NotFoundError):
        aria.tree(node_id)


def test_neighbours_are_ranked_by_meaning_and_leave_out_what_is_suspended(aria):
    texts = ("I play the violin", "My car needs new tyres", "I practise the cello daily", "I own a viola")
    violin, car, cello, viola = (aria.remember(text) for text in texts)
    aria.suspend(viola.id)
    assert [near.node.id for near in aria.neighbours(violin.id)] == [cello.id, car.id]
    assert aria.tree(viola.id).node.status == "suspended"
