"""Makes the corrections of an edited list of claims."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from aria_cli.claims import queries, sheet
from aria_cli.claims.claim import JOINT, Claim
from aria_cli.claims.sheet import Edits
from aria_cli.errors import AriaError
from aria_cli.learning import remembering, repairs, reviewing, saving
from aria_cli.learning.outcomes import Saved
from aria_cli.privacy import marking
from aria_cli.store.store import Store

STATUSES = ("active", "future", "paused")  # of the claims that are listed


@dataclass(frozen=True, slots=True)
class Edited:
    """What editing a list of claims did."""

    listed: int
    corrected: tuple[Saved, ...] = ()
    forgotten: tuple[str, ...] = ()  # ids


def edits_in(store: Store, text: str, claims: Sequence[Claim]) -> Edits:
    """What the edited lines ask for, if the claims that they change are still as they were shown."""
    edits = sheet.edits_in(text, claims)
    now = queries.by_keys(store, [claim.key for claim in claims])
    for claim in claims:
        if claim.id in edits.reworded or (claim.id in edits.removed and claim.key in now):
            current = now.get(claim.key)
            if not (current and current.correctable and current.text == claim.text):
                cause = f"{claim.id} was changed elsewhere while you were editing."
                raise AriaError(cause, "Put its line back as it was.")
    return edits._replace(removed=[claim.id for claim in now.values() if claim.id in edits.removed])


def reword(store: Store, claims: Sequence[Claim], reworded: Mapping[str, str]) -> list[Saved]:
    """Correct each claim. The new words are kept even if an earlier edit took that claim along."""
    saved = []
    for claim in claims:
        if (words := reworded.get(claim.id)) is None:
            continue
        current = queries.by_keys(store, [claim.key]).get(claim.key)
        if not (current and current.correctable):
            saved.append(remembering.remember(store, words, type=claim.type, scope=claim.scope))
        elif JOINT in current.text and words == current.text.rpartition(JOINT)[2]:
            saved.append(_trim(store, current))
        else:
            saved.append(remembering.correct(store, claim.id, words))
    return saved


def _trim(store: Store, claim: Claim) -> Saved:
    """The user never said the borrowed words here, so no version with them stays behind."""
    with store.write():
        repairs.trim(store, claim)
    store.vectors.fill()
    marking.read_new(store)
    return reviewing.with_offers(store, saving.Outcome(queries.get(store, claim.id), False).report())
