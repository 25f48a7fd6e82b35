"""Which reminders have fallen due, and which process is delivering each."""

from datetime import UTC, timedelta

from aria_cli.store.store import Store

_ALIGNED = "followers_aligned"


def unread(store: Store) -> list[int]:
    """The claims of format 1, whose schedules and reminders are not worked out yet."""
    return store.column("SELECT item FROM claims WHERE NOT schedule_read")


def waiting(store: Store) -> list[int]:
    """The claims with a reminder that is still to be given out."""
    return store.column("SELECT claim FROM schedules WHERE reminder IS NOT NULL")


def followers(store: Store) -> list[int]:
    """The claims that move with another."""
    return store.column("SELECT claim FROM schedules WHERE follows IS NOT NULL")


def are_aligned(store: Store) -> bool:
    """Whether no claim has changed today since those that move with another were last placed."""
    return not followers(store) or store.get_meta(_ALIGNED) == _fingerprint(store)


def note_aligned(store: Store) -> None:
    store.set_meta(_ALIGNED, _fingerprint(store))


def _fingerprint(store: Store) -> str:
    """Whatever changes a claim adds to the history, and what takes that back removes from it."""
    sql = "SELECT count(*) || ' ' || total(claim) || ' ' || total(time) || ' ' || total(length(event))"
    return f"{store.today()} {store.value(f'{sql} FROM claim_events')}"


def due(store: Store, key: int | None = None) -> dict[int, str]:
    """The claims whose reminder has fallen due and is not being delivered, each with its stored moment."""
    now, settings = store.now(), store.settings.reminders
    limits = {
        "instant": f"{now.astimezone(UTC):%Y-%m-%dT%H:%M:%S}",
        "wall": f"{now:%Y-%m-%dT%H:%M:%S}",
        "day": f"{now - timedelta(hours=settings.hour):%Y-%m-%dT%H:%M:%S}",
        "lead": settings.lead_minutes,
        "key": key,
        "seconds": now.timestamp(),
    }
    rows = store.run(
        "SELECT claim, reminder FROM schedules WHERE reminder IS NOT NULL"
        " AND held_until <= :seconds AND claim = coalesce(:key, claim)"
        " AND unixepoch(reminder) - 60 * coalesce(lead_minutes,"
        "  iif(kind = 'appointment' AND reminder LIKE '%T%', :lead, 0))"
        " <= unixepoch(CASE WHEN reminder LIKE '%Z' THEN :instant WHEN reminder LIKE '%T%' THEN :wall"
        "  ELSE :day END) ORDER BY reminder, claim",
        limits,
    )
    return dict(rows)


def carry_over(store: Store, old: int, new: int) -> None:
    """Have a reworded entry remind of just what the old one still had to."""
    sql = "UPDATE schedules SET reminder = (SELECT reminder FROM schedules WHERE claim = ?) WHERE claim = ?"
    store.run(sql, (old, new))


def hold(store: Store, key: int, seconds: float) -> None:
    """Keep other processes off a reminder for a while. Should this one die, they take it up afterwards."""
    until = store.now().timestamp() + seconds if seconds else 0
    store.run("UPDATE schedules SET held_until = ? WHERE claim = ?", (until, key))


def advance(store: Store, key: int, given: str, following: str | None) -> None:
    """Note that a reminder was given out, unless the entry was moved meanwhile."""
    sql = "UPDATE schedules SET reminder = ?, held_until = 0 WHERE claim = ? AND reminder = ?"
    store.run(sql, (following, key, given))
