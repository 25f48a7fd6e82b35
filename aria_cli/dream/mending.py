"""Finds what aria did to events before it told them from states, and the words that it borrowed wrongly."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aria_cli.claims import queries, writing
from aria_cli.claims.claim import JOINT, Claim
from aria_cli.dream.findings import Finding
from aria_cli.learning import repairs
from aria_cli.learning.drafting import day_of
from aria_cli.learning.outcomes import quoted
from aria_cli.store.store import Store
from aria_cli.understanding import borrowing, outdating, stored
from aria_cli.understanding.judging import judge_loader
from aria_cli.understanding.outdating import Pair

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge


def faults(store: Store, claim: Claim, *, as_event: bool) -> Iterator[Finding]:
    judge = judge_loader(store).required()
    if claim.status == "suspended":
        return
    lead, _, words = claim.text.rpartition(JOINT)
    if lead and not borrowing.borrowed(judge, lead, words, is_question=False):
        yield Finding("trim", claim.text, f"It would say just {quoted(words)}.", claim.key)
    if not as_event:
        return
    if claim.replaced_by and not _is_put_right(
        store, judge, claim, later := queries.get(store, claim.replaced_by)
    ):
        reason = f"aria let {quoted(later.text)} replace it, but both can be true."
        yield Finding("restore", claim.text, reason, claim.key)
    if days := ", ".join(map(str, repairs.other_days(store, claim))):
        yield Finding("separate", claim.text, f"You also told of it for {days}.", claim.key)


def is_event(store: Store, claim: Claim) -> bool:
    """Whether a claim that was typed as a mere fact tells of an event. Never call it within a write."""
    is_plain = claim.type == "fact" and claim.importance != "critical"
    is_undated = not (claim.schedule or claim.valid_until)
    return is_plain and is_undated and stored.of_claim(store, claim).is_event


def sort(store: Store, claim: Claim, as_event: bool) -> None:
    """Note that the claim has been looked at, within `store.write()`. Its words and its status stay."""
    writing.sort(store, claim.key, day_of(claim.text, claim.time) if as_event else None)


def _is_put_right(store: Store, judge: "Judge", event: Claim, later: Claim) -> bool:
    """Whether the claim that replaced an event corrects it, or tells of the same occasion."""
    if later.authority == "correction" or later.status == "suspended":
        return True
    (cosine,) = store.vectors.likeness(event.text, [later.text])
    is_previous = queries.key_before(store, later.key) == event.key
    (verdict,) = outdating.verdicts(judge, [Pair(event.text, later.text, cosine, True, is_previous)])
    is_same_day = day_of(event.text, event.time) == day_of(later.text, later.time)
    return is_same_day if verdict.repeats else verdict.outdates == "does"
