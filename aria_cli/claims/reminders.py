"""Which reminders have fallen due, and which process is delivering each."""

from datetime import UTC, timedelta

from aria_cli.store.store import Store


def unread(store: Store) -> list[int]:
    """The claims of format 1, whose schedules and reminders are not worked out yet."""
    return store.column("SELECT item FROM claims WHERE NOT schedule_read")


def waiting(store: Store) -> list[int]:
    """The claims with a reminder that is still to be given out."""
    return store.column("SELECT claim FROM schedules WHERE reminder IS NOT NULL")


def due(store: Store, key: int | None = None) -> dict[int, str]:
    """The claims whose reminder has fallen due and is not being delivered, each with its stored moment."""
    now = store.now()
    limits = {
        "instant": f"{now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "wall": f"{now:%Y-%m-%dT%H:%M:%S}",
        "day": f"{now - timedelta(hours=store.settings.reminders.hour):%Y-%m-%d}",
        "key": key,
        "seconds": now.timestamp(),
    }
    rows = store.run(
        "SELECT claim, reminder FROM schedules WHERE reminder <= max(:instant, :wall)"
        " AND held_until <= :seconds AND claim = coalesce(:key, claim)"
        " AND reminder <= CASE WHEN reminder LIKE '%Z' THEN :instant WHEN reminder LIKE '%T%' THEN :wall"
        " ELSE :day END ORDER BY reminder, claim",
        limits,
    )
    return dict(rows)


def hold(store: Store, key: int, seconds: float) -> None:
    """Keep other processes off a reminder for a while. Should this one die, they take it up afterwards."""
    until = store.now().timestamp() + seconds if seconds else 0
    store.run("UPDATE schedules SET held_until = ? WHERE claim = ?", (until, key))


def advance(store: Store, key: int, given: str, following: str | None) -> None:
    """Note that a reminder was given out, unless the entry was moved meanwhile."""
    sql = "UPDATE schedules SET reminder = ?, held_until = 0 WHERE claim = ? AND reminder = ?"
    store.run(sql, (following, key, given))
