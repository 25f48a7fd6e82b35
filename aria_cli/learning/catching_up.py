"""Reads what the judge has not yet read: imported chats, and what was said while it was absent."""

from aria_cli.claims import queries, writing
from aria_cli.conversations import own_words, unread
from aria_cli.learning import noticing, proposals, screening
from aria_cli.learning.drafting import classify, label_of
from aria_cli.learning.outcomes import Learned
from aria_cli.store import items
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.judging import judge_of


def read_messages(store: Store, most: int | None = None) -> tuple[list[Learned], int]:
    """Propose the facts in the messages that wait. Also gives the number that still wait.

    The judge reads those that are likeliest to hold one, `most` at most. A run that is killed loses no work.
    """
    waiting = unread.waiting(store, "message")
    if not waiting or store.settings.learning.mode == "off":
        return [], 0
    own = own_words.among(store, waiting)
    promising = screening.promising(store, own)
    with store.write():
        unread.remove(store, set(waiting) - set(promising))
    if not promising or judge_of(store) is None:
        return [], len(promising)
    chosen, task = sorted(promising[:most]), "Looking for facts"
    learned = []
    for done, key in enumerate(chosen):
        store.listener.progress(task, done, len(chosen))
        for message in items.by_keys(store, [key]).values():
            reading = stored.of(store, message)
            learned += noticing.learn(store, message, reading, propose_only=True)
    store.listener.progress(task, len(chosen), len(chosen))
    return learned, len(promising) - len(chosen)


def classify_claims(store: Store) -> None:
    """Give a type to the claims that were saved without the judge. One that is critical is proposed so."""
    waiting = unread.waiting(store, "claim")
    for claim in queries.by_keys(store, waiting if waiting and judge_of(store) else []).values():
        type, importance = classify(claim.text, label_of(stored.of_claim(store, claim)))
        with store.write():
            if queries.by_keys(store, [claim.key]) and (claim.type, claim.importance) == classify("", None):
                high = "high" if importance == "critical" else importance
                writing.amend(store, claim.key, "classified", type=type, importance=high)
                if importance == "critical":
                    reason = "It would go into every answer."
                    proposals.propose(store, claim.text, reason, action="promote", claim=claim.key)
            unread.remove(store, [claim.key])
