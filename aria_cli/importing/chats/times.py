"""The time of a message, however the export spells it."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime

from aria_cli.importing.chats.records import BadRecordError

_MILLISECONDS_FROM = 1e11
_YEARS = range(1971, 3000)  # what every platform can show in local time
_NUMBER = re.compile(r"\d{9,19}(?:\.\d+)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-])\s?(\d\d?)\2\s?(?:\d{4}|\d\d)(?!\d)")
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
          "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "JST": 9}  # fmt: skip


def read_time(value: object, *, day_first: bool | None = None) -> datetime | None:
    """Unix time, ISO 8601 or a written date. It is naive if it names no zone, and None if it is absent."""
    if value is None or value == "":
        return None
    with suppress(ValueError, OverflowError, OSError, ArithmeticError):
        if isinstance(value, str) and not _NUMBER.fullmatch(value.strip()):
            time = _written(value.strip(), day_first)
        elif isinstance(value, str | int | float) and not isinstance(value, bool):
            time = _unix(float(value))
        else:
            time = None
        if time and time.year in _YEARS and time.timestamp():
            return time
    if isinstance(value, str) and _DAY_AND_MONTH.search(value[:100]) and order_of(value) is day_first is None:
        raise BadRecordError(
            f"the time {value[:60]!r} could have the day or the month first; write YYYY-MM-DD"
        )
    raise BadRecordError(f"{str(value)[:60]!r} is not a time; write it as in 2026-03-04T09:30:00Z")


def read_instant(value: object) -> datetime | None:
    """A time in a program's export, where no zone means UTC and a bad time should not cost the message."""
    try:
        time = read_time(value)
    except BadRecordError:
        return None
    return time.replace(tzinfo=UTC) if time and not time.tzinfo else time


def order_of(text: str) -> bool | None:
    """Whether a date such as 13/02/2026 has the day first. None if it does not show."""
    found = _DAY_AND_MONTH.search(text[:100])
    if found and (found[2] == "." or int(found[1]) > 12):
        return True
    return False if found and int(found[3]) > 12 else None


def _unix(number: float) -> datetime:
    for _ in ("milliseconds", "microseconds", "nanoseconds"):
        if number > _MILLISECONDS_FROM:
            number /= 1000
    return datetime.fromtimestamp(number, UTC)


def _written(text: str, day_first: bool | None) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if len(text) > 100:
        return None
    from dateutil import parser

    if found := _DAY_AND_MONTH.search(text):
        day_first = day_first if (shown := order_of(text)) is None else shown
        if day_first is None and int(found[1]) != int(found[3]):
            return None
    # dateutil reads "GMT+0100" the POSIX way, as an hour behind; JavaScript, which writes it, means ahead.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)|\(.*\)$", " ", text)
    zones = {name: hours * 3600 for name, hours in _ZONES.items()}
    with warnings.catch_warnings():
        warnings.simplefilter("error", parser.UnknownTimezoneWarning)
        try:
            # A part that the text leaves out shows as a difference between the two defaults.
            first, second = (
                parser.parse(text, default=default, dayfirst=bool(found and day_first), tzinfos=zones)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001
            )
        except parser.UnknownTimezoneWarning:
            return None
    return first if first == second else None
