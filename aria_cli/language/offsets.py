"""Offsets: "two days before", "an hour after", "the Friday before"."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from aria_cli.language import days
from aria_cli.language.date_patterns import Mention, mentions
from aria_cli.language.moments import Moment, day_of, wall_clock, zoned


class Offset(NamedTuple):
    start: int
    stop: int
    amount: int  # negative for what comes before
    unit: str  # minute, weekday, or a unit of the calendar
    weekday: int = 0
    part: time | None = None  # as in "the evening before"

    def applied_to(self, moment: Moment) -> Moment | None:
        """The moment that far from this one. None if that needs a time of day, and there is none."""
        if self.unit == "minute":
            if not isinstance(moment, datetime):
                return None
            shifted = moment + timedelta(minutes=self.amount)
        else:
            day = day_of(moment)
            if self.unit == "weekday":
                day += timedelta(days=self.amount * ((self.weekday - day.weekday()) * self.amount % 7 or 7))
            else:
                day = days.moved(day, self.amount, self.unit)
            if not isinstance(moment, datetime):
                return datetime.combine(day, self.part) if self.part else day
            shifted = datetime.combine(day, self.part or wall_clock(moment).time())
        return zoned(shifted) if moment.tzinfo else shifted


def find_offsets(text: str) -> list[Offset]:
    """The offsets in lower-case text."""
    return [_offset(found) for found in mentions(text, "offsets")]


def _offset(found: Mention) -> Offset:
    fields = found.fields
    sign, count = int(fields["side"]), int(fields.get("n", 1))
    if "span" in fields:
        minutes = (count + 0.5 if "and_a_half" in fields else count) * int(fields["span"])
        return Offset(found.start, found.stop, sign * round(minutes + int(fields.get("n2", 0))), "minute")
    if "dow" in fields:
        return Offset(found.start, found.stop, sign, "weekday", int(fields["dow"]))
    if fields.get("unit") == "weekend":
        return Offset(found.start, found.stop, sign, "weekday", days.SATURDAY)
    part = time.fromisoformat(fields["part"]) if "part" in fields else None
    return Offset(found.start, found.stop, sign * count, fields.get("unit", "day"), part=part)
