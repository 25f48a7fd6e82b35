"""The time of a message, however the export spells it."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from aria_cli.importing.chats.records import BadRecordError
from aria_cli.language.timestamps import is_ambiguous, parse_written

_MILLISECONDS_FROM = 1e11
_YEARS = range(1971, 3000)  # what every platform can show in local time
_NUMBER = re.compile(r"\d{9,19}(?:\.\d+)?")


def read_time(value: object, *, day_first: bool | None = None) -> datetime | None:
    """Unix time, ISO 8601 or a written date. It is naive if it names no zone, and None if it is absent."""
    if value is None or value == "":
        return None
    with suppress(ValueError, OverflowError, OSError, ArithmeticError):
        if isinstance(value, str) and not _NUMBER.fullmatch(value.strip()):
            time = parse_written(value.strip(), day_first)
        elif isinstance(value, str | int | float) and not isinstance(value, bool):
            time = _unix(float(value))
        else:
            time = None
        if time and time.year in _YEARS and time.timestamp():
            return time
    if isinstance(value, str) and day_first is None and is_ambiguous(value):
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


def _unix(number: float) -> datetime:
    for _ in ("milliseconds", "microseconds", "nanoseconds"):
        if number > _MILLISECONDS_FROM:
            number /= 1000
    return datetime.fromtimestamp(number, UTC)
