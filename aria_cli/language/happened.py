"""The day on which something that is told happened."""

from datetime import date

from aria_cli.language.dates import find_periods

Days = tuple[date, date]  # the first and the last


def days_named(text: str, said_on: date, *, ahead: bool = False) -> Days | None:
    """The day or period that the words name. With `ahead`, they tell of something that is yet to come."""
    periods = find_periods(text, said_on, prefer="future" if ahead else "past")
    return (periods[0].first, periods[0].last) if periods else None
