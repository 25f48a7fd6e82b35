"""What has changed: the claims that were replaced, each with the one that took its place."""

from typing import NamedTuple

from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.wording import TOPIC
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.language import rules
from aria_cli.language.keywords import asked_words
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.store.store import Store


class Change(NamedTuple):
    old: Claim
    new: Claim


def within(store: Store, query: Query, filters: Filters) -> list[Change]:
    """Those in the question's period, oldest first. To correct an event changes nothing."""
    claims = {claim.id: claim for claim in queries.listed(store, status=None)}
    found = [
        Change(old, new)
        for old in claims.values()
        if old.status == "replaced" and old.type != "event" and (new := claims.get(old.replaced_by or ""))
        if new.status != "suspended" and queries.applies(new, filters.project, filters.conversation)
        if not query.period or query.period[0] <= (old.replaced_on or store.today()) <= query.period[1]
    ]
    return sorted(found, key=lambda one: (one.old.replaced_on, one.new.key))


def on_subject(store: Store, query: Query, changes: list[Change], filters: Filters) -> list[Change]:
    """Those that bear on what the question names, or all if it names nothing."""
    subject = rules.rule(TOPIC, query.language, "change_words").sub("", query.text)
    if not (changes and asked_words(subject, strictly=True)):
        return changes
    found = statements.nearest(store, subject, filters, 2 * len(changes), asking=True)
    relevant = {one.item.key for one in found if one.relevant}
    return [one for one in changes if relevant & {one.old.key, one.new.key}]
