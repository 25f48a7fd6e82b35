"""Parts a claim that holds several facts, once one of them changes, so that the others stay in effect."""

from dataclasses import replace

from aria_cli.claims import levels, queries, writing
from aria_cli.claims.claim import Claim
from aria_cli.learning.comparing import Comparison
from aria_cli.learning.drafting import draft_of
from aria_cli.store import items, links
from aria_cli.store.store import Store


def part_of(store: Store, change: Comparison) -> Claim:
    """The claim that the change is about, within `store.write()`.

    If that is one part of a claim, each part becomes a claim first. One that still holds keeps the id.
    """
    whole = change.claim
    if not change.parts:
        return whole
    sources = [link.source for link in links.sources_of(store, whole.key, "quotes")]
    messages = items.by_keys(store, sources).values()
    heir = next(at for at in range(len(change.parts)) if at != change.part)
    keys = []
    for at, part in enumerate(change.parts):
        said = (whole.authority, whole.time, whole.scope, whole.conversation)
        draft = draft_of(part.text, part.label, *said)
        draft = replace(draft, valid_from=draft.valid_from or whole.valid_from)
        if at == heir:
            writing.reword(store, whole.key, draft)
        keys.append(whole.key if at == heir else writing.add(store, draft))
        levels.copy(store, whole.key, keys[-1])
        for message in messages:
            links.remove(store, keys[-1], "quotes", message.key)
            writing.quote(store, keys[-1], part.text, message)
    return queries.by_keys(store, keys)[keys[change.part]]
