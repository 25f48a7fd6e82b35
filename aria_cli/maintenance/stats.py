"""What the store holds, in numbers."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.store import items
from aria_cli.store.store import Store

_RANKED = 5


@dataclass(frozen=True, slots=True)
class Stats:
    claims: int
    claims_by_status: dict[str, int]
    claims_by_type: dict[str, int]  # of those in effect
    conversations: int
    messages: int
    documents: int
    chunks: int
    rollups: int
    proposals: int
    journal_entries: int
    size_bytes: int
    since: datetime | None  # the oldest claim or message
    most_used: list[Claim]
    least_used: list[Claim]


def count(store: Store) -> Stats:
    with store.read():
        kinds = items.count_by_kind(store)
        claims = queries.listed(store, status="all")
        active = sorted((claim for claim in claims if claim.status == "active"), key=lambda claim: claim.uses)
        most_used = [claim for claim in reversed(active[-_RANKED:]) if claim.uses]
        oldest = items.select(store, "kind IN ('claim', 'message') ORDER BY time LIMIT 1")
        return Stats(
            claims=len(claims),
            claims_by_status=dict(Counter(claim.status for claim in claims).most_common()),
            claims_by_type=dict(Counter(claim.type for claim in active).most_common()),
            conversations=log.count(store),
            messages=kinds["message"],
            documents=len(library.ids_where(store)),
            chunks=kinds["chunk"],
            rollups=kinds["rollup"],
            proposals=kinds["proposal"],
            journal_entries=kinds["journal"],
            size_bytes=store.size_bytes(),
            since=oldest[0].time if oldest else None,
            most_used=most_used,
            least_used=[claim for claim in active[:_RANKED] if claim not in most_used],
        )
