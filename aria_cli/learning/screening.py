"""The first filter in bulk work: a head on the stored vectors, a thousand times cheaper than the judge."""

from aria_cli.models.judge import vector_heads
from aria_cli.store import vector_rows
from aria_cli.store.store import Store

_FEW = 100  # the judge reads so many in seconds
_PAGE = 2_000


def promising(store: Store, keys: list[int]) -> list[int]:
    """The messages that may hold something worth keeping, the likeliest first."""
    if len(keys) <= _FEW or not vector_heads.apply_to(store.vectors.made_by()):
        return keys[::-1]
    scores = dict.fromkeys(keys, 0.0)  # one without a vector passes
    for start in range(0, len(keys), _PAGE):
        for key, rows in vector_rows.load(store, keys[start : start + _PAGE]).items():
            scores[key] = float(vector_heads.worth_keeping(rows).max())
    return sorted((key for key in keys if scores[key] >= 0), key=lambda key: -scores[key])
