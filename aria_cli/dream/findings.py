"""What a dream notices about the claims. Each finding is at most a proposal: nothing here changes a claim."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from aria_cli.claims import queries, rejections
from aria_cli.claims.claim import AUTHORITIES, Claim
from aria_cli.conversations import own_words
from aria_cli.dream.wording import term_set
from aria_cli.language.tokens import terms
from aria_cli.learning import comparing, saving
from aria_cli.learning.comparing import Comparison
from aria_cli.learning.outcomes import Action
from aria_cli.store.items import GLOBAL
from aria_cli.store.store import Store

_QUIET_DAYS = 60
_STANDING = ("active", "future", "paused")
# A dream may have thousands of claims to compare, so the judge reads each only beside the few most like it.
_NEIGHBOURS, _ALIKE_COSINE = 2, 0.35


class Finding(NamedTuple):
    action: Action
    text: str
    reason: str
    claim: int
    other: int | None = None


def clashes(store: Store, claim: Claim) -> Iterator[Finding]:
    """The duplicates and contradictions between a claim and those that were stored before it."""
    if not _stands(claim):
        return
    twins = [one for one in comparing.literal_repeats(store, claim) if one.claim.key < claim.key]
    for one in twins or comparing.compare(store, claim, _NEIGHBOURS, _ALIKE_COSINE):
        if _stands(one.claim) and (finding := _clash(store, claim, one)):
            yield finding


def quiet_goals(store: Store) -> Iterator[Finding]:
    """Goals and projects that have been neither touched, used nor talked about for a long time.

    What is on the agenda stays until the user deals with it, since a pause would silence its reminders.
    """
    cutoff = store.now() - timedelta(days=_QUIET_DAYS)
    untouched = [
        claim
        for claim in (*queries.listed(store, type="goal"), *queries.listed(store, type="project"))
        if not claim.schedule
        and max(claim.time, claim.last_used or claim.time) < cutoff
        and not any(day and day >= cutoff.date() for day in (claim.day, claim.valid_from, claim.valid_until))
        and all(event.time < cutoff for event in queries.history(store, claim.id))
    ]
    recent = own_words.messages(store, since=cutoff) if untouched else []
    talk = [set(terms(message.text)) for message in recent]
    scopes = {message.scope.casefold() for message in recent} - {GLOBAL}
    for claim in untouched:
        about = set(terms(claim.text)) - term_set("empty") - term_set("intending")
        mentioned = any(len(about & said) >= max(1, min(2, len(about) - 1)) for said in talk)
        if not mentioned and claim.scope.casefold() not in scopes:
            reason = f"You said it on {claim.time:%Y-%m-%d}, and it has not come up in {_QUIET_DAYS} days."
            yield Finding("pause", claim.text, reason, claim.key)


def _stands(claim: Claim) -> bool:
    return claim.status in _STANDING and not claim.replaced_by


def _clash(store: Store, claim: Claim, compared: Comparison) -> Finding | None:
    old, new = sorted((claim, compared.claim), key=lambda one: (one.time, one.key))
    if compared.verdict == "same":
        if (old.day, old.valid_from, old.valid_until) != (new.day, new.valid_from, new.valid_until):
            return None
        weaker, stronger = sorted((old, new), key=_strength)
        return Finding("merge", weaker.text, f'"{stronger.text}" says the same.', weaker.key, stronger.key)
    # Accepting would retire a whole claim, of which only a part has changed.
    if compared.parts or not saving.changes_of(claim, [compared]) or rejections.keeps_both(store, old, new):
        return None
    reason = f'On {new.time:%Y-%m-%d} you said "{new.text}".'
    return Finding("replace", old.text, reason, old.key, new.key)


def _strength(claim: Claim) -> tuple[bool, int]:
    return claim.importance == "critical", AUTHORITIES.index(claim.authority)
