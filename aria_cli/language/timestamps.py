"""A full date or time as a file states it. For what people say, such as "next Friday", see `dates`."""

import re
import warnings
from contextlib import suppress
from datetime import datetime

_MAX_CHARS = 100
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-])\s?(\d\d?)\2\s?(?:\d{4}|\d\d)(?!\d)")
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
          "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "JST": 9}  # fmt: skip


def parse_date(text: str) -> datetime | None:
    """What `parse_written` gives, in the user's zone."""
    try:
        moment = parse_written(text)
        return moment.astimezone() if moment and 1000 < moment.year < 3000 else None
    except (ValueError, OSError):  # an impossible offset, or before 1970 on Windows
        return None


def parse_written(text: str, day_first: bool | None = None) -> datetime | None:
    """A full date in any usual spelling, naive if it names no zone.

    None if there is none, or if it is ambiguous like 01/02/2024 and `day_first` does not settle that.
    """
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if not 6 <= len(text) <= _MAX_CHARS:
        return None
    from dateutil import parser

    text = re.sub(r"(\d+)\s*年\s*(\d+)\s*月\s*(\d+)\s*日", r"\1-\2-\3 ", text)
    # dateutil reads "GMT+0100" the POSIX way, as an hour behind; JavaScript, which writes it, means ahead.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)|\(.*\)$", " ", text)
    if re.search(r"(?<![\d:])\d{4}[/.-]\d\d?[/.-]\d|^\d{4}", text):
        day_first = False
    elif (shown := order_of(text)) is not None:
        day_first = shown
    zones = {name: hours * 3600 for name, hours in _ZONES.items()}
    # Two readings with different defaults and day order agree only on a date that is whole and certain.
    readings = [
        (datetime(2000, 1, 1), bool(day_first)),  # noqa: DTZ001
        (datetime(2004, 3, 3), day_first is not False),  # noqa: DTZ001
    ]
    try:
        with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
            first, second = (
                parser.parse(text, default=default, dayfirst=order, tzinfos=zones)
                for default, order in readings
            )
        return first if first == second else None
    except (ValueError, ArithmeticError, parser.UnknownTimezoneWarning):
        return None


def order_of(text: str) -> bool | None:
    """Whether a date such as 13/02/2026 has the day first. None if it does not show."""
    found = _DAY_AND_MONTH.search(text[:_MAX_CHARS])
    if found and (found[2] == "." or int(found[1]) > 12):
        return True
    return False if found and int(found[3]) > 12 else None


def is_ambiguous(text: str) -> bool:
    """Whether the text has a date that could have the day or the month first."""
    return bool(_DAY_AND_MONTH.search(text[:_MAX_CHARS])) and order_of(text) is None
