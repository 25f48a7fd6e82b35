"""Recall as a turn uses it: only what can be evidence, and nothing that the turn itself has just stored."""

from dataclasses import replace
from typing import Any

from aria_cli.answering import messages
from aria_cli.assistant.situation import Situation
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.search.context import gather
from aria_cli.search.hit import Hit
from aria_cli.search.hits import hits_of
from aria_cli.store import items, links
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store

LISTED = 100  # the most lines in an answer that lists


def own_keys(situation: Situation) -> list[int]:
    """What the turn itself has just stored."""
    return [*map(key_of, situation.saved), *([situation.message.key] if situation.message else [])]


def searched(situation: Situation, query: str, **filters: Any) -> list[Hit]:
    """The relevant hits, questions and replies included."""
    return gather(
        situation.store,
        query,
        critical=False,
        project=situation.project,
        conversation=situation.conversation,
        exclude_keys=own_keys(situation),
        **filters,
    )


def recalled(situation: Situation, query: str, **filters: Any) -> list[Hit]:
    """The relevant hits that state something. The user's questions and aria's replies do not."""
    hits = searched(situation, query, stating=True, **filters)
    return [stated for hit in hits if (stated := _as_evidence(situation.store, hit))]


def critical(situation: Situation) -> list[Hit]:
    """The claims that go into a prompt whatever it is about."""
    claims = queries.critical(situation.store, project=situation.project, conversation=situation.conversation)
    return hits_of(situation.store, [claim.key for claim in claims])


def outdated(situation: Situation) -> list[Claim]:
    """The claims that the turns before this one state, and that have since been replaced or have lapsed."""
    said = [each.key for each in situation.window if each.role == "user" and each.key]
    keys = [link.item for key in said for link in links.made_from(situation.store, key, "quotes")]
    return [c for c in queries.by_keys(situation.store, keys).values() if c.status in ("replaced", "lapsed")]


def _as_evidence(store: Store, hit: Hit) -> Hit | None:
    if hit.kind != "message":
        return hit
    if hit.role != "user":
        return None if hit.source == hit.thread else hit  # an imported message has its file as its source
    message = items.by_keys(store, [key_of(hit.id)]).values()
    stated = "".join(messages.stated_words(store, item, hit.text) for item in message)
    return replace(hit, text=stated) if stated else None
