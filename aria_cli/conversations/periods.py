"""The weeks and months that rollups cover, in the user's time zone."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple, Self

WEEK, MONTH = "week", "month"


class Period(NamedTuple):
    """A week from Monday to Sunday, or a calendar month."""

    kind: str
    first: date

    @classmethod
    def around(cls, kind: str, day: date) -> Self:
        return cls(kind, day - timedelta(days=day.weekday()) if kind == WEEK else day.replace(day=1))

    @classmethod
    def named(cls, label: str, start: datetime) -> Self:
        """The period of a rollup with this label and time, though the user's zone may have changed since."""
        return cls.around(WEEK if label.startswith("Week") else MONTH, start.date() + timedelta(days=3))

    @property
    def following(self) -> "Period":
        return self.around(self.kind, self.first + timedelta(days=7 if self.kind == WEEK else 31))

    @property
    def last(self) -> date:
        return self.following.first - timedelta(days=1)

    @property
    def start(self) -> datetime:
        return datetime.combine(self.first, time()).astimezone()

    @property
    def label(self) -> str:
        """Such as "March 2026", "Week of 2 to 8 March 2026" or "Week of 30 March to 5 April 2026"."""
        first, last = self.first, self.last
        if self.kind == MONTH:
            return f"{first:%B %Y}"
        month = "" if first.month == last.month else f" {first:%B}"
        year = "" if first.year == last.year else f" {first.year}"
        return f"Week of {first.day}{month}{year} to {last.day} {last:%B %Y}"
