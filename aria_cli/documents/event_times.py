"""When an imported event takes place."""

import io
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from itertools import takewhile
from typing import NamedTuple


class EventTimes(NamedTuple):
    """Its times carry no zone: they are as the clock in `zone` shows them, so a series keeps its hour."""

    start: date  # a datetime, unless it lasts all day
    zone: str | None  # an IANA name or a VTIMEZONE; None is wherever the user is
    length: timedelta
    rule: str | None  # an RRULE
    added: tuple[datetime, ...]
    skipped: tuple[datetime, ...]
    last_day: date | None = None  # no occurrence lasts beyond it; None if they never end

    def by_rule(self) -> Iterator[datetime]:
        """The starts that the rule gives, in order and perhaps without end."""
        if not self.rule:
            return iter(())
        from dateutil.rrule import rrulestr

        return iter(rrulestr(self.rule, dtstart=self._first))

    def between(self, first: date, last: date) -> Iterator[tuple[date, date | None]]:
        """The start and end of each occurrence that touches these days of the user's.

        They are times in the user's zone, or the first and the last day. A moment or a single day has no end.
        """
        margin = timedelta(days=2)  # more than any two zones differ by
        ruled = takewhile(lambda start: start.date() - margin <= last, self.by_rule())
        for start in sorted({self._first, *self.added, *ruled}.difference(self.skipped)):
            if first - start.date() <= self.length + margin and start.date() - margin <= last:
                begins, ends = self._here(start), self._here(start + self.length)
                last_moment = max(begins, self._here(start + self.length - timedelta(seconds=1)))
                if _day(begins) <= last and _day(last_moment) >= first:
                    ends = ends if isinstance(ends, datetime) else last_moment
                    yield begins, ends if ends > begins else None

    @property
    def _first(self) -> datetime:
        return self.start if isinstance(self.start, datetime) else datetime.combine(self.start, time())

    def _here(self, start: datetime) -> date:
        if isinstance(self.start, datetime):
            return start.replace(tzinfo=zone_of(self.zone)).astimezone()
        return start.date()


@cache
def zone_of(zone: str | None) -> tzinfo | None:
    """The zone with this name or definition. None for no zone, or one that this machine does not know."""
    if zone and zone.startswith("BEGIN:"):
        from dateutil.tz import tzical

        defined: tzinfo | None = tzical(io.StringIO(zone)).get()
        return defined
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo(zone) if zone else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def _day(start: date) -> date:
    return start.date() if isinstance(start, datetime) else start
