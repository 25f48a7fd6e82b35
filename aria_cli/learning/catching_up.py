"""Reads what the judge has not yet read: imported chats, and what was said while it was absent."""

from aria_cli.claims import queries, writing
from aria_cli.conversations import log, own_words
from aria_cli.conversations.understanding import read
from aria_cli.learning import noticing, proposals, screening
from aria_cli.learning.drafting import classify, label_of
from aria_cli.learning.outcomes import Learned
from aria_cli.store import items, unjudged
from aria_cli.store.items import Item
from aria_cli.store.store import Store


def read_messages(store: Store, most: int | None = None) -> tuple[list[Learned], int]:
    """Propose the facts in the messages that wait. Also gives the number that still wait.

    The judge reads those that are likeliest to hold one, `most` at most. A run that is killed loses no work.
    """
    waiting = unjudged.waiting(store, "message")
    if not waiting or store.settings.learning.mode == "off":
        return [], 0
    own = own_words.among(store, waiting)
    promising = screening.promising(store, own)
    with store.write():
        unjudged.remove(store, set(waiting) - set(promising))
    if not promising or store.judge.model() is None:
        return [], len(promising)
    chosen, task = sorted(promising[:most]), "Looking for facts"
    learned = []
    for done, key in enumerate(chosen):
        store.listener.progress(task, done, len(chosen))
        for message in items.by_keys(store, [key]).values():
            reading = read(store, message.text, _said_before(store, message))
            learned += noticing.learn(store, message, reading, propose_only=True)
    store.listener.progress(task, len(chosen), len(chosen))
    return learned, len(promising) - len(chosen)


def classify_claims(store: Store) -> None:
    """Give a type to the claims that were saved without the judge. One that is critical is proposed so."""
    waiting = unjudged.waiting(store, "claim")
    for claim in queries.by_keys(store, waiting if waiting and store.judge.model() else []).values():
        type, importance = classify(claim.text, label_of(read(store, claim.text)))
        with store.write():
            if queries.by_keys(store, [claim.key]) and (claim.type, claim.importance) == classify("", None):
                high = "high" if importance == "critical" else importance
                writing.amend(store, claim.key, "classified", type=type, importance=high)
                if importance == "critical":
                    reason = "It would go into every answer."
                    proposals.propose(store, claim.text, reason, action="promote", claim=claim.key)
            unjudged.remove(store, [claim.key])


def _said_before(store: Store, message: Item) -> list[str]:
    """In a chat with aria, the user's message before. In others, a reply stands between the two."""
    return [] if message.origin else [before.text for before in log.own_around(store, message)[:1] if before]
