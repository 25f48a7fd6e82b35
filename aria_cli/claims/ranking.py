"""The claims in effect, weightiest first, without reading them all."""

from collections.abc import Collection, Container, Iterator

from aria_cli.claims import queries
from aria_cli.claims.claim import IMPORTANCES, Claim
from aria_cli.store.store import Store

_BATCH = 40
_IMPORTANCE = " ".join(f"WHEN '{name}' THEN {rank}" for rank, name in enumerate(IMPORTANCES))


def weightiest(
    store: Store, types: Collection[str], scope: str, without: Container[int] = ()
) -> Iterator[Claim]:
    """By importance; then who the user is and what they prefer; then the most used; then the newest."""
    marks = ", ".join("?" for _ in types)
    rows = store.run(
        f"SELECT key, scope FROM claims CROSS JOIN items ON key = item WHERE type IN ({marks})"
        f" AND (scope = 'global') = ? ORDER BY CASE importance {_IMPORTANCE} END,"
        " type NOT IN ('identity', 'preference'), uses DESC, time DESC, key DESC",
        (*types, scope == "global"),
    )
    wanted = scope.casefold()  # SQLite folds only ASCII
    keys = [key for key, its_scope in rows if its_scope.casefold() == wanted and key not in without]
    for start in range(0, len(keys), _BATCH):
        claims = queries.by_keys(store, keys[start : start + _BATCH]).values()
        yield from (claim for claim in claims if claim.status == "active")
