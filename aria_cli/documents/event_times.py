"""When an imported event takes place."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from itertools import takewhile
from typing import NamedTuple

FIRST_LOCAL_YEAR = 1971  # Windows knows the user's zone from 1970 on

_STEPS = {"HOURLY": timedelta(hours=1), "DAILY": timedelta(days=1), "WEEKLY": timedelta(weeks=1)}
_LEAP_YEAR = 1972


class EventTimes(NamedTuple):
    """Its times carry no zone: they are as the clock in `zone` shows them, so a series keeps its hour."""

    start: date  # a datetime, unless it lasts all day
    zone: str | None  # an IANA name or a VTIMEZONE; None is wherever the user is
    length: timedelta
    rule: str | None  # an RRULE
    added: tuple[datetime, ...]
    skipped: tuple[datetime, ...]
    last_day: date | None = None  # no occurrence lasts beyond it; None if they never end

    def by_rule(self, since: datetime | None = None) -> Iterator[datetime]:
        """The starts that the rule gives, in order and perhaps without end. Those before `since` may lack."""
        if not self.rule:
            return iter(())
        from dateutil.rrule import rrulestr

        first = (
            _caught_up(self._first, self.rule, since) if since and "COUNT=" not in self.rule else self._first
        )
        return iter(rrulestr(self.rule, dtstart=first))

    def between(self, first: date, last: date) -> Iterator[tuple[date, date | None]]:
        """The start and end of each occurrence that touches these days of the user's.

        They are times in the user's zone, or the first and the last day. A moment or a single day has no end.
        """
        margin = timedelta(days=2)  # more than any two zones differ by
        midnight = datetime.combine(first, time())
        since = midnight - self.length - margin if midnight - self._first > self.length + margin else None
        ruled = takewhile(lambda start: start.date() - last <= margin, self.by_rule(since))
        for start in sorted({self._first, *self.added, *ruled}.difference(self.skipped)):
            if first - start.date() <= self.length + margin and start.date() - last <= margin:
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
            return local(start.replace(tzinfo=zone_of(self.zone)))
        return start.date()


def local(moment: datetime) -> datetime:
    """The moment in the user's zone, however long ago. One with no zone is in it already."""
    if moment.year >= FIRST_LOCAL_YEAR:
        return moment.astimezone()
    zone = moment.replace(year=_LEAP_YEAR).astimezone().tzinfo
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def occurrence_name(start: date) -> str:
    """What names an occurrence of a series in any file: its instant, its time on the clock, or its day."""
    return (start.astimezone(UTC) if isinstance(start, datetime) and start.tzinfo else start).isoformat()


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


def _caught_up(start: datetime, rule: str, since: datetime) -> datetime:
    """A later start from which the rule gives the same occurrences, an interval or more before `since`."""
    parts = dict(re.findall(r"(\w+)=(\w+)", rule))
    interval = int(parts.get("INTERVAL", 1))
    if unit := _STEPS.get(parts["FREQ"]):
        return start + max((since - start) // unit // interval - 1, 0) * interval * unit
    step = interval * (12 if parts["FREQ"] == "YEARLY" else 1)
    passed = (since.year - start.year) * 12 + since.month - start.month
    for months in range((passed // step - 1) * step, 0, -step):
        years, month = divmod(start.month - 1 + months, 12)
        with suppress(ValueError):  # that month lacks the day
            return start.replace(year=start.year + years, month=month + 1)
    return start


def _day(start: date) -> date:
    return start.date() if isinstance(start, datetime) else start
