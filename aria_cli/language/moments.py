"""A moment is a day or a time. This compares moments and writes them out."""

from datetime import date, datetime, time

Moment = date | datetime


def day_of(moment: Moment) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def wall_clock(moment: Moment) -> datetime:
    """What the user's clock shows then, with no zone. A day counts from its midnight."""
    if isinstance(moment, datetime):
        return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    return datetime.combine(moment, time.min)


def zoned(moment: Moment) -> Moment:
    """A time in the user's zone. A day stays a day."""
    if not isinstance(moment, datetime):
        return moment
    # Unlike `astimezone`, this puts a time that the clocks skip in spring after the gap on every Python.
    return datetime.fromtimestamp(moment.timestamp()).astimezone()


def has_passed(moment: Moment, now: datetime) -> bool:
    """Whether the time, or the whole of the day, is over."""
    return moment.timestamp() < now.timestamp() if isinstance(moment, datetime) else moment < now.date()


def written(moment: Moment) -> str:
    """Such as "Wed 2026-03-04", or "Wed 2026-03-04 at 09:30"."""
    return f"{moment:%a %Y-%m-%d at %H:%M}" if isinstance(moment, datetime) else f"{moment:%a %Y-%m-%d}"


def length_in_words(minutes: int) -> str:
    """Such as "90 minutes" or "2 days"."""
    size, unit = next(one for one in ((24 * 60, "day"), (60, "hour"), (1, "minute")) if not minutes % one[0])
    return f"{minutes // size} {unit}{'' if minutes == size else 's'}"
