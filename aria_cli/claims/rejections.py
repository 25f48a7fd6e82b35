"""What the user has rejected or undone. Only a digest stays, so that it is not proposed or inferred again."""

from collections.abc import Iterable

from aria_cli.claims.claim import Claim
from aria_cli.language.sameness import canonical
from aria_cli.store import markers
from aria_cli.store.store import Store


def subject(action: str, text: str, claims: Iterable[Claim] = ()) -> str:
    """What two proposals share when they ask the same. It holds no keys, which a restore may change.

    Stores hold digests of these, so its form must never change.
    """
    named = sorted(f"{claim.time.timestamp():.0f}:{claim.text}" for claim in claims)
    if action == "correct":  # other words for the same claim are another proposal
        return f"proposal:correct:{named}:{text}"
    return f"proposal:{'retire' if len(named) > 1 else action}:{named or canonical(text)}"


def decline(store: Store, text: str) -> None:
    """Never infer or offer these words again, within `store.write()`."""
    markers.mark(store, [subject("save", text)])


def is_declined(store: Store, text: str) -> bool:
    return markers.is_marked(store, subject("save", text))


def keeps_both(store: Store, old: Claim, new: Claim) -> bool:
    """Whether the user has said that the new claim does not replace the old one."""
    sql = "SELECT 1 FROM claim_events WHERE claim = ? AND event = 'was replaced' AND other = ?"
    return bool(store.value(sql, (old.key, new.key))) or markers.is_marked(
        store, subject("replace", "", [old, new])
    )
