"""A full date or time as a file states it."""

import re
from datetime import datetime


def parse_date(text: str) -> datetime | None:
    """A full date in any usual spelling; None if there is none, or it is ambiguous like 01/02/2024."""
    try:
        return _plausible(datetime.fromisoformat(text))
    except ValueError:
        return _spelled(text) if 6 <= len(text) <= 60 else None


def _spelled(text: str) -> datetime | None:
    import warnings

    from dateutil import parser

    text = re.sub(r"(\d+)\s*年\s*(\d+)\s*月\s*(\d+)\s*日", r"\1-\2-\3 ", text)
    # Two readings with different defaults and day order agree only on a date that is whole and certain.
    orders = (False, False) if re.match(r"\d{4}\D", text) else (bool(re.match(r"\d+\.\d+\.", text)), True)
    try:
        with warnings.catch_warnings(action="ignore"):
            first, second = (
                parser.parse(text, default=datetime(2001 + n, 1 + 2 * n, 1 + n), dayfirst=order)  # noqa: DTZ001
                for n, order in enumerate(orders)
            )
    except (ValueError, ArithmeticError):
        return None
    return _plausible(first) if first == second else None


def _plausible(moment: datetime) -> datetime | None:
    try:
        return moment.astimezone() if 1000 < moment.year < 3000 else None
    except (ValueError, OSError):  # an impossible offset, or before 1970 on Windows
        return None
