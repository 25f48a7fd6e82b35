"""Finds the few claims that a statement may repeat or contradict, however many there are."""

import hashlib
from collections import Counter
from datetime import date

from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.learning.comparing import gist, topics
from aria_cli.learning.validity import undated
from aria_cli.store.store import Store

_PER_CUE = 30  # the newest claims that share one cue
_COMPARED = 40
_TOPICS_PER_CLAIM = 40
_LONG_AGO = date(1970, 1, 1)  # so that a text has the same cues whenever it is said


def checksum(text: str) -> int:
    """A number that stands for a text in a table that must hold no words."""
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=6).digest())


def related(store: Store, text: str) -> list[Claim]:
    """The claims that share most with the text, rare topics counting more, best first."""
    scores: Counter[int] = Counter()
    for cue in _cues(text):
        sql = "SELECT claim FROM claim_cues WHERE cue = ? ORDER BY claim DESC LIMIT ?"
        keys = store.column(sql, (cue, _PER_CUE))
        scores.update(dict.fromkeys(keys, 1000 // (len(keys) or 1)))
    return list(queries.by_keys(store, (key for key, _ in scores.most_common(_COMPARED))).values())


def add(store: Store, key: int, text: str) -> None:
    """Make a claim findable, within `store.write()`."""
    for cue in _cues(text):
        store.run("INSERT OR IGNORE INTO claim_cues VALUES (?, ?)", (cue, key))


def fill(store: Store) -> None:
    """Make findable the claims that came in another way, such as from an export."""
    for key, text in store.run(
        "SELECT key, text FROM items WHERE key IN (SELECT item FROM claims"
        " WHERE NOT EXISTS (SELECT 1 FROM claim_cues WHERE claim = item))"
    ):
        add(store, key, text)


def _cues(text: str) -> set[int]:
    text = undated(text, _LONG_AGO)
    return {checksum(cue) for cue in (f"={gist(text)}", *topics(text)[:_TOPICS_PER_CLAIM])}
